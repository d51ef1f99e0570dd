//! The words of a text, counted, to tell whether one text says all that another does.

use foldhash::HashMap;
use instinct_core::{Confidence, Day};

/// Their order does not count, nor how a value or a bullet is spelled.
#[derive(Default)]
pub(super) struct Words(HashMap<String, usize>);

impl Words {
    pub(super) fn of(text: &str) -> Self {
        let mut words = Self::default();
        for word in text.split_whitespace() {
            *words.0.entry(plain(word)).or_default() += 1;
        }
        words
    }

    pub(super) fn count(&self, word: &str) -> usize {
        self.0.get(word).copied().unwrap_or_default()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, usize)> {
        self.0.iter().map(|(word, count)| (word.as_str(), *count))
    }

    pub(super) fn includes(&self, other: &Self) -> bool {
        other.iter().all(|(word, count)| self.count(word) >= count)
    }
}

fn plain(word: &str) -> String {
    let word = word.trim_matches(['"', '\'', '`', ',', '[', ']']).trim_end_matches('.');
    match (word.parse::<Confidence>(), word.parse::<Day>()) {
        (Ok(confidence), _) => confidence.to_string(),
        (_, Ok(day)) => day.to_string(),
        _ if matches!(word, "*" | "+") => "-".into(),
        _ => word.to_lowercase(),
    }
}
