//! An instinct's keys: what each stands for in an entry, and the edits that change them.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use instinct_core::{Category, Confidence, Day, Entry, Format, Id, Linear};

use super::{
    guards,
    split::{INSTINCT_KEYS, Shape},
};
use crate::{
    Diagnostic,
    edit::Edit,
    front_matter::{FrontMatter, Key, Value, field_yaml, quote, same_key},
    inline::{as_one_line, non_empty, one_line, paragraphs},
    reader::{self, Reader},
    remark,
};

/// The keys that have a place of their own in an entry. The others are its fields.
#[rustfmt::skip]
const MODELLED: [&str; 11] = [
    "id", "trigger", "because", "confidence", "domain", "source", "last_observed",
    "confirmed_count", "contradicted_count", "reinforced", "hold",
];
/// The dates that other tools keep, which count towards `last` and are never changed.
#[rustfmt::skip]
const DATES: [&str; 11] = [
    "last_reinforced", "last_confirmed", "last_validated", "last_verified", "last_seen",
    "last_used", "last_updated", "updated_at", "updated", "created_at", "created",
];

fn is_modelled(name: &str) -> bool {
    MODELLED.iter().any(|modelled| same_key(modelled, name))
}

/// Other tools' front matter may have an `id` or a `trigger`, so one of those does not suffice.
pub(super) fn describe_an_instinct(front: &FrontMatter<'_>, has_action: bool) -> bool {
    let known_keys = || INSTINCT_KEYS.iter().filter(|name| front.get(name).is_some()).count();
    front.get("confidence").is_some() || known_keys() + usize::from(has_action) >= 2
}

fn prose_of(key: &Key<'_>) -> String {
    paragraphs(&key.value.text())
}

fn line_of<'a>(key: &'a Key<'_>) -> Cow<'a, str> {
    match &key.value {
        Value::Text(text) => as_one_line(text),
        value => one_line(&value.text()).into(),
    }
}

fn line<'a>(front: &'a FrontMatter<'_>, name: &str) -> Option<Cow<'a, str>> {
    Some(line_of(front.get(name)?)).filter(|text| !text.is_empty())
}

pub(super) fn prose(front: &FrontMatter<'_>, name: &str) -> Option<String> {
    non_empty(prose_of(front.get(name)?))
}

pub(super) fn action(front: &FrontMatter<'_>) -> Option<String> {
    prose(front, "action")
}

/// A key's value as `parse` reads it. A problem has the key's line.
fn parsed<T>(
    front: &FrontMatter<'_>,
    name: &str,
    parse: impl Fn(&str) -> Result<Option<T>, Diagnostic>,
) -> Result<Option<T>, Diagnostic> {
    let Some(key) = front.get(name) else { return Ok(None) };
    parse(&line_of(key)).map_err(|problem| problem.at("", key.line))
}

/// An entry with all that the keys say. Its text is still empty.
pub(super) fn read(reader: &mut Reader<'_>, front: &FrontMatter<'_>) -> Result<Entry, Diagnostic> {
    let count = |name| parsed(front, name, |value| reader::count(name, value));
    let confidence = parsed(front, "confidence", reader::confidence)?;
    let confirmed = count("confirmed_count")?;
    let contradicted = count("contradicted_count")?;
    let mut entry = Entry::new(Format::Frontmatter, "");
    if confidence.is_some() || confirmed.is_some() || contradicted.is_some() {
        let linear = Linear::NEW
            .confidence(confidence.unwrap_or(Linear::NEW.confidence))
            .confirmed(confirmed.unwrap_or(0))
            .contradicted(contradicted.unwrap_or(0));
        entry.score = Some(linear.into());
    }
    entry.last = parsed(front, "last_observed", reader::day)?.max(other_date(reader, front));
    let text = |name| line(front, name).map(String::from);
    (entry.trigger, entry.reason) = (text("trigger"), text("because"));
    entry.category = line(front, "domain").map(|name| Category::new(&name));
    let details = entry.details_mut();
    details.id = line(front, "id").map(|id| Id::named(&id));
    (details.source, details.decision) = (text("source"), text("hold"));
    details.reinforced = parsed(front, "reinforced", reader::day)?;
    details.fields = front.keys.iter().filter(|key| !is_modelled(key.name)).map(field).collect();
    guards::read(reader, front, &mut entry);
    Ok(entry)
}

