//! What the benchmarks share: generated lessons, the files that hold them, and ways to measure.

pub(crate) mod coach;
pub(crate) mod front_matter;
mod lessons;
pub(crate) mod pipe;
pub(crate) mod process;
pub(crate) mod table;
mod vocabulary;

use std::{array, collections::BTreeMap, time::Duration};

pub(crate) use self::lessons::*;

/// The median of each time that a round measures, after one round to warm the caches.
///
/// Taking turns gives every contender the same share of whatever else the machine is doing.
pub(crate) fn medians<const N: usize>(
    rounds: usize,
    round: impl FnMut(usize) -> [Duration; N],
) -> [Duration; N] {
    let mut times: Vec<_> = (0..=rounds).map(round).collect();
    let times = &mut times[1..];
    array::from_fn(|contender| {
        times.sort_unstable_by_key(|round| round[contender]);
        times[rounds / 2][contender]
    })
}

fn by_category(lessons: &[Lesson]) -> BTreeMap<&'static str, Vec<&Lesson>> {
    let mut sections = BTreeMap::<_, Vec<_>>::new();
    for lesson in lessons {
        sections.entry(lesson.category).or_default().push(lesson);
    }
    sections
}
