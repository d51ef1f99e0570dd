//! The files behind a project, loaded or not.

use std::{collections::BTreeMap, fmt, sync::Arc};

use instinct_hosts::rule_files;
use instinct_md::{Diagnostic, Dialect, Document};
use serde::de::DeserializeOwned;

use super::layout::Layout;

/// What is in a folder. One that does not exist has no children.
#[derive(Debug, Default)]
pub(crate) struct Listing {
    /// The folder's own path, which differs from the one asked for if a link leads there.
    pub(crate) folder: String,
    pub(crate) children: Vec<Child>,
}

#[derive(Debug)]
pub(crate) struct Child {
    pub(crate) name: String,
    pub(crate) is_folder: bool,
    pub(crate) is_link: bool,
}

impl Listing {
    /// Adds the children that these paths of files imply.
    fn extend<'a>(&mut self, paths: impl Iterator<Item = &'a String>) {
        let start = join(&self.folder, "");
        for rest in paths.filter_map(|path| path.strip_prefix(&start)) {
            let name = rest.split('/').next().unwrap_or(rest);
            if !name.is_empty() {
                self.children.push(Child {
                    name: name.into(),
                    is_folder: name != rest,
                    is_link: false,
                });
            }
        }
        self.children.sort_by(|a, b| a.name.cmp(&b.name));
        self.children.dedup_by(|a, b| a.name == b.name);
    }
}

/// What the hook keeps a log of.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Log {
    /// The calls that guards met.
    Guards,
    /// The lessons that it gave for a prompt, a failure or a file.
    Recalls,
}

impl Log {
    /// Its events, oldest first. Lines that cannot be read are passed over.
    pub(crate) fn read<T: DeserializeOwned>(self, files: &dyn Files) -> Vec<T> {
        files.log(self).split(|byte| *byte == b'\n').flat_map(serde_json::from_slice).collect()
    }
}

/// What is worked out from the words of all advice, and is worth keeping.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Memo {
    /// The positions of the pairs that conflict.
    Conflicts,
    /// The sketch of each lesson's claims.
    Sketches,
}

/// Where a project's bytes come from.
pub(crate) trait Files: fmt::Debug + Send + Sync {
    /// `None` if there is no such file.
    fn read(&self, path: &str, dialect: Dialect) -> Option<Document>;

    /// The project's root is the folder `""`.
    fn list(&self, folder: &str) -> Result<Listing, Diagnostic>;

    /// The paths of the instruction files in the folders below the root, in order.
    fn nested_instructions(&self, _layout: &Layout) -> Vec<String> {
        Vec::new()
    }

    /// The absolute path of the project, if it is on disk.
    fn root(&self) -> Option<&str> {
        None
    }

    /// Whether it is known that nothing is at a path. Files in memory are only a part of a project.
    fn lacks(&self, _path: &str) -> bool {
        false
    }

    /// The lines that the hook has written.
    fn log(&self, _which: Log) -> Vec<u8> {
        Vec::new()
    }

    /// What `work_out` gives, or what it gave for the same `premise`, if that was kept.
    fn memo(
        &self,
        _which: Memo,
        _premise: &dyn Fn() -> u64,
        work_out: &dyn Fn() -> Vec<u32>,
    ) -> Vec<u32> {
        work_out()
    }

    /// The files of proposals that removed work trees have left.
    #[cfg(feature = "learn")]
    fn inherited_proposals(&self) -> Vec<String> {
        Vec::new()
    }

    /// A file of the project as git has it, if git tracks it.
    #[cfg(feature = "learn")]
    fn tracked(&self, _path: &str) -> Option<Document> {
        None
    }

    fn has_folder(&self, folder: &str) -> bool {
        !self.read_tree(folder, Dialect::Prose, &|_| true).is_empty()
    }

    /// The files below a folder that `wanted` accepts, in order of path.
    fn read_tree(
        &self,
        folder: &str,
        dialect: Dialect,
        wanted: &(dyn Fn(&str) -> bool + Sync),
    ) -> Vec<Arc<Document>>;
}

