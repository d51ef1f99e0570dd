//! How much force a guard has, which follows from its lesson's.

use instinct_core::{Activity, AsOf, Guard, GuardLevel, Kind, Stance};

use crate::project::lesson::{Lesson, outdated};

/// What the guard does today. `None` if its lesson is too weak to guard, or is out of force.
pub(crate) fn level(lesson: &Lesson<'_>, guard: &Guard, as_of: AsOf) -> Option<GuardLevel> {
    if lesson.hidden || outdated(lesson.entry).is_some() {
        return None;
    }
    if lesson.is(Kind::Rule) {
        return Some(guard.level.unwrap_or(GuardLevel::Pause));
    }
    // A lesson's activity only tells `follow` from `promote`, which guard alike.
    let default = match lesson.entry.stance(as_of, &Activity::default()) {
        Some(Stance::Follow | Stance::Promote) => GuardLevel::Pause,
        // Write-ups, and instincts that were written without a score, have no stance.
        Some(Stance::Mention) | None => GuardLevel::Remind,
        Some(_) => return None,
    };
    Some(if guard.blocks() { GuardLevel::Pause } else { guard.level.unwrap_or(default) })
}
