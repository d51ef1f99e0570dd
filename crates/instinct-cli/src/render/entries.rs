//! Entries as rows, and the cells that every table of them shares.

use std::borrow::Cow;

use anstyle::Style;
use instinct_lifecycle::{Context, Diagnostic, EntryView, Scope, Stance};

use super::{
    diagnostics::of_nothing,
    table::{Cell, Table},
    text::{ACCENT, BAD, DIM, GOOD, PLAIN, Text, WARY},
};

pub(super) const HOW_TO_BEGIN: &str = "\
Nothing has been learned here yet. To begin:

  instinct observe \"Name tests after behaviour\"   record a guess
  instinct confirm behaviour                      each time it holds
  instinct correct \"Use pnpm over npm\"            store a correction as a rule";

pub(super) fn tone(entry: &EntryView) -> Style {
    match entry.stance {
        Some(Stance::Follow | Stance::Promote) => GOOD,
        Some(Stance::Mention | Stance::Note) => WARY,
        Some(_) => BAD,
        None => PLAIN,
    }
}

/// `✓2 ✗0` for a coach lesson, else the confidence.
pub(super) fn score(entry: &EntryView) -> String {
    match (entry.confirmed, entry.violated) {
        (Some(confirmed), Some(violated)) => format!("✓{confirmed} ✗{violated}"),
        _ => shown(entry.confidence),
    }
}

pub(super) fn shown(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// The text with its trigger, which it must never be parted from.
pub(super) fn wording(entry: &EntryView) -> Cell<'_> {
    let mut text = match entry.text.contains('\n') {
        true => Cow::Owned(entry.text.split_whitespace().collect::<Vec<_>>().join(" ")),
        false => Cow::Borrowed(entry.text.as_str()),
    };
    if let Some(trigger) = entry.when() {
        text = [&text, " (when ", trigger, ")"].concat().into();
    }
    if entry.scope == Scope::Global {
        *text.to_mut() += " [global]";
    }
    (PLAIN, text)
}

pub(crate) fn list(entries: &[EntryView], width: Option<usize>) -> Text {
    let mut table = Table::new(0, &[3, 1]);
    for entry in entries {
        table.row([
            (ACCENT, entry.id.as_str().into()),
            (DIM, entry.kind.as_str().into()),
            (tone(entry), score(entry).into()),
            (DIM, shown(entry.category.as_ref()).into()),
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
    text.line(PLAIN, of_nothing(usual, diagnostics));
    text
}

/// It is for an agent, and so comes as the library worded it.
pub(crate) fn context(context: &Context) -> Text {
    let mut text = Text::default();
    text.add(PLAIN, &context.text);
    text
}
