//! The lessons that a new one may repeat or contradict in other words. Neither words nor vectors
//! tell a rule from its opposite, so these are only offered, for the caller to judge.

use instinct_core::Kind;

use crate::project::{
    draft::Draft,
    lesson::Lesson,
    rank::{self, Ranked},
};

const OFFERED: usize = 3;
/// The cosine below which a lesson that shares no word is no rewording.
const MIN_NEARNESS: f32 = 0.3;

/// Lists in the outcome the instincts and rules that are nearest to the lesson `key`.
pub(crate) fn offer(draft: &mut Draft<'_>, key: usize) {
    let alike = draft.like(&draft.lesson(key).statement());
    let lesson = draft.lesson(key);
    let words = [&lesson.entry.text].into_iter().chain(&lesson.entry.trigger);
    let text = words.map(String::as_str).collect::<Vec<_>>().join(" ");
    let others = draft.lessons().filter(|other| other.is_advice() && other.key != key);
    let mut hits = rank::rank(draft.project, &text, others, |_| None).hits;
    // Those that a notice names come first.
    hits.sort_by_key(|hit| alike.iter().all(|(other, _)| *other != hit.lesson.key));
    let is_near = |hit: &&Ranked<'_>| hit.words > 0.0 || hit.nearness >= Some(MIN_NEARNESS);
    let keys = hits.iter().filter(is_near).map(|hit| hit.lesson.key);
    let nearest: Vec<_> =
        keys.filter(|other| !draft.both_hold([key, *other])).take(OFFERED).collect();
    let help = (!nearest.is_empty()).then(|| help(draft, &lesson));
    draft.outcome.nearest_help = help;
    draft.nearest = Some(nearest);
}

fn help(draft: &Draft<'_>, lesson: &Lesson<'_>) -> String {
    let (id, wording) = (lesson.entry.id(), draft.wording());
    let merge = wording.pick(format!("`merge` it with {id}"), format!("`instinct merge ID {id}`"));
    let replace = wording.pick(
        "`correct` with `replace` replaces a rule, and `contradict` lowers an instinct",
        "`instinct correct TEXT --replace ID` replaces a rule, and `instinct contradict ID` lowers \
         an instinct",
    );
    // A rule is the user's own word, whereas a guess needs it.
    let ask = if lesson.is(Kind::Rule) { "" } else { "ask the user: " };
    format!(
        "If one says the same, {merge}. If it says the opposite, {ask}{replace}. Otherwise do nothing."
    )
}
