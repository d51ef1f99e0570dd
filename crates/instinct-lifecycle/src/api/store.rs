//! The handle to a project on disk.

#[cfg(any(feature = "learn", feature = "guards"))]
use std::path::PathBuf;
use std::{panic::AssertUnwindSafe, path::Path, sync::Arc, time::Duration};

use super::{Answer, Request, Snapshot, answer, transaction};
use crate::{
    At, Check, CheckReport, Command, Context, Cue, Debrief, Embedder, Error, Export, HookCall,
    Kinds, Op, Outcome, Policy, Undoable, UserFolders, Wording, merge, recall,
    store::{self, Checkout},
};
#[cfg(feature = "guards")]
use crate::{Changes, GuardReplay, GuardReport, GuardTest, GuardVerdict, guard};
#[cfg(feature = "measure")]
use crate::{Findings, Seek, Validate, measure};
#[cfg(feature = "learn")]
use crate::{Reflect, Reflection, Triage, learn};
#[cfg(all(feature = "learn", feature = "guards"))]
use crate::{Review, Topic};
#[cfg(feature = "setup")]
use crate::{Setup, setup};

/// A project's lessons on disk.
///
/// It holds no open file and no cache, so it is cheap to clone, and any number of threads and
/// processes may use one project at once. Writers queue; readers do not wait.
#[derive(Clone, Debug)]
pub struct Store(pub(super) Checkout);

impl Store {
    /// The project whose root is `root`. This creates nothing.
    ///
    /// # Errors
    /// If `root` is no folder, or its path is not valid Unicode.
    pub fn open(root: impl AsRef<Path>) -> Result<Self, Error> {
        Checkout::open(root.as_ref()).map(Self)
    }

    /// The project that `folder` is in: the enclosing git work tree, else the nearest folder below
    /// `home` that holds a store, else `folder` itself. Cited paths may then start from `folder`.
    /// A submodule that has no store belongs to the project around it, if that has one.
    ///
    /// # Errors
    /// As for [`Self::open`].
    pub fn discover(folder: impl AsRef<Path>, home: Option<&Path>) -> Result<Self, Error> {
        Checkout::discover(folder.as_ref(), home).map(Self)
    }

    /// Names the folder in which the host was started. An agent may wander from there into a
    /// repository that has no store, such as a vendored one; its project then stays the same.
    #[must_use]
    pub fn launched_in(self, folder: impl AsRef<Path>, home: Option<&Path>) -> Self {
        Self(self.0.launched_in(folder.as_ref(), home))
    }

    /// Adds the user's global instincts and other folders. The project is put on the user's list
    /// of known projects when it is first written to.
    #[must_use]
    pub fn user(self, folders: UserFolders) -> Self {
        Self(self.0.with_user(folders))
    }

    /// Makes every change a rehearsal: nothing is written, and each [`Outcome`] has a `diff`.
    #[must_use]
    pub fn dry_run(self, dry_run: bool) -> Self {
        Self(Checkout { dry_run, ..self.0 })
    }

    /// Sets how long a writer waits for others before it gives up. The default is 30 seconds.
    #[must_use]
    pub fn lock_timeout(self, lock_timeout: Duration) -> Self {
        Self(Checkout { lock_timeout, ..self.0 })
    }

    /// For a process that exits after one answer: the files that it read are not freed. With 10,000
    /// files, freeing takes a tenth of the time of `status`.
    #[doc(hidden)]
    #[must_use]
    pub fn skip_freeing(self) -> Self {
        Self(Checkout { skips_freeing: true, ..self.0 })
    }

    /// Sets whom its messages are written for.
    #[must_use]
    pub fn wording(self, wording: Wording) -> Self {
        Self(Checkout { wording, ..self.0 })
    }

    /// Sets the thresholds of promotion, sweep, staleness and import. This policy replaces the
    /// whole `policy` section of the project's `.claude/instinct.yaml`.
    #[must_use]
    pub fn policy(self, policy: Policy) -> Self {
        Self(Checkout { policy: Some(policy), ..self.0 })
    }

