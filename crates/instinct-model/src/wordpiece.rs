//! BERT's uncased tokenizer. Unlike the original it reads `[SEP]` in a text as text.

use std::{hash::BuildHasher, ops::Range};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use unicode_categories::UnicodeCategories;
use unicode_normalization::UnicodeNormalization;

/// The most tokens that the model was trained on, with the two that frame them.
const WINDOW: usize = 128;
/// No text is read further than this, however few tokens it has given.
const MOST_CHARACTERS: usize = 1 << 14;
/// A word of more characters is unknown.
const LONGEST_WORD: usize = 100;

const UNKNOWN: u16 = 100;
const START: u16 = 101;
const END: u16 = 102;

pub(crate) struct WordPiece {
    /// A piece on each line. Owning each piece would cost more than running the network.
    vocabulary: String,
    /// By id, where each piece is.
    pieces: Vec<Range<u32>>,
    ids: HashTable<u16>,
}

impl WordPiece {
    pub(crate) fn new(vocabulary: String) -> Self {
        let (mut pieces, mut start) = (Vec::new(), 0);
        for (at, _) in (0..).zip(vocabulary.bytes()).filter(|&(_, byte)| byte == b'\n') {
            pieces.push(start..at);
            start = at + 1;
        }
        let mut ids = HashTable::with_capacity(pieces.len());
        let mut tokenizer = Self { vocabulary, pieces, ids: HashTable::new() };
        for id in (0..=u16::MAX).take(tokenizer.pieces.len()) {
            ids.insert_unique(hash(tokenizer.piece(id)), id, |&id| hash(tokenizer.piece(id)));
        }
        tokenizer.ids = ids;
        tokenizer
    }

    fn piece(&self, id: u16) -> &str {
        let Range { start, end } = self.pieces[usize::from(id)];
        &self.vocabulary[start as usize..end as usize]
    }

    fn id(&self, piece: &str) -> Option<u16> {
        self.ids.find(hash(piece), |&id| self.piece(id) == piece).copied()
    }

    pub(crate) fn encode(&self, text: &str) -> Vec<u16> {
        let (mut tokens, mut word) = (vec![START], String::new());
        for character in normalised(text).chain([' ']) {
            if tokens.len() >= WINDOW {
                break;
            }
            let is_alone = stands_alone(character);
            if is_alone || character.is_whitespace() {
                tokens.extend(self.split(&word).unwrap_or_else(|| vec![UNKNOWN]));
                word.clear();
            } else {
                word.push(character);
            }
            if is_alone {
                tokens.push(self.id(character.encode_utf8(&mut [0; 4])).unwrap_or(UNKNOWN));
            }
        }
        tokens.truncate(WINDOW - 1);
        tokens.push(END);
        tokens
    }

    /// The pieces of a word, each the longest that fits; `None` if a part has none.
    fn split(&self, word: &str) -> Option<Vec<u16>> {
        if word.chars().nth(LONGEST_WORD).is_some() {
            return None;
        }
        let (mut ids, mut rest) = (Vec::new(), word);
        while !rest.is_empty() {
            let mut piece = if ids.is_empty() { rest.to_owned() } else { format!("##{rest}") };
            let mark = piece.len() - rest.len();
            let id = loop {
                if let Some(id) = self.id(&piece) {
                    break id;
                }
                piece.pop().filter(|_| piece.len() > mark)?;
            };
            ids.push(id);
            rest = &rest[piece.len() - mark..];
        }
        Some(ids)
    }
}

fn hash(piece: &str) -> u64 {
    FixedState::default().hash_one(piece)
}

/// In lower case, without accents or control characters.
fn normalised(text: &str) -> impl Iterator<Item = char> {
    (text.trim_start().chars().take(MOST_CHARACTERS))
        .filter(|&c| matches!(c, '\t' | '\n' | '\r') || !(c.is_other() || c == '\u{fffd}'))
        .nfd()
        .filter(|c| !c.is_mark_nonspacing())
        .flat_map(char::to_lowercase)
}

/// Punctuation and Chinese characters are words of their own.
fn stands_alone(character: char) -> bool {
    character.is_ascii_punctuation()
        || character.is_punctuation()
        || matches!(u32::from(character),
            0x3400..=0x4DBF | 0x4E00..=0x9FFF | 0xF900..=0xFAFF | 0x20000..=0x2A6DF
            | 0x2A700..=0x2B81F | 0x2B920..=0x2CEAF | 0x2F800..=0x2FA1F)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces(text: &str) -> Vec<String> {
        let known = "[UNK] [CLS] [SEP] mock mocki ##ing ##s cafe , [ ] sep 中".replace(' ', "\n");
        let unused: String = (0..UNKNOWN).map(|id| format!("[unused{id}]\n")).collect();
        let tokenizer = WordPiece::new(format!("{unused}{known}\n"));
        tokenizer.encode(text).into_iter().map(|id| tokenizer.piece(id).to_owned()).collect()
    }

    #[test]
    fn a_text_is_split_into_the_longest_pieces() {
        for (text, expected) in [
            ("", "[CLS] [SEP]"),
            ("Mocks,\r\nCAFÉ", "[CLS] mock ##s , cafe [SEP]"),
            ("mocking mockx", "[CLS] [UNK] [UNK] [SEP]"),
            ("\u{feff}mo\0ck中mock", "[CLS] mock 中 mock [SEP]"),
            ("[SEP]", "[CLS] [ sep ] [SEP]"),
        ] {
            assert_eq!(pieces(text).join(" "), expected);
        }
    }

    #[test]
    fn a_huge_text_is_cut_to_the_window() {
        let cut = pieces(&"mocks ".repeat(1 << 20));
        assert_eq!((cut.len(), cut[WINDOW - 1].as_str()), (WINDOW, "[SEP]"));
        assert_eq!(pieces(&"s".repeat(1 << 20)), ["[CLS]", "[UNK]", "[SEP]"]);
    }
}
