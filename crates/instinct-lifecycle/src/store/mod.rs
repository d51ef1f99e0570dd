//! A project on disk. Nothing outside this module touches a file.

mod area;
mod cache;
mod check;
mod cite;
#[cfg(test)]
mod crash_tests;
mod debrief;
#[cfg(feature = "learn")]
mod defaults;
mod discover;
mod driver;
#[cfg(test)]
mod fault;
mod folder;
mod fs;
mod git;
mod hunks;
mod journal;
mod load;
mod lock;
#[cfg(feature = "measure")]
mod measure;
mod merge_driver;
mod projects;
mod read;
mod recall;
mod record;
mod recover;
#[cfg(feature = "learn")]
mod reflect;
mod repository;
mod resolve;
#[cfg(feature = "setup")]
mod setup;
mod share;
mod shown;
#[cfg(feature = "learn")]
mod skills;
mod stopped;
mod transact;
mod tree;
mod undo;
mod unmerged;

use std::{path::Path, time::Duration};

use camino::{Utf8Path, Utf8PathBuf};

use self::area::Area;
pub use self::{check::Check, merge_driver::MergeDriver, recall::Cue};
use crate::{
    at::At,
    command::Command,
    error::Error,
    outcome::{Op, Outcome},
    user::UserFolders,
};
#[cfg(feature = "learn")]
pub use reflect::{Reflect, Reflection};

const LOCK_TIMEOUT: Duration = Duration::from_secs(30);

/// A project's lessons on disk.
///
/// It holds no open file and no cache, so it is cheap to clone, and any number of threads and
/// processes may use one project at once. Writers queue; readers do not wait.
#[derive(Clone, Debug)]
pub struct Store {
    project: Area,
    /// Where relative paths start from.
    folder: Utf8PathBuf,
    /// Whether the root is known to be a project, and is not just where a command was run.
    is_project: bool,
    user: Option<User>,
    dry_run: bool,
    lock_timeout: Duration,
}

#[derive(Clone, Debug)]
struct User {
    folders: UserFolders,
    area: Area,
}

impl Store {
    /// The project whose root is `root`. This creates nothing.
    ///
    /// # Errors
    /// If `root` is no folder, or its path is not valid Unicode.
    pub fn open(root: impl AsRef<Path>) -> Result<Self, Error> {
        let project = Area::project(fs::real_folder(root.as_ref())?);
        Ok(Self {
            folder: project.root.clone(),
            project,
            is_project: true,
            user: None,
            dry_run: false,
            lock_timeout: LOCK_TIMEOUT,
        })
    }

    /// The project that `folder` is in: the enclosing git work tree, else the nearest folder below
    /// `home` that holds a store, else `folder` itself. Cited paths may then start from `folder`.
    ///
    /// # Errors
    /// As for [`Self::open`].
    pub fn discover(folder: impl AsRef<Path>, home: Option<&Path>) -> Result<Self, Error> {
        let folder = fs::real_folder(folder.as_ref())?;
        let home = home.and_then(|home| fs::real_folder(home).ok());
        let root = discover::root(&folder, home.as_deref());
        let store = Self { is_project: root.is_some(), ..Self::open(root.unwrap_or(&folder))? };
        Ok(Self { folder, ..store })
    }

    /// Adds the user's global instincts and other folders. The project is put on the user's list
    /// of known projects when it is first written to.
    #[must_use]
    pub fn user(self, folders: UserFolders) -> Self {
        Self { user: Some(User { area: Area::user(&folders), folders }), ..self }
    }

    /// Makes every change a rehearsal: nothing is written, and each [`Outcome`] has a `diff`.
    #[must_use]
    pub fn dry_run(self, dry_run: bool) -> Self {
        Self { dry_run, ..self }
    }

    /// Sets how long a writer waits for others before it gives up. The default is 30 seconds.
    #[must_use]
    pub fn lock_timeout(self, lock_timeout: Duration) -> Self {
        Self { lock_timeout, ..self }
    }

    /// The project's root, with symbolic links resolved.
    pub fn root(&self) -> &Path {
        self.top().as_std_path()
    }

    /// Runs `commands` as one transaction. Each sees the one before it.
    ///
    /// # Errors
    /// If any of them is refused, or a file cannot be written. Nothing has changed then.
    pub fn run(
        &self,
        commands: impl IntoIterator<Item = Command>,
        at: &At,
    ) -> Result<Outcome, Error> {
        let mut commands: Vec<_> = commands.into_iter().collect();
        commands.iter_mut().for_each(|command| self.cite_files(command));
        commands.iter_mut().try_for_each(|command| self.fetch_import(command))?;
        let peers = self.peers_for(&commands);
        self.transact(Command::kinds_of(&commands), at, |snapshot| {
            snapshot.among(&peers).plan_all(&commands, at)
        })
    }

    /// Reverses a transaction: `op`, else this session's latest that still stands, or with no
    /// session the latest of all. A proposal that the hook wrote unasked is reversed only as `op`.
    /// Edits made since to other entries are kept.
    ///
    /// # Errors
    /// If that would discard a later edit, or `op` is not among the last 200 transactions.
    pub fn undo(&self, op: Option<Op>, at: &At) -> Result<Outcome, Error> {
        self.transact_with_driver(at, |snapshot| {
            let area = if snapshot.layout.is_loose { self.own_area() } else { &self.project };
            undo::plan(area, snapshot, op, at)
        })
    }

    /// The root, which is known to be Unicode.
    fn top(&self) -> &Utf8Path {
        &self.project.root
    }

    fn user_area(&self) -> Option<&Area> {
        self.user.as_ref().map(|user| &user.area)
    }

    /// Outside any project, a change to the user's own files leaves no trace in this folder.
    fn is_loose(&self) -> bool {
        !self.is_project && self.user.is_some()
    }

    /// The area whose journal and ledger are this store's.
    fn own_area(&self) -> &Area {
        self.user_area().filter(|_| self.is_loose()).unwrap_or(&self.project)
    }
}
