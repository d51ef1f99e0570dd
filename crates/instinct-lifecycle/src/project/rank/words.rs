//! BM25F over two fields: an entry's head and its body.

use std::ops::Range;

use instinct_text::{Finder, Found, Shape, Term};

use super::{Ranked, fields};
use crate::project::lesson::Lesson;

/// BM25's `k1`: how slowly repeats of a term stop counting.
const SATURATION: f64 = 1.2;
/// BM25's `b`: how much a long field is marked down.
const LENGTH_BIAS: f64 = 0.75;
/// What a term counts for in the head, and in the body.
const WEIGHTS: [f64; 2] = [3.0, 1.0];
/// What a word counts for that the query has only inside an identifier or a path.
const PART_WEIGHT: f64 = 0.6;

/// What a scan saw in one lesson. Each pair is for the head and the body.
struct Seen {
    bytes: [usize; 2],
    /// Its part of the list of all counts.
    counts: Range<usize>,
}

/// A term, and how often a lesson has it in each field.
type Count = (usize, [u32; 2]);

/// The lengths of one field.
#[derive(Clone, Copy, Default)]
struct Lengths {
    sum: f64,
    squares: f64,
}

impl Lengths {
    fn add(&mut self, bytes: usize) {
        self.sum += bytes as f64;
        self.squares += (bytes as f64).powi(2);
    }

    /// The mean over bytes, not over entries: among many one-line lessons, a plain mean would make
    /// every doc look so long that its body counted for nothing.
    fn usual(self) -> f64 {
        (self.squares / self.sum.max(1.0)).max(1.0)
    }
}

/// The lessons with their scores, in the order given, and the weight of each term. Those that share
/// no term are left out unless `keeps_all`.
pub(super) fn score<'a>(
    finder: &mut Finder,
    text: &str,
    lessons: impl Iterator<Item = Lesson<'a>>,
    keeps_all: bool,
) -> (Vec<Ranked<'a>>, Vec<f64>) {
    let mut holders = vec![0_u32; finder.terms().len()];
    let (mut counts, mut latest) = (Vec::new(), vec![None; holders.len()]);
    let (mut hits, mut scanned) = (Vec::new(), Vec::new());
    let mut total = 0.0;
    let mut lengths = [Lengths::default(); 2];
    for lesson in lessons {
        let seen = scan(finder, lesson, &mut counts, &mut latest);
        total += 1.0;
        for (field, bytes) in lengths.iter_mut().zip(seen.bytes) {
            field.add(bytes);
        }
        for &(term, _) in &counts[seen.counts.clone()] {
            holders[term] += 1;
        }
        if keeps_all || !seen.counts.is_empty() {
            hits.push(Ranked { lesson, words: 0.0, exact: 0.0, nearness: None });
            scanned.push(seen);
        }
    }
    let rarity: Vec<f64> = (finder.terms().iter().zip(holders))
        .map(|(term, holders)| {
            let weight = if term.shape == Shape::Part { PART_WEIGHT } else { 1.0 };
            weight * ((total + 1.0) / (f64::from(holders) + 0.5)).ln()
        })
        .collect();
    let usual_bytes = lengths.map(Lengths::usual);
    let (terms, length) = (finder.terms(), text.split_whitespace().count().max(1));
    let is_name: Vec<_> =
        terms.iter().map(|term| terms.len() == 1 || is_identifier(term)).collect();
    for (hit, seen) in hits.iter_mut().zip(&scanned) {
        let names = counts[seen.counts.clone()].iter().filter(|(term, _)| is_name[*term]).count();
        hit.exact = names.min(length) as f64 / length as f64;
        hit.words = seen.score(&counts, &rarity, usual_bytes);
    }
    (hits, rarity)
}

/// Such as `parse_header`, `src/tax.rs` or `E0502`.
fn is_identifier(Term { text, shape }: &Term) -> bool {
    let is_code = text.contains(char::is_numeric) && text.contains(char::is_alphabetic);
    *shape == Shape::Compound || *shape != Shape::Part && is_code
}

/// Adds the lesson's terms to `counts`. `latest` has each term's last place in it.
fn scan(
    finder: &mut Finder,
    lesson: Lesson<'_>,
    counts: &mut Vec<Count>,
    latest: &mut [Option<usize>],
) -> Seen {
    let (mut bytes, start) = ([0; 2], counts.len());
    let mut read = |field: usize, text: &str| {
        bytes[field] += text.len();
        finder.each_in(text, |Found { term, .. }| {
            if latest[term].is_none_or(|at| at < start) {
                latest[term] = Some(counts.len());
                counts.push((term, [0; 2]));
            }
            counts[latest[term].unwrap_or_default()].1[field] += 1;
        });
    };
    fields::head(lesson.entry).for_each(|text| read(0, text));
    fields::body(lesson.entry).for_each(|text| read(1, text));
    Seen { bytes, counts: start..counts.len() }
}

impl Seen {
    fn score(&self, counts: &[Count], rarity: &[f64], usual_bytes: [f64; 2]) -> f64 {
        let [in_head, in_body] = [0, 1].map(|field| {
            let length = self.bytes[field] as f64 / usual_bytes[field];
            WEIGHTS[field] / (1.0 - LENGTH_BIAS + LENGTH_BIAS * length)
        });
        let of_term = |&(term, [head, body]): &Count| {
            let frequency = f64::from(head) * in_head + f64::from(body) * in_body;
            rarity[term] * frequency / (frequency + SATURATION)
        };
        counts[self.counts.clone()].iter().map(of_term).sum()
    }
}
