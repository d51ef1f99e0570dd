//! The handle to a project in memory.

use std::sync::Arc;

use instinct_md::Document;

use super::{Answer, Request, answer, dispatch};
#[cfg(feature = "learn")]
use crate::{Adaptation, PromptStats, Proposals, SmartDefault, learn};
use crate::{
    At, CheckReport, Command, Context, Debrief, Embedder, Error, Explanation, Export, Filter, Id,
    Listing, Outcome, Overview, Plan, Policy, Query, Ref, Search, SearchMatches, Wording,
    project::{Project, memory, rank::meaning::Meaning, sources::loaded::Loaded},
    recall::{self, context::reminder, shelf::Whole},
    rules,
    team::{self, replay::Index},
};
#[cfg(feature = "guards")]
use crate::{GuardList, GuardSuggestions, guard};

/// A project's lessons at one moment. Queries and plans are pure functions of it.
#[derive(Clone, Debug)]
pub struct Snapshot(pub(super) Project);

impl Snapshot {
    /// A project made of these paths and contents, with no disk. It has a history if the files
    /// include those that [`Self::changes`] gave earlier.
    ///
    /// ```
    /// use instinct_lifecycle::{At, Command, Evidence, Snapshot};
    ///
    /// let text = "- Use pnpm | confidence: 0.5 | seen: 2 | last: 2026-06-10\n";
    /// let snapshot = Snapshot::from_files([(".claude/instincts.md", text)]);
    /// let at = At::new("2026-06-12".parse()?);
    /// let plan = snapshot.plan([Command::Confirm(Evidence::new("pnpm"))], &at)?;
    /// assert!(plan.diff().contains("+- Use pnpm | confidence: 0.7 | seen: 3 | last: 2026-06-12"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_files(
        files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>,
    ) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path.into(), bytes.into()));
        Self(team::current(memory::load(files.collect()), Index::Rebuilt))
    }

    /// Answers a request. A change is applied in memory, and [`Self::changes`] has it to keep.
    ///
    /// # Errors
    /// If the request is refused. The snapshot then stays as it is.
    pub fn answer(&mut self, request: &Request, at: &At) -> Result<Answer, Error> {
        answer::in_memory(self, request, at)
    }

    /// All that has changed since the snapshot was made: each path with its new bytes, or `None`
    /// if the file is deleted. One of them holds the history of sessions and events. Save them in
    /// one transaction, and a repeat counts once however often the project is loaded again.
    ///
    /// ```
    /// use std::collections::BTreeMap;
    ///
    /// use instinct_lifecycle::{At, Command, Observe, Snapshot};
    ///
    /// let mut files = BTreeMap::<String, Vec<u8>>::new();
    /// let at = At::new("2026-06-12".parse()?).session("s1");
    /// for _ in 0..5 {
    ///     let mut project = Snapshot::from_files(files.clone());
    ///     project.answer(&Command::from(Observe::new("Use pnpm")).into(), &at)?;
    ///     for (path, bytes) in project.changes() {
    ///         match bytes {
    ///             Some(bytes) => files.insert(path, bytes),
    ///             None => files.remove(&path),
    ///         };
    ///     }
    /// }
    /// let guess = &Snapshot::from_files(files).status(&at).entries[0];
    /// assert_eq!(guess.confidence, Some("0.3".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn changes(&self) -> Vec<(String, Option<Vec<u8>>)> {
        memory::changes(self.0.team.as_ref().map_or(&self.0, |team| &team.stored))
    }

    /// The bytes of a file that the snapshot holds.
    pub fn file(&self, path: &str) -> Option<Vec<u8>> {
        self.0.documents().find(|document| document.path() == path).map(Document::to_bytes)
    }

    /// Ranks by meaning as well as by words. The snapshot and its clones embed each lesson once.
    #[must_use]
    pub fn embedder(mut self, embedder: Arc<dyn Embedder>) -> Self {
        self.0.layout.meaning = Meaning::new(embedder, None);
        self
    }

    /// Sets whom its messages are written for.
    #[must_use]
    pub fn wording(mut self, wording: Wording) -> Self {
        self.0.layout.wording = wording;
        self
    }

    /// Sets the thresholds of promotion, sweep, staleness and import. This policy replaces the
    /// whole `policy` section of the project's `.claude/instinct.yaml`.
    ///
    /// ```
    /// use instinct_lifecycle::{At, Confidence, Policy, Snapshot, Stance, Thresholds};
    ///
    /// let policy = Policy::new(Thresholds::default().promote_at(Confidence::ENDORSED))?;
    /// let text = "- Use pnpm | confidence: 0.8 | seen: 4 | last: 2026-06-10\n";
    /// let snapshot = Snapshot::from_files([(".claude/instincts.md", text)]).policy(policy);
    /// let status = snapshot.status(&At::new("2026-06-12".parse()?));
    /// assert_eq!(status.entries[0].stance, Some(Stance::Promote));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn policy(mut self, policy: Policy) -> Self {
        self.0.layout.policy = Some(policy);
        self
    }

    /// The logged changes to skills, in the log's order.
    ///
    /// # Errors
    /// If the log cannot be read.
    #[cfg(feature = "learn")]
    pub fn adaptations(&self) -> Result<Vec<Adaptation>, Error> {
        self.worded(learn::adaptations::adaptations(&self.0))
    }

    /// The choices made often and steadily enough to offer; given a prompt, those that it bears on.
    ///
    /// # Errors
    /// If the patterns file or its settings cannot be read.
    #[cfg(feature = "learn")]
    pub fn smart_defaults(&self, prompt: Option<&str>) -> Result<Vec<SmartDefault>, Error> {
        self.worded(learn::prompts::defaults::smart_defaults(&self.0, prompt))
    }

    /// What the records of prompts add up to.
    ///
    /// # Errors
    /// If the patterns file or its settings cannot be read.
    #[cfg(feature = "learn")]
    pub fn prompt_stats(&self) -> Result<PromptStats, Error> {
        self.worded(learn::prompts::stats::prompt_stats(&self.0))
    }

    /// The proposals that wait for review.
    ///
    /// # Errors
    /// If their file or the settings cannot be read, or the snapshot lacks the rules.
    #[cfg(feature = "learn")]
    pub fn pending_proposals(&self, at: &At) -> Result<Proposals, Error> {
        self.worded(learn::proposals::list::pending_proposals(&self.0, at))
    }

    /// The proposals that were accepted, and the daily notes' lines about extracted patterns.
    ///
    /// # Errors
    /// As for [`Self::pending_proposals`].
    #[cfg(feature = "learn")]
    pub fn applied_proposals(&self, at: &At) -> Result<Proposals, Error> {
        self.worded(learn::proposals::list::applied_proposals(&self.0, at))
    }

    /// Applies, in memory, a plan that was made from this snapshot.
    ///
    /// # Errors
    /// With the code `stale`, if another plan has been applied since it was made, or a file that
    /// it changes is not as it found it. The snapshot then stays as it is.
    pub fn apply(&mut self, plan: Plan) -> Result<Outcome, Error> {
        team::apply(&mut self.0, plan)
    }

    /// Every guard, with the level that it has now.
    #[cfg(feature = "guards")]
    pub fn guards(&self, at: &At) -> GuardList {
        guard::list::list(&self.0, at)
    }

    /// Command guards for the lessons that plainly forbid a command and have none yet.
    #[cfg(feature = "guards")]
    pub fn suggest_guards(&self) -> GuardSuggestions {
        guard::suggest::suggest(&self.0)
    }

    /// Checks syntax, secrets, citations, copies, conflicts and size. A snapshot knows nothing of
    /// the project's other files, so it takes every cited path to exist.
    pub fn check(&self, _at: &At) -> CheckReport {
        recall::check::check(&self.0)
    }

    /// The rules, the instincts worth acting on, the write-ups that bear on the work and what needs
    /// attention, within the budget. The same store, query and time give the same bytes.
    ///
    /// ```
    /// use instinct_lifecycle::{At, Query, Snapshot};
    ///
    /// let project = Snapshot::from_files([("MEMORY.md", "- Use pnpm over npm\n")]);
    /// let context = project.context(&Query::new("add a package").budget(2000), &At::new("2026-06-12".parse()?));
    /// assert!(context.text.contains("Use pnpm over npm"));
    /// # Ok::<(), instinct_lifecycle::ParseError>(())
    /// ```
    pub fn context(&self, query: &Query, at: &At) -> Context {
        recall::context::context(&self.0, query, &Loaded::default(), at)
    }

    /// The discovery or doc that clearly matches a tool's error, unless the agent was `shown` it.
    /// The text is empty if there is none.
    pub fn explain(&self, error: &str, shown: &[Id], at: &At) -> Context {
        reminder::explain(&Whole::new(&self.0, &Loaded::default()), error, shown, at)
    }

    /// Up to three entries that clearly bear on a prompt, less those that the agent was `shown`.
    /// The text is empty if there are none.
    pub fn remind(&self, prompt: &str, shown: &[Id], at: &At) -> Context {
        reminder::remind(&Whole::new(&self.0, &Loaded::default()), prompt, shown, at).told
    }

    /// The entries that pass `filter`, in the order of their files.
    pub fn list(&self, filter: &Filter, at: &At) -> Listing {
        recall::list::list(&self.0, filter, at)
    }

    /// Ranks entries by BM25. If the snapshot holds the rules, the notes that their file links to
    /// are searched too, as docs.
    ///
    /// ```
    /// use instinct_lifecycle::{At, Search, Snapshot};
    ///
    /// let snapshot = Snapshot::from_files([("MEMORY.md", "- Use pnpm\n- Retry failed uploads\n")]);
    /// let found = snapshot.search(&Search::new("uploading").limit(3), &At::new("2026-06-12".parse()?))?;
    /// assert_eq!(found.entries[0].entry.text, "Retry failed uploads");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the query is blank.
    pub fn search(&self, search: &Search, at: &At) -> Result<SearchMatches, Error> {
        recall::search::search(&self.0, search, at)
    }

    /// The entry that `reference` selects, with its history.
    ///
    /// # Errors
    /// Unless it selects exactly one.
    pub fn show(&self, reference: &Ref, at: &At) -> Result<Explanation, Error> {
        self.worded(recall::show::show(&self.0, reference, at))
    }

    /// The instincts and their health. It uses rules and discoveries if the snapshot has them.
    pub fn status(&self, at: &At) -> Overview {
        recall::status::status(&self.0, at)
    }

    /// Works out what `commands` would change, as one transaction. Each sees the one before it.
    ///
    /// # Errors
    /// If any of them is refused, or the snapshot lacks a kind of file that one of them needs.
    pub fn plan(
        &self,
        commands: impl IntoIterator<Item = Command>,
        at: &At,
    ) -> Result<Plan, Error> {
        memory::check_version(&self.0)?;
        let plan = dispatch::plan(&self.0, &commands.into_iter().collect::<Vec<_>>(), at);
        self.worded(plan.and_then(|plan| team::divert(&self.0, plan, at)))
    }

    /// Works out what a debrief would change. A snapshot knows no git history, so the sweep is due
    /// only for a coach file that has never had one, and nothing is committed.
    ///
    /// # Errors
    /// As for [`Self::plan`], with the position of the step that was refused.
    pub fn plan_debrief(&self, debrief: &Debrief, at: &At) -> Result<Plan, Error> {
        memory::check_version(&self.0)?;
        let plan = dispatch::plan_debrief(&self.0, debrief, 0, at);
        self.worded(plan.and_then(|plan| team::divert(&self.0, plan, at)))
    }

    /// The export of this project, as the outcome's `text`, with no file written. The instincts that
    /// go are its `entries`, and the others are `left_behind`.
    ///
    /// # Errors
    /// If the snapshot was read without its instincts, or its settings cannot be followed.
    pub fn export(&self, export: &Export, at: &At) -> Result<Outcome, Error> {
        self.worded(rules::share::export::export(&self.0, export, at))
    }

    fn worded<T>(&self, result: Result<T, Error>) -> Result<T, Error> {
        result.map_err(|error| self.0.layout.wording.refusal(error))
    }
}
