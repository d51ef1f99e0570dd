//! BM25F over two fields: an entry's head and its body.

use std::ops::Range;

use instinct_text::{Shape, Term};

/// BM25's `k1`: how slowly repeats of a term stop counting.
const SATURATION: f64 = 1.2;
/// BM25's `b`: how much a long field is marked down.
const LENGTH_BIAS: f64 = 0.75;
/// What a term counts for in the head, and in the body.
const WEIGHTS: [f64; 2] = [3.0, 1.0];
/// What a word counts for that the query has only inside an identifier or a path.
const PART_WEIGHT: f64 = 0.6;

/// One lesson's part of a [`Census`]. Each pair is for the head and the body.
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

/// How well a lesson's words match a text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Match {
    /// BM25, which is zero if they share no term.
    pub(crate) words: f64,
    /// The share of the text's words that are identifiers which the lesson has whole.
    pub(crate) exact: f64,
}

/// How often each lesson has each term of a text. The lessons are counted one after another.
pub(crate) struct Census {
    lessons: Vec<Seen>,
    counts: Vec<Count>,
    /// Where the counts of the present lesson start.
    start: usize,
    /// Each term's last place in `counts`.
    latest: Vec<Option<usize>>,
    lengths: [Lengths; 2],
}

impl Census {
    pub(crate) fn new(terms: &[Term]) -> Self {
        let (latest, lengths) = (vec![None; terms.len()], Default::default());
        Self { lessons: Vec::new(), counts: Vec::new(), start: 0, latest, lengths }
    }

    /// Counts a term in a field of the present lesson.
    pub(crate) fn count(&mut self, term: usize, field: usize) {
        if self.latest[term].is_none_or(|at| at < self.start) {
            self.latest[term] = Some(self.counts.len());
            self.counts.push((term, [0; 2]));
        }
        self.counts[self.latest[term].unwrap_or_default()].1[field] += 1;
    }

    /// Ends the present lesson, whose fields are this long.
    pub(crate) fn end_lesson(&mut self, bytes: [usize; 2]) {
        for (field, bytes) in self.lengths.iter_mut().zip(bytes) {
            field.add(bytes);
        }
        // The order of a sum decides its rounding, and so could decide a tie.
        self.counts[self.start..].sort_unstable_by_key(|(term, _)| *term);
        self.lessons.push(Seen { bytes, counts: self.start..self.counts.len() });
        self.start = self.counts.len();
    }

    /// The weight of each term.
    pub(crate) fn rarity(&self, terms: &[Term]) -> Vec<f64> {
        let mut holders = vec![0_u32; terms.len()];
        for (term, _) in &self.counts {
            holders[*term] += 1;
        }
        let total = self.lessons.len() as f64;
        let weigh = |(term, holders): (&Term, u32)| {
            let weight = if term.shape == Shape::Part { PART_WEIGHT } else { 1.0 };
            weight * libm::log((total + 1.0) / (f64::from(holders) + 0.5))
        };
        terms.iter().zip(holders).map(weigh).collect()
    }

    /// Each lesson's match with `text`, in their order.
    pub(crate) fn matches(
        &self,
        text: &str,
        terms: &[Term],
        rarity: &[f64],
    ) -> impl Iterator<Item = Match> {
        let usual_bytes = self.lengths.map(Lengths::usual);
        let length = text.split_whitespace().count().max(1);
        let is_name: Vec<_> =
            terms.iter().map(|term| terms.len() == 1 || is_identifier(term)).collect();
        self.lessons.iter().map(move |seen| {
            let counts = &self.counts[seen.counts.clone()];
            let names = counts.iter().filter(|(term, _)| is_name[*term]).count();
            let exact = names.min(length) as f64 / length as f64;
            Match { words: bm25(counts, seen.bytes, rarity, usual_bytes), exact }
        })
    }
}

/// Such as `parse_header`, `src/tax.rs` or `E0502`.
fn is_identifier(Term { text, shape }: &Term) -> bool {
    let is_code = text.contains(char::is_numeric) && text.contains(char::is_alphabetic);
    *shape == Shape::Compound || *shape != Shape::Part && is_code
}

fn bm25(counts: &[Count], bytes: [usize; 2], rarity: &[f64], usual_bytes: [f64; 2]) -> f64 {
    let [in_head, in_body] = [0, 1].map(|field| {
        let length = bytes[field] as f64 / usual_bytes[field];
        WEIGHTS[field] / (1.0 - LENGTH_BIAS + LENGTH_BIAS * length)
    });
    let of_term = |&(term, [head, body]): &Count| {
        let frequency = f64::from(head) * in_head + f64::from(body) * in_body;
        rarity[term] * frequency / (frequency + SATURATION)
    };
    counts.iter().map(of_term).sum()
}
