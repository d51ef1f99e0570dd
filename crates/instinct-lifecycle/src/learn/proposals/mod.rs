//! Lessons that wait for a person's word. Nothing here changes a rule until one is accepted.

pub(crate) mod gather;
pub(crate) mod list;
pub(crate) mod queue;
pub(crate) mod review;
pub(crate) mod words;

use serde::Serialize;

pub use self::{
    list::{Extracted, Proposals},
    review::{Accept, Propose, Triage},
    words::{Certainty, ProposalAction, ProposalStatus, ProposalType},
};
use crate::model::command::Destination;

/// A lesson that was noticed, with the words that it rests on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Proposal {
    /// What it is accepted or dismissed by. It never changes.
    pub number: u32,
    /// The lesson.
    pub pattern: String,
    /// What sort of lesson it is.
    #[serde(rename = "type")]
    pub kind: ProposalType,
    /// How well it is attested.
    pub confidence: Certainty,
    /// Where accepting would put it, or did.
    pub destination: Destination,
    /// What accepting would do there.
    pub action: ProposalAction,
    /// Whether it has been decided.
    pub status: ProposalStatus,
    /// Why it holds.
    pub reason: Option<String>,
    /// The skill that it would change.
    pub skill: Option<String>,
    /// What the user said.
    pub quotes: Vec<String>,
    /// The files that were changed at the time.
    pub files: Vec<String>,
    /// The words of the rule that already says it.
    pub rule: Option<String>,
    /// The day on which it was first proposed, as the file has it.
    pub date: String,
}
