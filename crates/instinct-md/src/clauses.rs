//! `**When** … → **do** … → **because** …`, as coach lessons and proven instincts are worded.

use instinct_core::{Entry, Format};

use crate::{
    edit::{Edit, span_of},
    escape::{self, Hazard},
    inline::{is_space, strip_prefix_ci, trim},
};

const WORDS: [&str; 3] = ["when", "do", "because"];

pub(crate) const HAZARDS: &[Hazard] = &[
    Hazard::anywhere(|_, here| {
        let word = |rest| WORDS.iter().find_map(|word| strip_prefix_ci(rest, word));
        here.strip_prefix("**")
            .and_then(word)
            .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    }),
    escape::DECISION,
    escape::BLOCK,
];

/// The clauses of one lesson, each a slice of its line.
pub(crate) struct Clauses<'a> {
    /// All that precedes the first clause, such as `**(Tag)**`.
    pub(crate) lead: &'a str,
    pub(crate) when: Option<&'a str>,
    pub(crate) action: &'a str,
    pub(crate) because: Option<&'a str>,
    /// Whether the action has its `**do**`.
    marked: bool,
}

/// The text before and after the first bold `word`.
fn split<'a>(text: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    memchr::memchr_iter(b'*', text.as_bytes()).find_map(|at| {
        let rest = strip_prefix_ci(text[at..].strip_prefix("**")?, word)?;
        let rest = ["**:", ":**", "**"].iter().find_map(|end| rest.strip_prefix(end))?;
        (!text[..at].ends_with('\\')).then(|| (&text[..at], rest.trim_start_matches(is_space)))
    })
}

fn without_arrow(clause: &str) -> &str {
    let clause = clause.trim_end_matches(is_space);
    let bare = clause.strip_suffix('→').or_else(|| clause.strip_suffix("->"));
    bare.unwrap_or(clause).trim_end_matches(is_space)
}

impl<'a> Clauses<'a> {
    /// A line with no clauses is all action.
    pub(crate) fn parse(line: &'a str) -> Self {
        let (head, action) =
            split(line, "do").map_or((None, line), |(head, rest)| (Some(head), rest));
        let (lead, when) = match head.map(|head| (head, split(head, "when"))) {
            Some((_, Some((lead, when)))) => (lead, Some(without_arrow(when))),
            Some((head, None)) => (head, None),
            None => ("", None),
        };
        let (action, because) = match split(action, "because") {
            Some((action, because)) => (without_arrow(action), Some(because)),
            None => (action, None),
        };
        Self { lead: trim(lead), when, action, because, marked: head.is_some() }
    }

    pub(crate) fn is_marked(&self) -> bool {
        self.marked
    }

    pub(crate) fn entry(&self, format: Format) -> Entry {
        let read = |clause| Some(escape::read(clause, HAZARDS)).filter(|text| !text.is_empty());
        let mut entry = Entry::new(format, escape::read(self.action, HAZARDS));
        entry.trigger = self.when.and_then(read);
        entry.reason = self.because.and_then(read);
        entry
    }

    pub(crate) fn render(entry: &Entry) -> String {
        let when = entry.trigger.as_deref().map(|when| format!("**When** {} → ", write(when)));
        let because = entry.reason.as_deref().map(because).unwrap_or_default();
        format!("{}**do** {}{because}", when.unwrap_or_default(), write(&entry.text))
    }

    /// Edits to `raw`, of which these clauses are slices.
    pub(crate) fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        let action = span_of(raw, self.action);
        if old.trigger.is_some() != new.trigger.is_some() {
            let start = match self.marked {
                true => {
                    let after_lead = raw.get(span_of(raw, self.lead).end..).unwrap_or_default();
                    raw.len() - after_lead.trim_start_matches(is_space).len()
                }
                false => action.start,
            };
            let end = self.because.map_or(action.end, |because| span_of(raw, because).end);
            return vec![Edit::replace(start..end, Self::render(new))];
        }
        let mut edits = Vec::new();
        if let (Some(when), Some(trigger)) = (self.when, &new.trigger)
            && old.trigger != new.trigger
        {
            edits.push(Edit::replace(span_of(raw, when), write(trigger)));
        }
        if old.text != new.text {
            edits.push(Edit::replace(action.clone(), write(&new.text)));
        }
        if old.reason != new.reason {
            let reason = new.reason.as_deref().unwrap_or_default();
            let added = old.reason.as_deref().and_then(|old| reason.strip_prefix(old));
            edits.push(match (self.because.map(|because| span_of(raw, because)), added) {
                (Some(span), _) if reason.is_empty() => Edit::delete(action.end..span.end),
                // Appending leaves a wrapped clause as it is wrapped.
                (Some(span), Some(added)) if appends(reason, added) => {
                    Edit::insert(span.end, added)
                }
                (Some(span), _) => Edit::replace(span, write(reason)),
                (None, _) => Edit::insert(action.end, because(reason)),
            });
        }
        edits
    }
}

fn write(clause: &str) -> String {
    escape::write(clause, HAZARDS)
}

fn because(reason: &str) -> String {
    format!(" → **because** {}", write(reason))
}

/// Whether `clause` is written as it was before `added` joined it, and then `added` as it is.
fn appends(clause: &str, added: &str) -> bool {
    let before = clause.strip_suffix(added).map(write);
    before.is_some_and(|before| write(clause) == before + added)
}
