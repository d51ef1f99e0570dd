//! The lessons that a new one may repeat or contradict in other words. Neither words nor vectors
//! tell a rule from its opposite, so these are only offered, for the caller to judge.

use foldhash::HashSet;
use instinct_core::Kind;
use instinct_text::{Finder, WordRarity};

use crate::project::{
    draft::Draft,
    lesson::Lesson,
    rank::{self, Ranked, Ranking, fields},
};

const OFFERED: usize = 3;
/// The cosine below which a lesson that shares too few words is no rewording.
const MIN_NEARNESS: f32 = 0.3;
/// The most words of a lesson in which one everyday word may be the subject: "No `any` types".
const SHORT: usize = 8;
/// Ranking reads every lesson, so a batch does it for so many of its captures.
const IN_A_BATCH: usize = 10;

/// Lists in the outcome what is nearest to the last lesson that was captured.
pub(crate) fn offer_last(draft: &mut Draft<'_>) {
    let Some(&key) = draft.captured.last().filter(|key| draft.is_live(**key)) else { return };
    let nearest = find(draft, key);
    let lesson = draft.lesson(key);
    let help = (!nearest.is_empty())
        .then(|| help(draft, &lesson.entry.id().to_string(), lesson.is(Kind::Rule)));
    draft.outcome.nearest_help = help;
    draft.nearest = Some(nearest);
}

/// Lists in the outcome what is nearest to each lesson that a batch or a debrief captured.
pub(crate) fn offer_each(draft: &mut Draft<'_>) {
    let mut seen = HashSet::default();
    let mut keys = draft.captured.clone();
    keys.retain(|key| draft.is_live(*key) && seen.insert(*key));
    let mut each: Vec<_> =
        keys.into_iter().rev().take(IN_A_BATCH).map(|key| (key, find(draft, key))).collect();
    each.retain(|(_, nearest)| !nearest.is_empty());
    each.reverse();
    if !each.is_empty() {
        draft.outcome.nearest_help = Some(help(draft, "NEW", false));
    }
    draft.nearest_each = each;
}

/// The keys of the instincts and rules that are nearest to the lesson `key`.
fn find(draft: &mut Draft<'_>, key: usize) -> Vec<usize> {
    let alike = draft.like(&draft.lesson(key).statement());
    let is_named = |hit: &Ranked<'_>| alike.iter().any(|(other, _)| *other == hit.lesson.key);
    let others = draft.lessons().filter(|other| other.is_advice() && other.key != key);
    let Ranking { mut hits, mut finder, .. } =
        rank::rank(draft.project, &words(&draft.lesson(key)), others, |_| None);
    // Those that a notice names come first.
    hits.sort_by_key(|hit| !is_named(hit));
    let near = hits.iter().filter(|hit| {
        is_named(hit) || hit.nearness >= Some(MIN_NEARNESS) || shares_enough(&mut finder, hit)
    });
    let keys = near.map(|hit| hit.lesson.key);
    keys.filter(|other| !draft.both_hold([key, *other])).take(OFFERED).collect()
}

fn words(lesson: &Lesson<'_>) -> String {
    let words = [&lesson.entry.text].into_iter().chain(&lesson.entry.trigger);
    words.map(String::as_str).collect::<Vec<_>>().join(" ")
}

/// One everyday word in common is chance, unless the lesson has few others.
fn shares_enough(finder: &mut Finder, hit: &Ranked<'_>) -> bool {
    let entry = hit.lesson.entry;
    let texts = fields::head(entry).chain(fields::body(entry));
    let shared: HashSet<_> = texts.flat_map(|text| finder.find(text)).map(|one| one.term).collect();
    let is_telling =
        |term: &usize| WordRarity::of(&finder.terms()[*term].text) > WordRarity::Everyday;
    let is_short = entry.text.split_whitespace().count() <= SHORT;
    shared.len() > usize::from(!is_short) || shared.iter().any(is_telling)
}

fn help(draft: &Draft<'_>, id: &str, is_rule: bool) -> String {
    let wording = draft.wording();
    let merge = wording.pick(format!("`merge` it with {id}"), format!("`instinct merge ID {id}`"));
    let replace = wording.pick(
        "`correct` with `replace` replaces a rule, and `contradict` lowers an instinct",
        "`instinct correct TEXT --replace ID` replaces a rule, and `instinct contradict ID` lowers \
         an instinct",
    );
    // A rule is the user's own word, whereas a guess needs it.
    let ask = if is_rule { "" } else { "ask the user: " };
    format!(
        "If one says the same, {merge}. If it says the opposite, {ask}{replace}. Otherwise do nothing."
    )
}
