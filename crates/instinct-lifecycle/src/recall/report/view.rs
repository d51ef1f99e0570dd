//! The report as callers see it.

use std::collections::BTreeMap;

use instinct_core::{Confidence, Day};
use instinct_md::Diagnostic;
use serde::Serialize;

use crate::model::view::{EntryView, GuardOutcomes};

/// Whether the lessons help, told only from what was counted in this checkout.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The first day that was asked for, if any.
    pub since: Option<Day>,
    /// The last day that counts: the day of the report.
    pub until: Day,
    /// The oldest day in the log of recalls, which drops its older half when it is full.
    pub recalls_kept_since: Option<Day>,
    /// The same for the log of guards.
    pub guards_kept_since: Option<Day>,
    /// The sessions that began in the period.
    pub sessions: usize,
    /// The whole period. It includes the recalls and guard outcomes of lessons that are now gone.
    #[serde(flatten)]
    pub total: ReportCounts,
    /// Each day on which anything was counted. The total also has what is of no day in the period.
    pub days: BTreeMap<Day, ReportCounts>,
    /// Every lesson: the most used first, and otherwise in the order of their files.
    pub lessons: Vec<ReportedLesson>,
    /// What could not be read.
    pub diagnostics: Vec<Diagnostic>,
}

/// What was counted in a period, on a day, or for one lesson.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReportCounts {
    /// Lessons that are known to have come then, and are still kept.
    pub learned: usize,
    /// Times that a prompt, a failure or a file called a lesson up.
    pub recalled: usize,
    /// What came of the calls that guards met.
    pub guards: GuardOutcomes,
    /// Corrections that were given again, though their rule was there.
    pub repeated_corrections: usize,
    /// Failures of a command that a lesson now guards, up to and on the day that the lesson came.
    /// For one lesson and in total these reach back before the period, or nothing could be compared.
    pub failures_before: usize,
    /// Failures of such a command on later days.
    pub failures_after: usize,
}

/// One lesson's part in a [`Report`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReportedLesson {
    /// The lesson as it stands.
    pub entry: EntryView,
    /// The day on which it came, if that is known.
    pub since: Option<Day>,
    /// What was counted for it in the period.
    #[serde(flatten)]
    pub counts: ReportCounts,
    /// What the counts and the files say of it. For most lessons, nothing.
    pub marks: Vec<ReportMark>,
    /// The paths that it cites and that do not exist.
    pub missing_files: Vec<String>,
    /// For an instinct, its confidence after each event here and then today, oldest first, whatever
    /// the period. A tally is given as the confidence that it stands for.
    pub scores: Vec<(Day, Confidence)>,
}

/// Why a [`Report`] names a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ReportMark {
    /// It stopped a call, or was called up again and again and its mistake did not come back.
    EarnsItsPlace,
    /// Weeks and sessions have passed, and nothing called it up or confirmed it.
    NeverNeeded,
    /// Its guard was overridden again and again, and more often than it was heeded.
    OftenOverridden,
    /// Its correction had to be given again.
    Repeated,
    /// It cites a file that does not exist.
    CitesMissingFiles,
}

impl ReportMark {
    /// A few words for people, such as "never needed".
    pub fn label(self) -> &'static str {
        match self {
            Self::EarnsItsPlace => "earns its place",
            Self::NeverNeeded => "never needed",
            Self::OftenOverridden => "often overridden",
            Self::Repeated => "corrected again",
            Self::CitesMissingFiles => "cites files that are gone",
        }
    }
}
