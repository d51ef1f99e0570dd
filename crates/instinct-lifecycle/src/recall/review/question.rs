//! Something that needs a decision, and the answers that it takes.

use instinct_core::Guard;
use serde::Serialize;

use crate::model::{proposal::Proposal, view::EntryView};

/// What a [`Question`] is about. They are asked in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Topic {
    /// A proposed lesson.
    Proposal,
    /// A lesson that plainly forbids a command, and has no guard for it.
    Guard,
    /// Two lessons that give opposite advice.
    Conflict,
    /// Two lessons that say the same, or nearly.
    Copy,
    /// An instinct or a recurring gotcha that is ready to become a rule.
    Promotion,
    /// An instinct that has long had no evidence.
    Stale,
}

/// An answer to a [`Question`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Choice {
    /// Writes the proposal, or adds the guards.
    Accept,
    /// Turns the proposal, or the guards, down for good.
    Dismiss,
    /// Deletes the second lesson.
    KeepFirst,
    /// Deletes the first lesson.
    KeepSecond,
    /// Gives the first lesson the evidence and guards of the second, which is archived.
    MergeIntoFirst,
    /// Gives the second lesson the evidence and guards of the first, which is archived.
    MergeIntoSecond,
    /// Keeps both lessons, and notes that they are not to be asked about again.
    BothHold,
    /// Makes a rule of the lesson.
    Promote,
    /// Keeps the instinct from promotion and pruning, with a `NOTE:` that says so.
    Hold,
    /// Counts as evidence that the instinct still holds.
    Confirm,
    /// Moves the instinct to the archive.
    Archive,
}

/// Something that needs a person's decision. It serialises as the CLI's JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Question {
    /// What it is about.
    pub topic: Topic,
    /// The lessons concerned: two for a conflict or a copy, none for a proposal, otherwise one.
    pub lessons: Vec<EntryView>,
    /// The proposal, if it is about one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proposal: Option<Proposal>,
    /// The guards that are suggested.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub guards: Vec<Guard>,
    /// The answers that it takes.
    pub choices: Vec<Choice>,
}

impl Question {
    pub(super) fn new(topic: Topic, lessons: Vec<EntryView>, choices: &[Choice]) -> Self {
        Self { topic, lessons, proposal: None, guards: Vec::new(), choices: choices.into() }
    }

    /// Whether both ask the same, though lines have moved or scores have changed in between.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        fn words(lesson: &EntryView) -> (&str, &str, Option<&str>) {
            (&lesson.path, &lesson.text, lesson.when())
        }
        fn proposed(question: &Question) -> Option<(u32, &str)> {
            question.proposal.as_ref().map(|proposal| (proposal.number, proposal.pattern.as_str()))
        }
        self.topic == other.topic
            && proposed(self) == proposed(other)
            && self.guards == other.guards
            && self.lessons.iter().map(words).eq(other.lessons.iter().map(words))
    }
}
