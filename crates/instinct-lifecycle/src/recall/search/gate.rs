//! Whether an entry has enough of a text's words to be worth saying unasked.
//!
//! The verdict rests on the text and the entry alone, and is the same in a store of any size.

use foldhash::{HashMap, HashSet};
use instinct_core::{Entry, Kind};

use super::{fields, passage::densest};
use instinct_text::{Finder, Found, Shape, Term, WordRarity, citation::without_line, shaped_terms};

/// The evidence that a rare word gives, which is the unit, and that a word of the trade gives.
const RARE: f64 = 1.0;
const TRADE: f64 = 0.4;
/// Two rare words, or one and two of the trade.
const TWO_WORDS: f64 = 1.75;
/// Shares of the evidence in a text, a title or a trigger.
const A_LITTLE: f64 = 0.2;
const A_QUARTER: f64 = 0.25;
const SOME: f64 = 0.3;
const MUCH: f64 = 0.4;
const HALF: f64 = 0.5;
const MOST: f64 = 0.6;
/// The most bytes from the start of one term of a phrase to the next.
const PHRASE_GAP: usize = 28;
/// The bytes of prose that count as one place.
const PLACE: usize = 240;

/// One text, such as a prompt or an error, ready to be held against entries.
pub(super) struct RelevanceGate {
    finder: Finder,
    /// The evidence that each term of the text gives, and their sum.
    evidence: Vec<f64>,
    total: f64,
    /// The terms that follow each other in the text.
    pairs: HashSet<(usize, usize)>,
    rarities: Rarities,
}

/// The rarity of each term met so far. Looking one up is slow, and like lessons share many.
#[derive(Default)]
struct Rarities(HashMap<String, WordRarity>);

/// The terms of the text that some words of an entry have too.
#[derive(Clone, Copy, Default)]
struct Overlap {
    terms: usize,
    evidence: f64,
}

impl RelevanceGate {
    pub(super) fn new(finder: Finder) -> Self {
        let (terms, mut rarities) = (finder.terms(), Rarities::default());
        let evidence: Vec<_> = terms
            .iter()
            .map(|Term { text, shape }| weigh(text, *shape, rarities.of(text)))
            .collect();
        let words =
            finder.sequence().iter().copied().filter(|&t| terms[t].shape != Shape::Compound);
        let pairs = words.clone().zip(words.skip(1)).collect();
        Self { total: evidence.iter().sum(), finder, evidence, pairs, rarities }
    }

    pub(super) fn passes(&mut self, entry: &Entry) -> bool {
        self.meets_trigger(entry)
            || self.names_file(entry)
            || self.shares_subject(entry)
            || self.is_described(entry)
            || self.repeats_message(entry)
    }

    /// The lesser test, for an entry that the ranking speaks for too: the head has a telling word
    /// of a short text, or several of its plain ones.
    pub(super) fn passes_as_leader(&mut self, entry: &Entry) -> bool {
        let is_whole = |term: &Term| term.shape != Shape::Part && term.text.chars().count() > 1;
        let mut found: Vec<_> = fields::head(entry)
            .flat_map(|text| self.finder.find(text))
            .map(|found| found.term)
            .collect();
        let terms = self.finder.terms();
        found.retain(|&term| is_whole(&terms[term]));
        let shared = self.sum(found);
        let of_words = shared.terms as f64 / terms.iter().filter(|t| is_whole(t)).count() as f64;
        let is_telling = shared.evidence >= RARE || shared.evidence >= TRADE && shared.terms >= 2;
        is_telling && self.share(shared) >= A_QUARTER && of_words >= A_LITTLE
            || self.share(shared) >= MOST && of_words >= A_QUARTER
            || shared.terms >= 3 && of_words >= MUCH
    }

    /// The text has most of what the trigger says, or of one of its alternatives.
    fn meets_trigger(&mut self, entry: &Entry) -> bool {
        let cases = entry.trigger.iter().flat_map(|trigger| trigger.split([',', ';']));
        cases.flat_map(|case| case.split(" or ")).any(|case| {
            let shared = self.overlap([case]);
            let is_telling = shared.evidence >= RARE || self.share(shared) >= SOME;
            if shared.terms < 2 && !is_telling {
                return false;
            }
            let whole = self.whole(case);
            if whole.evidence == 0.0 {
                let found = self.finder.find(case);
                return shared.terms >= whole.terms.max(2) && self.has_phrase(&found, 2, 0.0);
            }
            shared.evidence / whole.evidence >= MOST
        })
    }

    /// The text has the path or the name of a file that the entry cites.
    fn names_file(&mut self, entry: &Entry) -> bool {
        entry.details().files.iter().any(|file| {
            let file = without_line(file).trim_start_matches("./").to_lowercase();
            let mut paths = self.finder.terms().iter().filter(|term| term.shape == Shape::Compound);
            paths.any(|path| {
                let path = without_line(&path.text);
                ends_with_path(path, &file) || ends_with_path(&file, path)
            })
        })
    }

    /// The text and the head share words. The fewer they are, the more of both they must be.
    fn shares_subject(&mut self, entry: &Entry) -> bool {
        let shared = self.overlap(fields::head(entry));
        if shared.evidence < TRADE {
            return false;
        }
        let of_text = self.share(shared);
        let title = self.finder.find(&entry.text);
        let is_much = shared.evidence >= TWO_WORDS && of_text >= A_LITTLE
            || shared.terms >= 2 && shared.evidence > RARE && of_text >= HALF
            || of_text >= SOME && self.has_phrase(&title, 2, 2.0 * TRADE);
        if is_much {
            return true;
        }
        let in_title = self.sum(title.iter().map(|found| found.term).collect());
        if in_title.terms < 2 && in_title.evidence < RARE {
            return false;
        }
        if in_title.evidence < TWO_WORDS && of_text < A_LITTLE {
            return false;
        }
        let of_title = in_title.evidence / self.whole(&entry.text).evidence.max(TRADE);
        of_title >= MOST && in_title.evidence >= TWO_WORDS
            || of_title >= HALF && in_title.evidence >= RARE && of_text >= A_LITTLE
            || of_title * of_text >= A_LITTLE
    }

