//! Undoes English plurals and tenses, and nothing else.
//!
//! A full stemmer gives "general" and "generate" one stem. Here a wrong guess at a base form
//! yields a non-word, which costs a match but does not invent one.

use super::hash;

/// The hash of a lower-case word's base form, unless it is its own.
pub(super) fn base_hash(word: &[u8]) -> Option<u64> {
    let (stem, ending) = base_form(word);
    (stem.len() < word.len()).then(|| hash::extend(hash::of(stem), ending))
}

fn base_form(word: &[u8]) -> (&[u8], &'static [u8]) {
    match word {
        [] | [_] | [_, _] | [_, _, _] => (word, b""),
        [.., b's' | b'u' | b'i' | b'j', b's'] | [.., b'e', b'e', b'd'] => (word, b""),
        [stem @ .., b'i', b'e', b's' | b'd'] if stem.len() > 1 => (stem, b"y"),
        [.., b's', b's', b'e', b's']
        | [.., b'x', b'e', b's']
        | [.., b's' | b'c', b'h', b'e', b's'] => (without_last(word, 2), b""),
        [stem @ .., b's'] => (stem, b""),
        [stem @ .., b'i', b'n', b'g'] | [stem @ .., b'e', b'd'] if syllables(stem) > 0 => {
            respell(stem)
        }
        _ => (word, b""),
    }
}

/// Reverses what "-ing" and "-ed" do to spelling: a doubled consonant or a dropped "e".
fn respell(stem: &[u8]) -> (&[u8], &'static [u8]) {
    let dropped_e = match *stem {
        [.., b'l', b'l'] | [.., b's', b's'] | [.., b'f', b'f'] | [.., b'w' | b'x' | b'y'] => false,
        [.., _, _, a, b] if a == b && !is_vowel(b) => return (without_last(stem, 1), b""),
        [.., b'c' | b's' | b'u' | b'v' | b'z'] | [.., b'a' | b'd' | b'r', b'g'] => true,
        [.., b'b' | b'd' | b'g' | b'p' | b't', b'l'] | [.., b'u', b'i', b'r'] => true,
        [.., b'h' | b'r', b'a', b'n', b'g'] | [.., b'c', b'r', b'e', b'a', b't'] => true,
        [.., a, b, c] if !is_vowel(a) && is_vowel(b) && !is_vowel(c) => {
            syllables(stem) == 1
                || !matches!((b, c), (b'e' | b'o', _) | (b'i', b't') | (b'a', b'l'))
        }
        _ => false,
    };
    (stem, if dropped_e { b"e" } else { b"" })
}

fn without_last(word: &[u8], count: usize) -> &[u8] {
    &word[..word.len() - count]
}

fn syllables(word: &[u8]) -> usize {
    word.split(|letter| !is_vowel(*letter)).filter(|vowels| !vowels.is_empty()).count()
}

fn is_vowel(letter: u8) -> bool {
    matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u' | b'y')
}
