//! The third time that a trap is logged, it has earned a rule.

use instinct_core::{DiscoveryKind, Kind};

use crate::project::{
    ledger::{Happening, Ledger},
    lesson::Lesson,
};
use instinct_text::{Index, Verdict};

const TIMES_FOR_A_RULE: usize = 3;

pub(crate) fn is_gotcha(lesson: &Lesson<'_>) -> bool {
    lesson.is(Kind::Discovery)
        && lesson
            .entry
            .category
            .as_ref()
            .is_some_and(|kind| kind.as_str() == DiscoveryKind::Gotcha.as_str())
}

/// The groups of three or more like gotchas that no rule covers yet, each from oldest to newest.
pub(crate) fn candidates<'a>(
    lessons: impl Iterator<Item = Lesson<'a>>,
    ledger: &Ledger,
) -> Vec<Vec<Lesson<'a>>> {
    let (mut all, rules): (Vec<_>, Vec<_>) =
        lessons.filter(|l| is_gotcha(l) || l.is(Kind::Rule)).partition(is_gotcha);
    if all.len() < TIMES_FOR_A_RULE {
        return Vec::new();
    }
    all.sort_by_key(|lesson| lesson.entry.last);
    all.extend(rules);
    let mut index = Index::default();
    all.iter().enumerate().for_each(|(key, lesson)| index.insert(key, lesson.statement()));
    // Each gotcha joins the group of the oldest one that it is like.
    let (mut first, mut covered): (Vec<_>, _) = ((0..all.len()).collect(), vec![false; all.len()]);
    for (a, b, _) in index.pairs().into_iter().filter(|(.., verdict)| *verdict != Verdict::Conflict)
    {
        match is_gotcha(&all[b]) {
            true => first[b] = first[b].min(first[a]),
            false => covered[a] = true,
        }
    }
    let mut groups = vec![Vec::new(); all.len()];
    (0..all.len()).filter(|key| is_gotcha(&all[*key])).for_each(|key| groups[first[key]].push(key));
    let promoted = |key: &usize| {
        covered[*key]
            || ledger.history(&all[*key].entry.id()).iter().any(|r| r.what == Happening::Promoted)
    };
    groups.retain(|group| group.len() >= TIMES_FOR_A_RULE && !group.iter().any(promoted));
    groups.into_iter().map(|group| group.into_iter().map(|key| all[key]).collect()).collect()
}
