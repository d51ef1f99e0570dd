//! How common a word is in general. Two texts that share a rare word are likely to be related.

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

/// Each list is in order, and is searched where it lies.
const LISTS: [(&str, WordRarity); 3] = [
    (include_str!("rarity/everyday.txt"), WordRarity::Everyday),
    // Pronouns, question words and the like, which are no stop words.
    (include_str!("rarity/grammar.txt"), WordRarity::Everyday),
    (include_str!("rarity/trade.txt"), WordRarity::Trade),
];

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
        let listed = LISTS.iter().filter_map(|&(list, rarity)| {
            let mut near = starting_with(list, root);
            Some((near.find(|word| *word == term || stem(word) == term)?, rarity))
        });
        listed.min().map_or(Self::Rare, |(_, rarity)| rarity)
    }
}

/// The words of a list that begin with `root`.
fn starting_with<'a>(list: &'a str, root: &'a str) -> impl Iterator<Item = &'a str> {
    let word_start = |at: usize| {
        list.as_bytes()[..at].iter().rposition(u8::is_ascii_whitespace).map_or(0, |space| space + 1)
    };
    let (mut low, mut high) = (0, list.len());
    while low < high {
        let middle = low.midpoint(high);
        if &list[word_start(middle)..] < root { low = middle + 1 } else { high = middle }
    }
    let words = list[word_start(low)..].split_ascii_whitespace();
    words.skip_while(move |word| *word < root).take_while(move |word| word.starts_with(root))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_word_is_found_by_each_of_its_beginnings() {
        for (list, _) in LISTS {
            for word in list.split_ascii_whitespace() {
                for root in (1..=word.len()).filter_map(|end| word.get(..end)) {
                    assert!(starting_with(list, root).any(|found| found == word), "{root} {word}");
                }
            }
        }
    }
}
