//! A project on disk. Nothing outside this module touches a file.

mod area;
mod check;
mod cite;
mod debrief;
mod discover;
mod fs;
mod git;
mod hunks;
mod journal;
mod lock;
mod record;
mod recover;
mod undo;

use std::{path::Path, time::Duration};

use camino::{Utf8Path, Utf8PathBuf};

pub use self::check::Check;
use self::{area::Area, journal::Journal, record::Stamp};
use crate::{
    at::At,
    command::Command,
    error::Error,
    kinds::Kinds,
    layout::Layout,
    outcome::{Op, Outcome},
    plan::Plan,
    snapshot::Snapshot,
};

const LOCK_TIMEOUT: Duration = Duration::from_secs(30);
/// How often a read starts over because a writer got in between, before it queues instead.
const UNLOCKED_READS: usize = 16;
/// How often a command is planned again because an editor saved one of its files meanwhile.
const REPLANS: usize = 3;

/// A project's lessons on disk.
///
/// It holds no open file and no cache, so it is cheap to clone, and any number of threads and
/// processes may use one project at once. Writers queue; readers do not wait.
#[derive(Clone, Debug)]
pub struct Store {
    project: Area,
    /// Where relative paths start from.
    folder: Utf8PathBuf,
    dry_run: bool,
    lock_timeout: Duration,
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
        let store = Self::open(discover::root(&folder, home.as_deref()))?;
        Ok(Self { folder, ..store })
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
    pub fn root(&self) -> &Utf8Path {
        &self.project.root
    }

    /// Reads the files of the given kinds, as they stand between two transactions.
    ///
    /// # Errors
    /// If writers keep it from a steady view past the lock's time-out. A file that cannot be read
    /// is no error: it shows in the diagnostics of each query.
    pub fn read(&self, kinds: Kinds) -> Result<Snapshot, Error> {
        let journal = Journal(&self.project);
        for _ in 0..UNLOCKED_READS {
            let position = journal.position();
            let snapshot = self.load(kinds, &position);
            if journal.is_at(&position) {
                return Ok(snapshot);
            }
        }
        let _held = lock::acquire(&self.project, self.lock_timeout)?;
        Ok(self.load(kinds, &journal.position()))
    }

    fn load(&self, kinds: Kinds, position: &journal::Position) -> Snapshot {
        let files = recover::settled(&self.project, position);
        let mut snapshot = Snapshot::load(&files, Layout::default(), kinds);
        snapshot.ledger = files.ledger();
        snapshot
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
        self.transact(Command::kinds_of(&commands), at, |snapshot| snapshot.plan_all(&commands, at))
    }

    /// Reverses a transaction: `op`, else this session's latest that still stands, or with no
    /// session the latest of all. Edits made since to other entries are kept.
    ///
    /// # Errors
    /// If that would discard a later edit, or `op` is not among the last 200 transactions.
    pub fn undo(&self, op: Option<Op>, at: &At) -> Result<Outcome, Error> {
        self.transact(Kinds::default(), at, |snapshot| undo::plan(&self.project, snapshot, op, at))
    }

    fn transact(
        &self,
        kinds: Kinds,
        at: &At,
        plan: impl Fn(&Snapshot) -> Result<Plan, Error>,
    ) -> Result<Outcome, Error> {
        let plan = |snapshot: &Snapshot| plan(snapshot).map(|plan| self.ground(plan));
        // Taking the lock creates the local state, which a refusal should not leave behind.
        if self.dry_run || !self.project.state.is_dir() {
            let plan = plan(&self.read(kinds)?)?;
            self.project.check_writable(&plan.changes)?;
            if self.dry_run {
                return Ok(Outcome { diff: Some(plan.diff()), ..plan.outcome });
            } else if plan.is_empty() {
                return Ok(plan.outcome);
            }
        }
        let _held = lock::acquire(&self.project, self.lock_timeout)?;
        let journal = Journal(&self.project);
        recover::finish_pending(&self.project)?;
        let mut replans = 0..REPLANS;
        loop {
            let mut snapshot = self.load(kinds, &journal.position());
            journal.prepare(&mut snapshot.ledger)?;
            let Plan { changes, ledger, is_op, undoes, outcome, .. } = plan(&snapshot)?;
            let op = is_op.then(|| Op(snapshot.ledger.next_op()));
            let written = match (op, ledger) {
                (Some(op), ledger) => {
                    let stamp = Stamp::new(op, at, undoes, &outcome);
                    journal.commit(stamp, &changes, ledger.unwrap_or(snapshot.ledger))
                }
                (None, Some(ledger)) => journal.write_ledger(&ledger),
                (None, None) => Ok(()),
            };
            match written {
                Err(error) if error.code() == area::STALE && replans.next().is_some() => {}
                written => return written.map(|()| Outcome { op, ..outcome }),
            }
        }
    }
}
