//! One model for everything that the formats hold.

use std::sync::LazyLock;

use crate::{AsOf, Category, Confidence, Day, Format, Guard, Id, Kind, Score, Standing};

/// An instinct, a rule, a discovery or a doc, whatever format it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The convention it is written in.
    pub format: Format,
    /// The advice; for a discovery or a doc, the title.
    pub text: String,
    /// When the advice applies.
    pub trigger: Option<String>,
    /// Why it holds.
    pub reason: Option<String>,
    /// What it is filed under; for a discovery, its kind.
    pub category: Option<Category>,
    /// The evidence for it. Only instincts have any.
    pub score: Option<Score>,
    /// The day of its last event; for a discovery or a doc, its date.
    pub last: Option<Day>,
    // Most one-line entries have none, and a store may hold a hundred thousand.
    details: Option<Box<Details>>,
}

/// What only some entries have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Details {
    /// The id, where it does not follow from the words alone.
    pub id: Option<Id>,
    /// Remarks left with the evidence, oldest first.
    pub notes: Vec<String>,
    /// A trailing `NOTE:`, which exempts a lesson from promotion and pruning.
    pub decision: Option<String>,
    /// Where it came from.
    pub source: Option<String>,
    /// The day an import last matched it.
    pub reinforced: Option<Day>,
    /// How often a rule had to be given again.
    pub repeats: u32,
    /// The prose below a title.
    pub body: Option<String>,
    /// The files it cites.
    pub files: Vec<String>,
    /// What to do about a discovery.
    pub resolution: Option<String>,
    /// A doc's keywords.
    pub tags: Vec<String>,
    /// The confidence that a doc's author stated. No machine moves it.
    pub stated: Option<Confidence>,
    /// Keys and values that no rule reads.
    pub fields: Vec<(String, String)>,
    /// The calls that would break it. They have no part in its id.
    pub guards: Vec<Guard>,
    /// Set on an entry of the archive.
    pub removal: Option<Removal>,
}

/// How an entry came to be in the archive.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Removal {
    /// The day it was removed.
    pub day: Day,
    /// Why.
    pub reason: String,
    /// The file it was in.
    pub origin: String,
    /// Its text in that file.
    pub original: String,
}

impl Removal {
    /// Records a removal.
    #[doc(hidden)]
    pub fn new(day: Day, reason: String, origin: String, original: String) -> Self {
        Self { day, reason, origin, original }
    }
}

/// How the source of an imported lesson begins.
const IMPORTED: &str = "imported from ";

impl Entry {
    /// An entry with nothing but its text.
    pub fn new(format: Format, text: impl Into<String>) -> Self {
        let text = text.into();
        Self {
            format,
            text,
            trigger: None,
            reason: None,
            category: None,
            score: None,
            last: None,
            details: None,
        }
    }

    /// What the entry means.
    pub fn kind(&self) -> Kind {
        self.format.kind()
    }

    /// Its own id, else one derived from its words. A discovery's date stands in for the trigger.
    pub fn id(&self) -> Id {
        match (&self.details().id, self.kind(), self.last) {
            (Some(id), ..) => id.clone(),
            (None, Kind::Discovery, Some(day)) => {
                Id::derive(Kind::Discovery, &day.to_string(), &self.text)
            }
            (None, kind, _) => Id::derive(kind, self.trigger.as_deref().unwrap_or(""), &self.text),
        }
    }

    /// The less common parts.
    pub fn details(&self) -> &Details {
        static NONE: LazyLock<Details> = LazyLock::new(Details::default);
        self.details.as_deref().unwrap_or_else(|| &NONE)
    }

    /// The less common parts, to change.
    pub fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    /// The score and its date, for an instinct.
    pub fn standing(&self) -> Option<Standing> {
        self.score.map(|score| Standing::new(score, self.last))
    }

    /// Replaces the score and its date.
    pub fn set_standing(&mut self, standing: Standing) {
        self.score = Some(standing.score);
        self.last = standing.last;
    }

    /// The confidence as of `today`, for an entry that has one.
    pub fn confidence(&self, today: impl Into<AsOf>) -> Option<Confidence> {
        self.standing().map(|standing| standing.confidence(today)).or(self.details().stated)
    }

    /// The projects it was imported from, if any.
    #[doc(hidden)]
    pub fn imported_from(&self) -> impl Iterator<Item = &str> {
        let sources = self.details().source.iter().flat_map(|source| source.split("; "));
        sources.filter_map(|source| source.strip_prefix(IMPORTED))
    }

    /// Adds `project` to the sources.
    #[doc(hidden)]
    pub fn note_import(&mut self, project: &str) {
        let source = self.details_mut().source.get_or_insert_default();
        let joint = if source.is_empty() { "" } else { "; " };
        source.extend([joint, IMPORTED, project]);
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        let Self { format, text, trigger, reason, category, score, last, details: _ } = self;
        (format, text, trigger, reason)
            == (&other.format, &other.text, &other.trigger, &other.reason)
            && (category, score, last) == (&other.category, &other.score, &other.last)
            && self.details() == other.details()
    }
}

impl Eq for Entry {}