    /// Ranks by meaning as well as by words. The vectors are cached in the local state.
    #[must_use]
    pub fn embedder(self, embedder: Arc<dyn Embedder>) -> Self {
        Self(Checkout { embedder: Some(Arc::new(AssertUnwindSafe(embedder))), ..self.0 })
    }

    /// The project's root, with symbolic links resolved.
    pub fn root(&self) -> &Path {
        self.0.top().as_std_path()
    }

    /// Answers a request, and reads only the files that it needs.
    ///
    /// # Errors
    /// If the request is refused, or a file cannot be written. Nothing has changed then.
    pub fn answer(&self, request: &Request, at: &At) -> Result<Answer, Error> {
        answer::on_disk(self, request, at)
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
        self.worded(transaction::run(&self.0, commands.into_iter().collect(), at))
    }

    /// Forgets, promotes or restores several lessons, as one transaction. Unlike [`Self::run`], it
    /// looks up every reference before it changes anything, and a lesson named twice counts once.
    ///
    /// # Errors
    /// As for [`Self::run`], or if a command is of another kind or names no lesson.
    pub fn curate(&self, commands: Vec<Command>, at: &At) -> Result<Outcome, Error> {
        self.worded(transaction::curate(&self.0, commands, at))
    }

    /// The transactions that [`Self::undo`] can reverse, newest first. One whose lessons were
    /// changed again has to wait until the later change is undone.
    pub fn history(&self) -> Vec<Undoable> {
        store::history::undoable(&self.0)
    }

    /// Reverses a transaction: `op`, else this session's latest that still stands, or with no
    /// session the latest of all. A proposal that the hook wrote unasked is reversed only as `op`.
    /// Edits made since to other entries are kept.
    ///
    /// # Errors
    /// If that would discard a later edit, or `op` is not among the last 200 transactions.
    pub fn undo(&self, op: Option<Op>, at: &At) -> Result<Outcome, Error> {
        self.worded(store::undo::undo(&self.0, op, at))
    }

    /// Adds, accepts or dismisses a proposal, as one transaction.
    ///
    /// # Errors
    /// If no such proposal is pending, its destination refuses it, or a file cannot be written.
    #[cfg(feature = "learn")]
    pub fn triage(&self, triage: &Triage, at: &At) -> Result<Outcome, Error> {
        self.worded(learn::reflect::triage(&self.0, triage, at))
    }

    /// Starts a walk through all that needs a person's decision, or `only` through one topic.
    ///
    /// # Errors
    /// If the settings or the proposals cannot be read, and as for [`Self::read`].
    #[cfg(all(feature = "learn", feature = "guards"))]
    pub fn review(&self, only: Option<Topic>, at: &At) -> Result<Review, Error> {
        self.worded(Review::start(self, only, at))
    }

    /// Finds the signals in transcripts and daily notes, and proposes what they teach. No rule
    /// changes. `progress` is told the bytes read so far and the total.
    ///
    /// # Errors
    /// If a transcript cannot be opened, or the proposals cannot be written.
    #[cfg(feature = "learn")]
    pub fn reflect(
        &self,
        reflect: &Reflect,
        at: &At,
        progress: impl FnMut(u64, u64),
    ) -> Result<Reflection, Error> {
        self.worded(learn::reflect::reflect(&self.0, reflect, at, progress))
    }

    /// This project's newest transcript, given Claude Code's own folder, such as `~/.claude`.
    #[cfg(feature = "learn")]
    pub fn latest_transcript(&self, claude: &Path) -> Option<PathBuf> {
        instinct_hosts::claude::latest_transcript(claude, self.root(), self.0.folder.as_std_path())
    }

    /// The names of the skills that differ from the last commit and have no adaptation logged.
    /// A skill that was never committed is new, not edited.
    ///
    /// # Errors
    /// Outside git, or if the log cannot be read.
    #[cfg(feature = "learn")]
    pub fn unlogged_skills(&self) -> Result<Vec<String>, Error> {
        self.worded(learn::skills::unlogged_skills(&self.0))
    }

