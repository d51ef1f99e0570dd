//! A trap that is logged again and again has earned a rule.

use instinct_core::{DiscoveryKind, Kind, Policy};
use instinct_text::{Index, Verdict};

use crate::project::{
    ledger::{Happening, Ledger},
    lesson::Lesson,
};

pub(crate) fn is_gotcha(lesson: &Lesson<'_>) -> bool {
    lesson.is(Kind::Discovery)
        && lesson
            .entry
            .category
            .as_ref()
            .is_some_and(|kind| kind.as_str() == DiscoveryKind::Gotcha.as_str())
}

/// The groups of like gotchas that are large enough for a rule and have none yet. Each runs from
/// oldest to newest.
pub(crate) fn candidates<'a>(
    lessons: impl Iterator<Item = Lesson<'a>>,
    ledger: &Ledger,
    policy: &Policy,
) -> Vec<Vec<Lesson<'a>>> {
    let needed = policy.promote_after_gotchas as usize;
    let (mut gotchas, rules): (Vec<_>, Vec<_>) =
        lessons.filter(|lesson| is_gotcha(lesson) || lesson.is(Kind::Rule)).partition(is_gotcha);
    if gotchas.len() < needed {
        return Vec::new();
    }
    gotchas.sort_by_key(|gotcha| gotcha.entry.last);
    let mut index = Index::default();
    for (position, lesson) in gotchas.iter().chain(&rules).enumerate() {
        index.insert(position, lesson.statement());
    }
    // Each gotcha joins the group of the oldest one that it is like.
    let mut group_of: Vec<_> = (0..gotchas.len()).collect();
    let mut has_rule = vec![false; gotchas.len()];
    for (earlier, later, verdict) in index.pairs() {
        if verdict == Verdict::Conflict || earlier >= gotchas.len() {
            continue;
        }
        if later < gotchas.len() {
            group_of[later] = group_of[later].min(group_of[earlier]);
        } else {
            has_rule[earlier] = true;
        }
    }
    let mut groups = vec![Vec::new(); gotchas.len()];
    for (position, group) in group_of.into_iter().enumerate() {
        groups[group].push(position);
    }
    let is_settled = |position: &usize| {
        let history = ledger.history(&gotchas[*position].entry.id());
        has_rule[*position] || history.iter().any(|record| record.what == Happening::Promoted)
    };
    groups.retain(|group| group.len() >= needed && !group.iter().any(is_settled));
    groups.iter().map(|group| group.iter().map(|position| gotchas[*position]).collect()).collect()
}
