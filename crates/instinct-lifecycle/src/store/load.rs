//! Reads a snapshot of whole transactions, without waiting for writers.

use std::sync::Arc;

use camino::Utf8Path;
use instinct_core::Kind;
use instinct_md::{Dialect, Document};

use super::{
    Store, area::Area, cache, journal::Journal, lock, read::read_all, recover, repository,
    tree::Tree,
};
use crate::{
    error::Error,
    kinds::Kinds,
    layout::Layout,
    ledger::Ledger,
    snapshot::{Files, Overlay, Snapshot},
};

/// How often a read starts over because a writer got in between, before it queues instead.
const UNLOCKED_READS: usize = 16;

/// Where the project's docs come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Docs {
    Parsed,
    /// Their entries alone, which serve to answer but not to plan.
    Cached,
}

impl Files for Area {
    fn read(&self, path: &str, dialect: Dialect) -> Option<Document> {
        Self::read(self, path, dialect)
    }

    fn read_tree(
        &self,
        folder: &str,
        dialect: Dialect,
        wanted: &(dyn Fn(&str) -> bool + Sync),
    ) -> Vec<Document> {
        Tree::list(self, folder, dialect, wanted).read(|files| read_all(&files, dialect))
    }
}

/// The project's files and the user's, told apart by whether a path is absolute.
#[derive(Debug)]
struct Disk {
    project: Overlay<Area>,
    user: Option<Overlay<Area>>,
    docs: Docs,
}

impl Disk {
    fn holding(&self, path: &str) -> &Overlay<Area> {
        self.user.as_ref().filter(|_| Utf8Path::new(path).is_absolute()).unwrap_or(&self.project)
    }
}

impl Files for Disk {
    fn has_folder(&self, folder: &str) -> bool {
        self.project.stored.resolve(folder).is_ok_and(|real| real.is_dir())
    }

    fn read(&self, path: &str, dialect: Dialect) -> Option<Document> {
        self.holding(path).read(path, dialect)
    }

    fn read_tree(
        &self,
        folder: &str,
        dialect: Dialect,
        wanted: &(dyn Fn(&str) -> bool + Sync),
    ) -> Vec<Document> {
        let is_doc = matches!(dialect, Dialect::Entries(format) if format.kind() == Kind::Doc);
        let is_own = self.project.is_plain() && !Utf8Path::new(folder).is_absolute();
        if self.docs == Docs::Cached && is_doc && is_own {
            let area = &self.project.stored;
            let tree = Tree::list(area, folder, dialect, wanted);
            return tree.read(|files| cache::read(area, folder, dialect, files));
        }
        self.holding(folder).read_tree(folder, dialect, wanted)
    }
}

impl Store {
    /// Reads the files of the given kinds, as they stand between two transactions.
    ///
    /// # Errors
    /// If writers keep it from a steady view past the lock's time-out. A file that cannot be read
    /// is no error: it shows in the diagnostics of each query.
    pub fn read(&self, kinds: Kinds) -> Result<Snapshot, Error> {
        self.read_with(kinds, Docs::Parsed)
    }

    pub(super) fn read_with(&self, kinds: Kinds, docs: Docs) -> Result<Snapshot, Error> {
        for _ in 0..UNLOCKED_READS {
            if let (snapshot, true) = self.load(kinds, docs) {
                return Ok(snapshot);
            }
        }
        let busy = [Some(&self.project), self.user_area()]
            .into_iter()
            .flatten()
            .filter(|area| area.state.is_dir());
        let _held = busy
            .map(|area| lock::acquire(area, self.lock_timeout))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(self.load(kinds, docs).0)
    }

    /// A snapshot, and whether no writer got in between.
    pub(super) fn load(&self, kinds: Kinds, docs: Docs) -> (Snapshot, bool) {
        let at = |area| (area, Journal(area).position());
        let (project, user) = (at(&self.project), self.user_area().map(at));
        let (project_files, project_ledger) = recover::settled(project.0, &project.1);
        let (user_files, user_ledger) =
            user.as_ref().map(|(area, position)| recover::settled(area, position)).unzip();
        let layout = Layout {
            project: repository::project(self.top()),
            user: self.user.as_ref().map(|user| user.folders.clone()),
            is_loose: self.is_loose(),
            ..Layout::default()
        };
        let mut snapshot = Snapshot::load(
            Arc::new(Disk { project: project_files, user: user_files, docs }),
            layout,
            kinds,
        );
        let ledger = user_ledger.filter(|_| self.is_loose()).unwrap_or(project_ledger);
        snapshot.ledger = Ledger::parse(&String::from_utf8_lossy(&ledger));
        let steady =
            [project].iter().chain(&user).all(|(area, position)| Journal(area).is_at(position));
        (snapshot, steady)
    }
}
