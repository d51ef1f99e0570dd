//! Whether the lessons help: the counts, then the lessons that stand out.

use anstyle::Style;
use instinct_lifecycle::{GuardOutcomes, Report, ReportCounts, ReportMark, ReportedLesson};

use super::{
    show::calls,
    table::Table,
    text::{ACCENT, BOLD, DIM, GOOD, PLAIN, Text, WARNING, counted},
};

/// How many lessons are named for one reason. JSON has them all.
const NAMED: usize = 10;
/// How many characters of a lesson are shown.
const QUOTED: usize = 100;

/// Each mark with its colour, its heading and what to do about it.
pub(super) const SECTIONS: [(ReportMark, Style, &str, &str); 5] = [
    (ReportMark::EarnsItsPlace, GOOD, "Earning their place", ""),
    (
        ReportMark::Repeated,
        WARNING,
        "Corrected again",
        "Being written down was not enough. `instinct guard add` makes a rule stop the call, or \
         covers what its guard missed.",
    ),
    (
        ReportMark::OftenOverridden,
        WARNING,
        "Often overridden",
        "The guard may meet too much. Narrow it, or use `instinct guard remove`.",
    ),
    (
        ReportMark::CitesMissingFiles,
        WARNING,
        "Citing files that are gone",
        "Correct the path, or use `instinct forget`.",
    ),
    (
        ReportMark::NeverNeeded,
        DIM,
        "Never needed",
        "No prompt, failure, file or guard called these up. A general rule may be at work all the same.",
    ),
];

pub(crate) fn report(report: &Report, width: Option<usize>) -> Text {
    let mut text = Text::default();
    let period = match report.since {
        Some(since) if since > report.until => format!("From {since}, which is still to come"),
        Some(since) => format!("From {since} to {}", report.until),
        None => format!("Up to {}", report.until),
    };
    let lessons = counted(report.lessons.len(), "lesson", "lessons");
    let sessions = counted(report.sessions, "session", "sessions");
    text.line(BOLD, &format!("{period}: {lessons}, {sessions}")).end_line();
    totals(report).write(&mut text, width);
    for (mark, style, heading, advice) in SECTIONS {
        let marked: Vec<_> = report.lessons.iter().filter(|l| l.marks.contains(&mark)).collect();
        if marked.is_empty() {
            continue;
        }
        let mut table = Table::new(2, &[]);
        table.heading(format!("{heading} ({})", marked.len()));
        for lesson in marked.iter().take(NAMED) {
            table.row([(ACCENT, lesson.entry.id.as_str().into()), (PLAIN, quote(lesson).into())]);
            table.row([(PLAIN, "".into()), (style, evidence(lesson, mark).into())]);
        }
        table.write(&mut text, width);
        if marked.len() > NAMED {
            note(&mut text, 2, &format!("and {} more: see --json", marked.len() - NAMED), width);
        }
        note(&mut text, 2, advice, width);
    }
    text.end_line();
    note(&mut text, 0, &closing(report), width);
    text
}

fn totals(report: &Report) -> Table<'static, 2> {
    let total = report.total;
    let recalled = report.lessons.iter().filter(|lesson| lesson.counts.recalled > 0).count();
    let mut recalls = times(total.recalled);
    if recalled > 0 {
        recalls += &format!(", for {}", counted(recalled, "lesson", "lessons"));
    }
    let rows = [
        ("learned", counted(total.learned, "lesson", "lessons")),
        ("recalled", recalls),
        ("guards", calls(total.guards)),
        ("repeated", counted(total.repeated_corrections, "correction", "corrections")),
        ("failures", failures(total).unwrap_or_else(|| "none counted for a lesson".into())),
    ];
    let mut table = Table::new(2, &[]);
    for (name, value) in rows {
        table.row([(DIM, name.into()), (PLAIN, value.into())]);
    }
    table
}

pub(super) fn times(count: usize) -> String {
    counted(count, "time", "times")
}

fn failures(counts: ReportCounts) -> Option<String> {
    let (before, after) = (counts.failures_before, counts.failures_after);
    (before + after > 0).then(|| format!("{before} before the lesson, {after} after"))
}

fn quote(lesson: &ReportedLesson) -> String {
    let words = lesson.entry.text.split_whitespace().collect::<Vec<_>>().join(" ");
    let more = if words.chars().nth(QUOTED).is_some() { "…" } else { "" };
    format!("{words:.QUOTED$}{more}")
}

/// The counts behind a mark.
pub(super) fn evidence(lesson: &ReportedLesson, mark: ReportMark) -> String {
    let ReportedLesson { entry, counts, .. } = lesson;
    let GuardOutcomes { reminded, heeded, overridden, blocked, .. } = counts.guards;
    match mark {
        ReportMark::CitesMissingFiles => lesson.missing_files.join(", "),
        ReportMark::NeverNeeded => format!("{}:{}", entry.path, entry.line),
        _ => {
            let all = [
                ("repeated", counts.repeated_corrections),
                ("blocked", blocked),
                ("heeded", heeded),
                ("overridden", overridden),
                ("reminded", reminded),
                ("recalled", counts.recalled),
            ];
            let some = all.iter().filter(|(_, count)| *count > 0);
            let failed = failures(*counts).map(|failures| format!("failures {failures}"));
            let parts = some.map(|(name, count)| format!("{name} {count}")).chain(failed);
            parts.collect::<Vec<_>>().join(", ")
        }
    }
}

/// How far the counts reach or, if there are none, how to get some.
pub(super) fn closing(report: &Report) -> String {
    let logs = [("recalls", report.recalls_kept_since), ("guards", report.guards_kept_since)];
    let reach =
        |(log, day): &(_, Option<_>)| Some(format!(" The log of {log} starts on {}.", (*day)?));
    let reach: String = logs.iter().filter_map(reach).collect();
    if report.lessons.is_empty() && reach.is_empty() {
        "No lessons yet. `instinct init` sets up your agent to record them and to count their use, \
         and `instinct correct \"Use pnpm, never npm\"` adds one by hand."
            .into()
    } else if reach.is_empty() && report.sessions == 0 && report.since.is_none() {
        "The hook, which counts recalls and guards, has counted nothing here. `instinct init` sets \
         it up."
            .into()
    } else {
        format!("Counted in this checkout only.{reach}")
    }
}

fn note(text: &mut Text, indent: usize, words: &str, width: Option<usize>) {
    if !words.is_empty() {
        let mut table = Table::new(indent, &[]);
        table.row([(DIM, words.into())]);
        table.write(text, width);
    }
}
