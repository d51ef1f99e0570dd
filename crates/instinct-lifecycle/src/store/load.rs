//! Reads a project as it stands between transactions, without waiting for writers.

use std::{
    path::Path,
    sync::{Arc, OnceLock},
};

use camino::Utf8Path;
use instinct_core::{Format, Kind};
use instinct_md::{Diagnostic, Dialect, Document};

use super::{
    Checkout,
    area::Area,
    cache::{self, Watch},
    discover, journal, lock, log,
    nested::Nested,
    read::read_all,
    repository,
    tree::{self, Tree},
};
use crate::{
    model::{error::Error, kinds::Kinds},
    project::{
        Files, Overlay, Project,
        files::{Listing, Log, Memo},
        layout::Layout,
        ledger::Ledger,
    },
    team::{self, replay::Index},
};

/// How often a read starts over because a writer got in between, before it queues instead.
const UNLOCKED_READS: usize = 16;

/// Where the docs and the other files of one entry each come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Docs {
    Parsed,
    /// Their entries alone, which serve to answer but not to plan.
    Cached,
}

impl Docs {
    /// A project with no store must gain no files, and a dry run must write none.
    pub(crate) fn for_hook(store: &Checkout) -> Self {
        if store.has_store() && !store.dry_run { Self::Cached } else { Self::Parsed }
    }
}

impl Files for Area {
    fn read(&self, path: &str, dialect: Dialect) -> Option<Document> {
        Self::read(self, path, dialect)
    }

    fn list(&self, folder: &str) -> Result<Listing, Diagnostic> {
        tree::children(self, folder)
    }

    fn read_tree(
        &self,
        folder: &str,
        dialect: Dialect,
        wanted: &(dyn Fn(&str) -> bool + Sync),
    ) -> Vec<Arc<Document>> {
        Tree::list(self, folder, dialect, wanted).read(|files| read_all(&files, dialect))
    }
}

/// The project's files and the user's, told apart by whether a path is absolute.
#[derive(Debug)]
struct Disk {
    project: Overlay<Area>,
    user: Option<Overlay<Area>>,
    docs: Docs,
    nested: Nested,
    watch: Option<Watch>,
    /// Whether there is no folder of pending changes.
    lacks_changes: OnceLock<bool>,
}

impl Disk {
    /// Notes a path that is about to be read.
    fn note(&self, path: &str, how: fn(&Watch, &Utf8Path)) {
        if let Some(watch) = &self.watch {
            how(watch, &self.project.stored.root.join(path));
        }
    }

    fn may_cache(&self, dialect: Dialect) -> bool {
        match dialect {
            // A team's pending changes are replayed on the instincts' text.
            Dialect::Entries(Format::Frontmatter) => {
                *self.lacks_changes.get_or_init(|| self.lacks(team::FOLDER))
            }
            Dialect::Entries(format) => format.kind() == Kind::Doc,
            _ => false,
        }
    }

    fn holding(&self, path: &str) -> &Overlay<Area> {
        match &self.user {
            Some(user) if Utf8Path::new(path).is_absolute() => user,
            _ => &self.project,
        }
    }
}

impl Files for Disk {
    fn list(&self, folder: &str) -> Result<Listing, Diagnostic> {
        self.note(folder, Watch::path);
        self.holding(folder).list(folder)
    }

    fn nested_instructions(&self, layout: &Layout) -> Vec<String> {
        self.nested.paths(&self.project.stored, layout)
    }

    fn root(&self) -> Option<&str> {
        Some(self.project.stored.root.as_str())
    }

    fn lacks(&self, path: &str) -> bool {
        !self.project.stored.root.join(path).exists()
    }

    fn log(&self, which: Log) -> Vec<u8> {
        // The user's area has what was noted before the project had a store.
        let keepers = self.user.iter().chain([&self.project]);
        keepers
            .flat_map(|keeper| log::read(which, &keeper.stored, &self.project.stored.root))
            .chain(log::read_shared(which, &self.project.stored))
            .collect()
    }

    fn memo(
        &self,
        which: Memo,
        premise: &dyn Fn() -> u64,
        work_out: &dyn Fn() -> Vec<u32>,
    ) -> Vec<u32> {
        match self.docs {
            Docs::Cached => cache::memo(&self.project.stored, which, premise(), work_out),
            Docs::Parsed => work_out(),
        }
    }

    #[cfg(feature = "learn")]
    fn inherited_proposals(&self) -> Vec<String> {
        use super::work_trees::{Shared, proposals};
        Shared::of(&self.project.stored).as_ref().map(proposals::read).unwrap_or_default()
    }

