//! What a transaction did.

use std::{fmt, str::FromStr};

use super::code::Code;
use instinct_core::ParseError;
use instinct_md::Diagnostic;
use serde::{Serialize, Serializer};

use super::{
    command::{InstinctGroup, Keep},
    view::{EntryView, FileSummary},
};

/// The number of a transaction, by which it can be undone. JSON has it as a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Op(pub(crate) u64);

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Op {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let help = "give the number that the change reported";
        text.parse().map(Self).map_err(|_| ParseError::new("change", text, "is no number", help))
    }
}

impl Serialize for Op {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// One thing to tell the user. The code is stable; the wording may improve.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Notice {
    /// Such as `repeat` or `conflict`.
    pub code: &'static str,
    /// A sentence for people.
    pub message: String,
}

impl Notice {
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code: code.as_str(), message: message.into() }
    }

    /// Passes on a problem in a file, under the problem's own code.
    pub(crate) fn of_problem(problem: &Diagnostic, message: String) -> Self {
        Self { code: problem.code, message }
    }

    pub(crate) fn is(&self, code: Code) -> bool {
        self.code == code.as_str()
    }
}

/// An imported instinct that advises the opposite of a lesson here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Conflict {
    /// The lesson here, as it stood before the import.
    pub local: EntryView,
    /// The instinct as it would arrive, with its place in the imported file.
    pub theirs: EntryView,
    /// Which stands; `None` if the user has yet to choose.
    pub kept: Option<Keep>,
}

/// What a transaction did, or in a dry run would do. It serialises as the CLI's JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` if there was nothing to undo afterwards.
    pub op: Option<Op>,
    /// The files written or deleted.
    pub changed: Vec<String>,
    /// The entries concerned, as they now stand.
    pub entries: Vec<EntryView>,
    /// What deserves attention: a repeat that did not count, a conflict, a next step.
    pub notices: Vec<Notice>,
    /// What was done, step by step.
    pub actions: Vec<Notice>,
    /// For `observe` and `correct`, up to three other lessons that may say the same or the opposite,
    /// the likeliest first. In a batch they are those of the last such command.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nearest: Option<Vec<EntryView>>,
    /// For a debrief, or a batch with several such commands, the same for each of the last ten
    /// lessons that they captured. Those with none are left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub nearest_each: Vec<Nearest>,
    /// What to do about `nearest` and `nearest_each`, unless both are empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nearest_help: Option<String>,
    /// For a debrief, all of it in one line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    /// For `evolve`, the groups that it found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groups: Option<Vec<InstinctGroup>>,
    /// For a change to the proposals, the one concerned.
    #[cfg(feature = "learn")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proposal: Option<super::proposal::Proposal>,
    /// For a decision on several proposals, each of them.
    #[cfg(feature = "learn")]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub proposals: Vec<super::proposal::Proposal>,
    /// For a set-up, the files that already hold lessons.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<FileSummary>,
    /// For an import, each pair of lessons that conflict.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conflicts: Vec<Conflict>,
    /// For an export, the instincts that did not go.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_behind: Vec<EntryView>,
    /// For an export that is written to no file, its content.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// In a dry run, the unified diff.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
}

/// The lessons that may say the same as one that was captured, or the opposite.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Nearest {
    /// The lesson that was captured.
    pub id: instinct_core::Id,
    /// Up to three others, the likeliest first.
    pub nearest: Vec<EntryView>,
}
