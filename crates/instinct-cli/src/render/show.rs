//! One entry, and its score event by event.

use instinct_lifecycle::{
    EntryView, Explanation, Format, GuardOutcomes, HistoryEvent, Kind, visible,
};

use super::{
    entries::{or_blank, score},
    guard::patterns,
    report::times,
    table::Table,
    text::{BOLD, DIM, PLAIN, Text},
};

pub(crate) fn show(explanation: &Explanation, width: Option<usize>) -> Text {
    let entry = &explanation.entry;
    let mut text = Text::default();
    text.line(BOLD, &visible(&entry.text)).end_line();
    let mut facts = Table::new(2, &[]);
    for (name, value) in facts_of(entry).into_iter().filter(|(_, value)| !value.is_empty()) {
        facts.row([(DIM, name.into()), (PLAIN, visible(&value).into_owned().into())]);
    }
    if let Some(since) = explanation.since.filter(|_| entry.kind == Kind::Rule) {
        facts.row([(DIM, "since".into()), (PLAIN, since.to_string().into())]);
    }
    if let Some(recalls) = recalls(explanation) {
        facts.row([(DIM, "recalled".into()), (PLAIN, recalls.into())]);
    }
    for guard in &entry.guards {
        facts.row([(DIM, "guard".into()), (PLAIN, patterns(guard).into())]);
    }
    if let Some(outcomes) = explanation.outcomes {
        facts.row([(DIM, "calls".into()), (PLAIN, calls(outcomes).into())]);
    }
    facts.write(&mut text, width);
    // A stored rule's Markdown would only repeat the facts above. A found one has a story too.
    if entry.kind != Kind::Rule || entry.format == Format::Outline {
        text.end_line().line(BOLD, "As written");
        for line in visible(&explanation.markdown).trim_end().lines() {
            text.spaces(if line.is_empty() { 0 } else { 2 }).line(PLAIN, line);
        }
    }
    if !explanation.history.is_empty() || !explanation.remarks.is_empty() {
        let mut history = Table::new(2, &[]);
        history.heading("History".into());
        for event in &explanation.history {
            history.row([
                (DIM, event.date.to_string().into()),
                (PLAIN, event.event.as_str().into()),
                (BOLD, or_blank(event.score.as_ref()).into()),
                (PLAIN, circumstances(event).into()),
            ]);
        }
        history.write(&mut text, width);
        for remark in &explanation.remarks {
            text.spaces(2).line(PLAIN, remark);
        }
    }
    text
}

fn facts_of(entry: &EntryView) -> [(&'static str, String); 12] {
    let counts = [
        ("seen", entry.seen),
        ("confirmed", entry.confirmed),
        ("against", entry.against),
        ("violated", entry.violated),
        ("corrected", entry.corrected),
    ];
    let evidence: Vec<_> =
        counts.iter().filter_map(|(name, count)| Some(format!("{name} {}", (*count)?))).collect();
    [
        ("id", entry.id.to_string()),
        ("kind", format!("{} ({}, {})", entry.kind, entry.format, entry.scope)),
        ("category", or_blank(entry.category.as_ref())),
        ("when", or_blank(entry.trigger.as_ref())),
        ("because", or_blank(entry.reason.as_ref())),
        ("confidence", or_blank(entry.confidence)),
        ("tally", if entry.violated.is_some() { score(entry) } else { String::new() }),
        ("evidence", evidence.join(", ")),
        ("stance", or_blank(entry.stance)),
        ("status", or_blank(entry.status)),
        ("last", or_blank(entry.last)),
        ("file", format!("{}:{}", entry.path, entry.line)),
    ]
}

/// A rule has no score, so for it even "never" is worth a line.
fn recalls(explanation: &Explanation) -> Option<String> {
    match explanation.last_recalled {
        Some(last) => Some(format!("{}, last on {last}", times(explanation.recalled))),
        None => (explanation.entry.kind == Kind::Rule).then(|| times(0)),
    }
}

pub(super) fn calls(outcomes: GuardOutcomes) -> String {
    let GuardOutcomes { reminded, paused, heeded, overridden, blocked, .. } = outcomes;
    format!(
        "reminded {reminded}, paused {paused}, heeded {heeded}, overridden {overridden}, blocked {blocked}"
    )
}

fn circumstances(event: &HistoryEvent) -> String {
    let file = event.file.as_ref().map(|file| format!("in {file}"));
    let session = event.session.as_ref().map(|session| format!("session {session:.12}"));
    let parts = [event.reason.clone(), file, event.note.clone(), session];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}
