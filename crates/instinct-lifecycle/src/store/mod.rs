//! A project on disk: finding it, loading it, and changing it in transactions.
//!
//! [`load::read`] makes a `Project` of a [`Checkout`], and [`transact::transact`] writes a plan
//! back. Locking and recovery are the work of `instinct-journal`.

pub(crate) mod area;
pub(crate) mod cache;
pub(crate) mod changed;
pub(crate) mod cite;
pub(crate) mod discover;
pub(crate) mod driver;
pub(crate) mod fs;
pub(crate) mod git;
pub(crate) mod history;
pub(crate) mod ignored;
pub(crate) mod load;
pub(crate) mod lock;
pub(crate) mod log;
pub(crate) mod nested;
pub(crate) mod projects;
pub(crate) mod publish;
pub(crate) mod read;
pub(crate) mod share;
pub(crate) mod state;
pub(crate) mod transact;
pub(crate) mod undo;
pub(crate) mod work_trees;

#[cfg(test)]
mod crash_tests;
mod hunks;
mod index;
mod journal;
mod record;
mod remit;
mod repository;
mod retract;
mod tree;

use std::{path::Path, time::Duration};

use camino::{Utf8Path, Utf8PathBuf};
use instinct_core::Policy;

use self::{area::Area, cache::Watch, nested::Nested};
use crate::{
    model::{error::Error, user::UserFolders, wording::Wording},
    project::{plan::Change, rank::meaning::SharedEmbedder},
};

const LOCK_TIMEOUT: Duration = Duration::from_secs(30);

/// Where a project is on disk, and how it may be written.
#[derive(Clone, Debug)]
pub(crate) struct Checkout {
    pub(crate) area: Area,
    /// Where relative paths start from.
    pub(crate) folder: Utf8PathBuf,
    /// Whether the root is known to be a project, and is not just where a command was run.
    pub(crate) is_project: bool,
    /// Whether a write has given the root a journal, though it is no project or was none when it
    /// was opened.
    pub(crate) has_gained_journal: bool,
    pub(crate) user: Option<User>,
    pub(crate) nested: Nested,
    /// Notes the files that are read, for a cache that must know when they change.
    pub(crate) watch: Option<Watch>,
    /// Whether a team's pending changes are left aside, and the stores are written themselves.
    pub(crate) is_as_stored: bool,
    pub(crate) dry_run: bool,
    pub(crate) skips_freeing: bool,
    pub(crate) lock_timeout: Duration,
    pub(crate) wording: Wording,
    pub(crate) policy: Option<Policy>,
    pub(crate) embedder: Option<SharedEmbedder>,
    /// How long lessons may be embedded for. With no time at all, nor is a query.
    pub(crate) embedding_time: Option<Duration>,
}

#[derive(Clone, Debug)]
pub(crate) struct User {
    pub(crate) folders: UserFolders,
    pub(crate) area: Area,
}

impl Checkout {
    pub(crate) fn open(root: impl AsRef<Path>) -> Result<Self, Error> {
        fs::real_folder(root.as_ref()).map(Self::at)
    }

    /// The project at a root that has no link in it.
    fn at(root: Utf8PathBuf) -> Self {
        let area = Area::project(root);
        Self {
            folder: area.root.clone(),
            area,
            is_project: true,
            has_gained_journal: false,
            user: None,
            nested: Nested::Walk,
            watch: None,
            is_as_stored: false,
            dry_run: false,
            skips_freeing: false,
            lock_timeout: LOCK_TIMEOUT,
            wording: Wording::default(),
            policy: None,
            embedder: None,
            embedding_time: None,
        }
    }

    pub(crate) fn discover(folder: impl AsRef<Path>, home: Option<&Path>) -> Result<Self, Error> {
        let folder = fs::real_folder(folder.as_ref())?;
        let home = home.and_then(|home| fs::real_folder(home).ok());
        let root = discover::root(&folder, home.as_deref());
        let store = Self { is_project: root.is_some(), ..Self::at(root.unwrap_or(&folder).into()) };
        Ok(Self { folder, ..store })
    }

    /// The project of `folder` instead, if this one has no store and that one has, or is around it.
    pub(crate) fn launched_in(self, folder: &Path, home: Option<&Path>) -> Self {
        if self.has_store() {
            return self;
        }
        let Ok(launched) = Self::discover(folder, home) else { return self };
        let is_around = self.top().starts_with(launched.top());
        if !launched.is_project || !(is_around || discover::holds_store(launched.top())) {
            return self;
        }
        let folder = if is_around { self.folder.clone() } else { launched.folder };
        Self { area: launched.area, folder, is_project: true, ..self }
    }

    pub(crate) fn with_user(self, folders: UserFolders) -> Self {
        Self { user: Some(User { area: Area::user(&folders), folders }), ..self }
    }

    /// For work on the files themselves, such as an undo or a repair, which no change file can do.
    pub(crate) fn as_stored(&self) -> Self {
        Self { is_as_stored: true, ..self.clone() }
    }

    /// The same checkout, after whatever git and other writers have brought since it was opened.
    fn refreshed(&self) -> Self {
        let mut fresh = self.clone();
        fresh.area.state = state::folder(self.top());
        fresh.has_gained_journal = !self.is_project && fresh.area.state.is_dir();
        fresh
    }

    /// Whether this is a project that keeps files or local state of ours.
    pub(crate) fn has_store(&self) -> bool {
        self.is_project && discover::holds_store(self.top())
    }

    /// Where the hook keeps what it knows. A project with no store must gain no files.
    pub(crate) fn notebook(&self) -> Option<&Area> {
        if self.dry_run { None } else { self.keeper() }
    }

    /// The notebook, for one who only reads it.
    fn keeper(&self) -> Option<&Area> {
        if self.has_store() { Some(&self.area) } else { self.user_area() }
    }

    /// The root, which is known to be Unicode.
    pub(crate) fn top(&self) -> &Utf8Path {
        &self.area.root
    }

    /// The working folder, from the root.
    pub(crate) fn folder_name(&self) -> String {
        self.area.name(&self.folder).unwrap_or_default()
    }

    /// The embedder, unless there is no time to use it.
    pub(crate) fn active_embedder(&self) -> Option<&SharedEmbedder> {
        if self.embedding_time == Some(Duration::ZERO) { None } else { self.embedder.as_ref() }
    }

    pub(crate) fn user_area(&self) -> Option<&Area> {
        self.user.as_ref().map(|user| &user.area)
    }

    /// Whether this folder is no project, so that a change to the user's own files should leave no
    /// trace in it.
    fn is_outside_project(&self) -> bool {
        !self.is_project && self.user.is_some()
    }

    fn uses_users_journal(&self) -> bool {
        self.is_outside_project() && !self.has_gained_journal
    }

    /// The area whose journal and ledger a command uses.
    fn main_area(&self) -> &Area {
        match &self.user {
            Some(user) if self.uses_users_journal() => &user.area,
            _ => &self.area,
        }
    }

    /// The area that holds a file. The user's files have absolute paths.
    fn area_of(&self, change: &Change) -> &Area {
        match &self.user {
            Some(user) if change.is_users() => &user.area,
            _ => &self.area,
        }
    }
}
