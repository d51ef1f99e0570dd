//! Finds related statements without trying every pair.
//!
//! Each statement is compared with a bounded number of others: those that share its rarest
//! features. Small collections are searched in full, and copies are found at any size.

use std::hash::Hash;
use std::{iter, ops::Range};

use foldhash::HashMap;

use super::statement::{Statement, Verdict};
use crate::parallel;

/// The candidates for one lookup.
const LOOKUP_BUDGET: usize = 2048;
/// The candidates that a search for pairs shares out among all statements…
const PAIRS_BUDGET: usize = 160_000;
/// …and the fewest that any of them gets.
const MIN_SHARE: usize = 16;
const ENTRIES_FOR_A_THREAD: usize = 250;

/// Statements under keys of the caller's choosing, which should be distinct.
#[derive(Default)]
pub struct Index {
    entries: Vec<Entry>,
    by_fingerprint: Postings<u64>,
    by_feature: Postings<u32>,
    /// Reused by each insertion.
    features: Vec<u32>,
}

struct Entry {
    key: usize,
    statement: Statement,
    /// The first entry that says the same.
    original: Option<usize>,
    /// Its links in `by_feature`.
    links: Range<usize>,
}

/// The statements under their positions.
impl From<Vec<Statement>> for Index {
    fn from(statements: Vec<Statement>) -> Self {
        let mut index = Self::with_room(statements.len());
        index.by_fingerprint.ends.reserve(2 * statements.len());
        for (key, statement) in statements.into_iter().enumerate() {
            index.insert(key, statement);
        }
        index
    }
}

impl Index {
    fn with_room(statements: usize) -> Self {
        let mut index = Self::default();
        index.entries.reserve(statements);
        index.by_feature.ends.reserve(2 * statements);
        index
    }

    /// Adds a statement. Lookups answer with its `key`.
    pub fn insert(&mut self, key: usize, statement: Statement) {
        let entry = self.entries.len();
        let hashes = statement.fingerprint.hashes();
        let original = hashes.iter().filter_map(|hash| self.by_fingerprint.first_entry(hash)).min();
        for hash in hashes {
            self.by_fingerprint.push(hash, entry);
        }
        self.file_by_features(key, statement, original);
    }

    fn file_by_features(&mut self, key: usize, statement: Statement, original: Option<usize>) {
        let entry = self.entries.len();
        let first_link = self.by_feature.links.len();
        statement.features(&mut self.features);
        for &feature in &self.features {
            self.by_feature.push(feature, entry);
        }
        self.entries.push(Entry {
            key,
            statement,
            original,
            links: first_link..self.by_feature.links.len(),
        });
    }

    /// Everything that is the same, and the likeliest of the rest, by ascending key.
    pub fn matches(&self, statement: &Statement) -> Vec<(usize, Verdict)> {
        let mut matches: Vec<_> = self
            .candidates(statement, LOOKUP_BUDGET)
            .into_iter()
            .chain(self.copies(statement))
            .map(|entry| &self.entries[entry])
            .filter_map(|entry| Some((entry.key, statement.compare(&entry.statement)?)))
            .collect();
        matches.sort_by_key(|&(key, _)| key);
        matches.dedup();
        matches
    }

    /// The keys in conflict with one statement of a batch. The batch shares a budget, as a search
    /// for pairs does.
    pub fn opposing(&self, statement: &Statement, batch: usize) -> Vec<usize> {
        let share = (PAIRS_BUDGET / batch.max(1)).clamp(MIN_SHARE, LOOKUP_BUDGET);
        let found = self.candidates(statement, share).into_iter().map(|entry| &self.entries[entry]);
        found
            .filter(|entry| statement.conflicts_with(&entry.statement))
            .map(|entry| entry.key)
            .collect()
    }

    fn candidates(&self, statement: &Statement, budget: usize) -> Vec<usize> {
        let (mut features, mut candidates) = (Vec::new(), Vec::new());
        statement.features(&mut features);
        let mut lists: Vec<_> =
            features.iter().filter_map(|feature| self.by_feature.last(feature)).collect();
        self.by_feature.gather(&mut lists, budget, &mut candidates);
        candidates
    }

