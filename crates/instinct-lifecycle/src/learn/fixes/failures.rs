//! The dated failures of the commands that lessons are about.

use std::collections::BTreeMap;

use instinct_core::{Day, Entry};

use super::{Known, file};
use crate::store::Checkout;

/// The known fixes that no lesson has claimed yet.
pub(crate) struct Failures(Vec<Known>);

impl Failures {
    pub(crate) fn read(store: &Checkout) -> Self {
        Self(file::peek(store).fixes)
    }

    /// The failures on each day of the commands that `lesson` guards, or whose fix it states.
    /// No other lesson gets them.
    pub(crate) fn take(&mut self, lesson: &Entry) -> BTreeMap<Day, usize> {
        let guards = &lesson.details().guards;
        let is_its = |known: &&Known| {
            known.fix.advice == lesson.text
                || guards.iter().any(|guard| guard.command.as_ref() == Some(&known.fix.command))
        };
        let mut commands: Vec<_> =
            self.0.iter().filter(is_its).map(|known| known.fix.command.clone()).collect();
        let mut days = BTreeMap::new();
        while let Some(command) = commands.pop() {
            // Each fix of one command has counted the same failures, since it was found.
            let of_command = self.0.iter().filter(|known| known.fix.command == command);
            let fullest = of_command.max_by_key(|known| known.failed());
            for (day, failures) in fullest.into_iter().flat_map(Known::failures) {
                *days.entry(day).or_default() += failures;
            }
            self.0.retain(|known| known.fix.command != command);
        }
        days
    }
}
