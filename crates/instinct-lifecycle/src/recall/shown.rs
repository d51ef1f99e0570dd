//! What each session has been told, so that it is not told again.
//!
//! A session has one small file, with a word a line. It has a lock of its own, so a hook never
//! queues behind writers, and losing it costs only a repeated reminder.

use std::{
    fs::{DirEntry, File},
    io::{Read, Write},
    time::Duration,
};

use camino::Utf8Path;

use crate::store::{area::Area, fs, lock};

const SESSIONS_KEPT: usize = 64;

/// With no session, or nowhere to write, it remembers nothing.
#[derive(Default)]
pub(crate) struct Shown {
    file: Option<File>,
    lines: String,
}

impl Shown {
    /// Holds the session's file until it is dropped: of two copies of a hook, one goes second.
    pub(crate) fn open(area: &Area, session: &str, patience: Duration) -> Option<Self> {
        let folder = area.state.join("shown");
        let path = folder.join(fs::hash(session.as_bytes()));
        let found = path.symlink_metadata().ok();
        match found {
            Some(found) => area.check_state().ok().filter(|()| found.is_file())?,
            None => {
                lock::create_state(area).and_then(|()| fs::create_folder(&folder)).ok()?;
                forget_oldest(&folder);
            }
        }
        let mut file = File::options().create(true).read(true).append(true).open(&path).ok()?;
        lock::wait(&file, &path, patience).ok()?;
        let mut lines = Vec::new();
        file.read_to_end(&mut lines).ok()?;
        Some(Self { file: Some(file), lines: String::from_utf8_lossy(&lines).into() })
    }

    /// The words that were remembered under a label.
    pub(crate) fn under<'a>(&'a self, label: &'a str) -> impl Iterator<Item = &'a str> {
        self.lines.lines().filter_map(move |line| line.strip_prefix(label)?.strip_prefix(' '))
    }

    pub(crate) fn remember<'a>(&mut self, label: &str, words: impl IntoIterator<Item = &'a str>) {
        let lines: String = words.into_iter().map(|word| format!("{label} {word}\n")).collect();
        _ = self.file.as_mut().map(|file| file.write_all(lines.as_bytes()));
    }

    pub(crate) fn clear(&mut self) {
        _ = self.file.as_ref().map(|file| file.set_len(0));
        self.lines.clear();
    }
}

/// It waits for twice as many as are kept, so that most new sessions need not date any file.
fn forget_oldest(folder: &Utf8Path) {
    let files: Vec<_> = std::fs::read_dir(folder).into_iter().flatten().flatten().collect();
    if files.len() < 2 * SESSIONS_KEPT {
        return;
    }
    let dated = |file: &DirEntry| (file.metadata().and_then(|m| m.modified()).ok(), file.path());
    let mut files: Vec<_> = files.iter().map(dated).collect();
    files.sort();
    files.iter().rev().skip(SESSIONS_KEPT).for_each(|(_, path)| _ = std::fs::remove_file(path));
}
