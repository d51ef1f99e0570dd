//! `**When** … → **do** … → **because** …`, as coach lessons and proven instincts are worded.

use instinct_core::{Entry, Format};
use nom::{
    Parser,
    branch::alt,
    bytes::complete::tag,
    combinator::{opt, rest},
    sequence::{preceded, terminated},
};

use crate::{
    edit::{Edit, span_of},
    escape::{self, Hazard},
    grammar::{Parsed, keyword, space, text_until},
    inline::{non_empty, strip_prefix_ci, trim, trim_end, trim_start},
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

/// `[lead [**When** trigger →] **do**] action [→ **because** reason]`
fn clauses(input: &str) -> Parsed<'_, Clauses<'_>> {
    let head = before_bold("do").and_then((opt(before_bold("when")), rest));
    let (end, (head, action, last)) =
        (opt(head), opt(before_bold("because")), rest).parse(input)?;
    let (lead, when) = match head {
        Some((Some(lead), when)) => (lead, Some(without_arrow(when))),
        Some((None, lead)) => (lead, None),
        None => ("", None),
    };
    let (action, because) = match action {
        Some(action) => (without_arrow(action), Some(last)),
        None => (last, None),
    };
    Ok((end, Clauses { lead: trim(lead), when, action, because, marked: head.is_some() }))
}

/// The text before `**word**`, which may have a colon inside or after its stars.
fn before_bold<'a>(word: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    let bold = move |mark: &'static str| {
        move |input| {
            let close = alt((preceded(tag(":"), tag(mark)), terminated(tag(mark), opt(tag(":")))));
            (tag(mark), keyword(word), close, space).parse(input)
        }
    };
    alt((text_until(b'*', bold("**")), text_until(b'_', bold("__")))).map(|(text, _)| text)
}

fn without_arrow(clause: &str) -> &str {
    let clause = trim_end(clause);
    let bare = clause.strip_suffix('→').or_else(|| clause.strip_suffix("->"));
    trim_end(bare.unwrap_or(clause))
}

impl<'a> Clauses<'a> {
    /// A line with no clauses is all action.
    pub(crate) fn parse(line: &'a str) -> Self {
        let all_action = Self { lead: "", when: None, action: line, because: None, marked: false };
        clauses(line).map_or(all_action, |(_, clauses)| clauses)
    }

    pub(crate) fn is_marked(&self) -> bool {
        self.marked
    }

    pub(crate) fn entry(&self, format: Format) -> Entry {
        let read = |clause| non_empty(escape::read(clause, HAZARDS));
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
            let after_lead = raw.get(span_of(raw, self.lead).end..).unwrap_or_default();
            let first_clause = raw.len() - trim_start(after_lead).len();
            let start = if self.marked { first_clause } else { action.start };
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

/// Whether `added`, the end of `clause`, can be appended in the file with no change of escapes.
fn appends(clause: &str, added: &str) -> bool {
    let before = clause.strip_suffix(added).map(write);
    before.is_some_and(|before| write(clause) == before + added)
}
