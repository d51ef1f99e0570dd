//! Which lessons a report names, and why.

use std::cmp::Reverse;

use instinct_core::{Day, Scope};

use super::{Report, ReportCounts, ReportMark, ReportedLesson};
use crate::project::{Project, lesson::Lesson};

/// Fewer recalls and reminders than this may be chance.
const OFTEN_CALLED_UP: usize = 3;
const OFTEN_OVERRIDDEN: usize = 2;
/// A lesson is not called needless until it has been passed over for so many days, and sessions.
const CHANCE_IN_DAYS: u32 = 14;
const CHANCE_IN_SESSIONS: usize = 5;

/// Marks the rows, which are in the order of the project's lessons, and puts the most used first.
pub(super) fn mark(report: &mut Report, project: &Project) {
    let mut sessions: Vec<_> = project.ledger.session_days().collect();
    sessions.retain(|day| report.covers(*day));
    sessions.sort_unstable();
    // What a full log has dropped is unknown, so a chance counts only from its oldest day.
    let (watched_since, until) = (report.recalls_kept_since, report.until);
    for (row, lesson) in report.lessons.iter_mut().zip(project.lessons()) {
        let start = row.since.max(watched_since);
        let chances = &sessions[sessions.partition_point(|day| Some(*day) < start)..];
        let counts = row.counts;
        let is_overridden = counts.guards.overridden >= OFTEN_OVERRIDDEN
            && counts.guards.overridden > counts.guards.heeded;
        let is_repeated = counts.repeated_corrections > 0;
        let is_gone = !row.missing_files.is_empty();
        let marks = [
            (ReportMark::EarnsItsPlace, has_helped(counts) && !is_overridden),
            (ReportMark::NeverNeeded, was_passed_over(project, lesson, row, chances, until)),
            (ReportMark::OftenOverridden, is_overridden),
            (ReportMark::Repeated, is_repeated),
            (ReportMark::CitesMissingFiles, is_gone),
        ];
        row.marks = marks.into_iter().filter_map(|(mark, holds)| holds.then_some(mark)).collect();
    }
    report.lessons.sort_by_key(|row| Reverse((stops(row.counts), calls_up(row.counts))));
}

fn stops(counts: ReportCounts) -> usize {
    counts.guards.heeded + counts.guards.blocked
}

fn calls_up(counts: ReportCounts) -> usize {
    counts.recalled + counts.guards.reminded
}

/// A stopped call shows it. Being told shows it only if the mistake did not go on regardless.
fn has_helped(counts: ReportCounts) -> bool {
    let went_on = counts.repeated_corrections > 0 || counts.failures_after > 0;
    stops(counts) > 0 || (calls_up(counts) >= OFTEN_CALLED_UP && !went_on)
}

/// `sessions` are the days of those in which it could have come up, in order.
fn was_passed_over(
    project: &Project,
    lesson: Lesson<'_>,
    row: &ReportedLesson,
    sessions: &[Day],
    until: Day,
) -> bool {
    let Some(&first) = sessions.first() else { return false };
    let in_use = ReportCounts { learned: 0, failures_before: 0, ..row.counts };
    let was_upheld =
        || project.ledger.activity(&row.entry.id, lesson.entry).confirmed >= Some(first);
    sessions.len() >= CHANCE_IN_SESSIONS
        && until.days_since(first) >= CHANCE_IN_DAYS
        && in_use == ReportCounts::default()
        // Standing orders in others' files apply unasked, and other projects may need a global lesson.
        && !(lesson.is_found() && lesson.is_advice())
        && lesson.scope == Scope::Project
        && !was_upheld()
}
