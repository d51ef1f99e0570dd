//! Checks what a change says of the lessons whose evidence it hands on.

use instinct_core::{Confidence, Kind, Score};

use super::Lessons;
use crate::{
    model::error::Error,
    rules::evidence,
    team::{
        change::{ChangeFile, Step},
        earned,
        saved::Saved,
    },
};

impl Lessons<'_> {
    /// Refuses a score that is inherited from a lesson which never had it.
    pub(super) fn bear_out(&self, change: &ChangeFile) -> Result<(), Error> {
        let project = self.draft.project;
        let is_read = |step: &Step| {
            step.lesson().is_some_and(|lesson| lesson.format.kind() == Kind::Instinct)
                && self.is_loaded(step)
        };
        if !earned::inherits(project, change) || !change.steps.iter().any(is_read) {
            return Ok(());
        }
        // The change's own evidence may come before the lesson goes.
        let events = |step: &Step| match step {
            Step::Edit { events, .. } => events.len(),
            Step::Given { events } => events.len(),
            _ => 0,
        };
        let slack = u32::try_from(change.steps.iter().map(events).sum::<usize>()).unwrap_or(0);
        let borne_out = |(file, was): (&str, &Saved)| {
            let stated = earned::score(was);
            let real = self.scores(file, was);
            let most = |count: fn(Score) -> u32| real.iter().copied().map(count).max();
            let (held, failed) = stated.counts();
            let is_real = most(|score| score.counts().0)?.saturating_add(slack) >= held
                && most(|score| score.counts().1)?.saturating_add(slack) >= failed;
            // Another branch may have lowered it, but from no higher than evidence reaches.
            let highest = real.iter().map(|s| s.written()).fold(Confidence::PROMOTABLE, Ord::max);
            (is_real && stated.written() <= highest).then_some(stated)
        };
        earned::check(project, change, earned::sources(change).filter_map(borne_out).collect())
    }

    /// A lesson's present score, and those with which it was archived.
    fn scores(&self, file: &str, was: &Saved) -> Vec<Score> {
        let present = self.find(file, was).map(|key| self.draft.lesson(key));
        let lessons = present.into_iter().chain(self.with_text(&was.text, true));
        lessons.map(|lesson| evidence::standing(lesson.entry).score).collect()
    }
}
