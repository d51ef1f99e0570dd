//! Which of the ranked lessons are so plainly relevant that they are worth saying unasked.
//!
//! A rank alone cannot tell, since the best of three lessons may still be beside the point.
//! The `relevance` benchmark shows what a change to these numbers does.

use super::{Hit, gate::RelevanceGate};
use crate::project::rank::{Ranked, Ranking, WORDS_WEIGHT};

/// How many of the best hits are judged at all.
pub(in crate::recall) const JUDGED: usize = 24;
/// How many of the best by words need to share less with the text.
const LEADERS: usize = 2;
/// The cosine below which a leader's words are a coincidence.
const COINCIDENCE: f32 = 0.2;

/// The score that is near enough to a short request, in a store of usual size.
const NEAR: f64 = 0.37;
/// The best score of an unrelated text grows with the logarithm of the number of lessons.
const LESSONS: Growth = Growth { from: 150, to: usize::MAX, rate: 0.04 };
/// So it does with the characters of the text, as far as a model reads it.
const LENGTH: Growth = Growth { from: 80, to: 1000, rate: 0.08 };
/// What advice needs besides when the text asks for no work.
const FOR_A_QUESTION: f64 = 0.06;
/// Once the best hit is near the subject is known, so the first few need this much less.
const SLACK: f64 = 0.05;
const FIRST_FEW: usize = 3;
/// The most BM25 that counts. A long text gathers any amount of it.
const MOST_WORDS: f64 = 8.0;

/// How a quantity raises the bar: by `rate` times the logarithm of its ratio to `from`.
struct Growth {
    from: usize,
    to: usize,
    rate: f64,
}

impl Growth {
    fn at(&self, quantity: usize) -> f64 {
        self.rate * libm::log(quantity.clamp(self.from, self.to) as f64 / self.from as f64)
    }
}

/// The hits in their order, each with its verdict. They were the best of so many `candidates`.
pub(in crate::recall) fn judge<'a>(
    text: &str,
    ranking: Ranking<'a>,
    candidates: usize,
) -> Vec<Hit<'a>> {
    let Ranking { hits, finder, .. } = ranking;
    let mut gate = RelevanceGate::new(finder);
    let is_question = is_question(text);
    let bar = NEAR + LESSONS.at(candidates) + LENGTH.at(text.chars().count());
    let is_near = |hit: &Ranked<'_>, slack: f64| {
        let extra = if is_question && hit.lesson.is_advice() { FOR_A_QUESTION } else { 0.0 };
        let words = WORDS_WEIGHT * hit.words.min(MOST_WORDS);
        hit.nearness.is_some_and(|cosine| f64::from(cosine) + words >= bar + extra - slack)
    };
    let slack = if hits.first().is_some_and(|best| is_near(best, 0.0)) { SLACK } else { 0.0 };

    let mut leaders: Vec<_> = (0..hits.len().min(JUDGED)).collect();
    leaders.sort_by(|&a, &b| hits[b].words.total_cmp(&hits[a].words));
    leaders.truncate(if is_question { 0 } else { LEADERS });
    leaders.retain(|&place| {
        let hit = &hits[place];
        hit.lesson.is_advice() && hit.nearness.is_none_or(|cosine| cosine >= COINCIDENCE)
    });

    let mut is_clear = |place: usize, hit: &Ranked<'_>| {
        is_near(hit, if place < FIRST_FEW { slack } else { 0.0 })
            || gate.passes(hit.lesson.entry)
            || leaders.contains(&place) && gate.passes_as_leader(hit.lesson.entry)
    };
    (hits.iter().enumerate())
        .map(|(at, hit)| Hit {
            lesson: hit.lesson,
            is_clear: at < JUDGED && is_clear(at, hit),
            #[cfg(feature = "learn")]
            shares_a_word: hit.words > 0.0,
        })
        .collect()
}

/// Whether the text is one English sentence that asks how things are, and not for work or for how
/// to do some.
fn is_question(text: &str) -> bool {
    const OPENERS: &str = "what why who whose where which how is are was were does did has \
                           explain summarise summarize tell walk";
    let sentence = text.trim();
    if sentence.contains('\n') || [". ", "? ", "! "].iter().any(|end| sentence.contains(end)) {
        return false;
    }
    let sentence = sentence.to_lowercase();
    let words: Vec<_> =
        sentence.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let seeks_advice = words.windows(2).any(|pair| {
        matches!(pair, [_, "should"] | ["how" | "way", "to"] | ["do" | "can", "i" | "we"])
    });
    !seeks_advice && words.first().is_some_and(|first| OPENERS.split(' ').any(|o| o == *first))
}