    #[cfg(feature = "learn")]
    fn tracked(&self, path: &str) -> Option<Document> {
        super::state::tracked(&self.project.stored, path)
    }

    fn has_folder(&self, folder: &str) -> bool {
        if Utf8Path::new(folder).is_absolute() {
            return holds_a_file(folder.as_ref());
        }
        self.project.stored.resolve(folder).is_ok_and(|real| real.is_dir())
    }

    fn read(&self, path: &str, dialect: Dialect) -> Option<Document> {
        self.note(path, Watch::path);
        self.holding(path).read(path, dialect)
    }

    fn read_tree(
        &self,
        folder: &str,
        dialect: Dialect,
        wanted: &(dyn Fn(&str) -> bool + Sync),
    ) -> Vec<Arc<Document>> {
        self.note(folder, Watch::tree);
        let holder = self.holding(folder);
        if self.docs == Docs::Cached && holder.is_plain() && self.may_cache(dialect) {
            return cache::folder::read(&holder.stored, folder, dialect, wanted);
        }
        holder.read_tree(folder, dialect, wanted)
    }
}

/// Links are not followed.
fn holds_a_file(folder: &Path) -> bool {
    let mut entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| {
        entry.file_type().is_ok_and(|kind| !kind.is_dir() || holds_a_file(&entry.path()))
    })
}

/// Reads the files of the given kinds, as they stand between two transactions.
pub(crate) fn read(store: &Checkout, kinds: Kinds) -> Result<Project, Error> {
    read_with(store, kinds, Docs::Parsed)
}

pub(crate) fn read_with(store: &Checkout, kinds: Kinds, docs: Docs) -> Result<Project, Error> {
    let store = &store.refreshed();
    for _ in 0..UNLOCKED_READS {
        if let (project, true) = load(store, kinds, docs) {
            return Ok(project);
        }
    }
    let busy = [Some(&store.area), store.user_area()]
        .into_iter()
        .flatten()
        .filter(|area| area.state.is_dir());
    let _locks =
        busy.map(|area| lock::acquire(area, store.lock_timeout)).collect::<Result<Vec<_>, _>>()?;
    Ok(load(store, kinds, docs).0)
}

/// The project, and whether no writer got in between.
pub(super) fn load(store: &Checkout, kinds: Kinds, docs: Docs) -> (Project, bool) {
    let position = store.area.position();
    let user = store.user_area().map(|area| (area, area.position()));
    let (project_files, project_ledger) = journal::settled(&store.area, &position);
    let (user_files, user_ledger) =
        user.as_ref().map(|(area, position)| journal::settled(area, position)).unzip();
    let ecc = store.user.as_ref().and_then(|user| user.folders.ecc.as_ref());
    let mut folders = store.user.as_ref().map(|user| user.folders.clone());
    if let Some(folders) = &mut folders {
        // Where the home folder is itself the project, ECC's former folder is read in place.
        folders.former_ecc.take_if(|former| former.starts_with(store.top()));
    }
    let layout = Layout {
        has_ecc_projects: ecc.is_some_and(|ecc| ecc.join("projects").is_dir()),
        identity: repository::identity(store.top()),
        user: folders,
        packages: discover::packages(&store.area, &store.folder),
        is_outside_project: store.is_outside_project(),
        wording: store.wording,
        policy: store.policy,
        meaning: cache::vectors::meaning(store),
        ..Layout::default()
    };
    // Any folder may be the working one, and what lies below it is then no one project.
    let nested = if store.is_project { store.nested.clone() } else { Nested::Skip };
    let watch = store.watch.clone();
    let is_settled = project_files.is_plain();
    let mut project = Project::load(
        Arc::new(Disk {
            project: project_files,
            user: user_files,
            docs,
            nested,
            watch,
            lacks_changes: OnceLock::new(),
        }),
        layout,
        kinds,
    );
    let ledger = match user_ledger {
        Some(ledger) if store.uses_users_journal() => ledger,
        _ => project_ledger,
    };
    project.ledger = Ledger::parse(&String::from_utf8_lossy(&ledger));
    if !store.is_as_stored {
        project = if docs == Docs::Cached && is_settled {
            cache::replayed::current(store, project)
        } else if docs == Docs::Cached {
            team::current(project, Index::AsStored)
        } else {
            team::current(project, Index::Rebuilt)
        };
    }
    let is_consistent =
        store.area.is_at(&position) && user.iter().all(|(area, position)| area.is_at(position));
    (project, is_consistent)
}
