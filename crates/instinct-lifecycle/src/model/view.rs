//! An entry as callers see it.

use instinct_core::{Category, Confidence, Day, Format, Guard, Id, Kind, Scope, Stance, Status};
use serde::Serialize;

/// An entry as it stands on a given day. It serialises as the CLI's JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EntryView {
    /// Its name. Evidence never changes it; rewording may.
    pub id: Id,
    /// What it means.
    pub kind: Kind,
    /// How it is written.
    pub format: Format,
    /// Where it applies.
    pub scope: Scope,
    /// The advice; for a discovery or a doc, the title.
    pub text: String,
    /// When the advice applies.
    pub trigger: Option<String>,
    /// Why it holds.
    pub reason: Option<String>,
    /// What it is filed under; for a discovery, its kind.
    pub category: Option<Category>,
    /// The belief as of the day, after any decay.
    pub confidence: Option<Confidence>,
    /// What an agent does with an instinct.
    pub stance: Option<Stance>,
    /// How an instinct is faring.
    pub status: Option<Status>,
    /// Sightings of a pipe instinct.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seen: Option<u32>,
    /// Contradictions of a pipe or front-matter instinct.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<u32>,
    /// Confirmations of a coach or front-matter instinct.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confirmed: Option<u32>,
    /// Violations of a coach lesson.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub violated: Option<u32>,
    /// How often a rule was given, if more than once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corrected: Option<u32>,
    /// For a doc whose `status` says that it no longer holds, that status and any reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outdated: Option<String>,
    /// The day of its last event; for a discovery or a doc, its date.
    pub last: Option<Day>,
    /// Its file: relative to the project's root, or absolute in one of the user's folders.
    pub path: String,
    /// Its first line, from 1.
    pub line: usize,
    /// The globs of the files that it is for, if its own file limits it to some.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub applies_to: Vec<String>,
    /// The calls that would break it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub guards: Vec<Guard>,
}

impl EntryView {
    /// The trigger, fit to follow the word "when", which some formats keep in it and some do not.
    pub fn when(&self) -> Option<&str> {
        self.trigger.as_deref().map(instinct_md::internal::without_when)
    }
}

/// A file that was read, or a folder whose files hold one entry each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FileSummary {
    /// Relative to the project's root, or absolute in one of the user's folders.
    pub path: String,
    /// What its entries mean.
    pub kind: Kind,
    /// How many it holds.
    pub count: usize,
}

/// What came of the calls that a lesson's guards met in this checkout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GuardOutcomes {
    /// Calls that ran, with the lesson told to the agent.
    pub reminded: usize,
    /// Calls that were refused once.
    pub paused: usize,
    /// The pauses after which the call has not been repeated.
    pub heeded: usize,
    /// The pauses after which it was repeated, and ran.
    pub overridden: usize,
    /// Calls that were refused for good.
    pub blocked: usize,
}

/// One day's [`GuardOutcomes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GuardDay {
    /// When.
    pub date: Day,
    /// What came of that day's calls.
    #[serde(flatten)]
    pub outcomes: GuardOutcomes,
}
