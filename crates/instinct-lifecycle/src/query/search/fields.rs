//! The parts of an entry that are searched.

use instinct_core::Entry;

/// What an entry says that it is about.
pub(super) fn head(entry: &Entry) -> impl Iterator<Item = &str> {
    let details = entry.details();
    let listed = details.tags.iter().chain(&details.files);
    [&entry.text].into_iter().chain(&entry.trigger).chain(listed).map(String::as_str)
}

/// What it says about that.
pub(super) fn prose(entry: &Entry) -> impl Iterator<Item = &str> {
    let details = entry.details();
    let parts = [&entry.reason, &details.body, &details.resolution, &details.decision];
    let fields = details.fields.iter().map(|(_, value)| value);
    parts.into_iter().flatten().chain(&details.notes).chain(fields).map(String::as_str)
}

/// Everything but the head.
pub(super) fn body(entry: &Entry) -> impl Iterator<Item = &str> {
    prose(entry).chain(entry.category.iter().map(|category| category.as_str()))
}
