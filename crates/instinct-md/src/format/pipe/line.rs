//! Reads one pipe instinct: `text (| key: value)+ [NOTE: decision] [<!-- comment -->]`.

use instinct_core::{Entry, Format, Track};
use nom::{Parser, character::complete::char, sequence::preceded};

use crate::{
    Diagnostic,
    edit::span_of,
    escape::{self, Hazard},
    grammar::{self, Parsed, space, text_until},
    inline::{self, trim},
    reader::{confidence, count, day},
};

pub(super) const HAZARDS: &[Hazard] =
    &[Hazard::anywhere(|_, here| field_key(here).is_ok()), escape::DECISION, escape::BLOCK];

/// The fields that we know, in the order in which we write them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Confidence,
    Seen,
    Last,
    Against,
    Streak,
    Cap,
    When,
    Because,
    Note,
    Source,
    Reinforced,
}

pub(super) const KEYS: [(Key, &str); 11] = [
    (Key::Confidence, "confidence"),
    (Key::Seen, "seen"),
    (Key::Last, "last"),
    (Key::Against, "against"),
    (Key::Streak, "streak"),
    (Key::Cap, "cap"),
    (Key::When, "when"),
    (Key::Because, "because"),
    (Key::Note, "note"),
    (Key::Source, "source"),
    (Key::Reinforced, "reinforced"),
];

impl Key {
    fn named(name: &str) -> Option<Self> {
        // Most are spelled as we write them, which is much quicker to tell.
        let exact = KEYS.iter().find(|(_, known)| *known == name);
        let found =
            exact.or_else(|| KEYS.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)));
        found.map(|(key, _)| *key)
    }
}

/// Whether a field of another format can be carried under this key.
pub(super) fn is_free_key(key: &str) -> bool {
    Key::named(key).is_none() && grammar::key(&format!("{key}:")) == Ok(("", key))
}

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    /// From the space before its bar to the end of its value.
    pub(super) whole: &'a str,
    name: &'a str,
    pub(super) value: &'a str,
}

/// `| key:`
fn field_key(input: &str) -> Parsed<'_, &str> {
    preceded((char('|'), space), grammar::key).parse(input)
}

/// `text | key:`, where a bar that is escaped or has no key is a part of the text.
#[inline]
fn text_and_key(input: &str) -> Parsed<'_, (&str, &str)> {
    text_until(b'|', field_key).map(|(text, key)| (inline::trim_end(text), key)).parse(input)
}

/// The fields of `content`. The text before each key is the value of the key before it.
fn fields(content: &str) -> impl Iterator<Item = Field<'_>> {
    let mut next = text_and_key(content).ok();
    std::iter::from_fn(move || {
        let (rest, (before, name)) = next?;
        next = text_and_key(rest).ok();
        let value = next.map_or(rest, |(_, (text, _))| text);
        let whole = &content[span_of(content, before).end..span_of(content, value).end];
        Some(Field { whole, name, value: inline::trim_start(value) })
    })
}

/// Splits a line's fields from the `NOTE: ...` that ends it, if one does.
fn split_decision<'a>(tail: &'a str, first_key: &str) -> Option<(&'a str, &'a str)> {
    // A quick way out for most lines.
    memchr::memchr(b'N', tail.as_bytes())?;
    // After a bar, `NOTE:` counts even if stray backticks make it look like code.
    let barred = fields(tail).find(|field| field.name == "NOTE");
    let barred = barred.map(|field| tail.split_at(span_of(tail, field.name).start));
    let (before, note) = match barred {
        Some((before, note)) if note.starts_with("NOTE:") => (inline::trim_end(before), Some(note)),
        _ => inline::decision(tail),
    };
    match before.strip_suffix('|') {
        // In a file of upper-case keys, `| NOTE:` is one of them.
        Some(_) if !first_key.contains(char::is_lowercase) => None,
        Some(before) => Some((inline::trim_end(before), note?)),
        None => Some((before, note?)),
    }
}

/// An unindented line belongs to the bullet above if a field runs into it or starts in it, or if
/// that bullet has yet to reach its fields.
pub(super) fn wraps(last: &str, next: &str) -> bool {
    last.ends_with(['|', ':']) || fields(next).next().is_some() || fields(last).next().is_none()
}

/// Whether a bullet with no readable field was meant to have some.
pub(super) fn resembles(content: &str) -> bool {
    let named = |part: &str| inline::strip_prefix_ci(trim(part), "confidence").is_some();
    content.split('|').skip(1).any(named)
}

pub(super) fn malformed() -> Diagnostic {
    let help = "write it as `- Text | confidence: 0.5 | seen: 2 | last: 2026-06-12`";
    Diagnostic::error("bad-entry", "this instinct lacks its text or its `confidence:` field", help)
}

pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) known: [Option<Field<'a>>; KEYS.len()],
    /// Fields with other keys, and repeats of known ones.
    unknown: Vec<Field<'a>>,
    /// A trailing `NOTE: ...`.
    pub(super) decision: Option<&'a str>,
    /// The empty slice at which a new field goes.
    pub(super) end: &'a str,
}

impl<'a> Line<'a> {
    /// `None` unless the bullet has a confidence, a count of sightings or a date.
    pub(super) fn parse(content: &'a str) -> Option<Self> {
        let content = inline::trailing_comments(content).0;
        // Up to the first field that we know, a bar is part of the text.
        let mut all = fields(content);
        let first = all.find(|field| Key::named(field.name).is_some())?;
        let (text, tail) = content.split_at(span_of(content, first.whole).start);
        let end = &tail[tail.len()..];
        let mut line = Self { text, known: [None; _], unknown: Vec::new(), decision: None, end };
        let mut next = Some(first);
        if let Some((tail, decision)) = split_decision(tail, first.name) {
            line.decision = Some(decision);
            line.end = &tail[tail.len()..];
            all = fields(tail);
            next = all.next();
        }
        for field in next.into_iter().chain(all) {
            line.add(field);
        }
        if line.has(Key::Confidence) || line.has(Key::Seen) || line.has(Key::Last) {
            Some(line)
        } else {
            None
        }
    }

    fn add(&mut self, mut field: Field<'a>) {
        match Key::named(field.name).filter(|key| !self.has(*key)) {
            Some(key) => {
                if !matches!(key, Key::When | Key::Because | Key::Note | Key::Source) {
                    field.value = scalar(field.value);
                    field.whole = inline::through(field.whole, field.whole, field.value);
                }
                self.known[key as usize] = Some(field);
            }
            None => self.unknown.push(field),
        }
        self.end = &field.whole[field.whole.len()..];
    }

    pub(super) fn has(&self, key: Key) -> bool {
        self.known[key as usize].is_some()
    }

    /// Reads a field, if the line has it.
    fn read<T>(
        &self,
        key: Key,
        read: impl Fn(&str) -> Result<Option<T>, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        self.known[key as usize].map_or(Ok(None), |field| read(field.value))
    }

    fn text_of(&self, key: Key) -> Option<String> {
        let field = self.known[key as usize].filter(|field| !field.value.is_empty())?;
        Some(escape::read(field.value, HAZARDS))
    }

    pub(super) fn entry(&self) -> Result<Entry, Diagnostic> {
        if self.text.is_empty() || !self.has(Key::Confidence) {
            return Err(malformed());
        }
        let mut entry = Entry::new(Format::Pipe, escape::read(self.text, HAZARDS));
        let seen = self.read(Key::Seen, |value| count("seen", value))?.unwrap_or(Track::NEW.seen);
        let against = self.read(Key::Against, |value| count("against", value))?.unwrap_or(0);
        let streak = self.read(Key::Streak, |value| count("streak", value))?.unwrap_or(0);
        let cap = self.read(Key::Cap, confidence)?;
        let track = Track::NEW.seen(seen).against(against).streak(streak).cap(cap);
        entry.score = self.read(Key::Confidence, confidence)?.map(|c| track.confidence(c).into());
        entry.last = self.read(Key::Last, day)?;
        entry.trigger = self.text_of(Key::When);
        entry.reason = self.text_of(Key::Because);
        // Most lines have no details, and then none are allocated.
        let rare = [Key::Note, Key::Source, Key::Reinforced].into_iter().any(|key| self.has(key));
        if rare || self.decision.is_some() || !self.unknown.is_empty() {
            let details = entry.details_mut();
            details.notes.extend(self.text_of(Key::Note));
            details.source = self.text_of(Key::Source);
            details.reinforced = self.read(Key::Reinforced, day)?;
            details.decision =
                self.decision.map(|note| escape::read(&note["NOTE:".len()..], HAZARDS));
            for Field { name, value, .. } in &self.unknown {
                if Key::named(name).is_some_and(|key| key != Key::Note) {
                    let message = format!("`{name}` is given twice");
                    let help = "keep the one that is right";
                    return Err(Diagnostic::error("bad-entry", message, help));
                }
                details.fields.push(((*name).into(), escape::read(value, HAZARDS)));
            }
        }
        Ok(entry)
    }
}

/// A number or a date ends with its line, unless it is a date that was wrapped.
fn scalar(value: &str) -> &str {
    let value = value.strip_suffix('|').map_or(value, inline::trim_end);
    match value.bytes().position(|b| matches!(b, b'\n' | b'\r')) {
        Some(end) if day(value).is_err() => inline::trim_end(&value[..end]),
        _ => value,
    }
}
