//! What is wrong: where, what, and how to mend it.

use instinct_lifecycle::{CheckReport, Diagnostic, Severity};

use super::{
    outcome::outcome,
    text::{ACCENT, BAD, BOLD, DIM, GOOD, PLAIN, Text, WARNING, counted},
};

const SHOWN_IN_BRIEF: usize = 5;

pub(crate) fn refusal(message: &str, help: &str) -> Text {
    let mut text = Text::default();
    text.add(BAD.bold(), "error: ").line(PLAIN, message).add(ACCENT, "help: ").line(PLAIN, help);
    text
}

fn write(text: &mut Text, diagnostic: &Diagnostic) {
    let Diagnostic { severity, code, message, help, path, line, .. } = diagnostic;
    let style = match severity {
        Severity::Error => BAD,
        Severity::Warning => WARNING,
        _ => ACCENT,
    };
    text.add(style.bold(), &format!("{severity}[{code}]: ")).line(BOLD, message);
    text.add(DIM, " --> ").line(PLAIN, &format!("{path}:{line}"));
    text.add(ACCENT, "help: ").line(PLAIN, help);
}

/// Every diagnostic, and their count.
pub(crate) fn findings(findings: &CheckReport) -> Text {
    let diagnostics = &findings.diagnostics;
    let mut text = match &findings.fixed {
        Some(fixed) if !fixed.changed.is_empty() => outcome(fixed),
        _ => Text::default(),
    };
    for diagnostic in diagnostics {
        write(&mut text, diagnostic);
        text.end_line();
    }
    let count = |severity| diagnostics.iter().filter(|found| found.severity == severity).count();
    let errors = count(Severity::Error);
    let warnings = count(Severity::Warning);
    if diagnostics.is_empty() {
        text.line(GOOD, "No problems found");
    } else if errors + warnings == 0 {
        text.line(GOOD, "No errors or warnings");
    } else {
        text.add(PLAIN, &counted(errors, "error", "errors")).add(PLAIN, ", ");
        text.line(PLAIN, &counted(warnings, "warning", "warnings"));
    }
    text
}

/// The message for an empty answer: `usual`, unless a file could not be read.
pub(super) fn empty_message(usual: &'static str, diagnostics: &[Diagnostic]) -> &'static str {
    if diagnostics.iter().any(|found| found.severity == Severity::Error) {
        return "Nothing was found, but not everything could be read.";
    }
    usual
}

/// The most severe few, to print beside an answer that may be incomplete because of them.
pub(crate) fn diagnostics_in_brief(diagnostics: &[Diagnostic]) -> Text {
    let mut by_severity: Vec<_> = diagnostics.iter().collect();
    by_severity.sort_by_key(|diagnostic| diagnostic.severity);
    let mut text = Text::default();
    for diagnostic in by_severity.iter().take(SHOWN_IN_BRIEF) {
        write(text.end_line(), diagnostic);
    }
    if diagnostics.len() > SHOWN_IN_BRIEF {
        let more = diagnostics.len() - SHOWN_IN_BRIEF;
        text.end_line().line(PLAIN, &format!("and {more} more: `instinct check` shows them all"));
    }
    text
}

/// What went wrong with the model or its cache. A context's own text counts the unreadable entries.
pub(super) fn of_ranking(diagnostics: &[Diagnostic]) -> Text {
    let is_wanted =
        |problem: &&Diagnostic| ["model-failed", "damaged-cache"].contains(&problem.code);
    diagnostics_in_brief(&diagnostics.iter().filter(is_wanted).cloned().collect::<Vec<_>>())
}
