//! One request and one answer, for questions as well as changes.

use serde::{Deserialize, Serialize, Serializer, ser::Error};

#[cfg(feature = "learn")]
use crate::{Adaptation, PromptStats, Proposals, SmartDefault};
#[cfg(feature = "store")]
use crate::{Check, HookCall};
use crate::{
    CheckReport, Command, Context, Day, Debrief, Explanation, Filter, Listing, Outcome, Overview,
    Query, Ref, Report, Search, SearchMatches,
};
#[cfg(feature = "guards")]
use crate::{GuardList, GuardSuggestions, GuardTest, GuardVerdict};

/// Anything that an agent may ask of a project. In JSON, `op` names it.
///
/// A model may write one: no request sets up a host, runs a program, accepts a proposal or undoes
/// any of those. It can do what a debrief can: write lessons, instructions and drafts of skills or
/// hooks in the project, write the user's global lessons, and import from any file that it names.
///
/// ```
/// use instinct_lifecycle::{At, Request, Snapshot};
///
/// let mut project = Snapshot::from_files([("MEMORY.md", "- Use pnpm over npm\n")]);
/// let request: Request = serde_json::from_str(r#"{"op": "search", "query": "pnpm"}"#)?;
/// let answer = project.answer(&request, &At::new("2026-06-12".parse()?))?;
/// assert_eq!(serde_json::to_value(answer)?["entries"][0]["text"], "Use pnpm over npm");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Request {
    /// Runs commands as one transaction.
    Run {
        /// Each sees the one before it.
        commands: Vec<Command>,
    },
    /// Applies what a session learned. Its `commit` and `push` have no place in JSON.
    Debrief(Debrief),
    /// What an agent should know now.
    Context(Query),
    /// The entries that match some words, best first.
    Search(Search),
    /// Entries in the order of their files.
    List(Filter),
    /// One entry, with its history.
    Show(Ref),
    /// The instincts and their health.
    Status,
    /// Whether the lessons help, from what was counted.
    Report {
        /// Only from this day on.
        since: Option<Day>,
    },
    /// Everything that is wrong, or looks it. JSON cannot name its `paths`.
    #[cfg(feature = "store")]
    Check(Check),
    /// A host's call of the hook. It speaks for the user, so no JSON can spell it.
    #[cfg(feature = "store")]
    #[serde(skip)]
    Hook(HookCall),
    /// The proposals that wait for a decision.
    #[cfg(feature = "learn")]
    PendingProposals,
    /// The proposals that were accepted.
    #[cfg(feature = "learn")]
    AppliedProposals,
    /// The logged changes to skills.
    #[cfg(feature = "learn")]
    Adaptations,
    /// What the records of prompts add up to.
    #[cfg(feature = "learn")]
    PromptStats,
    /// The user's usual choices.
    #[cfg(feature = "learn")]
    SmartDefaults {
        /// Only those that bear on this prompt.
        prompt: Option<String>,
    },
    /// Every guard, with the level that it has now.
    #[cfg(feature = "guards")]
    ListGuards,
    /// Command guards for the lessons that plainly forbid a command. Nothing is added.
    #[cfg(feature = "guards")]
    SuggestGuards,
    /// The guards that a command or a write would meet. Nothing is run or counted.
    #[cfg(feature = "guards")]
    TestGuards(GuardTest),
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Run { commands: vec![command] }
    }
}

/// What a [`Request`] gives. It serialises as its content, which is the CLI's JSON.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Answer {
    /// To `Run` and `Debrief`.
    Outcome(Outcome),
    /// To `Context`.
    Context(Context),
    /// To `Search`.
    Search(SearchMatches),
    /// To `List`.
    List(Listing),
    /// To `Show`.
    Show(Explanation),
    /// To `Status`.
    Status(Overview),
    /// To `Report`.
    Report(Report),
    /// To `Check`.
    Check(CheckReport),
    /// To `Hook`: the JSON to send the host.
    #[serde(serialize_with = "as_json")]
    Hook(String),
    /// To `PendingProposals` and `AppliedProposals`.
    #[cfg(feature = "learn")]
    Proposals(Proposals),
    /// To `Adaptations`.
    #[cfg(feature = "learn")]
    #[non_exhaustive]
    Adaptations {
        /// In the order of their log.
        adaptations: Vec<Adaptation>,
    },
    /// To `PromptStats`.
    #[cfg(feature = "learn")]
    PromptStats(PromptStats),
    /// To `SmartDefaults`.
    #[cfg(feature = "learn")]
    #[non_exhaustive]
    SmartDefaults {
        /// One for each topic.
        defaults: Vec<SmartDefault>,
    },
    /// To `ListGuards`.
    #[cfg(feature = "guards")]
    Guards(GuardList),
    /// To `SuggestGuards`.
    #[cfg(feature = "guards")]
    GuardSuggestions(GuardSuggestions),
    /// To `TestGuards`.
    #[cfg(feature = "guards")]
    GuardVerdict(GuardVerdict),
}

fn as_json<S: Serializer>(reply: &str, serializer: S) -> Result<S::Ok, S::Error> {
    let reply: serde_json::Value = serde_json::from_str(reply).map_err(S::Error::custom)?;
    reply.serialize(serializer)
}
