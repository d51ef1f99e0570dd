//! What each session has been told, so that it is not told again.
//!
//! A session has one small file, with a label and a word on each line. It has a lock of its own, so a hook never
//! queues behind writers, and losing it costs only a repeated reminder.

use std::{
    fs::{DirEntry, File},
    io::{Read, Write},
    time::Duration,
};

use camino::{Utf8Path, Utf8PathBuf};

use crate::store::{area::Area, fs, lock};

const FOLDER: &str = "shown";
/// What a session has noted past this is forgotten.
const MAX_BYTES: u64 = 8 << 20;
/// Room for most files, so that one read takes all.
const USUAL_BYTES: usize = 8 << 10;
const SESSIONS_KEPT: usize = 64;

/// What a remembered word stands for.
#[derive(Clone, Copy)]
pub(crate) enum Label {
    /// The id of an entry that the agent was told.
    Told,
    /// The id of a write-up that it was given for an error.
    Explained,
    /// The id of an entry that a prompt has called up, which counts once.
    CalledUp,
    /// The hash of a prompt.
    Heard,
    /// Nothing: it marks a session that has lost its context, and gets it with the next prompt.
    Forgotten,
    /// The hash of the topic of a smart default that it was offered.
    #[cfg(feature = "learn")]
    Offered,
    /// The number of a proposal that it was asked to record.
    #[cfg(feature = "learn")]
    Asked,
    /// A lesson whose guard has reminded it.
    #[cfg(feature = "guards")]
    Reminded,
    /// A lesson that it was given for a file that it edited.
    #[cfg(feature = "guards")]
    Edited,
    /// A lesson, and a deed that it paused.
    #[cfg(feature = "guards")]
    Paused,
    /// A lesson, and the id of a call that it refused.
    #[cfg(feature = "guards")]
    Refused,
    /// A lesson, and a deed or the id of a call that overrode it.
    #[cfg(feature = "guards")]
    Overridden,
    /// A reminder that has to wait until its tool has run.
    #[cfg(feature = "guards")]
    Deferred,
    /// Nothing: each stands for one deferred reminder that has been given.
    #[cfg(feature = "guards")]
    Delivered,
}

impl Label {
    fn line_start(self) -> &'static str {
        match self {
            Self::Told => "told ",
            Self::Explained => "explained ",
            Self::CalledUp => "called-up ",
            Self::Heard => "heard ",
            Self::Forgotten => "forgotten ",
            #[cfg(feature = "learn")]
            Self::Offered => "offered ",
            #[cfg(feature = "learn")]
            Self::Asked => "asked ",
            #[cfg(feature = "guards")]
            Self::Reminded => "reminded ",
            #[cfg(feature = "guards")]
            Self::Edited => "edited ",
            #[cfg(feature = "guards")]
            Self::Paused => "paused ",
            #[cfg(feature = "guards")]
            Self::Refused => "refused ",
            #[cfg(feature = "guards")]
            Self::Overridden => "overridden ",
            #[cfg(feature = "guards")]
            Self::Deferred => "deferred ",
            #[cfg(feature = "guards")]
            Self::Delivered => "delivered ",
        }
    }
}

/// With no session, or nowhere to write, it remembers nothing.
#[derive(Default)]
pub(crate) struct Shown {
    file: Option<File>,
    lines: String,
}

impl Shown {
    /// Holds the session's file until it is dropped: of two copies of a hook, one goes second.
    pub(crate) fn open(area: &Area, session: &str, timeout: Duration) -> Option<Self> {
        let folder = area.state.join(FOLDER);
        let path = path(area, session);
        match path.symlink_metadata() {
            Ok(found) if found.is_file() => area.check_state().ok()?,
            Ok(_) => return None,
            Err(_) => {
                lock::create_state(area).and_then(|()| fs::create_folder(&folder)).ok()?;
                forget_oldest(&folder);
            }
        }
        let file = File::options().create(true).read(true).append(true).open(&path).ok()?;
        lock::wait(&file, &path, timeout).ok()?;
        let mut lines = Vec::with_capacity(USUAL_BYTES);
        (&file).take(MAX_BYTES).read_to_end(&mut lines).ok()?;
        Some(Self { file: Some(file), lines: String::from_utf8_lossy(&lines).into() })
    }

    /// As [`Self::open`], but it creates nothing.
    #[cfg(feature = "guards")]
    pub(crate) fn open_existing(area: &Area, session: &str, timeout: Duration) -> Option<Self> {
        if path(area, session).exists() { Self::open(area, session, timeout) } else { None }
    }

    /// The words that were remembered under a label.
    pub(crate) fn under(&self, label: Label) -> impl Iterator<Item = &str> {
        self.lines.lines().filter_map(move |line| line.strip_prefix(label.line_start()))
    }

    pub(crate) fn remember<'a>(&mut self, label: Label, words: impl IntoIterator<Item = &'a str>) {
        let Some(file) = &mut self.file else { return };
        let lines: String =
            words.into_iter().flat_map(|word| [label.line_start(), word, "\n"]).collect();
        _ = file.write_all(lines.as_bytes());
    }

    /// Forgets what the agent was told. What it was asked is still not asked again.
    pub(crate) fn clear(&mut self) {
        // Cutting even an empty file makes ext4 write it out when it is closed.
        if let Some(file) = &self.file
            && file.metadata().is_ok_and(|found| found.len() > 0)
        {
            _ = file.set_len(0);
        }
        #[cfg(feature = "learn")]
        {
            let asked: Vec<_> = self.under(Label::Asked).map(str::to_owned).collect();
            self.remember(Label::Asked, asked.iter().map(String::as_str));
        }
        self.lines.clear();
    }
}

fn path(area: &Area, session: &str) -> Utf8PathBuf {
    area.state.join(FOLDER).join(fs::hash(session.as_bytes()))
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
    for (_, path) in files.iter().rev().skip(SESSIONS_KEPT) {
        _ = std::fs::remove_file(path);
    }
}
