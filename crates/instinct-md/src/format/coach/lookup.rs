//! Which lesson an index line finds. Each search is one pass over the lessons for all the lines.

use foldhash::HashMap;

use super::listing::{Listing, Target};
use crate::inline;

/// The longest phrase that is looked for as it stands, which bounds the work at each byte.
pub(super) const MAX_PHRASE: usize = 200;
/// Phrases are grouped by this many first bytes, so that few are tried at each place in a lesson.
const ANCHOR: usize = 8;
/// A paraphrase is matched by its runs of up to this many words.
const PIECE: usize = 3;

/// The targets that hold a piece of text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Holders {
    #[default]
    None,
    One(usize),
    Many,
}

impl Holders {
    fn add(&mut self, target: usize) {
        *self = match *self {
            Self::None => Self::One(target),
            Self::One(only) if only == target => Self::One(target),
            _ => Self::Many,
        };
    }
}

/// The one target that a line finds.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) target: usize,
    /// Whether the target holds all of the line's phrase, as opposed to a paraphrase.
    pub(super) literal: bool,
}

/// What each line of the index finds; `None` where that is no lesson, or several.
pub(super) fn resolve(listing: &Listing<'_>) -> Vec<Option<Found>> {
    let phrases: Vec<&str> = listing.pointers.iter().map(|pointer| &*pointer.phrase).collect();
    let literal = holders(&phrases, &listing.targets);
    let loose = phrases.iter().zip(&literal).filter(|(_, holders)| **holders == Holders::None);
    let loose: Vec<_> = loose.map(|(phrase, _)| *phrase).collect();
    let mut paraphrased = paraphrases(&loose, &listing.targets).into_iter();
    let found = |holders| match holders {
        Holders::One(target) => Some(Found { target, literal: true }),
        Holders::Many => None,
        Holders::None => paraphrased.next()?.map(|target| Found { target, literal: false }),
    };
    literal.into_iter().map(found).collect()
}

/// The targets that contain each phrase, matched like `grep -iF`.
pub(super) fn holders(phrases: &[&str], targets: &[Target<'_>]) -> Vec<Holders> {
    if phrases.is_empty() {
        return Vec::new();
    }
    let phrases: Vec<_> = phrases.iter().map(|phrase| phrase.to_ascii_lowercase()).collect();
    let mut found: HashMap<&[u8], Holders> = HashMap::default();
    let mut anchored: HashMap<u64, Vec<usize>> = HashMap::default();
    let mut short = Vec::new();
    let anchor = |bytes: &[u8]| bytes.first_chunk::<ANCHOR>().copied().map(u64::from_le_bytes);
    for phrase in phrases.iter().filter(|phrase| (1..=MAX_PHRASE).contains(&phrase.len())) {
        found.insert(phrase.as_bytes(), Holders::None);
        let lengths = match anchor(phrase.as_bytes()) {
            Some(anchor) => anchored.entry(anchor).or_default(),
            None => &mut short,
        };
        if !lengths.contains(&phrase.len()) {
            lengths.push(phrase.len());
        }
    }
    let mut text = Vec::new();
    for (target, Target { words, .. }) in targets.iter().enumerate() {
        text.clear();
        text.extend(words.bytes().map(|byte| byte.to_ascii_lowercase()));
        for rest in (0..text.len()).map(|start| &text[start..]) {
            let long = anchor(rest).and_then(|anchor| anchored.get(&anchor));
            for length in short.iter().chain(long.into_iter().flatten()) {
                if let Some(holders) = rest.get(..*length).and_then(|piece| found.get_mut(piece)) {
                    holders.add(target);
                }
            }
        }
    }
    phrases.iter().map(|phrase| found.get(phrase.as_bytes()).copied().unwrap_or_default()).collect()
}

/// Calls `each` with the words of `text`, in lower case and the singular, and where each starts.
fn for_words(text: &str, mut each: impl FnMut(&str, usize)) {
    let mut folded = String::new();
    for word in text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|w| !w.is_empty()) {
        folded.clear();
        folded.extend(word.chars().flat_map(char::to_lowercase));
        let singular = folded.strip_suffix('s').filter(|stem| stem.len() > 2);
        each(singular.unwrap_or(&folded), crate::edit::span_of(text, word).start);
    }
}

fn pieces(words: &[usize]) -> impl Iterator<Item = &[usize]> {
    (1..=PIECE).flat_map(|length| words.windows(length))
}

/// The target that each phrase paraphrases: the one that alone holds the most pieces of it,
/// provided that it holds half of its words too. A word in code weighs double.
fn paraphrases(phrases: &[&str], targets: &[Target<'_>]) -> Vec<Option<usize>> {
    if phrases.is_empty() {
        return Vec::new();
    }
    let mut numbers: HashMap<String, usize> = HashMap::default();
    let weighed = phrases.iter().map(|phrase| {
        let code = inline::code_spans(phrase);
        let mut words = Vec::new();
        let mut weights = Vec::new();
        for_words(phrase, |word, at| {
            let next = numbers.len();
            words.push(*numbers.entry(word.into()).or_insert(next));
            weights.push(word.len() * if inline::within(&code, at) { 2 } else { 1 });
        });
        (words, weights)
    });
    let phrases: Vec<_> = weighed.collect();
    let mut found: HashMap<&[usize], Holders> =
        phrases.iter().flat_map(|(words, _)| pieces(words)).map(|p| (p, Holders::None)).collect();
    let mut vocabularies = Vec::new();
    for (target, Target { words: text, .. }) in targets.iter().enumerate() {
        let mut words = Vec::new();
        for_words(text, |word, _| words.push(numbers.get(word).copied().unwrap_or(usize::MAX)));
        for piece in words.split(|word| *word == usize::MAX).flat_map(pieces) {
            if let Some(holders) = found.get_mut(piece) {
                holders.add(target);
            }
        }
        words.sort_unstable();
        vocabularies.push(words);
    }
    let paraphrased = |(words, weights): &(Vec<usize>, Vec<usize>)| {
        let mut votes: HashMap<usize, usize> = HashMap::default();
        for piece in pieces(words) {
            if let Some(Holders::One(target)) = found.get(piece) {
                *votes.entry(*target).or_default() += 1;
            }
        }
        let held = |target: usize| -> usize {
            let holds = |word| vocabularies[target].binary_search(word).is_ok();
            words.iter().zip(weights).filter(|(word, _)| holds(*word)).map(|(_, w)| w).sum()
        };
        let (&best, most) = votes.iter().max_by_key(|(_, votes)| **votes)?;
        let tied = votes.iter().any(|(target, votes)| *target != best && votes == most);
        if tied || 2 * held(best) < weights.iter().sum() { None } else { Some(best) }
    };
    phrases.iter().map(paraphrased).collect()
}