    /// Makes each finding that recurs in three files or more an instinct, "Avoid: …", that cites
    /// them. Credentials in it are redacted, and a file counts once.
    ///
    /// # Errors
    /// As for [`Self::run`].
    #[cfg(feature = "measure")]
    pub fn findings(&self, review: &Findings, at: &At) -> Result<Outcome, Error> {
        self.worded(measure::findings(&self.0, review, at))
    }

    /// Scores an instinct by the caller's evaluator, and adds each attempt to
    /// `continuous-learning-results.tsv`. Nothing is sandboxed. A dry run runs nothing.
    ///
    /// # Errors
    /// If a command line is refused or git fails, and as for [`Self::run`]. If no attempt gave a
    /// verdict the code is `crash`: the trail has them all, and no score has changed.
    #[cfg(feature = "measure")]
    pub fn validate(&self, validate: &Validate, at: &At) -> Result<Outcome, Error> {
        self.worded(measure::validate(&self.0, validate, at))
    }

    /// Counts the files in which an instinct holds. If it holds in all, each confirms it; if in
    /// fewer than half, each of the others contradicts it; otherwise the evidence is mixed.
    ///
    /// # Errors
    /// If a pattern is not valid or no file counts, and as for [`Self::run`].
    #[cfg(feature = "measure")]
    pub fn seek(&self, seek: &Seek, at: &At) -> Result<Outcome, Error> {
        self.worded(measure::seek(&self.0, seek, at))
    }

    /// In team mode, writes the pending changes into the stores and deletes them, as one
    /// transaction that changes no answer. It is meant for the default branch. A damaged change is
    /// left, and one that can no longer apply is archived; each earns a notice.
    ///
    /// # Errors
    /// If the settings cannot be followed, or a file cannot be written. Nothing has changed then.
    pub fn fold(&self, at: &At) -> Result<Outcome, Error> {
        self.worded(transaction::fold(&self.0, at))
    }

    /// Merges the stores that git has left in conflict, as one transaction, and stages those that
    /// are done. Each file that is left to the user earns a notice with the code `unresolved`.
    ///
    /// # Errors
    /// If git cannot be run here, or a file cannot be written.
    pub fn resolve(&self, at: &At) -> Result<Outcome, Error> {
        self.worded(merge::resolve::resolve(&self.0, at))
    }

    /// Does all that [`Snapshot::check`] does, and also looks for each cited path.
    ///
    /// # Errors
    /// If a path to check does not exist, or a mended file cannot be written.
    pub fn check(&self, check: &Check, at: &At) -> Result<CheckReport, Error> {
        self.worded(recall::check::on_disk::check(&self.0, check, at))
    }

    /// The guards that a command or a write would meet. Nothing is run or counted.
    ///
    /// ```
    /// use instinct_lifecycle::{At, GuardTest, Store};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let root = folder.path();
    /// std::fs::write(root.join("MEMORY.md"), r#"- Use pnpm <!-- guard command="npm i" -->"#)?;
    /// let test = GuardTest::default().command("cd web && npm i x");
    /// let verdict = Store::open(root)?.test_guards(&test, &At::new("2026-06-12".parse()?))?;
    /// assert_eq!(verdict.hits[0].text, "Use pnpm");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Unless the test names either a command or a file, and as for [`Self::read`].
    #[cfg(feature = "guards")]
    pub fn test_guards(&self, test: &GuardTest, at: &At) -> Result<GuardVerdict, Error> {
        self.worded(guard::trial::test(&self.0, test, at))
    }

    /// Applies the path and content guards to changed files and their added lines.
    ///
    /// # Errors
    /// If git fails, or a revision or a path does not exist.
    #[cfg(feature = "guards")]
    pub fn check_guards(&self, changes: &Changes, at: &At) -> Result<GuardReport, Error> {
        self.worded(guard::check::check(&self.0, changes, at))
    }

