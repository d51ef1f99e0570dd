//! Adaptations of skills, and patterns in prompts.

use instinct_lifecycle::{Adaptation, PromptStats, SmartDefault};

use super::{
    table::Table,
    text::{ACCENT, BOLD, DIM, PLAIN, Text},
};

pub(crate) fn adaptations(all: &[Adaptation], width: Option<usize>) -> Text {
    if all.is_empty() {
        return lines([], "No adaptation is logged.");
    }
    let mut table = Table::new(0, &[1, 2]);
    table.titles(["SKILL", "DATE", "CLASS", "STATUS", "TITLE"]);
    for adaptation in all {
        table.row([
            (ACCENT, adaptation.skill.as_str().into()),
            (DIM, adaptation.date.to_string().into()),
            (PLAIN, adaptation.class.as_deref().unwrap_or_default().into()),
            (PLAIN, adaptation.status.as_deref().unwrap_or_default().into()),
            (PLAIN, adaptation.title.as_str().into()),
        ]);
    }
    let mut text = Text::default();
    table.write(&mut text, width);
    text
}

pub(crate) fn unlogged(skills: &[String]) -> Text {
    let each = skills.iter().map(|skill| format!("{skill} is edited, with no adaptation logged"));
    lines(each, "No edited skill lacks an adaptation.")
}

pub(crate) fn defaults(all: &[SmartDefault]) -> Text {
    lines(all.iter().map(ToString::to_string), "No default to offer.")
}

pub(crate) fn stats(stats: &PromptStats) -> Text {
    let mut text = Text::default();
    for (title, section) in stats.sections() {
        text.line(BOLD, title);
        text.append(&lines(section.iter().map(|line| format!("  {line}")), "  Nothing yet."));
    }
    text
}

fn lines(lines: impl IntoIterator<Item = String>, otherwise: &str) -> Text {
    let mut text = Text::default();
    for line in lines {
        text.line(PLAIN, &line);
    }
    if text.plain().is_empty() {
        text.line(DIM, otherwise);
    }
    text
}
