//! What tells one state of a file from the next, without a look inside.

use std::time::Duration;

use camino::Utf8Path;
use serde::{Deserialize, Serialize};

/// The coarsest clock that a file system has.
const COARSEST_TICK: Duration = Duration::from_secs(2);
/// So many files in one folder repay opening it.
const FILES_FOR_OPENING: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    size: u64,
    inode: u64,
    /// Since 1970.
    changed: Duration,
}

impl Stamp {
    pub(crate) fn of(path: &Utf8Path) -> Option<Self> {
        system::stamp(None, path)
    }

    /// The stamps of files that are all in one folder, by their names.
    pub(crate) fn of_each<'a>(
        folder: &Utf8Path,
        names: impl ExactSizeIterator<Item = &'a str>,
    ) -> impl Iterator<Item = Option<Self>> {
        // Asking the open folder saves walking each file's whole path.
        let opened = if names.len() < FILES_FOR_OPENING { None } else { system::open(folder) };
        names.map(move |name| match &opened {
            // An empty name stands for the folder itself.
            Some(opened) if !name.is_empty() => system::stamp(Some(opened), name.into()),
            _ => Self::of(&folder.join(name)),
        })
    }

    /// Whether each path has the stamp beside it, where `None` says that nothing is there.
    pub(crate) fn all_hold(stamps: &[(&str, Option<Self>)]) -> bool {
        fn folder(path: &str) -> &str {
            path.trim_end_matches(|c| c != '/')
        }
        stamps.chunk_by(|a, b| folder(a.0) == folder(b.0)).all(|siblings| {
            let folder = folder(siblings[0].0);
            let names = siblings.iter().map(|(path, _)| &path[folder.len()..]);
            Self::of_each(folder.into(), names).eq(siblings.iter().map(|(_, stamp)| *stamp))
        })
    }

    /// Whether the file last changed in an earlier tick than `other` did. Within one tick, it could
    /// change again and keep its stamp.
    pub(crate) fn precedes(self, other: Self) -> bool {
        let tick = if self.changed.subsec_nanos() == 0 { COARSEST_TICK } else { Duration::ZERO };
        self.changed.saturating_add(tick) < other.changed
    }
}

#[cfg(unix)]
mod system {
    use std::{os::fd::AsFd, time::Duration};

    use camino::Utf8Path;
    use rustix::{
        fd::OwnedFd,
        fs::{AtFlags, CWD, Mode, OFlags, statat},
    };

    use super::Stamp;

    pub(super) fn open(folder: &Utf8Path) -> Option<OwnedFd> {
        rustix::fs::open(folder.as_str(), OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty()).ok()
    }

    /// The time of the last change, unlike that of the last modification, cannot be set back.
    #[allow(clippy::unnecessary_cast, reason = "the types differ between systems")]
    pub(super) fn stamp(folder: Option<&OwnedFd>, path: &Utf8Path) -> Option<Stamp> {
        let found =
            statat(folder.map_or(CWD, AsFd::as_fd), path.as_str(), AtFlags::empty()).ok()?;
        let seconds = Duration::from_secs(u64::try_from(found.st_ctime as i64).ok()?);
        let changed = seconds.checked_add(Duration::from_nanos(found.st_ctime_nsec as u64))?;
        Some(Stamp { size: found.st_size as u64, inode: found.st_ino as u64, changed })
    }
}

/// With only a time that a copy or a restore can set back, no file has a stamp.
#[cfg(not(unix))]
mod system {
    use camino::Utf8Path;

    pub(super) fn open(_: &Utf8Path) -> Option<()> {
        None
    }

    pub(super) fn stamp(_: Option<&()>, _: &Utf8Path) -> Option<super::Stamp> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_in_the_same_tick_does_not_precede() {
        let at = |millis| Stamp { size: 0, inode: 0, changed: Duration::from_millis(millis) };
        assert!(at(1_004).precedes(at(1_008)) && !at(1_004).precedes(at(1_004)));
        assert!(at(1_000).precedes(at(3_004)) && !at(1_000).precedes(at(2_004)));
    }

    #[test]
    #[cfg(unix)]
    fn an_open_folder_gives_the_stamps_that_the_paths_do() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path().to_str().unwrap();
        let mut paths: Vec<_> =
            (0..FILES_FOR_OPENING).map(|n| format!("{folder}/{n}.md")).collect();
        paths.iter().for_each(|path| std::fs::write(path, "one").unwrap());
        paths.extend([format!("{folder}/missing.md"), format!("{folder}/")]);
        let stamps: Vec<_> = paths.iter().map(|path| (&**path, Stamp::of(path.as_ref()))).collect();
        assert_eq!(stamps.iter().filter(|(_, stamp)| stamp.is_none()).count(), 1);
        assert!(Stamp::all_hold(&stamps));

        std::fs::write(&paths[7], "another").unwrap();
        assert!(!Stamp::all_hold(&stamps));
    }
}
