//! The files behind a project, loaded or not.

use std::{collections::BTreeMap, fmt, sync::Arc};

use instinct_md::{Dialect, Document};

/// Where a project's bytes come from.
pub(crate) trait Files: fmt::Debug + Send + Sync {
    /// `None` if there is no such file.
    fn read(&self, path: &str, dialect: Dialect) -> Option<Document>;

    fn has_folder(&self, folder: &str) -> bool {
        !self.read_tree(folder, Dialect::Prose, &|_| true).is_empty()
    }

    /// The files below a folder that `wanted` accepts, in order of path.
    fn read_tree(
        &self,
        folder: &str,
        dialect: Dialect,
        wanted: &(dyn Fn(&str) -> bool + Sync),
    ) -> Vec<Document>;
}

impl Files for BTreeMap<String, Vec<u8>> {
    fn read(&self, path: &str, dialect: Dialect) -> Option<Document> {
        Some(Document::parse(dialect, path, self.get(path)?.clone()))
    }

    fn read_tree(
        &self,
        folder: &str,
        dialect: Dialect,
        wanted: &(dyn Fn(&str) -> bool + Sync),
    ) -> Vec<Document> {
        self.keys()
            .filter(|path| is_below(path, folder) && wanted(path))
            .filter_map(|path| self.read(path, dialect))
            .collect()
    }
}

/// The stored files, under changes that are held in memory: an applied plan's, or those of a
/// transaction that was cut short.
#[derive(Debug)]
pub(crate) struct Overlay<F: ?Sized = dyn Files> {
    pub(crate) stored: Arc<F>,
    /// `None` is a file that was deleted.
    applied: BTreeMap<String, Option<Arc<Document>>>,
}

impl Clone for Overlay {
    fn clone(&self) -> Self {
        Self { stored: Arc::clone(&self.stored), applied: self.applied.clone() }
    }
}

impl<F: Files + ?Sized> Overlay<F> {
    pub(crate) fn new(stored: Arc<F>) -> Self {
        Self { stored, applied: BTreeMap::new() }
    }

    /// Whether no change is held in memory.
    pub(crate) fn is_plain(&self) -> bool {
        self.applied.is_empty()
    }

    /// Each changed path, with its bytes unless it was deleted.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (String, Option<Vec<u8>>)> {
        self.applied
            .iter()
            .map(|(path, file)| (path.clone(), file.as_deref().map(Document::to_bytes)))
    }

    pub(crate) fn set(&mut self, path: String, document: Option<Arc<Document>>) {
        self.applied.insert(path, document);
    }

    pub(crate) fn read(&self, path: &str, dialect: Dialect) -> Option<Document> {
        let stored = self.stored.read(path, dialect);
        // A link takes the name of its target.
        let path = stored.as_ref().map_or(path, Document::path);
        match self.applied.get(path) {
            Some(applied) => Some(Document::parse(dialect, path, applied.as_ref()?.to_bytes())),
            None => stored,
        }
    }

    pub(crate) fn has_folder(&self, folder: &str) -> bool {
        if self.applied.keys().any(|path| is_below(path, folder)) {
            return !self.read_tree(folder, Dialect::Prose, &|_| true).is_empty();
        }
        self.stored.has_folder(folder)
    }

    pub(crate) fn read_tree(
        &self,
        folder: &str,
        dialect: Dialect,
        wanted: &(dyn Fn(&str) -> bool + Sync),
    ) -> Vec<Document> {
        let mut documents = self.stored.read_tree(folder, dialect, wanted);
        if !self.is_plain() {
            documents.retain(|document| !self.applied.contains_key(document.path()));
            let applied = self.applied.keys().filter(|path| is_below(path, folder) && wanted(path));
            documents.extend(applied.filter_map(|path| self.read(path, dialect)));
            documents.sort_by(|a, b| a.path().cmp(b.path()));
        }
        documents
    }
}

pub(super) fn is_below(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}
