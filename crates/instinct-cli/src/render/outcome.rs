//! What a change did, or in a dry run its diff.

use instinct_lifecycle::{EntryView, Outcome, visible};

use super::{
    entries::one_line,
    files::files,
    text::{ACCENT, BAD, BOLD, DIM, GOOD, PLAIN, Text, WARNING},
};

/// How many characters of a nearby lesson are enough to judge it.
const NEAREST_SHOWN: usize = 200;
const DIFF_HEADERS: [&str; 4] = ["--- a/", "+++ b/", "--- /dev/null", "+++ /dev/null"];

pub(crate) fn outcome(outcome: &Outcome) -> Text {
    let mut text = Text::default();
    if let Some(patch) = &outcome.diff {
        diff(&mut text, patch);
    }
    for (index, action) in outcome.actions.iter().enumerate() {
        text.add(PLAIN, &visible(&action.message));
        let is_last = index + 1 == outcome.actions.len();
        if is_last && let Some(op) = outcome.op {
            text.add(DIM, &format!("  [op {op}]"));
        }
        text.end_line();
    }
    if outcome.actions.is_empty() {
        if !outcome.changed.is_empty() {
            text.line(PLAIN, &format!("Tidied {}", outcome.changed.join(", ")));
        } else if outcome.notices.is_empty() {
            text.line(PLAIN, "Nothing to do");
        }
    }
    if !outcome.files.is_empty() {
        files(text.end_line(), &outcome.files, None);
    }
    notices(&mut text, outcome);
    text
}

/// A debrief's one line.
pub(crate) fn summary(outcome: &Outcome) -> Text {
    let mut text = Text::default();
    diff(&mut text, outcome.diff.as_deref().unwrap_or_default());
    text.line(PLAIN, outcome.summary.as_deref().unwrap_or_default());
    text
}

/// What a debrief's one line leaves out.
pub(crate) fn beside_summary(outcome: &Outcome) -> Text {
    let mut text = Text::default();
    for action in &outcome.actions {
        if matches!(action.code, "committed" | "pushed") {
            text.line(PLAIN, &visible(&action.message));
        }
    }
    notices(&mut text, outcome);
    text
}

fn notices(text: &mut Text, outcome: &Outcome) {
    for notice in &outcome.notices {
        text.add(WARNING, "note: ").line(PLAIN, &visible(&notice.message));
    }
    nearest(text, outcome);
    if outcome.diff.is_some() {
        text.line(DIM, "Dry run: nothing was written");
    }
}

fn nearest(text: &mut Text, outcome: &Outcome) {
    let Some(help) = &outcome.nearest_help else { return };
    if outcome.nearest_each.is_empty() {
        near_entries(text, "Nearest:", outcome.nearest.as_deref().unwrap_or_default());
    }
    for each in &outcome.nearest_each {
        near_entries(text, &format!("Nearest to {}:", each.id), &each.nearest);
    }
    text.line(DIM, help);
}

fn near_entries(text: &mut Text, title: &str, entries: &[EntryView]) {
    text.line(BOLD, title);
    for entry in entries {
        let words = one_line(&entry.text);
        let more = if words.chars().nth(NEAREST_SHOWN).is_some() { "…" } else { "" };
        text.add(ACCENT, &format!("  {}", entry.id));
        text.line(PLAIN, &format!(" {}: {words:.NEAREST_SHOWN$}{more}", entry.kind));
    }
}

fn diff(text: &mut Text, patch: &str) {
    for line in patch.split(['\n', '\r']).filter(|line| !line.is_empty()) {
        let style = match line.as_bytes().first() {
            _ if DIFF_HEADERS.iter().any(|header| line.starts_with(header)) => BOLD,
            Some(b'@') => ACCENT,
            Some(b'+') => GOOD,
            Some(b'-') => BAD,
            _ => PLAIN,
        };
        text.line(style, line);
    }
}
