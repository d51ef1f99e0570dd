//! One entry, and its score event by event.

use instinct_lifecycle::{EntryView, Explanation, HistoryEvent, Kind};

use super::{
    entries::{score, shown},
    table::Table,
    text::{BOLD, DIM, PLAIN, Text},
};

pub(crate) fn show(explanation: &Explanation, width: Option<usize>) -> Text {
    let (mut text, entry) = (Text::default(), &explanation.entry);
    text.line(BOLD, &entry.text).end_line();
    let mut facts = Table::new(2, &[]);
    for (name, value) in facts_of(entry).into_iter().filter(|(_, value)| !value.is_empty()) {
        facts.row([(DIM, name.into()), (PLAIN, value.into())]);
    }
    facts.write(&mut text, width);
    // An instinct or a rule has said all that it has by now, unless it has notes.
    if !matches!(entry.kind, Kind::Rule) {
        text.end_line().line(BOLD, "As written");
        for line in explanation.markdown.trim_end().lines() {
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
                (BOLD, shown(event.score.as_ref()).into()),
                (PLAIN, circumstances(event).into()),
            ]);
        }
        history.write(&mut text, width);
        explanation.remarks.iter().for_each(|remark| _ = text.spaces(2).line(PLAIN, remark));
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
        ("category", shown(entry.category.as_ref())),
        ("when", shown(entry.trigger.as_ref())),
        ("because", shown(entry.reason.as_ref())),
        ("confidence", shown(entry.confidence)),
        ("tally", shown(entry.violated.map(|_| score(entry)))),
        ("evidence", evidence.join(", ")),
        ("stance", shown(entry.stance)),
        ("status", shown(entry.status)),
        ("last", shown(entry.last)),
        ("file", format!("{}:{}", entry.path, entry.line)),
    ]
}

fn circumstances(event: &HistoryEvent) -> String {
    let file = event.file.as_ref().map(|file| format!("in {file}"));
    let session = event.session.as_ref().map(|session| format!("session {session:.12}"));
    let parts = [event.reason.clone(), file, event.note.clone(), session];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}
