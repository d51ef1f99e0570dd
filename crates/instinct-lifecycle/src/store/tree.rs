//! The files below a folder. Hidden files and linked folders are passed over.

use std::sync::Arc;

use camino::Utf8Path;
use instinct_md::{Diagnostic, Dialect, Document};

use super::{
    area::Area,
    read::{Listed, cannot_read, unreadable},
};
use crate::project::files::{Child, Listing};

/// What is directly in a folder.
pub(super) fn children(area: &Area, folder: &str) -> Result<Listing, Diagnostic> {
    let mut listing = Listing { folder: folder.into(), children: Vec::new() };
    let found = match std::fs::read_dir(area.root.join(folder)) {
        Ok(found) => found,
        Err(cause) if instinct_journal::fs::is_absent(&cause) => return Ok(listing),
        Err(cause) => return Err(cannot_read(&cause).at(folder, 1)),
    };
    if !folder.is_empty()
        && let Some(real) = area.name(&area.resolve(folder)?)
    {
        listing.folder = real;
    }
    for child in found.flatten() {
        let Ok(name) = child.file_name().into_string() else { continue };
        let Ok(kind) = child.file_type() else { continue };
        let is_link = kind.is_symlink();
        let is_folder = kind.is_dir() || (is_link && child.path().is_dir());
        listing.children.push(Child { name, is_folder, is_link });
    }
    Ok(listing)
}

#[derive(Default)]
pub(super) struct Tree {
    /// The ordinary files, in order of path.
    pub(super) files: Vec<Listed>,
    /// Links, and whatever could not be listed, which are read at once.
    others: Vec<Document>,
}

impl Tree {
    /// Finds the files that `wanted` accepts.
    pub(super) fn list(
        area: &Area,
        folder: &str,
        dialect: Dialect,
        wanted: &dyn Fn(&str) -> bool,
    ) -> Self {
        let mut tree = Self::default();
        let mut folders = Vec::new();
        if area.root.join(folder).is_dir() {
            match area.resolve(folder) {
                Ok(real) => folders.push((real, folder.to_owned())),
                Err(problem) => tree.others.push(Document::unreadable(dialect, folder, problem)),
            }
        }
        while let Some((real, folder)) = folders.pop() {
            let real = Arc::<Utf8Path>::from(real);
            let listing = match std::fs::read_dir(&*real) {
                Ok(listing) => listing,
                Err(cause) => {
                    tree.others.push(unreadable(&folder, dialect, &cause));
                    continue;
                }
            };
            for found in listing.flatten() {
                let Ok(name) = found.file_name().into_string() else { continue };
                let path = [&folder, "/", &name].concat();
                match found.file_type() {
                    _ if name.starts_with('.') => {}
                    Ok(kind) if kind.is_dir() => folders.push((real.join(name), path)),
                    _ if !wanted(&path) => {}
                    Ok(kind) if kind.is_file() => {
                        tree.files.push(Listed { folder: real.clone(), path });
                    }
                    _ => tree.others.extend(area.read(&path, dialect)),
                }
            }
        }
        tree.files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        tree
    }

    /// Every document in order of path, given how to read ordinary files in their order.
    pub(super) fn read(
        self,
        read: impl FnOnce(Vec<Listed>) -> Vec<Arc<Document>>,
    ) -> Vec<Arc<Document>> {
        let Self { files, others } = self;
        if others.is_empty() {
            return read(files);
        }
        let mut documents: Vec<_> = others.into_iter().map(Arc::new).collect();
        documents.extend(read(files));
        documents.sort_by(|a, b| a.path().cmp(b.path()));
        documents.dedup_by(|a, b| a.path() == b.path());
        documents
    }
}