impl Files for BTreeMap<String, Vec<u8>> {
    fn read(&self, path: &str, dialect: Dialect) -> Option<Document> {
        Some(Document::parse(dialect, path, self.get(path)?.clone()))
    }

    fn list(&self, folder: &str) -> Result<Listing, Diagnostic> {
        let mut listing = Listing { folder: folder.into(), children: Vec::new() };
        listing.extend(self.keys());
        Ok(listing)
    }

    fn nested_instructions(&self, _layout: &Layout) -> Vec<String> {
        let is_nested = |path: &&String| {
            path.rsplit_once('/').is_some_and(|(folder, name)| {
                rule_files::named(name).is_some() && folder.split('/').all(may_hold_instructions)
            })
        };
        self.keys().filter(is_nested).cloned().collect()
    }

    fn read_tree(
        &self,
        folder: &str,
        dialect: Dialect,
        wanted: &(dyn Fn(&str) -> bool + Sync),
    ) -> Vec<Arc<Document>> {
        self.keys()
            .filter(|path| is_below(path, folder) && wanted(path))
            .filter_map(|path| self.read(path, dialect).map(Arc::new))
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

    /// Each changed path, with its file unless it was deleted.
    pub(crate) fn changed(&self) -> impl Iterator<Item = (&str, Option<&Document>)> {
        self.applied.iter().map(|(path, file)| (path.as_str(), file.as_deref()))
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

    pub(crate) fn list(&self, folder: &str) -> Result<Listing, Diagnostic> {
        let mut listing = self.stored.list(folder)?;
        if !self.is_plain() {
            listing.extend(self.applied.keys());
        }
        Ok(listing)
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
    ) -> Vec<Arc<Document>> {
        let mut documents = self.stored.read_tree(folder, dialect, wanted);
        if !self.is_plain() {
            documents.retain(|document| !self.applied.contains_key(document.path()));
            let applied = self.applied.keys().filter(|path| is_below(path, folder) && wanted(path));
            documents.extend(applied.filter_map(|path| self.read(path, dialect)).map(Arc::new));
            documents.sort_by(|a, b| a.path().cmp(b.path()));
        }
        documents
    }
}

impl Files for Overlay {
    fn read(&self, path: &str, dialect: Dialect) -> Option<Document> {
        Self::read(self, path, dialect)
    }

    fn list(&self, folder: &str) -> Result<Listing, Diagnostic> {
        Self::list(self, folder)
    }

    fn nested_instructions(&self, layout: &Layout) -> Vec<String> {
        self.stored.nested_instructions(layout)
    }

    fn root(&self) -> Option<&str> {
        self.stored.root()
    }

    fn lacks(&self, path: &str) -> bool {
        self.applied.get(path).map_or_else(|| self.stored.lacks(path), Option::is_none)
    }

    fn log(&self, which: Log) -> Vec<u8> {
        self.stored.log(which)
    }

    fn memo(
        &self,
        which: Memo,
        premise: &dyn Fn() -> u64,
        work_out: &dyn Fn() -> Vec<u32>,
    ) -> Vec<u32> {
        self.stored.memo(which, premise, work_out)
    }

    #[cfg(feature = "learn")]
    fn inherited_proposals(&self) -> Vec<String> {
        self.stored.inherited_proposals()
    }

    #[cfg(feature = "learn")]
    fn tracked(&self, path: &str) -> Option<Document> {
        self.stored.tracked(path)
    }

    fn has_folder(&self, folder: &str) -> bool {
        Self::has_folder(self, folder)
    }

    fn read_tree(
        &self,
        folder: &str,
        dialect: Dialect,
        wanted: &(dyn Fn(&str) -> bool + Sync),
    ) -> Vec<Arc<Document>> {
        Self::read_tree(self, folder, dialect, wanted)
    }
}

pub(crate) fn is_below(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

pub(super) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.into() } else { [folder, "/", name].concat() }
}

/// Hidden folders and other people's packages hold no instructions of the project's.
pub(crate) fn may_hold_instructions(folder_name: &str) -> bool {
    !folder_name.starts_with('.') && folder_name != "node_modules"
}