    /// The key of every statement that is the same, ascending.
    pub fn same(&self, statement: &Statement) -> Vec<usize> {
        let mut keys: Vec<_> =
            self.copies(statement).map(|entry| self.entries[entry].key).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    /// Related pairs, sorted, the lower key first. A copy is the same only as the first of its kind
    /// to be inserted, so that n copies make n − 1 pairs.
    pub fn pairs(&self) -> Vec<(usize, usize, Verdict)> {
        let pair = |a: &Entry, b: &Entry, verdict| (a.key.min(b.key), a.key.max(b.key), verdict);
        let mut pairs: Vec<_> = self
            .entries
            .iter()
            .filter_map(|copy| Some(pair(&self.entries[copy.original?], copy, Verdict::Same)))
            .collect();
        pairs.extend(self.among_candidates(|a, b| {
            let verdict =
                a.statement.compare(&b.statement).filter(|verdict| *verdict != Verdict::Same)?;
            Some(pair(a, b, verdict))
        }));
        pairs.sort_by_key(|&(a, b, _)| (a, b));
        pairs
    }

    /// The conflicts among the [`Self::pairs`] of these statements, under their positions.
    pub fn conflicts(statements: Vec<Statement>) -> Vec<(usize, usize)> {
        // Copies do not conflict, so nothing is filed by its fingerprint.
        let mut index = Self::with_room(statements.len());
        for (key, statement) in statements.into_iter().enumerate() {
            index.file_by_features(key, statement, None);
        }
        let mut conflicts = index.among_candidates(|earlier, later| {
            earlier.statement.conflicts_with(&later.statement).then_some((earlier.key, later.key))
        });
        conflicts.sort_unstable();
        conflicts
    }

    fn copies(&self, statement: &Statement) -> impl Iterator<Item = usize> {
        let hashes = statement.fingerprint.hashes().into_iter();
        hashes
            .filter_map(|hash| self.by_fingerprint.last(&hash))
            .flat_map(|link| self.by_fingerprint.walk(link))
    }

    /// Pairs each entry with earlier ones only, so that no pair comes twice.
    fn among_candidates<R: Send>(
        &self,
        judge: impl Fn(&Entry, &Entry) -> Option<R> + Sync,
    ) -> Vec<R> {
        let share = (PAIRS_BUDGET / self.entries.len().max(1)).max(MIN_SHARE);
        parallel::shares(&self.entries, ENTRIES_FOR_A_THREAD, |entries| {
            let (mut lists, mut candidates, mut found) = (Vec::new(), Vec::new(), Vec::new());
            for entry in entries {
                lists.clear();
                let links = &self.by_feature.links[entry.links.clone()];
                lists.extend(links.iter().filter_map(|link| self.by_feature.before(link)));
                self.by_feature.gather(&mut lists, share, &mut candidates);
                found.extend(
                    candidates.iter().filter_map(|earlier| judge(&self.entries[*earlier], entry)),
                );
            }
            found
        })
    }
}

/// The entries under each hash, as lists threaded through one vector: most hold a single entry,
/// which does not merit an allocation.
#[derive(Default)]
struct Postings<H> {
    ends: HashMap<H, Ends>,
    links: Vec<Link>,
}

struct Ends {
    first_entry: u32,
    last_link: u32,
    length: u32,
}

/// An entry has about a dozen links, so `u32` saves much memory. Memory runs out before it overflows.
struct Link {
    entry: u32,
    /// How many links come before this one in its list.
    rank: u32,
    /// Meaningless at rank 0.
    previous: u32,
}

impl<H: Eq + Hash> Postings<H> {
    fn push(&mut self, hash: H, entry: usize) {
        let (entry, new) = (entry as u32, self.links.len() as u32);
        let empty = Ends { first_entry: entry, last_link: new, length: 0 };
        let Ends { last_link, length, .. } = self.ends.entry(hash).or_insert(empty);
        self.links.push(Link { entry, rank: *length, previous: *last_link });
        (*last_link, *length) = (new, *length + 1);
    }

    fn first_entry(&self, hash: &H) -> Option<usize> {
        self.ends.get(hash).map(|ends| ends.first_entry as usize)
    }

    fn last(&self, hash: &H) -> Option<&Link> {
        self.ends.get(hash).map(|ends| &self.links[ends.last_link as usize])
    }

    fn before(&self, link: &Link) -> Option<&Link> {
        (link.rank > 0).then(|| &self.links[link.previous as usize])
    }

    /// The entries from `link` back to the start of its list.
    fn walk<'a>(&'a self, link: &'a Link) -> impl Iterator<Item = usize> {
        iter::successors(Some(link), |link| self.before(link)).map(|link| link.entry as usize)
    }

    /// Takes at most `budget` distinct entries, from the shortest lists first.
    fn gather(&self, lists: &mut [&Link], budget: usize, entries: &mut Vec<usize>) {
        lists.sort_by_key(|link| link.rank);
        entries.clear();
        entries.extend(lists.iter().flat_map(|link| self.walk(link)).take(budget));
        entries.sort_unstable();
        entries.dedup();
    }
}
