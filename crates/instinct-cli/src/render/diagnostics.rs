//! What is wrong: where, what, and how to mend it.

use instinct_lifecycle::{CheckReport, Diagnostic, Severity};

use super::outcome::outcome;
use super::text::{ACCENT, BAD, BOLD, DIM, GOOD, PLAIN, Text, WARY, counted};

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
        Severity::Warning => WARY,
        _ => ACCENT,
    };
    text.add(style.bold(), &format!("{severity}[{code}]: ")).line(BOLD, message);
    text.add(DIM, " --> ").line(PLAIN, &format!("{path}:{line}"));
    text.add(ACCENT, "help: ").line(PLAIN, help);
}

/// Every diagnostic, and their count.
pub(crate) fn findings(findings: &CheckReport) -> Text {
    let fixed = findings.fixed.as_ref().filter(|fixed| !fixed.changed.is_empty());
    let (mut text, diagnostics) = (fixed.map(outcome).unwrap_or_default(), &findings.diagnostics);
    for diagnostic in diagnostics {
        write(&mut text, diagnostic);
        text.end_line();
    }
    let count = |severity| diagnostics.iter().filter(|found| found.severity == severity).count();
    match (count(Severity::Error), count(Severity::Warning)) {
        (0, 0) => text.line(
            GOOD,
            if diagnostics.is_empty() { "No problems found" } else { "No errors or warnings" },
        ),
        (errors, warnings) => {
            let (errors, warnings) =
                (counted(errors, "error", "errors"), counted(warnings, "warning", "warnings"));
            text.line(PLAIN, &format!("{errors}, {warnings}"))
        }
    };
    text
}

/// What to say of an empty answer: `usual`, unless it may be empty for what could not be read.
pub(super) fn of_nothing(usual: &'static str, diagnostics: &[Diagnostic]) -> &'static str {
    match diagnostics.iter().any(|found| found.severity == Severity::Error) {
        true => "Nothing was found, but not everything could be read.",
        false => usual,
    }
}

/// The gravest few, beside an answer that they may have left incomplete.
pub(crate) fn diagnostics_in_brief(diagnostics: &[Diagnostic]) -> Text {
    let (mut text, mut gravest) = (Text::default(), diagnostics.iter().collect::<Vec<_>>());
    gravest.sort_by_key(|diagnostic| diagnostic.severity);
    gravest.iter().take(SHOWN_IN_BRIEF).for_each(|diagnostic| write(text.end_line(), diagnostic));
    if let more @ 1.. = diagnostics.len().saturating_sub(SHOWN_IN_BRIEF) {
        text.end_line().line(PLAIN, &format!("and {more} more: `instinct check` shows them all"));
    }
    text
}
