//! How lessons are put to an agent: as facts, since a host may take orders for an injection.

use instinct_core::{Id, Kind};
use instinct_md::internal::{one_line, under_trigger};

use crate::project::lesson::Lesson;

pub(super) const TITLE: &str = "# What has been learned in this project\n";
pub(super) const HOW_TO_RECORD: &str = "
An instinct that held or failed is recorded with `instinct confirm ID --file PATH` or `instinct contradict ID`.
A new guess is recorded with `instinct observe TEXT`, and a surprise with `instinct log gotcha TITLE`.
A correction from the user becomes a rule with `instinct correct RULE --because REASON`.
";
const IDS_NAMED: usize = 8;

/// The id and the words, never parted from their trigger; for a write-up, its title and place.
pub(super) fn entry(lesson: &Lesson<'_>) -> String {
    let (entry, id) = (lesson.entry, lesson.entry.id());
    let line = match (entry.kind(), entry.trigger.as_deref()) {
        (Kind::Discovery, _) => format!("[{id}] {} ({}:{})", entry.text, lesson.path, lesson.line),
        (Kind::Doc, _) => format!("[{id}] {} ({})", entry.text, lesson.path),
        (_, Some(trigger)) => format!("[{id}] {}", under_trigger(trigger, &entry.text)),
        (_, None) => format!("[{id}] {}", entry.text),
    };
    one_line(&line)
}

pub(super) fn reason(lesson: &Lesson<'_>) -> String {
    aside(lesson.entry.reason.as_deref().filter(|_| lesson.is_advice()))
}

/// What to do about a discovery.
pub(super) fn resolution(lesson: &Lesson<'_>) -> String {
    aside(lesson.entry.details().resolution.as_deref())
}

fn aside(text: Option<&str>) -> String {
    text.map(|text| format!(" — {}", one_line(text))).unwrap_or_default()
}

pub(super) fn ids(what: &str, ids: &[Id]) -> Option<String> {
    let named: Vec<_> = ids.iter().take(IDS_NAMED).map(|id| one_line(id.as_str())).collect();
    let more = ids
        .len()
        .checked_sub(IDS_NAMED)
        .filter(|more| *more > 0)
        .map(|more| format!(" and {more} more"));
    (!ids.is_empty()).then(|| format!("{what}: {}{}", named.join(", "), more.unwrap_or_default()))
}

pub(super) fn left_out(count: usize) -> String {
    format!("\n{count} more left out; `instinct search WORDS` finds them.\n")
}
