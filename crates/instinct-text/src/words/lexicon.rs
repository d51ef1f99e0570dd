//! The words that the comparison knows, in a hash table built at compile time.

use std::num::NonZeroU8;

pub(super) use super::vocabulary::{Kind, Role};
use super::{
    hash,
    vocabulary::{FAMILIES, ROLES},
};

/// Words that exclude each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Family(NonZeroU8);

impl Family {
    pub(super) const NUMBERS: Self = Self(NonZeroU8::MAX);

    pub(super) fn kind(self) -> Kind {
        FAMILIES.get(usize::from(self.id()) - 1).map_or(Kind::Numbers, |&(kind, _)| kind)
    }

    pub(super) fn id(self) -> u8 {
        self.0.get()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    word: u64,
    /// The hash of the base form.
    pub(super) base: u64,
    /// Shared by synonyms within a family.
    pub(super) sense: u64,
    pub(super) role: Role,
    pub(super) family: Option<Family>,
}

impl Entry {
    pub(super) const fn plain(word: u64, role: Role) -> Self {
        Self { word, base: word, sense: word, role, family: None }
    }
}

/// Finds a lower-case word by its hash.
pub(super) fn find(word: u64) -> Option<Entry> {
    TABLE[slot(&TABLE, word)]
}

/// Sparse enough that a word which is not listed usually meets an empty slot at once.
const SLOTS: usize = 2048;
type Table = [Option<Entry>; SLOTS];

static TABLE: Table = {
    let mut table = [None; SLOTS];
    let mut line = 0;
    while line < ROLES.len() {
        enter(&mut table, ROLES[line].1, ROLES[line].0, None);
        line += 1;
    }
    let mut family = NonZeroU8::MIN;
    while family.get() as usize <= FAMILIES.len() {
        let (_, words) = FAMILIES[family.get() as usize - 1];
        enter(&mut table, words, Role::Content, Some(Family(family)));
        family = family.saturating_add(1);
    }
    table
};

const fn enter(table: &mut Table, words: &str, role: Role, family: Option<Family>) {
    let mut rest = words.as_bytes();
    let mut head = None;
    while !rest.is_empty() {
        let mut length = 0;
        while length < rest.len() && !matches!(rest[length], b' ' | b'=') {
            length += 1;
        }
        let (word, after) = rest.split_at(length);
        let word = hash::of(word);
        let sense = if let Some(head) = head { head } else { word };
        let slot = slot(table, word);
        let mut entry =
            if let Some(entry) = table[slot] { entry } else { Entry::plain(word, role) };
        entry.sense = sense;
        entry.family = family;
        if family.is_none() && !matches!(role, Role::Number) {
            entry.base = sense;
        }
        table[slot] = Some(entry);
        (head, rest) = match after {
            [b'=', rest @ ..] => (Some(sense), rest),
            [_, rest @ ..] | rest => (None, rest),
        };
    }
}

/// Where `word` is, or would go.
const fn slot(table: &Table, word: u64) -> usize {
    let mut slot = (word >> 20) as usize % SLOTS;
    while matches!(&table[slot], Some(entry) if entry.word != word) {
        slot = (slot + 1) % SLOTS;
    }
    slot
}
