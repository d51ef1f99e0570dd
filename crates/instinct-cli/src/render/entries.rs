//! Entries as rows, and the cells that every table of them shares.

use anstyle::Style;
use instinct_lifecycle::{Context, Diagnostic, EntryView, Scope, Stance, visible};

use super::{
    diagnostics::empty_message,
    table::{Cell, Table},
    text::{ACCENT, BAD, DIM, GOOD, PLAIN, Text, WARNING},
};

pub(super) const HOW_TO_BEGIN: &str = "\
Nothing has been learned here yet. To begin:

  instinct observe \"Name tests after behaviour\"   record a guess
  instinct confirm behaviour                      each time it holds
  instinct correct \"Use pnpm over npm\"            store a correction as a rule";

pub(super) fn stance_style(entry: &EntryView) -> Style {
    match entry.stance {
        Some(Stance::Follow | Stance::Promote) => GOOD,
        Some(Stance::Mention | Stance::Note) => WARNING,
        Some(_) => BAD,
        None => PLAIN,
    }
}

/// `✓2 ✗0` for a coach lesson, else the confidence.
pub(super) fn score(entry: &EntryView) -> String {
    match (entry.confirmed, entry.violated) {
        (Some(confirmed), Some(violated)) => format!("✓{confirmed} ✗{violated}"),
        _ => or_blank(entry.confidence),
    }
}

pub(super) fn one_line(text: &str) -> String {
    visible(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// The text on one line, always with its trigger: without it a lesson claims too much.
pub(super) fn wording(entry: &EntryView) -> Cell<'_> {
    let mut text = visible(&entry.text);
    if text.contains('\n') {
        text = one_line(&text).into();
    }
    if let Some(trigger) = entry.when().map(visible) {
        text = [&text, " (when ", &trigger, ")"].concat().into();
    }
    if entry.scope == Scope::Global {
        *text.to_mut() += " [global]";
    }
    if let Some(mark) = &entry.outdated {
        text = format!("{text} [{mark}]").into();
    }
    (PLAIN, text)
}

pub(crate) fn list(entries: &[EntryView], width: Option<usize>) -> Text {
    let mut table = Table::new(0, &[3, 1]);
    for entry in entries {
        table.row([
            (ACCENT, entry.id.as_str().into()),
            (DIM, entry.kind.as_str().into()),
            (stance_style(entry), score(entry).into()),
            (DIM, or_blank(entry.category.as_ref()).into()),
            wording(entry),
        ]);
    }
    let mut text = Text::default();
    table.write(&mut text, width);
    text
}

pub(crate) fn nothing_listed(filtered: bool, diagnostics: &[Diagnostic]) -> Text {
    let mut text = Text::default();
    let usual = if filtered { "No entry fits." } else { HOW_TO_BEGIN };
    text.line(PLAIN, empty_message(usual, diagnostics));
    text
}

/// An agent reads this, so it is the library's Markdown without styles.
pub(crate) fn context(context: &Context) -> Text {
    let mut text = Text::default();
    text.add(PLAIN, &context.text);
    text
}
