//! An entry, as the cache holds it.

use instinct_core::{
    Category, Confidence, Day, Details, Entry, Format, Id, Kind, Linear, Mark, Score, Tally, Track,
};
use instinct_md::{Document, Item, Severity};
use serde::{Deserialize, Serialize};

use crate::project::rank::fields;

/// It has all of a live entry but its guards.
#[derive(Serialize, Deserialize)]
pub(crate) struct Record<'a> {
    line: usize,
    /// Its text in the file, if only that can tell a comment in it from words about one.
    original: String,
    format: Format,
    text: &'a str,
    trigger: Option<&'a str>,
    reason: Option<&'a str>,
    category: Option<&'a str>,
    date: Option<Day>,
    score: Option<KeptScore>,
    details: Option<KeptDetails<'a>>,
}

#[derive(Serialize, Deserialize)]
struct KeptDetails<'a> {
    id: Option<&'a str>,
    stated: Option<Hundredths>,
    reinforced: Option<Day>,
    repeats: u32,
    body: Option<&'a str>,
    decision: Option<&'a str>,
    resolution: Option<&'a str>,
    source: Option<&'a str>,
    notes: Vec<&'a str>,
    files: Vec<&'a str>,
    tags: Vec<&'a str>,
    fields: Vec<(&'a str, &'a str)>,
}

pub(crate) type Hundredths = u8;

#[derive(Clone, Copy, Serialize, Deserialize)]
enum KeptScore {
    Track { confidence: Hundredths, seen: u32, against: u32, streak: u32, cap: Option<Hundredths> },
    Tally { confirmed: u32, violated: u32, violated_on: Option<Day>, rewritten_on: Option<Day> },
    Linear { confidence: Hundredths, confirmed: u32, contradicted: u32, setback: bool },
}

impl<'a> Record<'a> {
    /// The records of a file, unless they would not stand for it in full.
    pub(super) fn encode(file: &'a Document) -> Option<Vec<u8>> {
        let is_doc = file.items().iter().all(|item| item.entry.kind() == Kind::Doc);
        let is_sound = file.diagnostics().iter().all(|d| is_doc && d.severity != Severity::Error);
        let whole = |item: &'a Item| {
            let record = Self::new(file, item);
            (record.entry() == item.entry).then_some(record)
        };
        let records: Vec<_> = file.items().iter().map(whole).collect::<Option<_>>()?;
        postcard::to_allocvec(&records).ok().filter(|_| is_sound)
    }

    pub(crate) fn new(file: &Document, item: &'a Item) -> Self {
        let entry = &item.entry;
        let has_comment_mark = |text: &str| text.contains("<!--") || text.contains("-->");
        let needs_original = fields::head(entry).chain(fields::prose(entry)).any(has_comment_mark);
        let has_details = *entry.details() != Details::default();
        Self {
            line: item.line,
            original: if needs_original { file.original(item) } else { String::new() },
            format: entry.format,
            text: &entry.text,
            trigger: entry.trigger.as_deref(),
            reason: entry.reason.as_deref(),
            category: entry.category.as_ref().map(Category::as_str),
            date: entry.last,
            score: entry.score.and_then(KeptScore::new),
            details: has_details.then(|| KeptDetails::new(entry.details())),
        }
    }

    /// What [`Document::recalled`] takes.
    pub(crate) fn item(&self) -> (usize, Entry, &str) {
        (self.line, self.entry(), &self.original)
    }

    fn entry(&self) -> Entry {
        let mut entry = Entry::new(self.format, self.text);
        (entry.trigger, entry.reason) = (self.trigger.map(Into::into), self.reason.map(Into::into));
        (entry.category, entry.last) = (self.category.map(Category::new), self.date);
        entry.score = self.score.and_then(KeptScore::score);
        if let Some(details) = &self.details {
            details.fill(entry.details_mut());
        }
        entry
    }
}

impl<'a> KeptDetails<'a> {
    fn new(details: &'a Details) -> Self {
        let borrowed = |texts: &'a [String]| texts.iter().map(String::as_str).collect();
        Self {
            id: details.id.as_ref().map(Id::as_str),
            stated: details.stated.map(Confidence::hundredths),
            reinforced: details.reinforced,
            repeats: details.repeats,
            body: details.body.as_deref(),
            decision: details.decision.as_deref(),
            resolution: details.resolution.as_deref(),
            source: details.source.as_deref(),
            notes: borrowed(&details.notes),
            files: borrowed(&details.files),
            tags: borrowed(&details.tags),
            fields: details.fields.iter().map(|(key, value)| (&**key, &**value)).collect(),
        }
    }

    fn fill(&self, details: &mut Details) {
        let owned = |texts: &[&str]| texts.iter().map(|&text| text.into()).collect();
        details.id = self.id.map(Id::named);
        details.stated = self.stated.and_then(Confidence::from_hundredths);
        details.reinforced = self.reinforced;
        details.repeats = self.repeats;
        details.body = self.body.map(Into::into);
        details.decision = self.decision.map(Into::into);
        details.resolution = self.resolution.map(Into::into);
        details.source = self.source.map(Into::into);
        details.notes = owned(&self.notes);
        details.files = owned(&self.files);
        details.tags = owned(&self.tags);
        details.fields =
            self.fields.iter().map(|&(key, value)| (key.into(), value.into())).collect();
    }
}

impl KeptScore {
    fn new(score: Score) -> Option<Self> {
        Some(match score {
            Score::Track(Track { confidence, seen, against, streak, cap, .. }) => {
                let cap = cap.map(Confidence::hundredths);
                Self::Track { confidence: confidence.hundredths(), seen, against, streak, cap }
            }
            Score::Tally(Tally { confirmed, violated, mark, .. }) => {
                let (violated_on, rewritten_on) = match mark {
                    Some(Mark::Violated(day)) => (Some(day), None),
                    Some(Mark::Rewritten(day)) => (None, Some(day)),
                    None => (None, None),
                };
                Self::Tally { confirmed, violated, violated_on, rewritten_on }
            }
            Score::Linear(Linear { confidence, confirmed, contradicted, setback, .. }) => {
                let confidence = confidence.hundredths();
                Self::Linear { confidence, confirmed, contradicted, setback }
            }
            _ => return None,
        })
    }

    fn score(self) -> Option<Score> {
        Some(match self {
            Self::Track { confidence, seen, against, streak, cap } => {
                let track = Track::NEW.confidence(Confidence::from_hundredths(confidence)?);
                let cap = cap.and_then(Confidence::from_hundredths);
                track.seen(seen).against(against).streak(streak).cap(cap).into()
            }
            Self::Tally { confirmed, violated, violated_on, rewritten_on } => {
                let mark = violated_on.map(Mark::Violated).or(rewritten_on.map(Mark::Rewritten));
                Tally::NEW.confirmed(confirmed).violated(violated).mark(mark).into()
            }
            Self::Linear { confidence, confirmed, contradicted, setback } => {
                let linear = Linear::NEW.confidence(Confidence::from_hundredths(confidence)?);
                linear.confirmed(confirmed).contradicted(contradicted).setback(setback).into()
            }
        })
    }
}
