//! The words that the comparison knows.

use std::sync::LazyLock;

use foldhash::{HashMap, HashMapExt};

pub(super) use super::vocabulary::{Kind, Role};
use super::{
    hash,
    vocabulary::{FAMILIES, ROLES},
};

/// Words that exclude each other: a line of [`FAMILIES`], counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Family(u8);

impl Family {
    pub(super) const NUMBERS: Self = Self(u8::MAX);

    pub(super) fn kind(self) -> Kind {
        FAMILIES.get(usize::from(self.id()) - 1).map_or(Kind::Numbers, |&(kind, _)| kind)
    }

    pub(super) fn id(self) -> u8 {
        self.0
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// The hash of the base form.
    pub(super) base: u64,
    /// Shared by synonyms within a family.
    pub(super) sense: u64,
    pub(super) role: Role,
    pub(super) family: Option<Family>,
}

impl Entry {
    pub(super) fn plain(word: u64, role: Role) -> Self {
        Self { base: word, sense: word, role, family: None }
    }
}

/// Finds a lower-case word by its hash.
pub(super) fn find(word: u64) -> Option<Entry> {
    LEXICON.get(&word).copied()
}

static LEXICON: LazyLock<HashMap<u64, Entry>> = LazyLock::new(|| {
    let mut lexicon = HashMap::with_capacity(1024);
    for &(role, list) in ROLES {
        for (word, sense) in senses(list) {
            let entry = lexicon.entry(word).or_insert(Entry::plain(word, role));
            entry.sense = sense;
            // "One" means 1, but is no form of it.
            if role != Role::Number {
                entry.base = sense;
            }
        }
    }
    for (&(_, list), id) in FAMILIES.iter().zip(1..) {
        for (word, sense) in senses(list) {
            let entry = lexicon.entry(word).or_insert(Entry::plain(word, Role::Content));
            entry.sense = sense;
            entry.family = Some(Family(id));
        }
    }
    lexicon
});

/// The hash of each word in a list, with that of the first word in its `a=b=c` group.
fn senses(list: &str) -> impl Iterator<Item = (u64, u64)> {
    list.split_ascii_whitespace().flat_map(|group| {
        let mut words = group.as_bytes().split(|byte| *byte == b'=').map(hash::of).peekable();
        let first = words.peek().copied().unwrap_or_default();
        words.map(move |word| (word, first))
    })
}
