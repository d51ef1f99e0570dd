//! Which advice to keep when there is no room for all: the new, the often corrected and the often needed.

use instinct_core::Day;

use crate::{
    model::at::At,
    project::{
        Project,
        lesson::Lesson,
        recall_log::{Occasion, RecallLog},
    },
};

/// A lesson is new for this many days, and earns points for each that remains.
const NEW_FOR_DAYS: u32 = 30;
const PER_DAY_OF_NEWNESS: u32 = 2;
const PER_REPEAT: u32 = 30;
/// Only the recalls of so many days count, and only so many of them.
const NEEDED_WITHIN_DAYS: u32 = 90;
const RECALLS_COUNTED: usize = 10;
const PER_RECALL: u32 = 4;

/// A lesson's claim to a place, whatever the work is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Points(u32);

impl Points {
    pub(super) const MOST: Self = Self(u32::MAX);
}

/// Weighs the lessons of one project on one day.
pub(crate) struct Salience<'a> {
    project: &'a Project,
    recalls: RecallLog,
    today: Day,
}

impl<'a> Salience<'a> {
    pub(crate) fn new(project: &'a Project, at: &At) -> Self {
        Self { project, recalls: RecallLog::read(project), today: at.today() }
    }

    pub(crate) fn of(&self, lesson: &Lesson<'_>) -> Points {
        let (entry, id) = (lesson.entry, lesson.entry.id());
        let age = |day| self.today.days_since(day);
        // An instinct's date is that of its last event, which may have gone against it.
        let written = entry.last.filter(|_| entry.score.is_none());
        let learned = self.project.ledger.learned_on(&id).or(written);
        let newness = learned.map_or(0, |day| NEW_FOR_DAYS.saturating_sub(age(day)));
        let recalls = self.recalls.of(self.project, &id).into_iter();
        // A place at the start must not earn the points that keep it.
        let recalls = recalls.filter(|recall| recall.occasion != Occasion::Known);
        let recent = recalls.filter(|recall| age(recall.day) <= NEEDED_WITHIN_DAYS);
        let need: u32 = recent.take(RECALLS_COUNTED).map(|_| PER_RECALL).sum();
        let repeats = entry.details().repeats.saturating_mul(PER_REPEAT);
        Points(repeats.saturating_add(newness * PER_DAY_OF_NEWNESS + need))
    }
}
