//! A lesson, analysed once so that it can be compared many times.

use super::{
    claim::{self, Claim, Part, Term},
    conflict,
    fingerprint::Fingerprint,
    hash,
    lexicon::Role,
    reader::{self, Word},
};

/// A longer text is represented by its lowest term hashes, which are a fair sample.
const MAX_CONTENT: usize = 64;
/// The share of their terms that similar lessons have in common. Two of three falls short, because
/// the third is usually the subject.
const SIMILAR_PERCENT: usize = 70;

/// How two lessons are related.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Equal apart from case, spacing, punctuation, inflection and filler, with triggers that agree.
    Same,
    /// Opposite advice on one subject, under triggers that can both apply.
    Conflict,
    /// Most of the content is shared, and they are not set apart by their code spans.
    Similar,
}

/// An analysed lesson. Its size is bounded, whatever the length of the text.
#[derive(Clone, Debug)]
pub struct Statement {
    pub(super) fingerprint: Fingerprint,
    pub(super) claims: Box<[Claim]>,
    /// Sorted and distinct.
    content: Box<[u32]>,
    /// A hash of each code span or quotation. That of a single word is the word's term.
    spans: Box<[u32]>,
    /// It ends in a colon, so what it has to say comes after it.
    is_caption: bool,
}

impl Statement {
    /// A text that opens with "When X," has the trigger X.
    pub fn new(text: &str, trigger: Option<&str>) -> Self {
        let text = &*super::ban::spelled_out(text);
        let words = reader::read(text);
        let given = trigger.map(reader::read).unwrap_or_default();
        let given = after_when(&given).unwrap_or(&given);
        let (trigger, advice) = match split_trigger(&words) {
            Some((inline, advice)) if given.is_empty() || same_trigger(inline, given) => {
                (inline, advice)
            }
            _ => (given, &words[..]),
        };

        let mut content = Vec::with_capacity(advice.len());
        content.extend(advice.iter().filter_map(claim::term_id));
        content.sort_unstable();
        content.dedup();
        Self {
            fingerprint: Fingerprint::new(trigger, advice, text),
            claims: claim::read(trigger, advice),
            content: content[..content.len().min(MAX_CONTENT)].into(),
            spans: spans(advice).take(MAX_CONTENT).collect(),
            is_caption: text.trim_end_matches(['*', '_', ' ']).ends_with(':'),
        }
    }

    /// Symmetric. `None` means unrelated.
    pub fn compare(&self, other: &Self) -> Option<Verdict> {
        if self.fingerprint.agrees_with(other.fingerprint) {
            Some(Verdict::Same)
        } else if self.conflicts_with(other) {
            Some(Verdict::Conflict)
        } else {
            self.resembles(other).then_some(Verdict::Similar)
        }
    }

    pub(super) fn conflicts_with(&self, other: &Self) -> bool {
        let clash = |a: &Self, b: &Self| {
            a.claims
                .iter()
                .any(|ours| b.claims.iter().any(|theirs| conflict::between(ours, theirs)))
        };
        // A lesson that seems to contradict itself draws a distinction that the claims missed.
        clash(self, other)
            && !self.fingerprint.agrees_with(other.fingerprint)
            && !(clash(self, self) && clash(other, other))
    }

    fn resembles(&self, other: &Self) -> bool {
        let shared =
            self.content.iter().filter(|id| other.content.binary_search(id).is_ok()).count();
        shared > 0
            && 2 * shared * 100 >= SIMILAR_PERCENT * (self.content.len() + other.content.len())
            && !(self.is_caption && other.is_caption)
            && !(self.has_span_beyond(other) && other.has_span_beyond(self))
    }

    /// Lessons that each name something of their own, as `ruff format` and `ruff check` do, are
    /// siblings made from one pattern, however many words they share.
    fn has_span_beyond(&self, other: &Self) -> bool {
        self.spans.iter().any(|span| !other.spans.contains(span) && !other.content.contains(span))
    }

    /// Hashes of which two related statements have at least one in common, sorted and distinct.
    ///
    /// Single terms would do, but in lessons made from a template every term is common. Whole sets
    /// of terms stay rare.
    pub(super) fn features(&self, features: &mut Vec<u32>) {
        fn set<'a>(terms: impl Iterator<Item = &'a Term>) -> u32 {
            terms.fold(0, |sum, term| sum.wrapping_add(term.id))
        }
        features.clear();
        features.extend_from_slice(&self.content);
        for claim in &self.claims {
            let frame = set(claim.stated().filter(|term| term.family.is_none()));
            features.extend([frame, set(claim.part(Part::Core)), set(claim.part(Part::Rejected))]);
            features.extend(claim.part(Part::Scope).map(|term| term.id));
            if claim.chooses {
                features.push(set(claim.part(Part::Scope)));
            }
            let families = claim.terms.iter().filter_map(|term| term.family);
            features.extend(families.map(|family| hash::mix(family.id().into()) as u32));
        }
        features.retain(|&feature| feature != 0);
        features.sort_unstable();
        features.dedup();
    }
}

fn spans(words: &[Word]) -> impl Iterator<Item = u32> {
    let runs = words.chunk_by(|a, b| a.code == b.code).filter(|run| run[0].code);
    runs.map(|run| run.iter().fold(0, |sum, word| hash::mix(sum ^ word.sense)) as u32)
}

fn after_when(words: &[Word]) -> Option<&[Word]> {
    words.split_first().filter(|(first, _)| first.role == Role::When).map(|(_, rest)| rest)
}

fn split_trigger(words: &[Word]) -> Option<(&[Word], &[Word])> {
    let words = after_when(words)?;
    let mark = words.iter().position(Word::is_mark)?;
    (words[mark].role == Role::Pause).then(|| (&words[..mark], &words[mark + 1..]))
}

fn same_trigger(a: &[Word], b: &[Word]) -> bool {
    Fingerprint::new(a, &[], "").agrees_with(Fingerprint::new(b, &[], ""))
}
