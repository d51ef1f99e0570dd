//! How common a word is in general. Two texts that share a rare word are likely to be related.

use std::sync::LazyLock;

use super::terms::{is_stop_word, root, stem};

/// How widely a word is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WordRarity {
    /// In talk about anything, or about any program.
    Everyday,
    /// In most projects, though it names a part of the work: "test", "commit", "database".
    Trade,
    /// Only where its subject is.
    Rare,
}

static WORDS: LazyLock<Vec<(&str, WordRarity)>> = LazyLock::new(|| {
    let listed =
        |list: &'static str, rarity| list.split_ascii_whitespace().map(move |word| (word, rarity));
    let mut words: Vec<_> = listed(include_str!("rarity/everyday.txt"), WordRarity::Everyday)
        // Pronouns, question words and the like, which are no stop words.
        .chain(listed(include_str!("rarity/grammar.txt"), WordRarity::Everyday))
        .chain(listed(include_str!("rarity/trade.txt"), WordRarity::Trade))
        .collect();
    // Each list is in order, so this only merges them.
    words.sort();
    words
});

impl WordRarity {
    /// The rarity of one of the [`terms`](crate::terms).
    pub fn of(term: &str) -> Self {
        // A contraction counts as its first word, and "being" or "it's" is stemmed to a stop word.
        let term = term.split('\'').next().unwrap_or(term);
        if is_stop_word(term) {
            return Self::Everyday;
        }
        // Stemming is slow, so only the few listed words that could have this stem are stemmed.
        let root = root(term);
        let near = WORDS[WORDS.partition_point(|(word, _)| *word < root)..].iter();
        near.take_while(|(word, _)| word.starts_with(root))
            .find(|(word, _)| *word == term || stem(word) == term)
            .map_or(Self::Rare, |&(_, rarity)| rarity)
    }
}
