//! Everything that can be asked of a store, as plain data.
//!
//! Each command reads from JSON spelled as on the command line:
//! `{"op": "observe", "text": "...", "when": "..."}`.

/// Declares the arguments of a command: public fields, a setter for each, and serde.
macro_rules! arguments {
    ($($(#[$meta:meta])* pub struct $name:ident { $($fields:tt)* })+) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name { $($fields)* }
    )+};
}

#[cfg(feature = "learn")]
mod adapt;
mod argument;
mod capture;
mod debrief;
mod doc;
mod evidence;
mod evolve;
mod guard;
mod lifecycle;
#[cfg(feature = "learn")]
mod prompts;
mod reference;
mod remember;
mod share;

#[cfg(feature = "learn")]
pub use adapt::{Adapt, AdaptationClass};
pub(crate) use argument::Argument;
pub use capture::{Correct, Log, Observe};
pub use debrief::{Debrief, DebriefPart, DebriefStep};
pub use doc::{Doc, DocIndex, DocSection};
pub use evidence::{BothHold, Evidence, Hold, Merge, Reword};
pub use evolve::{Artifact, Evolve, InstinctGroup};
pub use guard::{AddGuard, RemoveGuard};
pub use lifecycle::{Destination, Promote, Sweep};
#[cfg(feature = "learn")]
pub(crate) use prompts::AgentRun;
#[cfg(feature = "learn")]
pub use prompts::{ClearPrompts, PromptRecord};
pub use reference::Ref;
pub use remember::{MemoryType, Remember};
use serde::{Deserialize, Serialize};
pub use share::{Convert, Export, Import, Keep};

use super::kinds::Kinds;

/// One change to a store. Every front end speaks in these.
///
/// ```
/// use instinct_lifecycle::{Command, Evidence};
///
/// let command: Command = serde_json::from_str(r#"{"op": "confirm", "ref": "3fa1"}"#)?;
/// assert_eq!(command, Command::Confirm(Evidence::new("3fa1")));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Command {
    /// Adds an instinct, or confirms the same one.
    Observe(Observe),
    /// Adds or updates a rule.
    Correct(Correct),
    /// Adds a discovery.
    Log(Log),
    /// Adds an instinct or a discovery, whichever suits what is to be remembered.
    Remember(Remember),
    /// Adds a doc, or updates the one that covers the same ground.
    #[serde(rename = "doc", alias = "doc-add", alias = "doc add", alias = "doc_add")]
    #[serde(alias = "doc add solution", alias = "doc-add-solution")]
    DocAdd(Doc),
    /// Rebuilds the index of the project's learnings, or of the user's.
    DocIndex(DocIndex),
    /// The instinct held.
    Confirm(Evidence),
    /// The instinct did not hold.
    #[serde(alias = "violate")]
    Contradict(Evidence),
    /// The instinct held in part.
    Mixed(Evidence),
    /// The user says that the instinct holds.
    Endorse(Evidence),
    /// The user says that the instinct holds only sometimes.
    Sometimes(Evidence),
    /// Rewords a lesson to claim less. An instinct's score is reset; a rule keeps its counts.
    Narrow(Reword),
    /// Rewords a lesson, and keeps its evidence.
    Rewrite(Reword),
    /// Joins two instincts or rules. Of an instinct and a rule, the rule stays.
    Merge(Merge),
    /// Deletes a lesson. It takes only an id or a whole text, or the place of one of exact copies.
    Forget(Ref),
    /// Gives a lesson a guard.
    AddGuard(AddGuard),
    /// Takes guards from a lesson.
    RemoveGuard(RemoveGuard),
    /// Makes rules of proven lessons, or lists the candidates.
    Promote(Promote),
    /// Keeps an instinct from promotion and pruning, with a `NOTE:` that says why.
    Hold(Hold),
    /// Merges copies and archives what has failed or aged.
    Sweep(Sweep),
    /// Brings an entry back from the archive.
    Restore(Ref),
    /// Groups strong instincts by subject, and drafts something larger from each group.
    Evolve(Evolve),
    /// Takes in another project's instincts, at a lower confidence.
    Import(Import),
    /// Moves instincts to another format.
    Convert(Convert),
    /// Logs a change to a skill.
    #[cfg(feature = "learn")]
    Adapt(Adapt),
    /// Keeps a record of how a prompt was refined.
    #[cfg(feature = "learn")]
    RecordPrompt(Box<PromptRecord>),
    /// Wipes the records of prompts, or a part of each.
    #[cfg(feature = "learn")]
    ClearPrompts(ClearPrompts),
    /// Counts a session, which makes idle lessons one session older.
    #[serde(rename = "session-start")]
    StartSession,
    /// The user says that two lessons both hold, though they look opposed or alike.
    BothHold(BothHold),
}

