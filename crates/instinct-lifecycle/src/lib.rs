//! Keeps what AI coding agents learn: guesses with a confidence, rules from corrections, and
//! write-ups, in the Markdown files that a project already has.
//!
//! Every change is a [`Command`]. A [`Store`] runs commands as one transaction on disk:
//!
//! ```
//! # #[cfg(feature = "store")] {
//! use instinct_lifecycle::{At, Command, Evidence, Kinds, Observe, Store};
//!
//! # let folder = tempfile::tempdir()?;
//! # let root = folder.path();
//! let store = Store::open(root)?;
//! let at = At::new("2026-06-12".parse()?);
//! store.run([Observe::new("Use pnpm over npm").category("Tooling").into()], &at)?;
//! store.run([Command::Confirm(Evidence::new("pnpm"))], &at)?;
//!
//! let status = store.read(Kinds::ALL)?.status(&at);
//! assert_eq!(status.entries[0].confidence, Some("0.5".parse()?));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Before a turn, ask what the agent should be told:
//!
//! ```
//! # #[cfg(feature = "store")] {
//! use instinct_lifecycle::{At, Correct, Kinds, Query, Store};
//!
//! # let folder = tempfile::tempdir()?;
//! # let root = folder.path();
//! let store = Store::open(root)?;
//! let at = At::new("2026-06-12".parse()?).session("s1");
//! store.run([Correct::new("Use pnpm over npm").into()], &at)?;
//!
//! let brief = store.read(Kinds::ALL)?.context(&Query::new("Add a package").budget(2000), &at);
//! assert!(brief.text.contains("Use pnpm over npm"));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Request`] is any of these changes or questions as JSON, for [`Store::answer`].
//!
//! A [`Snapshot`] answers queries, and plans the same commands with no disk at all: see
//! [`Snapshot::from_files`]. Nothing here prints, or reads the clock or the environment.

// The rooms, from the bottom up. Each imports only from those above it in this list.
#[macro_use]
mod model;

mod project;

mod rules;

mod team;

#[cfg(feature = "store")]
mod store;

mod merge;

#[cfg(feature = "learn")]
mod learn;

#[cfg(feature = "measure")]
mod measure;

#[cfg(feature = "setup")]
mod setup;

#[cfg(feature = "guards")]
mod guard;

mod recall;

mod api;

#[cfg(feature = "store")]
pub use api::Store;
pub use api::{Answer, Request, Snapshot};
#[cfg(feature = "model")]
pub use api::{LocalModel, ModelError, ModelState, ModelStatus};
#[cfg(feature = "guards")]
pub use guard::{
    check::{Changes, GuardHit, GuardReport},
    list::{GuardList, GuardView},
    replay::{GuardReplay, ReplayedGuard},
    suggest::{GuardSuggestion, GuardSuggestions},
    trial::{GuardTest, GuardVerdict},
};
pub use instinct_core::{
    Category, Confidence, Day, DiscoveryKind, Format, Guard, GuardLevel, Id, Kind, ParseError,
    Policy, PolicyError, Scope, Stance, Status, Thresholds, Timestamp,
};
pub use instinct_hosts::{
    Host,
    hook::{Action, Cue, HookCall, ToolCall},
};
pub use instinct_md::{Diagnostic, Severity, printable, visible};
pub use instinct_text::surrogates::mend_surrogates;
#[cfg(feature = "learn")]
pub use learn::proposals::{Accept, Chosen, Extracted, Proposals, Propose, Triage};
#[cfg(feature = "learn")]
pub use learn::reflect::{Reflect, Reflection};
#[cfg(feature = "learn")]
pub use learn::{
    adaptations::Adaptation,
    prompts::{PromptStats, SmartDefault},
};
#[cfg(feature = "measure")]
pub use measure::{Findings, Iterations, Seek, Validate};
pub use merge::{Merged, merge};
pub use model::at::At;
#[cfg(feature = "learn")]
pub use model::command::{Adapt, AdaptationClass, ClearPrompts, PromptRecord};
pub use model::command::{
    AddGuard, Artifact, BothHold, Command, Convert, Correct, Debrief, DebriefPart, DebriefStep,
    Destination, Doc, DocIndex, DocSection, Evidence, Evolve, Export, Hold, Import, InstinctGroup,
    Keep, Log, MemoryType, Merge, Observe, Promote, Ref, Remember, RemoveGuard, Reword, Sweep,
};
pub use model::embedder::Embedder;
pub use model::error::Error;
pub use model::kinds::Kinds;
pub use model::outcome::{Conflict, Nearest, Notice, Op, Outcome};
#[cfg(feature = "learn")]
pub use model::proposal::{Certainty, Proposal, ProposalAction, ProposalStatus, ProposalType};
pub use model::request::{MAX_REQUEST, decode_request};
pub use model::signal::{Signal, SignalKind, signals};
pub use model::user::UserFolders;
pub use model::view::{EntryView, FileSummary, GuardDay, GuardOutcomes};
pub use model::wording::Wording;
pub use project::plan::Plan;
pub use recall::{
    CheckReport, Context, Explanation, Filter, Health, HistoryEvent, Listing, Overview, Query,
    Report, ReportCounts, ReportMark, ReportedLesson, Search, SearchMatch, SearchMatches,
};
#[cfg(feature = "setup")]
pub use setup::Setup;
#[cfg(all(feature = "learn", feature = "guards"))]
pub use {
    api::Review,
    recall::review::{Choice, Question, Topic},
};
#[cfg(feature = "store")]
pub use {merge::driver::MergeDriver, recall::check::on_disk::Check, store::history::Undoable};
