//! Guards, and what they meet.

mod github;
mod sarif;

use instinct_lifecycle::{
    Guard, GuardHit, GuardLevel, GuardList, GuardReplay, GuardReport, GuardSuggestions,
    GuardVerdict, GuardView,
};

pub(crate) use self::{github::annotations, sarif::sarif};
use super::{
    diagnostics::empty_message,
    entries::one_line,
    table::{Cell, Table},
    text::{ACCENT, BAD, BOLD, DIM, GOOD, PLAIN, Text, WARNING, counted},
};

const HOW_TO_BEGIN: &str = "\
No lesson has a guard yet. `instinct guard add` gives it one, and `instinct guard suggest` finds some.";

pub(super) fn list(list: &GuardList, width: Option<usize>) -> Text {
    table(&list.guards, empty_message(HOW_TO_BEGIN, &list.diagnostics), width)
}

pub(super) fn verdict(verdict: &GuardVerdict, width: Option<usize>) -> Text {
    table(&verdict.hits, empty_message("No guard matches", &verdict.diagnostics), width)
}

pub(super) fn suggestions(found: &GuardSuggestions, width: Option<usize>) -> Text {
    let mut text = Text::default();
    if found.suggestions.is_empty() {
        text.line(PLAIN, "No lesson plainly forbids a command, but for those guarded or dismissed");
        return text;
    }
    let mut table = Table::new(0, &[]);
    for suggestion in &found.suggestions {
        table.row([
            (ACCENT, suggestion.id.as_str().into()),
            (PLAIN, patterns(&suggestion.guard).into()),
            (PLAIN, one_line(&suggestion.text).into()),
        ]);
    }
    table.write(&mut text, width);
    text.line(DIM, "`instinct guard suggest --apply` adds them");
    text
}

fn table(guards: &[GuardView], if_none: &str, width: Option<usize>) -> Text {
    let mut text = Text::default();
    if guards.is_empty() {
        text.line(PLAIN, if_none);
    }
    let mut table = Table::new(0, &[]);
    for view in guards {
        table.row([
            (ACCENT, view.id.as_str().into()),
            level(view),
            (PLAIN, patterns(&view.guard).into()),
            (PLAIN, one_line(&view.text).into()),
        ]);
    }
    table.write(&mut text, width);
    text
}

pub(crate) fn report(report: &GuardReport) -> Text {
    let mut text = Text::default();
    for GuardHit { guard, path, line, excerpt, .. } in &report.hits {
        let (style, level) = level(guard);
        text.add(style.bold(), &format!("{level}[{}]: ", guard.id)).line(BOLD, &message(guard));
        let place = line.map_or_else(|| path.clone(), |line| format!("{path}:{line}"));
        text.add(DIM, " --> ").line(PLAIN, &place);
        if let Some(excerpt) = excerpt {
            text.add(DIM, "   | ").line(PLAIN, excerpt);
        }
        text.end_line();
    }
    let files = counted(report.checked, "file", "files");
    if report.checked == 0 {
        text.line(GOOD, "Nothing to check");
    } else if report.hits.is_empty() {
        text.line(GOOD, &format!("No guard matches in {files}"));
    } else {
        text.line(PLAIN, &format!("{} in {files}", counted(report.hits.len(), "hit", "hits")));
    }
    text
}

pub(crate) fn replay(replay: &GuardReplay) -> Text {
    let mut text = Text::default();
    for met in &replay.guards {
        let (style, level) = level(&met.guard);
        text.add(ACCENT, met.guard.id.as_str()).spaces(2).add(style, &level).spaces(2);
        text.line(BOLD, &one_line(&met.guard.text));
        let hits = counted(met.hits, "hit", "hits");
        let patterns = patterns(&met.guard.guard);
        text.spaces(2).line(PLAIN, &format!("{patterns}: {hits}, {} failed", met.failed));
        for example in &met.examples {
            text.spaces(4).line(DIM, example);
        }
        text.end_line();
    }
    if replay.guards.is_empty() {
        text.line(PLAIN, "No guard is in force");
    }
    text.line(PLAIN, &format!("Read {}", counted(replay.calls, "tool call", "tool calls")));
    if replay.skipped > 0 {
        text.line(WARNING, &format!("Lines that could not be read: {}", replay.skipped));
    }
    text
}

fn level(view: &GuardView) -> Cell<'static> {
    let style = match view.level {
        None => DIM,
        Some(GuardLevel::Remind) => WARNING,
        Some(_) => BAD,
    };
    (style, view.level.map_or("off", GuardLevel::as_str).into())
}

/// What a guard watches for, such as `path "src/**" content "dbg!"`.
pub(super) fn patterns(guard: &Guard) -> String {
    let given = guard.parts().filter(|(name, _)| *name != "level");
    let parts = given.map(|(name, pattern)| format!("{name} \"{pattern}\""));
    parts.collect::<Vec<_>>().join(" ")
}

/// A line for a guard that the user is asked to accept.
pub(super) fn offered(guard: &Guard) -> Text {
    let level = guard.level.map(|level| format!(", to {}", level.as_str())).unwrap_or_default();
    let mut text = Text::default();
    text.line(PLAIN, &format!("guard: {}{level}", patterns(guard)));
    text
}

/// The lesson and its reason, on one line.
fn message(view: &GuardView) -> String {
    match &view.reason {
        Some(reason) => one_line(&format!("{} (because {reason})", view.text)),
        None => one_line(&view.text),
    }
}

/// SARIF and GitHub use the same two words.
fn severity(view: &GuardView) -> &'static str {
    if view.refuses() { "error" } else { "warning" }
}
