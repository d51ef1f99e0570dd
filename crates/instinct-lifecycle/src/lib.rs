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
//! use instinct_lifecycle::{At, Kinds, Observe, Query, Store};
//!
//! # let folder = tempfile::tempdir()?;
//! # let root = folder.path();
//! # let (now, prompt) = ("2026-06-12".parse()?, "Add a package with pnpm");
//! let store = Store::open(root)?;
//! let at = At::new(now).session("s1");
//! store.run([Observe::new("Use pnpm over npm").into()], &at)?;
//! let brief = store.read(Kinds::ALL)?.context(&Query::new(prompt).budget(2000), &at);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Snapshot`] answers queries, and plans the same commands with no disk at all: see
//! [`Snapshot::from_files`]. Nothing here prints, or reads the clock or the environment.

mod at;
mod citation;
mod command;
mod daily_note;
mod digest;
mod draft;
mod error;
mod hiding;
mod host;
mod json;
mod kinds;
mod layout;
#[cfg(feature = "learn")]
mod learn;
mod ledger;
mod lesson;
#[cfg(feature = "measure")]
mod measure;
mod merge;
mod outcome;
mod parallel;
mod plan;
mod project;
mod query;
mod request;
mod rules;
mod secrets;
mod select;
mod settings;
#[cfg(feature = "setup")]
mod setup;
mod slug;
mod snapshot;
#[cfg(feature = "store")]
mod store;
mod surrogates;
mod text;
mod user;
mod view;

pub use at::At;
#[cfg(feature = "learn")]
pub use command::{Adapt, AdaptationClass, ClearPrompts, PromptRecord};
pub use command::{
    Artifact, Command, Convert, Correct, Debrief, DebriefPart, DebriefStep, Destination, Doc,
    DocIndex, DocSection, Evidence, Evolve, Export, Hold, Import, InstinctGroup, Keep, Log,
    MemoryType, Merge, Observe, Promote, Ref, Remember, Reword, Sweep,
};
pub use error::Error;
pub use host::Host;
pub use instinct_core::{
    Category, Confidence, Day, DiscoveryKind, Format, Id, Kind, ParseError, Scope, Stance, Status,
    Timestamp,
};
pub use instinct_md::{Diagnostic, Severity, printable};
pub use kinds::Kinds;
#[cfg(feature = "learn")]
pub use learn::proposals::{
    Accept, Certainty, Extracted, Proposal, ProposalAction, ProposalStatus, ProposalType,
    Proposals, Propose, Triage,
};
#[cfg(feature = "learn")]
pub use learn::{Signal, SignalKind, signals};
#[cfg(feature = "learn")]
pub use learn::{
    adaptations::Adaptation,
    prompts::{PromptStats, SmartDefault},
};
#[cfg(feature = "measure")]
pub use measure::{Findings, Iterations, Seek, Validate};
pub use merge::{Merged, merge};
pub use outcome::{Conflict, Notice, Op, Outcome};
pub use plan::Plan;
pub use query::{
    CheckReport, Context, Explanation, Filter, Health, HistoryEvent, Listing, Overview, Query,
    Search, SearchMatch, SearchMatches,
};
pub use request::{MAX_REQUEST, decode_request};
#[cfg(feature = "setup")]
pub use setup::Setup;
pub use snapshot::Snapshot;
#[cfg(feature = "store")]
pub use store::{Check, Cue, MergeDriver, Store};
#[cfg(feature = "learn")]
pub use store::{Reflect, Reflection};
pub use surrogates::mend_surrogates;
pub use user::UserFolders;
pub use view::EntryView;
