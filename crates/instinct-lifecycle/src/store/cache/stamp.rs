//! What tells one state of a file from the next, without a look inside.

use std::{fs::Metadata, time::Duration};

use camino::Utf8Path;
use serde::{Deserialize, Serialize};

/// The coarsest clock that a file system has.
const COARSEST_TICK: Duration = Duration::from_secs(2);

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

    /// Whether the file last changed in an earlier tick than `other` did. Within one tick, it could
    /// change again and keep its stamp.
    pub(crate) fn precedes(self, other: Self) -> bool {
        let tick = if self.changed.subsec_nanos() == 0 { COARSEST_TICK } else { Duration::ZERO };
        self.changed.saturating_add(tick) < other.changed
    }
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
}
