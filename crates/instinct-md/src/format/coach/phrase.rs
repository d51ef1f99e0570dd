//! The words for a new index line: a few, as they stand in one lesson and in no other.

use foldhash::HashMap;

use super::{
    listing::Target,
    lookup::{self, Holders, MAX_PHRASE},
};
use crate::{
    clauses::Clauses,
    edit::{Span, span_of},
    inline,
};

/// With its tag, a line has ten words at most.
const MAX_WORDS: usize = 9;
/// A longer word is taken in parts, as in a script that has no spaces.
const MAX_WORD: usize = 60;

/// A phrase for each `wanted` target. One that has no words of its own gets none.
pub(super) fn choose<'t>(wanted: &[usize], targets: &'t [Target<'_>]) -> HashMap<usize, &'t str> {
    let mut chosen = HashMap::default();
    // The start of a clause reads best and nearly always serves, so the rest is seldom searched.
    for candidates in [openings, windows] {
        let open = wanted.iter().filter(|target| !chosen.contains_key(*target));
        let (owners, phrases): (Vec<_>, Vec<_>) = open
            .flat_map(|&target| {
                let phrases = candidates(&targets[target].words).into_iter();
                phrases.filter(|phrase| is_inert(phrase)).map(move |phrase| (target, phrase))
            })
            .unzip();
        let holders = lookup::holders(&phrases, targets);
        for ((target, phrase), holders) in owners.into_iter().zip(phrases).zip(holders) {
            if holders == Holders::One(target) {
                chosen.entry(target).or_insert(phrase);
            }
        }
    }
    chosen
}

/// A phrase that was cut out of a code span must not turn into an `@` import or a comment.
fn is_inert(phrase: &str) -> bool {
    let code = inline::code_spans(phrase);
    let is_live = |(at, mark): (usize, &str)| {
        let before = &phrase[..at];
        let in_word = mark == "@" && before.ends_with(char::is_alphanumeric);
        !in_word && !before.ends_with('\\') && !inline::within(&code, at)
    };
    !phrase.contains("-->")
        && !phrase.match_indices("@").chain(phrase.match_indices("<!--")).any(is_live)
}

fn words(text: &str) -> Vec<Span> {
    let mut words = Vec::new();
    for mut word in text.split_whitespace() {
        while !word.is_empty() {
            let end = (MAX_WORD..word.len()).find(|at| word.is_char_boundary(*at));
            let (part, rest) = word.split_at(end.unwrap_or(word.len()));
            words.push(span_of(text, part));
            word = rest;
        }
    }
    words
}

/// The ends of the phrases that may start with the first of `words`, from short to long.
fn ends(words: &[Span]) -> impl Iterator<Item = usize> {
    let limit = words.first().map_or(0, |first| first.start + MAX_PHRASE);
    words.iter().take(MAX_WORDS).map(|word| word.end).take_while(move |end| *end <= limit)
}

fn openings(lesson: &str) -> Vec<&str> {
    let Clauses { when, action, because, .. } = Clauses::parse(lesson);
    when.into_iter().chain([action]).chain(because).filter_map(opening).collect()
}

/// The start of a clause, cut outside code and before a short word that would dangle.
fn opening(clause: &str) -> Option<&str> {
    let (code, words) = (inline::code_spans(clause), words(clause));
    let is_whole = |end: &usize| {
        let last = clause[..*end].rsplit(' ').next().unwrap_or_default();
        *end == clause.len() || (!inline::within(&code, *end) && last.len() > 3)
    };
    let end = ends(&words).filter(is_whole).last()?;
    Some(clause[..end].trim_end_matches([',', ';', ':', ' ']))
}

/// Every run of words, across clauses too: two lessons may differ only in how they pair them.
fn windows(lesson: &str) -> Vec<&str> {
    let words = words(lesson);
    let window = |at: usize| Some(&lesson[words[at].start..ends(&words[at..]).last()?]);
    let mut windows: Vec<_> = (0..words.len()).filter_map(window).collect();
    windows.sort_by_key(|window| (window.matches('`').count() % 2, window.contains("**")));
    windows
}
