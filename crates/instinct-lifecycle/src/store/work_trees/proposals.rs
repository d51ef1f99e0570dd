//! Proposals lie in a file that git ignores, and so deletes with its work tree. Each linked work
//! tree therefore keeps a copy in the shared folder, which the others read once it is gone.
//!
//! A copy is named after its work tree. The first heir to write its own file takes the proposals
//! into it, and adds `.` and its name to the copy's. No other work tree reads it after that.

use camino::Utf8PathBuf;

use super::Shared;
use crate::{
    project::{layout::PROPOSALS, plan::Change},
    store::fs,
};

const FOLDER: &str = "proposals";
/// Of the copies that an heir has taken in, so many stay in case it undoes that.
const TAKEN_KEPT: usize = 8;
const COPIES_READ: usize = 64;

fn copies(shared: &Shared) -> Vec<Utf8PathBuf> {
    let files = shared.path(FOLDER).read_dir_utf8().into_iter().flatten().flatten();
    let mut files: Vec<_> = files.filter(|file| !file.file_name().starts_with('.')).collect();
    files.sort_by_cached_key(|file| file.metadata().and_then(|file| file.modified()).ok());
    files.into_iter().map(camino::Utf8DirEntry::into_path).collect()
}

/// The copies of removed work trees that this one inherits, oldest first.
fn inherited(shared: &Shared) -> Vec<Utf8PathBuf> {
    let mut copies = copies(shared);
    if !copies.is_empty() {
        let (living, own) = (shared.linked_trees(), shared.tree());
        copies.retain(|copy| match copy.extension() {
            Some(heir) => heir == own,
            None => !living.iter().any(|tree| copy.file_name() == Some(tree)),
        });
        copies.truncate(COPIES_READ);
    }
    copies
}

/// The texts of the files of proposals that removed work trees have left to this one.
#[cfg(feature = "learn")]
pub(in crate::store) fn read(shared: &Shared) -> Vec<String> {
    let read = |copy: &Utf8PathBuf| {
        instinct_journal::fs::read(copy, instinct_md::Document::MAX_BYTES).ok()
    };
    inherited(shared).iter().filter_map(read).flat_map(String::from_utf8).collect()
}

/// Follows a committed change, if it is to this work tree's proposals.
pub(in crate::store) fn keep(shared: &Shared, changes: &[Change]) {
    let Some(change) = changes.iter().find(|change| change.place.path == PROPOSALS) else { return };
    let tree = shared.tree();
    if shared.is_linked()
        && let Ok(copy) = shared.prepare(&format!("{FOLDER}/{tree}"))
    {
        _ = fs::replace(&copy, Some(change.texts().1.as_bytes()));
    }
    let mut taken = copies(shared);
    taken.retain(|copy| copy.extension().is_some());
    for copy in inherited(shared).iter().filter(|copy| copy.extension().is_none()) {
        _ = std::fs::rename(copy, copy.with_extension(&tree));
    }
    for copy in taken.iter().rev().skip(TAKEN_KEPT) {
        _ = std::fs::remove_file(copy);
    }
}
