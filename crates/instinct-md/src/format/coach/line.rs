//! One lesson: its badge, its clauses, a trailing `NOTE:` and the mark of its last event.

use instinct_core::{Day, Entry, Format, Linear, Mark, Score, Tally};

use super::badge::{self, Badge};
use crate::{
    Diagnostic,
    clauses::{Clauses, HAZARDS},
    edit::{Edit, span_of},
    escape, grammar,
    inline::{self, trim, trim_end},
    syntax,
};

const NOTE: &str = "NOTE:";

pub(super) struct Line<'a> {
    content: &'a str,
    badge: Option<Badge<'a>>,
    /// All that is neither badge nor trailing comment.
    pub(super) words: &'a str,
    pub(super) clauses: Clauses<'a>,
    /// The empty slice at which the clauses end.
    end: &'a str,
    /// The note, with its label.
    decision: Option<&'a str>,
    comments: Vec<&'a str>,
}

impl<'a> Line<'a> {
    /// `None` for a bullet that has no badge, and is not worded as a lesson either.
    pub(super) fn parse(content: &'a str) -> Option<Self> {
        let (badge, rest) = match badge::split(content) {
            Some((badge, rest)) => (Some(badge), rest),
            None if grammar::starts_bold(content) => (None, content),
            None => return None,
        };
        let (words, mut comments) = inline::trailing_comments(rest);
        let mut clauses = Clauses::parse(words);
        if badge.is_none() && clauses.when.is_none() {
            return None;
        }
        // Only a note after the last clause is a trailing one.
        let (mut last, decision) = split_decision(clauses.because.unwrap_or(clauses.action));
        if decision.is_some() {
            // A person who adds a note to a marked line puts it after the mark.
            let (before, more) = inline::trailing_comments(last);
            comments.extend(more);
            last = before;
            *clauses.because.as_mut().unwrap_or(&mut clauses.action) = last;
        }
        Some(Self { content, badge, words, clauses, end: &last[last.len()..], decision, comments })
    }

    pub(super) fn is_complete(&self) -> bool {
        self.badge.is_some() && self.clauses.is_marked()
    }

    fn marks(&self) -> impl Iterator<Item = (&'a str, Mark)> {
        self.comments.iter().filter_map(|comment| {
            let dated = |name| inline::comment_value(comment, name)?.parse::<Day>().ok();
            let violated = dated("violated").map(Mark::Violated);
            Some((*comment, violated.or_else(|| dated("rewritten").map(Mark::Rewritten))?))
        })
    }

    pub(super) fn entry(&self) -> Result<Entry, Diagnostic> {
        let mut entry = self.clauses.entry(Format::Coach);
        if entry.text.is_empty() {
            let help = "word it as `**When** … → **do** … → **because** …`";
            return Err(Diagnostic::error("bad-entry", "this lesson says nothing to do", help));
        }
        if let Some(badge) = &self.badge {
            (entry.score, entry.last) = badge.read()?;
        }
        if let Some(Score::Tally(tally)) = &mut entry.score {
            let marks = self.marks().filter(|(_, mark)| is_current(*mark, entry.last));
            let latest = marks.max_by_key(|(comment, mark)| (day_of(*mark), comment.as_ptr()));
            tally.mark = latest.map(|(_, mark)| mark);
        }
        if let Some(note) = self.decision.and_then(|note| Some(note.split_once(NOTE)?.1)) {
            let note = escape::read(note.strip_prefix("**").unwrap_or(note), HAZARDS);
            entry.details_mut().decision = inline::non_empty(note);
        }
        Ok(entry)
    }

    /// Edits to `raw`, of which this line is a slice.
    pub(super) fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        let content = span_of(raw, self.content);
        let mut edits = match &self.badge {
            Some(badge) => badge.update(raw, old, new),
            None if new.score.is_some() => vec![Edit::insert(content.start, badge::render(new))],
            None => Vec::new(),
        };
        edits.extend(self.clauses.update(raw, old, new));
        if old.details().decision != new.details().decision {
            let end = span_of(raw, self.end).end;
            edits.push(match self.decision.map(|note| span_of(raw, note)) {
                Some(note) if new.details().decision.is_some() => {
                    Edit::replace(note, trim(&decision(new)))
                }
                Some(note) => Edit::delete(end..note.end),
                None => Edit::insert(end, decision(new)),
            });
        }
        if old.score != new.score {
            for span in self.marks().map(|(comment, _)| span_of(raw, comment)) {
                let start = trim_end(&raw[..span.start]).len();
                edits.push(Edit::delete(start..span.end));
            }
            edits.push(Edit::insert(content.end, mark(new)));
        }
        edits
    }
}

/// Splits the note from a clause, and with it the stars of `**NOTE:**`.
fn split_decision(clause: &str) -> (&str, Option<&str>) {
    let (before, note) = inline::decision(clause);
    let bold = note.and_then(|note| clause[..span_of(clause, note).start].strip_suffix("**"));
    match bold {
        Some(before) => (trim_end(before), Some(&clause[before.len()..])),
        None => (before, note),
    }
}

fn day_of(mark: Mark) -> Day {
    let (Mark::Violated(day) | Mark::Rewritten(day)) = mark;
    day
}

/// A mark is out of date if the badge shows a later event.
fn is_current(mark: Mark, last: Option<Day>) -> bool {
    Some(day_of(mark)) >= last
}

fn mark(entry: &Entry) -> String {
    let Some(Score::Tally(Tally { mark: Some(mark), .. })) = entry.score else {
        return String::new();
    };
    match mark {
        Mark::Violated(day) => format!(" <!-- violated {day} -->"),
        Mark::Rewritten(day) => format!(" <!-- rewritten {day} -->"),
    }
}

fn decision(entry: &Entry) -> String {
    let note = entry.details().decision.as_deref();
    note.map(|note| format!(" {NOTE} {}", escape::write(note, HAZARDS))).unwrap_or_default()
}

pub(super) fn render(entry: &Entry) -> String {
    [badge::render(entry), Clauses::render(entry), decision(entry), mark(entry)].concat()
}

/// Notes join the reason. Any score but a tally gets the older badge, which has only a confidence.
pub(super) fn fit(entry: &mut Entry) {
    syntax::fit_lines(entry);
    syntax::narrow(entry, Format::Coach, |entry, mut was| {
        let details = std::mem::take(was.details_mut());
        entry.details_mut().decision = details.decision;
        entry.trigger = was.trigger;
        entry.reason = was.reason.into_iter().chain(details.notes).reduce(|reason, note| {
            let joint = if reason.ends_with(['.', '!', '?', ';', '。']) { " " } else { "; " };
            reason + joint + &note
        });
        (entry.score, entry.last) = match was.score {
            Some(Score::Tally(tally)) => {
                let mark = tally.mark.filter(|mark| is_current(*mark, was.last));
                (Some(tally.mark(mark).into()), was.last)
            }
            Some(other) => (Some(Linear::NEW.confidence(other.written()).into()), None),
            None => (None, None),
        };
    });
    keep_decision_out_of_code(entry);
}

/// A stray backtick in the last clause would pair with one in the note, and hide its `NOTE:`.
fn keep_decision_out_of_code(entry: &mut Entry) {
    let Some(note) = entry.details().decision.as_ref().filter(|note| note.contains('`')) else {
        return;
    };
    let last = escape::write(entry.reason.as_ref().unwrap_or(&entry.text), HAZARDS);
    if inline::decision(&(last + &decision(entry))).1.is_none() {
        entry.details_mut().decision = Some(note.replace('`', "'"));
    }
}
