//! What an export took, and an import's conflicts side by side.

use instinct_lifecycle::{Conflict, EntryView, Keep, Outcome};
use unicode_width::UnicodeWidthStr;

use super::{
    entries::one_line,
    text::{BOLD, DIM, PLAIN, Text},
};

const WIDEST: usize = 100;
const NARROWEST: usize = 40;
const DIVIDER: &str = " │";

/// The exported file if it is to be printed, else the entries that went and stayed.
pub(crate) fn export(outcome: &Outcome) -> Text {
    let mut text = Text::default();
    if let Some(file) = &outcome.text {
        for line in file.lines() {
            text.line(PLAIN, line);
        }
        return text;
    }
    let ids = outcome.entries.iter().chain(&outcome.left_behind).map(|e| e.id.as_str().width());
    let widest = ids.max().unwrap_or_default();
    for (fate, entries) in [("went", &outcome.entries), ("stayed", &outcome.left_behind)] {
        for entry in entries {
            text.add(DIM, &format!("{fate:<7} {}  ", entry.id));
            text.spaces(widest - entry.id.as_str().width());
            text.line(PLAIN, &format!("{:<4}  {}", confidence(entry), one_line(&entry.text)));
        }
    }
    text.append(&super::outcome(outcome));
    text
}

/// The notices of a printed export. They go to standard error, to keep the file clean.
pub(crate) fn beside_export(outcome: &Outcome) -> Text {
    if outcome.text.is_some() { super::beside_summary(outcome) } else { Text::default() }
}

pub(crate) fn import(outcome: &Outcome, width: Option<usize>) -> Text {
    let mut text = conflicts(&outcome.conflicts, width);
    text.append(&super::outcome(outcome));
    text
}

pub(crate) fn conflicts(conflicts: &[Conflict], width: Option<usize>) -> Text {
    let room = (width.unwrap_or(WIDEST).clamp(NARROWEST, WIDEST) - DIVIDER.width() - 1) / 2;
    let mut text = Text::default();
    for Conflict { local, theirs, kept, .. } in conflicts {
        let left = column(Keep::Local, local, *kept, room);
        let right = column(Keep::Theirs, theirs, *kept, room);
        for row in 0..left.len().max(right.len()) {
            let style = if row == 0 { BOLD } else { PLAIN };
            let ours = left.get(row).map_or("", String::as_str);
            text.add(style, ours).spaces(room.saturating_sub(ours.width())).add(DIM, DIVIDER);
            if let Some(theirs) = right.get(row) {
                text.spaces(1).add(style, theirs);
            }
            text.end_line();
        }
        text.end_line();
    }
    text
}

fn column(side: Keep, entry: &EntryView, kept: Option<Keep>, room: usize) -> Vec<String> {
    let mark = if kept == Some(side) { ", kept" } else { "" };
    let lines = [
        Some(format!("{side} ({}{mark})", confidence(entry))),
        entry.trigger.as_ref().map(|when| format!("when: {when}")),
        Some(entry.text.clone()),
        entry.reason.as_ref().map(|why| format!("because: {why}")),
        Some(format!("{}:{}", entry.path, entry.line)),
    ];
    let wrapped = lines.iter().flatten().flat_map(|line| textwrap::wrap(line, room));
    wrapped.map(Into::into).collect()
}

fn confidence(entry: &EntryView) -> String {
    entry.confidence.map_or_else(|| entry.kind.to_string(), |value| value.to_string())
}
