//! Whether the lessons help, from what the ledger, the hook's logs and the book of failures counted.

mod marks;
#[cfg(feature = "store")]
pub(crate) mod on_disk;
mod view;

use std::collections::BTreeMap;

use foldhash::HashMap;
use instinct_core::{Confidence, Day, Id, Score};

pub use self::view::{Report, ReportCounts, ReportMark, ReportedLesson};
use super::check::citations::missing_paths;
use crate::{
    model::at::At,
    project::{
        Project,
        guard_log::GuardLog,
        ledger::{Happening, Record},
        lesson::Lesson,
        recall_log::RecallLog,
    },
};

/// What a project's own files cannot tell.
pub(crate) struct Surroundings<'a> {
    /// Asked about a cited path and the file that cites it.
    exists: &'a dyn Fn(&str, &str) -> bool,
    /// The failures that a lesson is about, by day. It gives each to one lesson only.
    failures_of: &'a mut dyn FnMut(Lesson<'_>) -> BTreeMap<Day, usize>,
}

/// Reports on the loaded files alone, so it knows of no failure, and takes every cited path to exist.
pub(crate) fn report(project: &Project, since: Option<Day>, at: &At) -> Report {
    let nothing = Surroundings { exists: &|_, _| true, failures_of: &mut |_| BTreeMap::new() };
    report_within(project, nothing, since, at)
}

fn report_within(
    project: &Project,
    mut surroundings: Surroundings<'_>,
    since: Option<Day>,
    at: &At,
) -> Report {
    let until = at.today();
    let (recalls, guards) = (RecallLog::read(project), GuardLog::read(project));
    let mut report = Report {
        since,
        until,
        recalls_kept_since: recalls.all().map(|recall| recall.day).min(),
        guards_kept_since: guards.0.iter().map(|encounter| encounter.day).min(),
        sessions: 0,
        total: ReportCounts::default(),
        days: BTreeMap::new(),
        lessons: Vec::new(),
        diagnostics: project.diagnostics(),
    };
    report.sessions = project.ledger.session_days().filter(|day| report.covers(*day)).count();

    // The logs know a lesson by the id that it had at the time, and copies share an id.
    let mut rows: HashMap<Id, Vec<usize>> = HashMap::default();
    for (row, lesson) in project.lessons().enumerate() {
        report.add_lesson(project, lesson, &mut surroundings, at);
        for id in project.ledger.ids(&lesson.entry.id()) {
            rows.entry(id).or_default().push(row);
        }
    }
    let rows_of = |id| rows.get(id).map_or(&[][..], Vec::as_slice);
    for recall in recalls.all() {
        report.count(recall.day, rows_of(&recall.lesson), &|counts| counts.recalled += 1);
    }
    for encounter in &guards.0 {
        let add = |counts: &mut ReportCounts| encounter.count_in(&mut counts.guards);
        report.count(encounter.day, rows_of(&encounter.lesson), &add);
    }
    marks::mark(&mut report, project);
    report
}

impl Report {
    fn covers(&self, day: Day) -> bool {
        self.since <= Some(day) && day <= self.until
    }

    /// Counts something for its day, if that is in the period.
    fn count(&mut self, day: Day, rows: &[usize], add: &dyn Fn(&mut ReportCounts)) {
        if self.covers(day) {
            add(self.days.entry(day).or_default());
            self.count_undated(rows, add);
        }
    }

    fn count_undated(&mut self, rows: &[usize], add: &dyn Fn(&mut ReportCounts)) {
        add(&mut self.total);
        for row in rows {
            add(&mut self.lessons[*row].counts);
        }
    }

    /// Adds a lesson's row, with all that is counted for it outside the hook's logs.
    fn add_lesson(
        &mut self,
        project: &Project,
        lesson: Lesson<'_>,
        surroundings: &mut Surroundings<'_>,
        at: &At,
    ) {
        let entry = lesson.visible_view(project.view(lesson, at));
        let history = project.ledger.history(&entry.id);
        let since = lesson.came_on(&history);
        let row = [self.lessons.len()];
        self.lessons.push(ReportedLesson {
            since,
            counts: ReportCounts::default(),
            marks: Vec::new(),
            missing_files: missing_paths(project, lesson, surroundings.exists),
            scores: scores(&history, entry.confidence.filter(|_| entry.stance.is_some()), at),
            entry,
        });
        self.count_repeats(lesson, &history, &row);
        let Some(since) = since else { return };
        self.count(since, &row, &|counts| counts.learned += 1);
        for (day, failures) in (surroundings.failures_of)(lesson) {
            let before = |counts: &mut ReportCounts| counts.failures_before += failures;
            if day > since {
                self.count(day, &row, &|counts| counts.failures_after += failures);
            } else if self.covers(day) {
                self.count(day, &row, &before);
            } else {
                self.count_undated(&row, &before);
            }
        }
    }

    fn count_repeats(&mut self, lesson: Lesson<'_>, history: &[Record], row: &[usize]) {
        let mut undated = lesson.entry.details().repeats as usize;
        for record in history.iter().filter(|record| record.what == Happening::Repeated) {
            self.count(record.day, row, &|counts| counts.repeated_corrections += 1);
            undated = undated.saturating_sub(1);
        }
        // The file also counts the repeats of other checkouts, which belong to no known day.
        if self.since.is_none() {
            self.count_undated(row, &|counts| {
                counts.repeated_corrections = counts.repeated_corrections.saturating_add(undated);
            });
        }
    }
}

/// An instinct's confidence after each event, and then `now`.
fn scores(history: &[Record], now: Option<Confidence>, at: &At) -> Vec<(Day, Confidence)> {
    let Some(now) = now else { return Vec::new() };
    let point = |record: &Record| Some((record.day, Score::confidence_of(record.score.as_ref()?)?));
    let mut scores: Vec<_> = history.iter().filter_map(point).collect();
    scores.retain(|(day, _)| *day <= at.today());
    scores.sort_by_key(|(day, _)| *day);
    scores.push((at.today(), now));
    scores.dedup();
    scores
}
