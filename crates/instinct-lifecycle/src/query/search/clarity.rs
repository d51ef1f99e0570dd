//! Whether an entry is so plainly relevant to a text that it is worth saying unasked.
//!
//! A rank cannot tell, since the best of three entries may still be beside the point. So the
//! verdict rests on the text and the entry alone, and is the same in a store of any size.

use foldhash::HashSet;
use instinct_core::{Entry, Kind};

use super::{fields, passage::densest};
use crate::text::{Currency, Finder, Shape, Term, currency, shaped_terms};

/// The evidence that a rare word gives, which is the unit, and that a word of the trade gives.
const RARE: f64 = 1.0;
const TRADE: f64 = 0.4;
/// How many terms in a row make a quotation, and the most bytes from one to the next.
const QUOTED_TERMS: usize = 4;
const QUOTED_GAP: usize = 28;
/// The bytes of prose that count as one place.
const PLACE: usize = 240;

pub(super) struct Judge {
    finder: Finder,
    /// The evidence that each term of the text gives, and their sum.
    evidence: Vec<f64>,
    total: f64,
    /// The terms that follow each other in the text.
    pairs: HashSet<(usize, usize)>,
}

/// The terms of the text that some words of an entry have too.
#[derive(Clone, Copy, Default)]
struct Overlap {
    terms: usize,
    evidence: f64,
}

impl Judge {
    pub(super) fn new(finder: Finder) -> Self {
        let terms = finder.terms();
        let evidence: Vec<_> =
            terms.iter().map(|Term { text, shape }| weigh(text, *shape)).collect();
        let words =
            finder.sequence().iter().copied().filter(|&t| terms[t].shape != Shape::Compound);
        let pairs = words.clone().zip(words.skip(1)).collect();
        Self { total: evidence.iter().sum(), finder, evidence, pairs }
    }

    pub(super) fn is_clear(&mut self, entry: &Entry) -> bool {
        self.meets_trigger(entry)
            || self.names_file(entry)
            || self.shares_subject(entry)
            || self.is_described(entry)
    }

    /// The text has most of what the trigger says, or of one of its alternatives.
    fn meets_trigger(&mut self, entry: &Entry) -> bool {
        let cases = entry.trigger.iter().flat_map(|trigger| trigger.split([',', ';']));
        cases.flat_map(|case| case.split(" or ")).any(|case| {
            let shared = self.overlap([case]);
            if shared.evidence == 0.0 {
                return false;
            }
            let whole = Overlap::whole(case);
            let is_telling = shared.terms >= 2 || shared.evidence >= RARE;
            let is_all = shared.evidence >= whole.evidence && whole.terms <= 2;
            is_telling && shared.evidence >= 0.6 * whole.evidence
                || is_all && shared.evidence >= 0.25 * self.total
        })
    }

    /// The text has the path or the name of a file that the entry cites.
    fn names_file(&mut self, entry: &Entry) -> bool {
        entry.details().files.iter().any(|file| {
            let file = crate::citation::without_line(file).trim_start_matches("./").to_lowercase();
            let mut paths = self.finder.terms().iter().filter(|term| term.shape == Shape::Compound);
            paths.any(|path| {
                let path = crate::citation::without_line(&path.text);
                ends_with_path(path, &file) || ends_with_path(&file, path)
            })
        })
    }

    /// The text and the head share enough words, or one rare word that is much of each.
    fn shares_subject(&mut self, entry: &Entry) -> bool {
        let shared = self.overlap(fields::head(entry));
        if shared.evidence < 2.0 * TRADE {
            return false;
        }
        let of_text = shared.evidence / self.total;
        if shared.evidence >= 1.75 * RARE && of_text >= 0.2 {
            return true;
        }
        let in_title = self.overlap([entry.text.as_str()]).evidence;
        let of_title = in_title / Overlap::whole(&entry.text).evidence.max(TRADE);
        of_title >= 0.75 && in_title >= 1.75 * RARE
            || shared.terms >= 2 && shared.evidence > RARE && of_text >= 0.5
            || of_title * of_text >= 0.2
    }

    /// The prose quotes the text, as a write-up does an error, or has most of it in one place.
    fn is_described(&mut self, entry: &Entry) -> bool {
        let is_record = matches!(entry.kind(), Kind::Discovery | Kind::Doc);
        let title = is_record.then_some(entry.text.as_str());
        let needed = (0.6 * self.total).clamp(2.5 * RARE, 6.0 * RARE);
        title.into_iter().chain(fields::prose(entry)).any(|prose| {
            let most = densest(&mut self.finder, prose, PLACE, &self.evidence);
            let most = most.map_or(0.0, |(evidence, _)| evidence);
            most >= needed || most >= RARE && self.is_quoted(prose)
        })
    }

    fn is_quoted(&mut self, prose: &str) -> bool {
        let mut found = Vec::new();
        self.finder.find(prose, |term, at| found.push((term, at)));
        found.retain(|&(term, _)| self.finder.terms()[term].shape != Shape::Compound);
        let follows = |a: &(usize, usize), b: &(usize, usize)| {
            b.1 - a.1 <= QUOTED_GAP && self.pairs.contains(&(a.0, b.0))
        };
        found.chunk_by(follows).filter(|run| run.len() >= QUOTED_TERMS - 1).any(|run| {
            let shared = self.sum(run.iter().map(|&(term, _)| term).collect());
            shared.terms >= QUOTED_TERMS && shared.evidence >= RARE
                || shared.terms >= QUOTED_TERMS - 1 && shared.evidence >= 2.0 * RARE
        })
    }

    fn overlap<'a>(&mut self, texts: impl IntoIterator<Item = &'a str>) -> Overlap {
        let mut found = Vec::new();
        texts.into_iter().for_each(|text| self.finder.find(text, |term, _| found.push(term)));
        self.sum(found)
    }

    fn sum(&self, mut terms: Vec<usize>) -> Overlap {
        terms.sort_unstable();
        terms.dedup();
        Overlap { terms: terms.len(), evidence: terms.iter().map(|&t| self.evidence[t]).sum() }
    }
}

impl Overlap {
    /// What `words` share with themselves.
    fn whole(words: &str) -> Self {
        let (mut seen, mut evidence) = (HashSet::default(), 0.0);
        shaped_terms(words, |term, shape| {
            if seen.insert(term.to_owned()) {
                evidence += weigh(term, shape);
            }
        });
        Self { terms: seen.len(), evidence }
    }
}

/// The evidence that sharing a term gives.
fn weigh(term: &str, shape: Shape) -> f64 {
    let is_hiragana = |c| matches!(c, '\u{3041}'..='\u{309f}');
    match (shape, currency(term)) {
        // Hiragana spells grammar.
        (Shape::Bigram, _) if term.chars().count() < 2 || term.contains(is_hiragana) => 0.0,
        (Shape::Bigram, _) => RARE / 2.0,
        _ if term.chars().filter(|c| c.is_alphabetic()).count() < 2 => 0.0,
        (_, Currency::Everyday) => 0.0,
        // The compound has been counted.
        (Shape::Part, Currency::Trade) => TRADE / 2.0,
        (Shape::Part, Currency::Rare) => RARE / 2.0,
        (_, Currency::Trade) => TRADE,
        (_, Currency::Rare) => RARE,
    }
}

fn ends_with_path(path: &str, end: &str) -> bool {
    path.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with(['/', '\\']))
}