    /// What the guards in force would have met among the tool calls in hosts' transcripts.
    ///
    /// # Errors
    /// If a transcript cannot be read.
    #[cfg(feature = "guards")]
    pub fn replay_guards(&self, transcripts: &[PathBuf], at: &At) -> Result<GuardReplay, Error> {
        self.worded(guard::replay::replay(&self.0, transcripts, at))
    }

    /// The files that git shows as changed or new, for a [`Query`](crate::Query). Outside git there are none.
    pub fn changed_files(&self) -> Vec<String> {
        store::changed::work_files(&self.0)
    }

    /// What to tell the agent at a cue, if anything. It remembers what the session has been told.
    ///
    /// It starts no process, waits a quarter of a second at most for a lock, and creates nothing in
    /// a project that has no store. Whatever cannot be written is left unwritten. Docs may come from
    /// a cache, so the diagnostics have all their errors but may lack their warnings.
    ///
    /// # Errors
    /// As for [`Self::read`].
    pub fn recall(&self, cue: &Cue, at: &At) -> Result<Option<Context>, Error> {
        recall::cue::recall(&self.0, cue, None, at)
    }

    /// Answers a host's call of the hook: [`Self::recall`], with that host's JSON in and out.
    ///
    /// The session is that of `at`, else the one that the host named. This never fails: whatever
    /// goes wrong, the reply lets the host go on.
    ///
    /// ```
    /// use instinct_lifecycle::{At, Correct, HookCall, Store};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let root = folder.path();
    /// let store = Store::open(root)?;
    /// let at = At::new("2026-06-12".parse()?);
    /// store.run([Correct::new("Use pnpm, never npm").into()], &at)?;
    ///
    /// let call = HookCall::parse(r#"{"hook_event_name": "SessionStart", "session_id": "s1"}"#, None);
    /// let reply: serde_json::Value = serde_json::from_str(&store.hook(&call, &at))?;
    /// let context = &reply["hookSpecificOutput"]["additionalContext"];
    /// assert!(context.to_string().contains("Use pnpm, never npm"));
    ///
    /// assert_eq!(store.hook(&HookCall::parse("no JSON", None), &at), "{}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hook(&self, call: &HookCall, at: &At) -> String {
        recall::cue::hook(&self.0, call, at)
    }

    /// Registers the MCP server, the hook and the skill in the project's files for each host, or
    /// takes them back. It is one transaction, and doing it twice changes nothing. In a git work
    /// tree it registers the merge driver too.
    ///
    /// # Errors
    /// If one of a host's files cannot be parsed or written. Nothing has changed then.
    #[cfg(feature = "setup")]
    pub fn init(&self, setup: &Setup, at: &At) -> Result<Outcome, Error> {
        self.worded(setup::init::init(&self.0, setup, at))
    }

    /// Reads the files of the given kinds, as they stand between two transactions.
    ///
    /// # Errors
    /// If writers keep it from a steady view past the lock's time-out. A file that cannot be read
    /// is no error: it shows in the diagnostics of each query.
    pub fn read(&self, kinds: Kinds) -> Result<Snapshot, Error> {
        store::load::read(&self.0, kinds).map(Snapshot)
    }

    /// Applies a debrief as one transaction, then commits and pushes if it asks for that.
    ///
    /// # Errors
    /// As for [`Self::run`]. Once the lessons are saved nothing is an error: a commit or a push
    /// that fails is a notice, with the code `not-committed` or `not-pushed`.
    pub fn debrief(&self, debrief: &Debrief, at: &At) -> Result<Outcome, Error> {
        self.worded(transaction::debrief(&self.0, debrief, at))
    }

    /// Writes the project's instincts to a file that another project can import. Inside the project
    /// that is a transaction; a file elsewhere is replaced in one step, and `undo` does not reach it.
    ///
    /// # Errors
    /// If the file holds anything but an earlier export, or cannot be written.
    pub fn export(&self, export: &Export, at: &At) -> Result<Outcome, Error> {
        self.worded(store::share::export(&self.0, export, at))
    }

    pub(super) fn worded<T>(&self, result: Result<T, Error>) -> Result<T, Error> {
        result.map_err(|error| self.0.wording.refusal(error))
    }
}
