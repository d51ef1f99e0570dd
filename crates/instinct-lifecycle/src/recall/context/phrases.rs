//! How lessons are put to an agent: as statements, since a host may treat commands as an injection.

use instinct_core::{Id, Kind};
use instinct_md::internal::{one_line, under_trigger};

use crate::{
    model::wording::Wording,
    project::lesson::{Lesson, outdated},
};

pub(super) const TITLE: &str = "# What has been learned in this project\n";
const WHAT_TO_RECORD: &str = "
An instinct that held or failed is recorded by confirming or contradicting its id.
A new guess is recorded as an observation, and a surprise as a gotcha.
A correction from the user becomes a rule when it is recorded with its reason.
";
const COMMANDS_TO_RECORD: &str = "
An instinct that held or failed is recorded with `instinct confirm ID --file PATH` or `instinct contradict ID`.
A new guess is recorded with `instinct observe TEXT`, and a surprise with `instinct log gotcha TITLE`.
A correction from the user becomes a rule with `instinct correct RULE --because REASON`.
";
#[cfg(feature = "guards")]
pub(super) const GUESS: &str = "An unproven guess, to check and not to follow: ";
const IDS_NAMED: usize = 8;

pub(super) fn how_to_record(wording: Wording) -> &'static str {
    wording.pick(WHAT_TO_RECORD, COMMANDS_TO_RECORD)
}

/// The id, the trigger and the words; for a write-up, its title and place.
pub(super) fn entry(lesson: &Lesson<'_>) -> String {
    let (entry, id) = (lesson.entry, lesson.entry.id());
    let text = lesson.visible(&entry.text);
    let line = match (entry.kind(), entry.trigger.as_deref()) {
        (Kind::Discovery, _) => format!("[{id}] {text} ({}:{})", lesson.path, lesson.line),
        (Kind::Doc, _) => match outdated(entry) {
            Some(mark) => format!("[{id}] {text} ({}, marked {mark})", lesson.path),
            None => format!("[{id}] {text} ({})", lesson.path),
        },
        (_, Some(trigger)) => format!("[{id}] {}", under_trigger(&lesson.visible(trigger), &text)),
        (_, None) => format!("[{id}] {text}"),
    };
    one_line(&line)
}

/// How to settle a guess.
pub(super) fn how_to_check(id: &Id, wording: Wording) -> String {
    let id = one_line(id.as_str());
    wording.pick(
        " (what the work shows is recorded by confirming or contradicting it)".into(),
        format!(" (`instinct confirm {id}` records that it held, `instinct contradict {id}` that it did not)"),
    )
}

pub(super) fn reason(lesson: &Lesson<'_>) -> String {
    if lesson.is_advice() { aside(lesson, lesson.entry.reason.as_deref()) } else { String::new() }
}

/// What to do about a discovery, or about a doc's problem.
pub(super) fn resolution(lesson: &Lesson<'_>) -> String {
    aside(lesson, super::fix::of(lesson).as_deref())
}

fn aside(lesson: &Lesson<'_>, text: Option<&str>) -> String {
    let text = text.map(|text| lesson.visible_line(text)).filter(|text| !text.is_empty());
    text.map(|text| format!(" — {text}")).unwrap_or_default()
}

pub(super) fn ids(ids: &[Id]) -> String {
    let named: Vec<_> = ids.iter().take(IDS_NAMED).map(|id| one_line(id.as_str())).collect();
    match ids.len() - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}

pub(super) fn waiting(count: usize, wording: Wording) -> String {
    let context = wording.pick("the context for that work", "`instinct context --file PATH`");
    format!("Rules that hold only for some files or tasks: {count}; {context} gives them")
}

pub(super) fn left_out(count: usize, wording: Wording) -> String {
    let search = wording.pick("a search", "`instinct search WORDS`");
    format!("\n{count} more left out; {search} finds them.\n")
}
