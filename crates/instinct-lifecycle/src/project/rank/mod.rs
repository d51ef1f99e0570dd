//! The one ranker: by words, and by meaning too when there is an embedder.

pub(crate) mod fields;
pub(crate) mod meaning;
mod words;

use instinct_core::Confidence;
use instinct_text::Finder;

use super::{Project, lesson::Lesson};

/// What a point of BM25 adds to a cosine.
const WORDS_WEIGHT: f64 = 0.01;
/// The cosine below which a lesson that shares no word with a text has nothing to do with it.
const MIN_NEARNESS: f32 = 0.1;
/// The most that confidence adds to a score, as a share of it.
const NEAR_TIE: f64 = 0.05;

/// A lesson that bears on a text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ranked<'a> {
    pub(crate) lesson: Lesson<'a>,
    /// BM25, which is zero if they share no term.
    pub(crate) words: f64,
    /// The cosine, if both have a vector.
    pub(crate) nearness: Option<f32>,
}

pub(crate) struct Ranking<'a> {
    /// Those that share a term with the text or are near it, best first.
    pub(crate) hits: Vec<Ranked<'a>>,
    /// Finds the text's terms.
    pub(crate) finder: Finder,
    /// The weight of each term.
    pub(crate) rarity: Vec<f64>,
}

/// Ranks lessons of `project`, or of a draft of it. Ties keep their order.
pub(crate) fn rank<'a>(
    project: &Project,
    text: &str,
    lessons: impl Iterator<Item = Lesson<'a>>,
    confidence: impl Fn(&Lesson<'_>) -> Option<Confidence>,
) -> Ranking<'a> {
    let mut finder = Finder::new(text);
    let (mut hits, rarity) = words::score(&mut finder, lessons);
    project.layout.meaning.measure(text, &mut hits);
    hits.retain(|hit| hit.words > 0.0 || hit.nearness >= Some(MIN_NEARNESS));
    let score = |hit: &Ranked<'_>| {
        // Rules and write-ups have no confidence, so they rank as certain.
        let belief = confidence(&hit.lesson).map_or(1.0, |c| f64::from(c.hundredths()) / 100.0);
        let nearness = f64::from(hit.nearness.unwrap_or(0.0));
        (nearness + WORDS_WEIGHT * hit.words) * (1.0 + NEAR_TIE * belief)
    };
    let mut scored: Vec<_> = hits.into_iter().map(|hit| (score(&hit), hit)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ranking { hits: scored.into_iter().map(|(_, hit)| hit).collect(), finder, rarity }
}

/// The confidence on the day of the last event, which needs no clock.
pub(crate) fn last_confidence(lesson: &Lesson<'_>) -> Option<Confidence> {
    lesson.entry.confidence(lesson.entry.last?)
}
