//! The strict reading: every word that is not filler, in order.

use super::{hash, lexicon::Role, reader::Word};

const DO: u64 = hash::of(b"do");
const NEVER: u64 = hash::of(b"never");

/// Openings that add emphasis and nothing else.
const PREAMBLES: [&[u64]; 3] = [
    &[hash::of(b"make"), hash::of(b"sure"), hash::of(b"to")],
    &[hash::of(b"be"), hash::of(b"sure"), hash::of(b"to")],
    &[hash::of(b"remember"), hash::of(b"to")],
];

/// How far back to look for another form of a word, as in "Order, not Orders".
const NEARBY: usize = 6;

/// Two lessons are the same when either hash is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Fingerprint {
    /// Prose by its base forms, and code as spelt.
    wording: u64,
    /// Everything as spelt, so that backticks alone make no difference.
    spelling: u64,
}

impl Fingerprint {
    pub(super) fn new(trigger: &[Word], advice: &[Word], text: &str) -> Self {
        let mut print = Self { wording: 1, spelling: 2 };
        print.read(trigger);
        print.push(0, 0);
        let before = print;
        print.read(without_preamble(advice));
        if print == before {
            // Texts of nothing but filler would otherwise all be the same.
            let text = hash::of(text.trim().as_bytes());
            print.push(text, text);
        }
        print
    }

    pub(super) fn hashes(self) -> [u64; 2] {
        [self.wording, self.spelling]
    }

    pub(super) fn agrees_with(self, other: Self) -> bool {
        self.wording == other.wording || self.spelling == other.spelling
    }

    fn read(&mut self, words: &[Word]) {
        let mut denied = false;
        for (at, word) in words.iter().enumerate() {
            let previous = words[..at].last();
            let next = words.get(at + 1);
            denied |= matches!(word.role, Role::Not | Role::Negation | Role::Reversal);
            match word.role {
                // "No, retry" is not "No retry".
                Role::Pause | Role::Stop
                    if next.is_some()
                        && previous.is_some_and(|word| {
                            matches!(word.role, Role::Not | Role::Negation)
                        }) =>
                {
                    self.push(1, 1)
                }
                Role::Pause | Role::Filler => {}
                Role::Stop => denied = false,
                Role::Always if !denied => {}
                Role::Auxiliary
                    if word.base == DO && next.is_some_and(|next| next.role == Role::Not) => {}
                Role::Not if previous.is_some_and(|previous| previous.base == DO) => {
                    self.push(NEVER, NEVER)
                }
                _ => {
                    let contrasted = words[at.saturating_sub(NEARBY)..at]
                        .iter()
                        .any(|near| near.sense == word.sense && near.spelling != word.spelling)
                        && word.role == Role::Content;
                    let wording = if word.code || contrasted { word.spelling } else { word.base };
                    self.push(wording, word.spelling);
                }
            }
        }
    }

    fn push(&mut self, wording: u64, spelling: u64) {
        self.wording = hash::mix(self.wording.wrapping_add(wording));
        self.spelling = hash::mix(self.spelling.wrapping_add(spelling));
    }
}

fn without_preamble(words: &[Word]) -> &[Word] {
    let start =
        words.iter().take_while(|word| matches!(word.role, Role::Filler | Role::Always)).count();
    let words = &words[start..];
    PREAMBLES
        .into_iter()
        .find(|preamble| words.iter().map(|word| &word.base).take(preamble.len()).eq(*preamble))
        .map_or(words, |preamble| &words[preamble.len()..])
}