impl Command {
    /// The files that it cites.
    #[cfg(feature = "store")]
    pub(crate) fn files_mut(&mut self) -> &mut [String] {
        match self {
            Self::Observe(Observe { files, .. }) | Self::Log(Log { files, .. }) => files,
            Self::Confirm(seen)
            | Self::Contradict(seen)
            | Self::Mixed(seen)
            | Self::Endorse(seen)
            | Self::Sometimes(seen) => &mut seen.files,
            _ => &mut [],
        }
    }

    #[cfg(feature = "store")]
    pub(crate) fn kinds_of(commands: &[Self]) -> Kinds {
        commands.iter().fold(Kinds::default(), |all, command| all | command.kinds())
    }

    /// The kinds of file that planning it may read or write.
    pub(crate) fn kinds(&self) -> Kinds {
        let advice = Kinds::INSTINCTS | Kinds::RULES;
        match self {
            Self::StartSession => Kinds::default(),
            Self::Confirm(_)
            | Self::Contradict(_)
            | Self::Mixed(_)
            | Self::Endorse(_)
            | Self::Sometimes(_) => advice,
            Self::Hold(_) => Kinds::INSTINCTS,
            #[cfg(feature = "learn")]
            Self::Adapt(_) | Self::RecordPrompt(_) | Self::ClearPrompts(_) => Kinds::default(),
            Self::Observe(_) | Self::Narrow(_) | Self::BothHold(_) => advice,
            Self::Evolve(Evolve { artifact: Some(Artifact::Convention), .. }) => {
                advice | Kinds::DOCS
            }
            Self::Evolve(_) => advice,
            Self::DocAdd(_) | Self::DocIndex(_) => Kinds::DOCS,
            Self::Log(_) => Kinds::DISCOVERIES | Kinds::RULES,
            Self::Rewrite(_) | Self::Remember(_) => advice | Kinds::DISCOVERIES,
            Self::Correct(_) | Self::Merge(_) => advice | Kinds::ARCHIVE,
            Self::Promote(_) | Self::Sweep(_) | Self::Restore(_) => {
                advice | Kinds::DISCOVERIES | Kinds::ARCHIVE
            }
            Self::Import(_) | Self::Convert(_) => advice | Kinds::ARCHIVE,
            Self::Forget(_) | Self::AddGuard(_) | Self::RemoveGuard(_) => Kinds::ALL,
        }
    }

    /// Those of its kinds without which it is refused. Evidence on an instinct needs no rules.
    pub(crate) fn needs(&self) -> Kinds {
        match self {
            Self::Confirm(_)
            | Self::Contradict(_)
            | Self::Mixed(_)
            | Self::Endorse(_)
            | Self::Sometimes(_) => Kinds::INSTINCTS,
            _ => self.kinds(),
        }
    }
}

macro_rules! into_command {
    ($($name:ident),+) => {$(
        impl From<$name> for Command {
            fn from(arguments: $name) -> Self {
                Self::$name(arguments)
            }
        }
    )+};
}

into_command!(
    Observe,
    Correct,
    Log,
    Remember,
    Hold,
    Merge,
    BothHold,
    Promote,
    Sweep,
    Evolve,
    Import,
    Convert,
    DocIndex,
    AddGuard,
    RemoveGuard
);

impl From<Doc> for Command {
    fn from(doc: Doc) -> Self {
        Self::DocAdd(doc)
    }
}
