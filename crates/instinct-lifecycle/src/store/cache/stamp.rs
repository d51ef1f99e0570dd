//! What tells one state of a file from the next, without a look inside.

use std::{fs::Metadata, time::Duration};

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
        Self::from_metadata(&path.metadata().ok()?)
    }

    pub(crate) fn from_metadata(metadata: &Metadata) -> Option<Self> {
        let (inode, changed) = identity(metadata)?;
        Some(Self { size: metadata.len(), inode, changed })
    }

    /// Whether each path has the stamp beside it, where `None` says that nothing is there.
    pub(crate) fn all_hold(stamps: &[(&str, Option<Self>)]) -> bool {
        fn folder(path: &str) -> &str {
            path.rsplit_once('/').map_or("", |(folder, _)| folder)
        }
        stamps.chunk_by(|a, b| folder(a.0) == folder(b.0)).all(|siblings| {
            let is_quick = siblings.len() >= FILES_FOR_OPENING;
            is_quick && all_hold_in(folder(siblings[0].0), siblings)
                || siblings.iter().all(|(path, stamp)| Self::of(Utf8Path::new(path)) == *stamp)
        })
    }

    /// Whether the file last changed in an earlier tick than `other` did. Within one tick, it could
    /// change again and keep its stamp.
    pub(crate) fn precedes(self, other: Self) -> bool {
        let tick = if self.changed.subsec_nanos() == 0 { COARSEST_TICK } else { Duration::ZERO };
        self.changed.saturating_add(tick) < other.changed
    }
}

/// Asks the open folder, which saves walking each file's whole path. `false` proves nothing.
#[cfg(unix)]
#[allow(clippy::unnecessary_cast, reason = "the types differ between systems")]
fn all_hold_in(folder: &str, files: &[(&str, Option<Stamp>)]) -> bool {
    use rustix::fs::{AtFlags, Mode, OFlags, open, statat};
    let Ok(opened) = open(folder, OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty()) else {
        return false;
    };
    files.iter().all(|(path, stamp)| {
        let found =
            statat(&opened, path.get(folder.len() + 1..).unwrap_or_default(), AtFlags::empty());
        found.ok().zip(*stamp).is_some_and(|(now, Stamp { size, inode, changed })| {
            (now.st_size as u64, now.st_ino as u64) == (size, inode)
                && now.st_ctime as u64 == changed.as_secs()
                && now.st_ctime_nsec as u32 == changed.subsec_nanos()
        })
    })
}

#[cfg(not(unix))]
fn all_hold_in(_: &str, _: &[(&str, Option<Stamp>)]) -> bool {
    false
}

/// The time of the last change, unlike that of the last modification, cannot be set back.
#[cfg(unix)]
fn identity(metadata: &Metadata) -> Option<(u64, Duration)> {
    use std::os::unix::fs::MetadataExt;
    let seconds = Duration::from_secs(metadata.ctime().try_into().ok()?);
    let fraction = Duration::from_nanos(metadata.ctime_nsec().try_into().ok()?);
    Some((metadata.ino(), seconds.checked_add(fraction)?))
}

/// With only a time that a copy or a restore can set back, no stamp is to be trusted.
#[cfg(not(unix))]
fn identity(_: &Metadata) -> Option<(u64, Duration)> {
    None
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
        let paths: Vec<_> = (0..FILES_FOR_OPENING).map(|n| format!("{folder}/{n}.md")).collect();
        let written =
            |path: &str| std::fs::write(path, "one").ok().and_then(|()| Stamp::of(path.into()));
        let stamps: Vec<_> = paths.iter().map(|path| (path.as_str(), written(path))).collect();
        assert!(all_hold_in(folder, &stamps) && Stamp::all_hold(&stamps));

        std::fs::write(&paths[7], "another").unwrap();
        assert!(!Stamp::all_hold(&stamps));
    }
}
