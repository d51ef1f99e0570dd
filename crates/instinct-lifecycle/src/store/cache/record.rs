//! A doc's or a front-matter instinct's entry, as the cache holds it.

use instinct_core::{Category, Confidence, Day, Entry, Format, Id, Kind, Linear, Score};
use instinct_md::{Document, Item, Severity};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct Record<'a> {
    pub(super) line: usize,
    format: Format,
    id: Option<&'a str>,
    text: &'a str,
    trigger: Option<&'a str>,
    reason: Option<&'a str>,
    category: Option<&'a str>,
    date: Option<Day>,
    /// The fields of a [`Linear`].
    score: Option<(u8, u32, u32, bool)>,
    stated: Option<u8>,
    body: Option<&'a str>,
    source: Option<&'a str>,
    notes: Vec<&'a str>,
    files: Vec<&'a str>,
    tags: Vec<&'a str>,
    fields: Vec<(&'a str, &'a str)>,
}

impl<'a> Record<'a> {
    /// The records of a file, unless they would not stand for it in full.
    pub(super) fn encode(file: &'a Document) -> Option<Vec<u8>> {
        let is_doc = file.items().iter().all(|item| item.entry.kind() == Kind::Doc);
        let is_sound = file.diagnostics().iter().all(|d| is_doc && d.severity != Severity::Error);
        let whole = |item: &'a Item| {
            let record = Self::new(item);
            (record.entry() == item.entry && !record.needs_source()).then_some(record)
        };
        let records: Vec<_> = file.items().iter().map(whole).collect::<Option<_>>()?;
        postcard::to_allocvec(&records).ok().filter(|_| is_sound)
    }

    /// Only the file's text can tell a comment from words about one.
    fn needs_source(&self) -> bool {
        let mut told = [self.text].into_iter().chain(self.trigger).chain(self.reason);
        told.any(|text| text.contains("<!--") || text.contains("-->"))
    }

    fn new(Item { entry, line, .. }: &'a Item) -> Self {
        let details = entry.details();
        let borrowed = |texts: &'a [String]| texts.iter().map(String::as_str).collect();
        let score = match entry.score {
            Some(Score::Linear(Linear {
                confidence, confirmed, contradicted, setback, ..
            })) => Some((confidence.hundredths(), confirmed, contradicted, setback)),
            _ => None,
        };
        Self {
            line: *line,
            format: entry.format,
            id: details.id.as_ref().map(Id::as_str),
            text: &entry.text,
            trigger: entry.trigger.as_deref(),
            reason: entry.reason.as_deref(),
            category: entry.category.as_ref().map(Category::as_str),
            date: entry.last,
            score,
            stated: details.stated.map(Confidence::hundredths),
            body: details.body.as_deref(),
            source: details.source.as_deref(),
            notes: borrowed(&details.notes),
            files: borrowed(&details.files),
            tags: borrowed(&details.tags),
            fields: details.fields.iter().map(|(key, value)| (&**key, &**value)).collect(),
        }
    }

    pub(super) fn entry(&self) -> Entry {
        let owned = |texts: &[&str]| texts.iter().map(|&text| text.into()).collect();
        let mut entry = Entry::new(self.format, self.text);
        (entry.trigger, entry.reason) = (self.trigger.map(Into::into), self.reason.map(Into::into));
        (entry.category, entry.last) = (self.category.map(Category::new), self.date);
        entry.score = self.score.and_then(|(confidence, confirmed, contradicted, setback)| {
            let linear = Linear::NEW.confidence(Confidence::from_hundredths(confidence)?);
            Some(linear.confirmed(confirmed).contradicted(contradicted).setback(setback).into())
        });
        let details = entry.details_mut();
        details.id = self.id.map(Id::named);
        details.stated = self.stated.and_then(Confidence::from_hundredths);
        details.body = self.body.map(Into::into);
        details.source = self.source.map(Into::into);
        details.notes = owned(&self.notes);
        details.files = owned(&self.files);
        details.tags = owned(&self.tags);
        details.fields =
            self.fields.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        entry
    }
}
