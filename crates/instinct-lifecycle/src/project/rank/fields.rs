//! The parts of an entry that are searched.

use instinct_core::Entry;

/// A longer text takes longer to embed, and its vector says less of its subject.
const GIST_BYTES: usize = 400;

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

/// Calls back with each text of the head, which is field 0, and of the body, which is field 1.
/// Gives the bytes in each field.
pub(crate) fn each<'a>(entry: &'a Entry, mut read: impl FnMut(usize, &'a str)) -> [usize; 2] {
    let mut bytes = [0; 2];
    let mut measured = |field: usize, text: &'a str| {
        bytes[field] += text.len();
        read(field, text);
    };
    head(entry).for_each(|text| measured(0, text));
    body(entry).for_each(|text| measured(1, text));
    bytes
}

/// The text that stands for an entry's meaning: what it says, and how its prose begins. `body` is
/// that of a doc which is yet to be written.
pub(crate) fn gist(entry: &Entry, body: &str) -> String {
    let details = entry.details();
    let said = entry.trigger.iter().chain([&entry.text]).map(String::as_str);
    let prose = [&entry.reason, &details.resolution, &details.decision, &details.body];
    let prose = symptoms(entry).chain(prose.into_iter().flatten().map(String::as_str));
    // Headings are the same in every doc.
    let lines = prose.chain([body]).flat_map(str::lines).filter(|line| !line.starts_with('#'));
    let mut gist = String::new();
    for part in said.chain(lines).map(str::trim).filter(|part| !part.is_empty()) {
        if !gist.is_empty() {
            gist.push(' ');
        }
        gist += cut(part, GIST_BYTES.saturating_sub(gist.len()));
        if gist.len() >= GIST_BYTES {
            break;
        }
    }
    gist
}

/// The start of a text, in this many bytes at most.
pub(super) fn cut(text: &str, bytes: usize) -> &str {
    let end = (0..=bytes.min(text.len())).rfind(|end| text.is_char_boundary(*end));
    &text[..end.unwrap_or(0)]
}
