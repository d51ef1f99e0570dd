//! Ways to read and revise a text, and to say what should come of it.

use instinct_core::{Category, Day, Entry, Format, Removal, Track};
use instinct_md::{Dialect, Document, Revision};

pub(crate) const PATH: &str = "lessons.md";

pub(crate) fn dialects() -> impl Iterator<Item = Dialect> {
    let formats = Format::ALL.iter().copied().map(Dialect::from);
    formats.chain([Dialect::Instructions, Dialect::Archive, Dialect::Prose, Dialect::Note])
}

pub(crate) fn parse(dialect: Dialect, bytes: impl AsRef<[u8]>) -> Document {
    Document::parse(dialect, PATH, bytes.as_ref().into())
}

pub(crate) fn entries(document: &Document) -> Vec<Entry> {
    document.items().iter().map(|item| item.entry.clone()).collect()
}

pub(crate) fn today() -> Day {
    "2026-07-01".parse().unwrap()
}

pub(crate) fn track(confidence: &str, seen: u32) -> Track {
    Track::NEW.confidence(confidence.parse().unwrap()).seen(seen)
}

pub(crate) fn filed(category: &str, mut entry: Entry) -> Entry {
    entry.category = Some(Category::new(category));
    entry
}

/// An item as the archive takes it.
pub(crate) fn archived(document: &Document, item: usize, reason: &str) -> Entry {
    let item = &document.items()[item];
    let mut entry = item.entry.clone();
    entry.details_mut().removal =
        Some(Removal::new(today(), reason.into(), PATH.into(), document.original(item)));
    entry
}

pub(crate) fn add(document: &Document, entry: Entry) -> Document {
    revise(document, |revision| revision.add(entry))
}

pub(crate) fn update(document: &Document, item: usize, change: impl Fn(&mut Entry)) -> Document {
    let mut entry = document.items()[item].entry.clone();
    change(&mut entry);
    revise(document, |revision| revision.update(item, entry))
}

pub(crate) fn remove(document: &Document, item: usize) -> Document {
    revise(document, |revision| revision.remove(item))
}

pub(crate) fn revise(document: &Document, plan: impl FnOnce(&mut Revision)) -> Document {
    let mut revision = Revision::default();
    plan(&mut revision);
    document.revise(&revision).unwrap_or_else(|error| panic!("{error} in {:?}", document.text()))
}

/// The parts that an entry has, on one line.
fn describe(entry: &Entry) -> String {
    let details = entry.details();
    let score = entry.score.map(|score| format!("{}x{}", score.written(), score.counts().0));
    let parts = [
        ("in", entry.category.as_ref().map(Category::to_string)),
        ("when", entry.trigger.clone()),
        ("why", entry.reason.clone()),
        ("score", score),
        ("last", entry.last.map(|day| day.to_string())),
        ("note", details.notes.first().cloned()),
        ("decision", details.decision.clone()),
        ("source", details.source.clone()),
        ("repeats", (details.repeats > 0).then(|| details.repeats.to_string())),
        ("body", details.body.clone()),
        ("files", (!details.files.is_empty()).then(|| details.files.join(","))),
        ("fix", details.resolution.clone()),
    ];
    let parts = parts.into_iter().filter_map(|(name, part)| Some(format!("; {name}={}", part?)));
    std::iter::once(entry.text.clone()).chain(parts).collect()
}

/// Expects the entries, and then the diagnostics as `line: severity code`.
#[track_caller]
pub(crate) fn reads(dialect: Dialect, text: &str, expected: &[&str]) {
    let document = parse(dialect, text);
    let entries = document.items().iter().map(|item| describe(&item.entry));
    let problems =
        document.diagnostics().iter().map(|d| format!("{}: {} {}", d.line, d.severity, d.code));
    assert_eq!(entries.chain(problems).collect::<Vec<_>>(), expected, "in {text:?}");
}

#[track_caller]
pub(crate) fn adds(dialect: Dialect, before: &str, entry: Entry, after: &str) {
    assert_eq!(add(&parse(dialect, before), entry).text(), after);
}

/// Changes the first entry.
#[track_caller]
pub(crate) fn updates(dialect: Dialect, before: &str, change: impl Fn(&mut Entry), after: &str) {
    assert_eq!(update(&parse(dialect, before), 0, change).text(), after);
}

#[track_caller]
pub(crate) fn removes(dialect: Dialect, before: &str, item: usize, after: &str) {
    assert_eq!(remove(&parse(dialect, before), item).text(), after);
}

/// Whether `after` is `before` with one run of bytes put in.
pub(crate) fn only_inserts(before: &[u8], after: &[u8]) -> bool {
    let same = before.iter().zip(after).take_while(|(a, b)| a == b).count();
    after[same..].ends_with(&before[same..])
}
