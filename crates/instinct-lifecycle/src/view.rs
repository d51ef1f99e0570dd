//! An entry as callers see it.

use instinct_core::{
    AsOf, Category, Confidence, Day, Format, Id, Kind, Scope, Score, Stance, Status,
};
use serde::Serialize;

use crate::{ledger::Ledger, lesson::Lesson};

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
    /// The day of its last event; for a discovery or a doc, its date.
    pub last: Option<Day>,
    /// Its file: relative to the project's root, or absolute in one of the user's folders.
    pub path: String,
    /// Its first line, from 1.
    pub line: usize,
}

impl EntryView {
    /// The trigger, fit to follow the word "when", which some formats keep in it and some do not.
    pub fn when(&self) -> Option<&str> {
        self.trigger.as_deref().map(instinct_md::internal::without_when)
    }

    pub(crate) fn new(lesson: Lesson<'_>, ledger: &Ledger, today: AsOf) -> Self {
        let Lesson { entry, path, line, scope, .. } = lesson;
        let id = entry.id();
        let activity = entry.score.map(|_| ledger.activity(&id, entry)).unwrap_or_default();
        let (held, failed) = entry.score.map(Score::counts).unzip();
        let (seen, against, confirmed, violated) = match entry.score {
            Some(Score::Track(_)) => (held, failed, None, None),
            Some(Score::Tally(_)) => (None, None, held, failed),
            _ => (None, failed, held, None),
        };
        let repeats = entry.details().repeats;
        Self {
            id,
            kind: entry.kind(),
            format: entry.format,
            scope,
            text: entry.text.clone(),
            trigger: entry.trigger.clone(),
            reason: entry.reason.clone(),
            category: entry.category.clone(),
            confidence: entry.confidence(today),
            stance: entry.stance(today, &activity),
            status: entry.status(today, &activity),
            seen,
            against,
            confirmed,
            violated,
            corrected: (repeats > 0).then(|| repeats.saturating_add(1)),
            last: entry.last,
            path: path.into(),
            line,
        }
    }
}