    /// The prose quotes the text, as a write-up does an error, or has most of it in one place.
    /// Symptoms are written to be recognised, so they need less.
    fn is_described(&mut self, entry: &Entry) -> bool {
        let is_record = matches!(entry.kind(), Kind::Discovery | Kind::Doc);
        let in_prose = (MOST * self.total).clamp(2.5 * RARE, 6.0 * RARE);
        let in_symptoms = (HALF * self.total).clamp(TWO_WORDS, 4.0 * RARE);
        let title = if is_record { Some(entry.text.as_str()) } else { None };
        let symptoms = fields::symptoms(entry).chain(title).map(|text| (text, in_symptoms));
        symptoms.chain(fields::prose(entry).map(|text| (text, in_prose))).any(|(text, needed)| {
            let found = self.finder.find(text);
            let most = densest(&found, PLACE, &self.evidence);
            let most = most.map_or(0.0, |(evidence, _)| evidence);
            most >= needed
                || most >= RARE && self.has_phrase(&found, 4, RARE)
                || most >= 2.0 * RARE && self.has_phrase(&found, 3, 2.0 * RARE)
        })
    }

    /// The text has all of a symptom, or of a message that the prose quotes, however short it is.
    fn repeats_message(&mut self, entry: &Entry) -> bool {
        let quoted = fields::prose(entry).flat_map(quotations);
        // Fewer words are a command or a name.
        let messages = quoted.filter(|quoted| quoted.split(' ').nth(3).is_some());
        fields::symptoms(entry).flat_map(str::lines).chain(messages).any(|message| {
            let shared = self.overlap([message]);
            shared.evidence >= RARE && shared.terms >= self.whole(message).terms.max(2)
        })
    }

    /// Whether this many terms were found in a row as the text has them, with this much evidence.
    fn has_phrase(&self, found: &[Found], terms: usize, evidence: f64) -> bool {
        let is_word = |found: &&Found| self.finder.terms()[found.term].shape != Shape::Compound;
        let words: Vec<_> = found.iter().filter(is_word).collect();
        let follows = |a: &&Found, b: &&Found| {
            b.at - a.at <= PHRASE_GAP && self.pairs.contains(&(a.term, b.term))
        };
        words.chunk_by(follows).filter(|run| run.len() >= terms).any(|run| {
            let shared = self.sum(run.iter().map(|found| found.term).collect());
            shared.terms >= terms && shared.evidence >= evidence
        })
    }

    /// How much of the text's evidence this is.
    fn share(&self, shared: Overlap) -> f64 {
        shared.evidence / self.total.max(TRADE)
    }

    fn overlap<'a>(&mut self, texts: impl IntoIterator<Item = &'a str>) -> Overlap {
        let mut found = Vec::new();
        for text in texts {
            self.finder.each_in(text, |one| found.push(one.term));
        }
        self.sum(found)
    }

    fn sum(&self, mut terms: Vec<usize>) -> Overlap {
        terms.sort_unstable();
        terms.dedup();
        Overlap { terms: terms.len(), evidence: terms.iter().map(|&t| self.evidence[t]).sum() }
    }

    /// All the distinct terms of `words`, and their evidence.
    fn whole(&mut self, words: &str) -> Overlap {
        let mut seen = HashSet::default();
        let mut evidence = 0.0;
        shaped_terms(words, |term, shape| {
            if seen.insert(term.to_owned()) {
                evidence += weigh(term, shape, self.rarities.of(term));
            }
        });
        Overlap { terms: seen.len(), evidence }
    }
}

impl Rarities {
    fn of(&mut self, term: &str) -> WordRarity {
        *self.0.entry(term.into()).or_insert_with(|| WordRarity::of(term))
    }
}

/// What stands between backticks or quotation marks, or from one to the end of its line.
fn quotations(prose: &str) -> impl Iterator<Item = &str> {
    let mut rest = prose;
    std::iter::from_fn(move || {
        let inside = &rest[memchr::memchr2(b'`', b'"', rest.as_bytes())? + 1..];
        let end = memchr::memchr3(b'`', b'"', b'\n', inside.as_bytes()).unwrap_or(inside.len());
        rest = inside.get(end + 1..).unwrap_or_default();
        Some(&inside[..end])
    })
}

/// The evidence that sharing a term gives.
fn weigh(term: &str, shape: Shape, rarity: WordRarity) -> f64 {
    let is_hiragana = |c| matches!(c, '\u{3041}'..='\u{309f}');
    match (shape, rarity) {
        // Hiragana mostly spells particles and endings, which say nothing of the subject.
        (Shape::Bigram, _) if term.chars().count() < 2 || term.contains(is_hiragana) => 0.0,
        (Shape::Bigram, _) => RARE / 2.0,
        _ if term.chars().filter(|c| c.is_alphabetic()).count() < 2 => 0.0,
        (_, WordRarity::Everyday) => 0.0,
        // Half, since the identifier or path that it is part of counts too.
        (Shape::Part, WordRarity::Trade) => TRADE / 2.0,
        (Shape::Part, WordRarity::Rare) => RARE / 2.0,
        (_, WordRarity::Trade) => TRADE,
        (_, WordRarity::Rare) => RARE,
    }
}

fn ends_with_path(path: &str, end: &str) -> bool {
    path.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with(['/', '\\']))
}
