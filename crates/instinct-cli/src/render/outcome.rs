//! What a change did, or in a dry run its diff.

use instinct_lifecycle::Outcome;

use super::text::{ACCENT, BAD, BOLD, DIM, GOOD, PLAIN, Text, WARY};

pub(crate) fn outcome(outcome: &Outcome) -> Text {
    let mut text = Text::default();
    if let Some(patch) = &outcome.diff {
        diff(&mut text, patch);
    }
    for (index, action) in outcome.actions.iter().enumerate() {
        text.add(PLAIN, &action.message);
        if let Some(op) = outcome.op.filter(|_| index + 1 == outcome.actions.len()) {
            text.add(DIM, &format!("  [op {op}]"));
        }
        text.end_line();
    }
    match (outcome.actions.is_empty(), outcome.changed.is_empty()) {
        (true, false) => _ = text.line(PLAIN, &format!("Tidied {}", outcome.changed.join(", "))),
        (true, true) if outcome.notices.is_empty() => _ = text.line(PLAIN, "Nothing to do"),
        _ => {}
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
    let in_git =
        outcome.actions.iter().filter(|action| matches!(action.code, "committed" | "pushed"));
    in_git.for_each(|action| _ = text.line(PLAIN, &action.message));
    notices(&mut text, outcome);
    text
}

fn notices(text: &mut Text, outcome: &Outcome) {
    for notice in &outcome.notices {
        text.add(WARY, "note: ").line(PLAIN, &notice.message);
    }
    if outcome.diff.is_some() {
        text.line(DIM, "Dry run: nothing was written");
    }
}

fn diff(text: &mut Text, patch: &str) {
    for line in patch.split(['\n', '\r']).filter(|line| !line.is_empty()) {
        let is_header = ["--- a/", "+++ b/", "--- /dev/null", "+++ /dev/null"]
            .iter()
            .any(|h| line.starts_with(h));
        let style = match line.as_bytes().first() {
            _ if is_header => BOLD,
            Some(b'@') => ACCENT,
            Some(b'+') => GOOD,
            Some(b'-') => BAD,
            _ => PLAIN,
        };
        text.line(style, line);
    }
}
