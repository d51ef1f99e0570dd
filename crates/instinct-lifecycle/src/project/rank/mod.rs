//! The one ranker: by words, and by meaning too when there is an embedder.

pub(crate) mod fields;
pub(crate) mod meaning;
pub(crate) mod vector;
pub(crate) mod words;

use instinct_core::Confidence;
use instinct_text::Finder;

use self::words::{Census, Match};
use super::{Project, lesson::Lesson};

/// What a point of BM25 adds to a cosine.
pub(crate) const WORDS_WEIGHT: f64 = 0.01;
/// The cosine below which a lesson that shares no word with a text has nothing to do with it.
const MIN_NEARNESS: f32 = 0.15;
/// How many lessons may be found that share no word with a text. Something is always nearest.
const BY_MEANING_ALONE: usize = 10;
/// The most that confidence adds to a score, as a share of it.
const NEAR_TIE: f64 = 0.05;

/// A lesson that bears on a text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ranked<'a> {
    pub(crate) lesson: Lesson<'a>,
    /// As in a [`Match`].
    pub(crate) words: f64,
    exact: f64,
    /// The cosine, if both have a vector.
    pub(crate) nearness: Option<f32>,
}

impl<'a> Ranked<'a> {
    pub(crate) fn by_words(lesson: Lesson<'a>, Match { words, exact }: Match) -> Self {
        Self { lesson, words, exact, nearness: None }
    }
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
    let lessons: Vec<_> = lessons.collect();
    let census = scan(&mut finder, &lessons);
    let rarity = census.rarity(finder.terms());
    let matches = lessons.into_iter().zip(census.matches(text, finder.terms(), &rarity));
    let mut hits: Vec<_> = matches.map(|(lesson, found)| Ranked::by_words(lesson, found)).collect();
    measure(project, text, &mut hits);
    hits.retain(|hit| hit.words > 0.0 || hit.nearness >= Some(MIN_NEARNESS));
    let usual = usual_nearness(&hits);
    let score = |hit: &Ranked<'_>| {
        // A model blurs names, so the lesson that has the very name must make up for that.
        let nearness = hit.nearness.map(f64::from).or(usual);
        let blend = nearness.map_or(hit.words, |near| near + WORDS_WEIGHT * hit.words + hit.exact);
        with_confidence(blend, confidence(&hit.lesson))
    };
    // Positions are sorted, since a hit is large to move.
    let mut order: Vec<_> = hits.iter().map(score).enumerate().collect();
    order.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut wordless = 0;
    let hits = order.into_iter().map(|(at, _)| hits[at]).filter(|hit| {
        wordless += usize::from(hit.words <= 0.0);
        hit.words > 0.0 || wordless <= BY_MEANING_ALONE
    });
    Ranking { hits: hits.collect(), finder, rarity }
}

fn scan(finder: &mut Finder, lessons: &[Lesson<'_>]) -> Census {
    let mut census = Census::new(finder.terms());
    for lesson in lessons {
        let bytes = fields::each(lesson.entry, |field, text| {
            finder.each_in(text, |found| census.count(found.term, field));
        });
        census.end_lesson(bytes);
    }
    census
}

/// Lets confidence decide a near tie. Rules and write-ups have none, so they rank as certain.
pub(crate) fn with_confidence(score: f64, confidence: Option<Confidence>) -> f64 {
    let belief = confidence.map_or(1.0, |known| f64::from(known.hundredths()) / 100.0);
    score * (1.0 + NEAR_TIE * belief)
}

/// Sets each hit's nearness. Time may run out, so the best by words are embedded first.
fn measure(project: &Project, text: &str, hits: &mut [Ranked<'_>]) {
    let meaning = &project.layout.meaning;
    if !meaning.is_on() {
        return;
    }
    let mut queue: Vec<_> = hits.iter_mut().collect();
    queue.sort_by(|a, b| b.words.total_cmp(&a.words));
    let entries: Vec<_> = queue.iter().map(|hit| hit.lesson.entry).collect();
    for (hit, nearness) in queue.into_iter().zip(meaning.nearness(text, &entries)) {
        hit.nearness = nearness;
    }
}

/// The mean cosine of the hits that have one. It stands in for that of a lesson with no vector
/// yet, which then neither leads nor trails for the lack of it.
fn usual_nearness(hits: &[Ranked<'_>]) -> Option<f64> {
    let known: Vec<_> = hits.iter().filter_map(|hit| hit.nearness.map(f64::from)).collect();
    (!known.is_empty()).then(|| known.iter().sum::<f64>() / known.len() as f64)
}

/// The confidence on the day of the last event, which needs no clock.
pub(crate) fn last_confidence(lesson: &Lesson<'_>) -> Option<Confidence> {
    lesson.entry.confidence(lesson.entry.last?)
}

#[cfg(test)]
mod tests;
