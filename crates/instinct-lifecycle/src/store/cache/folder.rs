//! The entries of a folder with a file for each, so that a hook need only `stat` those files.

#[cfg(test)]
#[cfg(unix)]
mod tests;

use foldhash::HashMap;
use instinct_md::{Dialect, Document};

use super::{
    record::Record,
    slot::{Next, Slot},
    stamp::Stamp,
};
use crate::store::{
    area::Area,
    fs,
    read::{Listed, read_all},
};

/// Fewer files than this are parsed sooner than they are looked up.
const FEWEST_FILES: usize = 16;

/// A file's path, its stamp, and its encoded records.
type Row<'a> = (&'a str, Stamp, &'a [u8]);

/// The documents in `files`, which are those below `folder` in order of path, with their stamps.
/// They may lack their text, and a doc its warnings.
pub(in crate::store) fn read(
    area: &Area,
    folder: &str,
    dialect: Dialect,
    files: Vec<Listed>,
) -> Vec<Document> {
    // Only on Unix do files have a stamp.
    if files.len() < FEWEST_FILES || cfg!(not(unix)) {
        return read_all(&files, dialect);
    }
    let slot = slot(area, folder, dialect);
    let kept = slot.read().unwrap_or_default();
    let mut known = rows(&kept).peekable();
    let mut documents = Vec::with_capacity(files.len());
    let mut changed = Vec::new();
    for file in files {
        while known.next_if(|(path, ..)| *path < file.path.as_str()).is_some() {}
        let row = known.peek().filter(|row| row.0 == file.path && Some(row.1) == file.stamp);
        match row.and_then(|(_, _, records)| postcard::from_bytes::<Vec<Record<'_>>>(records).ok())
        {
            Some(records) => {
                let items = records.iter().map(|record| (record.line, record.entry()));
                documents.push(Document::recalled(dialect, file.path, items));
            }
            None => changed.push(file),
        }
    }
    if changed.is_empty() && documents.len() == rows(&kept).count() {
        return documents;
    }
    let is_unchanged = |row: &Row<'_>| documents.binary_search_by(|d| d.path().cmp(row.0)).is_ok();
    let mut all: Vec<_> = rows(&kept).filter(is_unchanged).collect();
    let has_lost_rows = all.len() != rows(&kept).count();
    let next = slot.begin();
    let stamps = trusted_stamps(&changed, next.as_ref());
    let fresh = read_all(&changed, dialect);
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
    let stamp = |file: &'a Listed| {
        let stamp = Stamp::of(&file.real())?;
        next?.can_trust(stamp).then_some((file.path.as_str(), stamp))
    };
    files.iter().filter_map(stamp).collect()
}
