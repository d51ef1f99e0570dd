//! How much it says that two texts share a word, whatever else a project has written.

use std::sync::LazyLock;

use super::terms::{root, stem};

/// How widely a word is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Currency {
    /// In talk about anything, or about any program.
    Everyday,
    /// In most projects, though it names a part of the work: "test", "commit", "database".
    Trade,
    /// Only where its subject is.
    Rare,
}

static WORDS: LazyLock<Vec<(&str, Currency)>> = LazyLock::new(|| {
    let listed = |list: &'static str, currency| {
        list.split_ascii_whitespace().map(move |word| (word, currency))
    };
    let mut words: Vec<_> = listed(include_str!("common/everyday.txt"), Currency::Everyday)
        // The small words of other languages, which are no stop words.
        .chain(listed(include_str!("common/grammar.txt"), Currency::Everyday))
        .chain(listed(include_str!("common/trade.txt"), Currency::Trade))
        .collect();
    // Each list is in order, so this only merges them.
    words.sort();
    words
});

/// The currency of a stemmed term. Only the few listed words that could have that stem are stemmed.
pub fn currency(term: &str) -> Currency {
    let root = root(term);
    let near = WORDS[WORDS.partition_point(|(word, _)| *word < root)..].iter();
    near.take_while(|(word, _)| word.starts_with(root))
        .find(|(word, _)| *word == term || stem(word) == term)
        .map_or(Currency::Rare, |&(_, currency)| currency)
}