/// The latest of [`DATES`]. A bad one is only a warning, since we never write these keys.
fn other_date(reader: &mut Reader<'_>, front: &FrontMatter<'_>) -> Option<Day> {
    let keys = DATES.iter().filter_map(|name| front.get(name));
    keys.filter_map(|key| reader.lenient(key.line, reader::day(&line_of(key)))).max()
}

/// A field's value is text or, for a list or a map, YAML that starts with a line feed.
fn field(key: &Key<'_>) -> (String, String) {
    let name = ["scope", "project_id"].into_iter().find(|name| key.is(name)).unwrap_or(key.name);
    (name.into(), key.value.block().unwrap_or_else(|| prose_of(key)))
}

pub(super) fn take_field(entry: &mut Entry, name: &str) {
    entry.details_mut().fields.retain(|(field, _)| !same_key(field, name));
}

/// Leaves the fields that can be keys, and of a repeated one the first.
pub(super) fn fit(mut fields: Vec<(String, String)>) -> Vec<(String, String)> {
    let mut names = HashSet::default();
    fields.retain_mut(|(name, value)| {
        *name = one_line(name).replace([':', '"', '\\'], "_");
        if !value.starts_with('\n') || field_yaml(value) != *value {
            *value = paragraphs(value);
        }
        !name.is_empty() && !is_modelled(name) && names.insert(name.clone())
    });
    fields
}

fn text_yaml(text: &str) -> String {
    format!(" {}", quote(text))
}

/// Each key of an entry in the order of writing, with the YAML that follows its colon.
fn spelled(entry: &Entry) -> Vec<(&str, String)> {
    let details = entry.details();
    let (confirmed, contradicted) = entry.score.map(|score| score.counts()).unzip();
    let domain = entry.category.as_ref().map(|name| name.as_str().to_lowercase().replace(' ', "-"));
    let first = [
        ("id", Some(text_yaml(entry.id().as_str()))),
        ("trigger", entry.trigger.as_deref().map(text_yaml)),
        ("because", entry.reason.as_deref().map(text_yaml)),
        ("confidence", entry.score.map(|score| format!(" {}", score.written()))),
        ("domain", domain.as_deref().map(text_yaml)),
        ("source", details.source.as_deref().map(text_yaml)),
    ];
    let fields = details.fields.iter().map(|(name, value)| {
        let yaml = if name == "project_id" { text_yaml(value) } else { field_yaml(value) };
        (name.as_str(), Some(yaml))
    });
    let last = [
        ("last_observed", entry.last.map(|day| format!(" {day}"))),
        ("confirmed_count", confirmed.map(|count| format!(" {count}"))),
        ("contradicted_count", contradicted.filter(|n| *n > 0).map(|count| format!(" {count}"))),
        ("reinforced", details.reinforced.map(|day| format!(" {day}"))),
        ("hold", details.decision.as_deref().map(text_yaml)),
        (guards::KEY, guards::yaml(entry)),
    ];
    let all = first.into_iter().chain(fields).chain(last);
    all.filter_map(|(name, yaml)| Some((name, yaml?))).collect()
}

fn lines<'a>(keys: impl IntoIterator<Item = (&'a str, String)>) -> String {
    keys.into_iter().map(|(name, yaml)| format!("{}:{yaml}\n", quote(name))).collect()
}

pub(super) fn render(entry: &Entry) -> String {
    lines(spelled(entry))
}

