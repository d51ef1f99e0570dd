//! The parts of an entry that are searched.

use instinct_core::Entry;

/// What an entry says that it is about.
pub(crate) fn head(entry: &Entry) -> impl Iterator<Item = &str> {
    let details = entry.details();
    let listed = details.tags.iter().chain(&details.files);
    [&entry.text].into_iter().chain(&entry.trigger).chain(listed).map(String::as_str)
}

/// What it says about that.
pub(crate) fn prose(entry: &Entry) -> impl Iterator<Item = &str> {
    let details = entry.details();
    let parts = [&entry.reason, &details.body, &details.resolution, &details.decision];
    let fields = details.fields.iter().map(|(_, value)| value);
    parts.into_iter().flatten().chain(&details.notes).chain(fields).map(String::as_str)
}

/// The front matter that tells how a problem shows itself.
pub(crate) fn symptoms(entry: &Entry) -> impl Iterator<Item = &str> {
    let tells = |key: &str| key.starts_with("symptom") || key == "applies_when";
    entry.details().fields.iter().filter(move |(key, _)| tells(key)).map(|(_, text)| text.as_str())
}

/// Everything but the head.
pub(crate) fn body(entry: &Entry) -> impl Iterator<Item = &str> {
    prose(entry).chain(entry.category.iter().map(|category| category.as_str()))
}
