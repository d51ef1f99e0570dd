//! The one form in which anything is cached: a file of the value, and then a checksum.

use std::{fs::File, hash::BuildHasher, io::Write};

use camino::Utf8PathBuf;

use super::stamp::Stamp;
use crate::store::{area::Area, lock};

pub(super) const MAX_BYTES: usize = 64 << 20;
/// Raise it when a value changes its form between two versions.
const LAYOUT: u8 = 2;
const CHECKSUM_BYTES: usize = 8;

/// The place of one value.
pub(super) struct Slot<'a> {
    area: &'a Area,
    pub(super) path: Utf8PathBuf,
    /// The checksum covers it, so a value with other premises is as good as a damaged one.
    premises: u64,
}

impl<'a> Slot<'a> {
    /// Another version may read the same files otherwise, so the version is a premise too.
    pub(super) fn new(area: &'a Area, name: &str, premises: &[u8]) -> Self {
        let premises = hash(&[env!("CARGO_PKG_VERSION").as_bytes(), &[LAYOUT], premises].concat());
        Self { premises, ..Self::for_any_version(area, name) }
    }

    /// For a value that is too dear to make again after each upgrade.
    pub(super) fn for_any_version(area: &'a Area, name: &str) -> Self {
        Self { area, path: area.state.join(name), premises: 0 }
    }

    /// The value, if it is whole and was kept on the same premises.
    pub(super) fn read(&self) -> Option<Vec<u8>> {
        let mut bytes = self.area.read_state(&self.path, MAX_BYTES + CHECKSUM_BYTES)?;
        let (value, sum) = bytes.split_last_chunk()?;
        let length = (*sum == self.checksum(value)).then_some(value.len())?;
        bytes.truncate(length);
        Some(bytes)
    }

    /// Comes before the files are read that the next value is made from.
    pub(super) fn begin(&self) -> Option<Next<'_>> {
        lock::create_state(self.area).ok()?;
        let path = instinct_journal::fs::temporary(&self.path);
        // Of two hooks at once, one may publish a part of the other's file. That costs a reading.
        _ = std::fs::remove_file(&path);
        let mut options = File::options();
        // A lesson may be private to its owner.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.write(true).create_new(true).open(&path).ok()?;
        Some(Next { slot: self, file, began: Stamp::of(&path), path })
    }

    /// It also shows what a crash left half written, so nothing needs a sync.
    fn checksum(&self, value: &[u8]) -> [u8; CHECKSUM_BYTES] {
        let parts = (self.premises, value);
        foldhash::quality::FixedState::default().hash_one(parts).to_le_bytes()
    }
}

pub(super) fn hash(bytes: &[u8]) -> u64 {
    foldhash::quality::FixedState::default().hash_one(bytes)
}

/// A slot's next content. Unless it is finished, it is discarded.
pub(super) struct Next<'a> {
    slot: &'a Slot<'a>,
    file: File,
    path: Utf8PathBuf,
    /// A moment on the disk's own clock.
    began: Option<Stamp>,
}

impl Next<'_> {
    /// Whether any later change to a file would change its stamp. Where files have no stamps, an
    /// empty list is not trusted either.
    pub(super) fn can_trust<'s>(&self, stamps: impl IntoIterator<Item = &'s Stamp>) -> bool {
        self.began.is_some_and(|began| stamps.into_iter().all(|stamp| stamp.precedes(began)))
    }

    /// A value that cannot be kept is only worked out again.
    pub(super) fn finish(mut self, value: &[u8]) {
        if value.len() <= MAX_BYTES
            && self.file.write_all(value).is_ok()
            && self.file.write_all(&self.slot.checksum(value)).is_ok()
        {
            _ = std::fs::rename(&self.path, &self.slot.path);
        }
    }
}

impl Drop for Next<'_> {
    fn drop(&mut self) {
        _ = std::fs::remove_file(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_is_trusted_where_files_have_no_stamps() {
        let folder = tempfile::tempdir().unwrap();
        let area = Area::project(crate::store::fs::real_folder(folder.path()).unwrap());
        let slot = Slot::new(&area, "value", &[]);
        let mut next = slot.begin().unwrap();
        assert_eq!(next.can_trust([]), cfg!(unix));

        next.began = None;
        assert!(!next.can_trust([]));
    }
}