pub(super) fn edits(front: &FrontMatter<'_>, shape: Shape, old: &Entry, new: &Entry) -> Vec<Edit> {
    let (old, new) = (spelled(old), spelled(new));
    let mut gone: HashMap<_, _> = old.iter().rev().map(|(name, yaml)| (*name, yaml)).collect();
    let changed = new.iter().filter(|(name, yaml)| gone.remove(name) != Some(yaml));
    let mut edits: Vec<_> =
        changed.map(|(name, yaml)| front.set(name, &remarked(front, name, yaml))).collect();
    edits.extend(gone.into_keys().filter_map(|name| match (shape, front.get(name)?.line) {
        // That line has the item's dash, so it must stay.
        (Shape::Listed { .. }, 1) => Some(front.set(name, " null")),
        _ => front.remove(name),
    }));
    edits
}

/// `yaml` with the remark that follows the key's number.
fn remarked(front: &FrontMatter<'_>, name: &str, yaml: &str) -> String {
    let old = line(front, name).unwrap_or_default();
    let new = yaml.trim_start();
    let value = match name {
        "confidence" => remark::on::<Confidence>(&old, new),
        "confirmed_count" | "contradicted_count" => remark::on_count(&old, new),
        _ => return yaml.into(),
    };
    if value.contains([':', '#']) { text_yaml(&value) } else { format!(" {value}") }
}

pub(super) fn set_action(front: &FrontMatter<'_>, text: &str) -> Edit {
    front.set("action", &text_yaml(text))
}

/// Where plain YAML has its notes: under `evidence`, unless that holds more than a list of texts.
fn notes_key(evidence_is_taken: bool) -> &'static str {
    if evidence_is_taken { "evidence_log" } else { "evidence" }
}

fn notes_key_in(front: &FrontMatter<'_>) -> &'static str {
    let is_nested = front.get("evidence").is_some_and(|key| matches!(key.value, Value::Nested(_)));
    notes_key(is_nested || front.get(notes_key(true)).is_some())
}

/// Plain YAML has keys for what front matter has below it.
pub(super) fn read_plain(front: &FrontMatter<'_>, entry: &mut Entry) {
    let name = notes_key_in(front);
    let notes = match front.get(name).map(|key| &key.value) {
        Some(Value::List(items)) => items.iter().map(|item| one_line(item)).collect(),
        _ => Vec::from_iter(line(front, name).map(String::from)),
    };
    take_field(entry, name);
    take_field(entry, "body");
    let details = entry.details_mut();
    details.notes = notes.into_iter().filter(|note| !note.is_empty()).collect();
    details.body = prose(front, "body");
}

pub(super) fn plain_edits(front: &FrontMatter<'_>, old: &Entry, new: &Entry) -> Vec<Edit> {
    let mut edits = Vec::new();
    if old.text != new.text {
        edits.push(set_action(front, &new.text));
    }
    let old = old.details();
    let new = new.details();
    let name = notes_key_in(front);
    if old.body != new.body {
        edits.push(front.set("body", &text_yaml(new.body.as_deref().unwrap_or_default())));
    }
    if old.notes != new.notes {
        let added = new.notes.strip_prefix(old.notes.as_slice());
        let appended = added.and_then(|added| front.extend_list(name, added));
        let edit = appended.unwrap_or_else(|| front.set(name, &list_yaml(&new.notes)));
        // Where the list is the last key, its new items must come before any new key.
        edits.insert(0, edit);
    }
    edits
}

fn list_yaml(items: &[String]) -> String {
    Value::List(items.into()).block().unwrap_or_default()
}

/// An entry as an item of a list whose dashes are `margin` spaces in.
pub(super) fn render_listed(entry: &Entry, margin: usize) -> String {
    let details = entry.details();
    let mut keys = spelled(entry);
    keys.retain(|(name, _)| !["action", "body"].iter().any(|own| same_key(own, name)));
    let notes = notes_key(keys.iter().any(|(name, _)| same_key(name, "evidence")));
    keys.push(("action", text_yaml(&entry.text)));
    keys.extend(details.body.as_deref().map(|body| ("body", text_yaml(body))));
    if !details.notes.is_empty() {
        keys.push((notes, list_yaml(&details.notes)));
    }
    let margin = " ".repeat(margin);
    let marks = std::iter::once('-').chain(std::iter::repeat(' '));
    lines(keys).lines().zip(marks).map(|(line, mark)| format!("{margin}{mark} {line}\n")).collect()
}
