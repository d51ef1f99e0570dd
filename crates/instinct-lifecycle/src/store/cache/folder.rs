//! The entries of a folder with a file for each, so that a hook need only `stat` those files.

#[cfg(test)]
#[cfg(unix)]
mod tests;

use std::sync::Arc;

use foldhash::HashMap;
use instinct_md::{Dialect, Document};
use instinct_text::parallel;

use super::{
    record::Record,
    slot::{Next, Slot},
    stamp::Stamp,
};
use crate::store::{
    area::Area,
    fs,
    read::{Listed, read_all, stamp_all},
    tree::Tree,
};

/// Fewer files than this are parsed sooner than they are looked up.
const FEWEST_FILES: usize = 16;
/// A cache of this size takes long enough to decode that the folder is listed meanwhile.
const BYTES_FOR_A_THREAD: usize = 128 << 10;

/// A file's path, its stamp, and its encoded records.
type Row<'a> = (&'a str, Stamp, &'a [u8]);

/// The documents below `folder` that `wanted` accepts, in order of path. They may lack their text,
/// and a doc its warnings.
pub(in crate::store) fn read(
    area: &Area,
    folder: &str,
    dialect: Dialect,
    wanted: &(dyn Fn(&str) -> bool + Sync),
) -> Vec<Arc<Document>> {
    if !area.root.join(folder).is_dir() {
        return Vec::new();
    }
    let slot = slot(area, folder, dialect);
    let kept = slot.read().unwrap_or_default();
    let list = || {
        let tree = Tree::list(area, folder, dialect, wanted);
        (stamp_all(&tree.files), tree)
    };
    let ((mut documents, then), (now, tree)) =
        parallel::both(kept.len() >= BYTES_FOR_A_THREAD, || decode(&kept, dialect), list);
    tree.read(|files| {
        // Only on Unix do files have a stamp.
        if files.len() < FEWEST_FILES || cfg!(not(unix)) {
            return read_all(&files, dialect);
        }
        let changed = drop_outdated(&mut documents, &then, files.into_iter().zip(now));
        if changed.is_empty() && documents.len() == then.len() {
            return documents;
        }
        renew(&slot, &kept, documents, &changed, dialect)
    })
}

/// The documents that were kept, and the stamp of each.
fn decode(kept: &[u8], dialect: Dialect) -> (Vec<Arc<Document>>, Vec<Stamp>) {
    let recalled = |(path, stamp, records): Row<'_>| {
        let records: Vec<Record<'_>> = postcard::from_bytes(records).ok()?;
        let items = records.iter().map(Record::item);
        Some((Arc::new(Document::recalled(dialect, path.into(), items)), stamp))
    };
    rows(kept).filter_map(recalled).unzip()
}

/// Keeps the documents whose files are as they were, and gives the other files.
fn drop_outdated(
    documents: &mut Vec<Arc<Document>>,
    stamps: &[Stamp],
    files: impl Iterator<Item = (Listed, Option<Stamp>)>,
) -> Vec<Listed> {
    let (mut files, mut stamps) = (files.peekable(), stamps.iter().copied());
    let mut changed = Vec::new();
    documents.retain(|document| {
        let (path, then) = (document.path(), stamps.next());
        changed.extend(std::iter::from_fn(|| files.next_if(|(file, _)| *file.path < *path)));
        files.next_if(|(file, now)| file.path == path && *now == then).is_some()
    });
    changed.into_iter().chain(files).map(|(file, _)| file).collect()
}

/// Adds the `changed` files to the unchanged `documents`, and keeps them all for the next time.
fn renew(
    slot: &Slot<'_>,
    kept: &[u8],
    mut documents: Vec<Arc<Document>>,
    changed: &[Listed],
    dialect: Dialect,
) -> Vec<Arc<Document>> {
    let is_unchanged = |row: &Row<'_>| documents.binary_search_by(|d| d.path().cmp(row.0)).is_ok();
    let mut all: Vec<_> = rows(kept).filter(is_unchanged).collect();
    let has_lost_rows = all.len() != rows(kept).count();
    let next = slot.begin();
    let stamps = trusted_stamps(changed, next.as_ref());
    let fresh = read_all(changed, dialect);
    let encoded: Vec<_> = fresh
        .iter()
        .filter_map(|file| Some((file.path(), *stamps.get(file.path())?, Record::encode(file)?)))
        .collect();
    if let Some(next) = next.filter(|_| has_lost_rows || !encoded.is_empty()) {
        all.extend(encoded.iter().map(|(path, stamp, records)| (*path, *stamp, &records[..])));
        all.sort_by_key(|(path, ..)| *path);
        let append = |bytes, row: &Row<'_>| postcard::to_extend(row, bytes).ok();
        if let Some(bytes) = all.iter().try_fold(Vec::new(), append) {
            next.finish(&bytes);
        }
    }
    documents.extend(fresh);
    documents.sort_by(|a, b| a.path().cmp(b.path()));
    documents
}

/// Two formats may be looked for in one folder.
fn slot<'a>(area: &'a Area, folder: &str, dialect: Dialect) -> Slot<'a> {
    let name = fs::hash(format!("{folder} {dialect:?}").as_bytes());
    Slot::new(area, &format!("folder-{name}"), &[])
}

/// They are in order of path.
fn rows(mut bytes: &[u8]) -> impl Iterator<Item = Row<'_>> {
    std::iter::from_fn(move || {
        let row;
        (row, bytes) = postcard::take_from_bytes(bytes).ok()?;
        Some(row)
    })
}

/// What the files are like just before they are read.
fn trusted_stamps<'a>(files: &'a [Listed], next: Option<&Next<'_>>) -> HashMap<&'a str, Stamp> {
    let trusted = |(file, stamp): (&'a Listed, Option<Stamp>)| {
        let stamp = stamp?;
        next?.can_trust(&[stamp]).then_some((file.path.as_str(), stamp))
    };
    files.iter().zip(stamp_all(files)).filter_map(trusted).collect()
}
