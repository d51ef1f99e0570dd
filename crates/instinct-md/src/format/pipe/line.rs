//! Reads the text and fields of one pipe instinct.

use instinct_core::{Entry, Format, Track};

use crate::{
    Diagnostic,
    edit::span_of,
    escape::{self, Hazard},
    inline::{self, is_space, trim},
    reader::{confidence, count, day},
};

pub(super) const HAZARDS: &[Hazard] = &[
    Hazard::anywhere(|_, here| here.strip_prefix('|').and_then(key_value).is_some()),
    escape::DECISION,
    escape::BLOCK,
];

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
        KEYS.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(key, _)| *key)
    }
}

/// Whether a field of another format can be carried under this key.
pub(super) fn is_free_key(key: &str) -> bool {
    Key::named(key).is_none() && inline::key_value(&format!("{key}:")) == Some((key, ""))
}

fn key_value(after_bar: &str) -> Option<(&str, &str)> {
    inline::key_value(inline::trim_start(after_bar))
}

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    /// From the space before its bar to the end of its value.
    pub(super) whole: &'a str,
    name: &'a str,
    pub(super) value: &'a str,
}

/// The fields of `content`: each unescaped bar that a key follows starts one.
fn fields(content: &str) -> impl Iterator<Item = Field<'_>> {
    let mut starts = memchr::memchr_iter(b'|', content.as_bytes())
        .filter(|bar| !content[..*bar].ends_with('\\'))
        .filter_map(|bar| {
            let (name, rest) = key_value(&content[bar + 1..])?;
            Some((inline::trim_end(&content[..bar]).len(), name, content.len() - rest.len()))
        })
        .peekable();
    std::iter::from_fn(move || {
        let (start, name, value) = starts.next()?;
        let end = starts.peek().map_or(content.len(), |(next, ..)| *next);
        let value = inline::trim_start(content.get(value..end)?);
        Some(Field { whole: &content[start..end], name, value })
    })
}

/// Parts a line's fields from the `NOTE: ...` that ends it, if one does.
fn split_decision<'a>(tail: &'a str, first_key: &str) -> Option<(&'a str, &'a str)> {
    memchr::memchr(b'N', tail.as_bytes())?;
    // A bar settles it, whatever stray backticks the fields on either side hold.
    let barred = fields(tail).find(|field| field.name == "NOTE");
    let barred = barred.map(|field| tail.split_at(span_of(tail, field.name).start));
    let (before, note) = match barred.filter(|(_, note)| note.starts_with("NOTE:")) {
        Some((before, note)) => (inline::trim_end(before), Some(note)),
        None => inline::decision(tail),
    };
    // In a file of upper-case keys, `| NOTE:` is one of them.
    let is_key = before.ends_with('|') && !first_key.contains(char::is_lowercase);
    Some((inline::trim_end(before.strip_suffix('|').unwrap_or(before)), note.filter(|_| !is_key)?))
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
        let mut rest = fields(content);
        let first = rest.find(|field| Key::named(field.name).is_some())?;
        let (text, tail) = content.split_at(span_of(content, first.whole).start);
        let end = &tail[tail.len()..];
        let mut line = Self { text, known: [None; _], unknown: Vec::new(), decision: None, end };
        match split_decision(tail, first.name) {
            Some((tail, decision)) => {
                (line.decision, line.end) = (Some(decision), &tail[tail.len()..]);
                fields(tail).for_each(|field| line.take(field));
            }
            None => std::iter::once(first).chain(rest).for_each(|field| line.take(field)),
        }
        [Key::Confidence, Key::Seen, Key::Last].into_iter().any(|key| line.has(key)).then_some(line)
    }

    fn take(&mut self, mut field: Field<'a>) {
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

    fn value(&self, key: Key) -> &'a str {
        self.known[key as usize].map_or("", |field| field.value)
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
        Some(self.value(key))
            .filter(|value| !value.is_empty())
            .map(|value| escape::read(value, HAZARDS))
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
        entry.score = self.read(Key::Confidence, confidence)?.map(|confidence| {
            Track::NEW
                .confidence(confidence)
                .seen(seen)
                .against(against)
                .streak(streak)
                .cap(cap)
                .into()
        });
        entry.last = self.read(Key::Last, day)?;
        entry.trigger = self.text_of(Key::When);
        entry.reason = self.text_of(Key::Because);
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
                    return Err(Diagnostic::error(
                        "bad-entry",
                        message,
                        "keep the one that is right",
                    ));
                }
                details.fields.push(((*name).into(), escape::read(value, HAZARDS)));
            }
        }
        Ok(entry)
    }
}

/// A number or a date ends with its line, unless it is a date that was wrapped.
fn scalar(value: &str) -> &str {
    let value = value.strip_suffix('|').map_or(value, |value| value.trim_end_matches(is_space));
    match value.bytes().position(|b| matches!(b, b'\n' | b'\r')) {
        Some(end) if day(value).is_err() => value[..end].trim_end_matches(is_space),
        _ => value,
    }
}
