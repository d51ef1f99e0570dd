//! What the commits of the two sides tell about one file.

use std::{cell::RefCell, rc::Rc};

use foldhash::{HashMap, HashSet};

use crate::store::git::Git;

/// How many changes to the file are looked at on a side, from the newest.
const DEPTH: &str = "--max-count=256";

/// A commit that changed the file.
pub(super) struct Commit {
    pub(super) id: String,
    /// When it was first written, and when it became this commit, in seconds.
    pub(super) authored: i64,
    pub(super) committed: i64,
    pub(super) author: String,
    pub(super) message: String,
    /// Every file that it changed.
    pub(super) paths: HashSet<String>,
    /// The file's blob in its first parent, and in it.
    pub(super) before: String,
    pub(super) after: String,
}

/// Where git cannot answer, the history is empty.
pub(super) struct History<'a> {
    pub(super) git: Git<'a>,
    pub(super) path: &'a str,
    objects: RefCell<HashMap<String, Rc<[u8]>>>,
}

impl<'a> History<'a> {
    pub(super) fn new(git: Git<'a>, path: &'a str) -> Self {
        Self { git, path, objects: RefCell::default() }
    }

    /// The changes to the file among these revisions, each before its parents.
    pub(super) fn log(&self, revisions: &[&str]) -> Vec<Commit> {
        let options = "log -z --raw --no-abbrev --no-renames --full-diff --relative --topo-order \
            --diff-merges=first-parent --no-show-signature --no-follow --no-color \
            --format=%x01%H%x00%at%x00%ct%x00%ae%x00%B";
        let words = options.split_whitespace().chain([DEPTH]).chain(revisions.iter().copied());
        let log = self.git.run(words.chain(["--", self.path])).unwrap_or_default();
        log.split('\u{1}').filter_map(|record| self.commit(record)).collect()
    }

    fn commit(&self, record: &str) -> Option<Commit> {
        let mut fields = record.split('\0');
        let id = fields.next()?.into();
        let (authored, committed) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        let (author, message) = (fields.next()?.into(), fields.next()?.into());
        let (mut paths, mut blobs) = (HashSet::default(), None);
        while let Some(stat) = fields.find(|field| field.trim_start().starts_with(':')) {
            let path = fields.next()?;
            if path == self.path {
                let mut names = stat.split(' ').skip(2).map(String::from);
                blobs = names.next().zip(names.next());
            }
            paths.insert(path.into());
        }
        let (before, after) = blobs?;
        Some(Commit { id, authored, committed, author, message, paths, before, after })
    }

    /// The commits outside our side that gave the file this blob. Git does not tell a driver
    /// which commit it is merging, but it is one of these.
    pub(super) fn writers_of(&self, blob: &str) -> Vec<String> {
        let found = self.log(&["--all", "^HEAD"]).into_iter().filter(|one| one.after == blob);
        found.map(|commit| commit.id).collect()
    }

    /// The bytes of a blob, or of `commit:path`. A file that is absent is empty.
    pub(super) fn read(&self, name: &str) -> Rc<[u8]> {
        let read = || self.git.bytes(["cat-file", "blob", name]).unwrap_or_default().into();
        self.objects.borrow_mut().entry(name.into()).or_insert_with(read).clone()
    }

    /// The file as it was where two commits parted.
    pub(super) fn at_fork(&self, one: &str, other: &str) -> Option<Rc<[u8]>> {
        let fork = self.git.run(["merge-base", one, other]).ok()?;
        Some(self.read(&format!("{fork}:./{}", self.path)))
    }
}
