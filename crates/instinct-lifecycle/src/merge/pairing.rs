//! Finds the versions of each entry: by its id, or once it is reworded, by its place and likeness.

use std::{collections::VecDeque, hash::Hash};

use foldhash::{HashMap, HashSet};
use instinct_core::{Entry, Score};
use instinct_md::{Dialect, Document, Item};

/// How many lost entries a new one is compared with, which keeps the search linear.
const WINDOW: usize = 16;

/// What an entry is known by, and how many before it in the file are known by the same.
pub(super) type Key = (String, usize);

pub(super) fn name(entry: &Entry) -> String {
    let origin = entry.details().removal.as_ref().map_or("", |removal| &removal.origin);
    format!("{} {origin}", entry.id().as_str())
}

pub(super) fn numbered(names: impl Iterator<Item = String>) -> Vec<Key> {
    let mut counts: HashMap<String, usize> = HashMap::default();
    let number = |name: String| {
        let count = *counts.entry(name.clone()).and_modify(|n| *n += 1).or_default();
        (name, count)
    };
    names.map(number).collect()
}

/// For each item of each version, a number that the other versions of its entry share.
pub(super) fn identities(documents: &[Document; 3]) -> [Vec<usize>; 3] {
    let keys = documents.each_ref().map(|d| numbered(d.items().iter().map(|i| name(&i.entry))));
    let base = documents[0].items();
    let mut known: HashMap<_, _> = keys[0].iter().zip(0..).collect();
    let mut found =
        keys.each_ref().map(|keys| Vec::from_iter(keys.iter().map(|k| known.get(k).copied())));
    for side in [1, 2] {
        match_copies(base, documents[side].items(), [&keys[0], &keys[side]], &mut found[side]);
        if documents[side].dialect() != Dialect::Archive {
            match_rewordings(base, documents[side].items(), &mut found[side]);
        }
    }
    // Words that both sides arrived at are one entry, even if only one shows where they came from.
    for (side, other) in [(1, 2), (2, 1)] {
        let taken: HashSet<_> = found[other].iter().flatten().copied().collect();
        let free = keys[side].iter().zip(&found[side]).filter_map(|(key, id)| Some((key, (*id)?)));
        let free: HashMap<_, _> = free.filter(|(_, id)| !taken.contains(id)).collect();
        for (key, id) in keys[other].iter().zip(&mut found[other]) {
            *id = id.or(free.get(key).copied());
        }
    }
    known.clear();
    [0, 1, 2].map(|side| {
        let identity = |(key, id): (_, &Option<usize>)| {
            let next = base.len() + known.len();
            id.unwrap_or_else(|| *known.entry(key).or_insert(next))
        };
        keys[side].iter().zip(&found[side]).map(identity).collect()
    })
}

/// Among entries of one name, those that are unchanged find each other first.
fn match_copies(base: &[Item], side: &[Item], keys: [&[Key]; 2], found: &mut [Option<usize>]) {
    let copied = keys.into_iter().flatten().filter(|(_, nth)| *nth > 0);
    let copied: HashSet<_> = copied.map(|(name, _)| name).collect();
    let mut free: HashMap<_, VecDeque<_>> = HashMap::default();
    for (at, (name, _)) in keys[0].iter().enumerate().filter(|(_, key)| copied.contains(&key.0)) {
        free.entry(name).or_default().push_back(at);
    }
    let copies = || keys[1].iter().enumerate().filter(|(_, key)| copied.contains(&key.0));
    for (at, (name, _)) in copies() {
        found[at] = free.get_mut(name).and_then(|free| {
            free.remove(
                free.iter().take(WINDOW).position(|was| base[*was].entry == side[at].entry)?,
            )
        });
    }
    for (at, (name, _)) in copies() {
        found[at] = found[at].or_else(|| free.get_mut(name)?.pop_front());
    }
}

fn match_rewordings(base: &[Item], side: &[Item], found: &mut [Option<usize>]) {
    let kept: HashSet<_> = found.iter().flatten().copied().collect();
    let above = |ids: &mut dyn Iterator<Item = Option<usize>>| {
        let step = |last: &mut Option<usize>, id: Option<usize>| {
            *last = id.or(*last);
            Some(*last)
        };
        ids.scan(None, step).collect::<Vec<_>>()
    };
    let in_base = above(&mut (0..base.len()).map(|at| kept.get(&at).copied()));
    let in_side = above(&mut found.iter().copied());
    let (was, is) = (|at: usize| &base[at].entry.category, |at: usize| &side[at].entry.category);
    match_within([base, side], found, |at| (in_base[at], was(at)), |at| (in_side[at], is(at)), 1);
    match_within([base, side], found, was, is, 2);
}

/// Pairs lost and new entries of one group, if they show at least `needed` signs of being one.
fn match_within<G: Hash + Eq>(
    [base, side]: [&[Item]; 2],
    found: &mut [Option<usize>],
    group_in_base: impl Fn(usize) -> G,
    group_in_side: impl Fn(usize) -> G,
    needed: usize,
) {
    let kept: HashSet<_> = found.iter().flatten().copied().collect();
    let mut lost: HashMap<G, VecDeque<_>> = HashMap::default();
    for at in (0..base.len()).filter(|at| !kept.contains(at)) {
        lost.entry(group_in_base(at)).or_default().push_back((at, words(&base[at].entry)));
    }
    for (at, id) in found.iter_mut().enumerate().filter(|(_, id)| id.is_none()) {
        let Some(lost) = lost.get_mut(&group_in_side(at)) else { continue };
        let (entry, new) = (&side[at].entry, words(&side[at].entry));
        let likeness = lost.iter().take(WINDOW).map(|(was, old)| {
            let shared = shared(old, &new);
            (signs(&base[*was].entry, entry, shared), shared)
        });
        let best = likeness.enumerate().rev().max_by_key(|(_, likeness)| *likeness);
        let best = best.filter(|(_, (signs, _))| *signs >= needed);
        *id = best.and_then(|(nth, _)| lost.remove(nth)).map(|(was, _)| was);
    }
}

/// Whether `is`, found in another file, may be a rewording of `was`.
#[cfg(feature = "store")]
pub(super) fn may_be_reworded(was: &Entry, is: &Entry) -> bool {
    was.format == is.format && signs(was, is, shared(&words(was), &words(is))) > 0
}

fn shared(old: &HashSet<String>, new: &HashSet<String>) -> usize {
    100 * old.intersection(new).count() / old.len().min(new.len()).max(1)
}

fn words(entry: &Entry) -> HashSet<String> {
    let text = entry.text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric());
    // Scripts without spaces have no words to share, but they share characters.
    let unspaced = text.chars().filter(|c| *c >= '\u{2e80}').map(String::from);
    words.filter(|word| word.len() > 3).map(String::from).chain(unspaced).collect()
}

/// `shared` is the percentage of the words that the two have in common.
fn signs(was: &Entry, is: &Entry, shared: usize) -> usize {
    let [before, after] = [was, is].map(|entry| entry.score.map_or((0, 0), Score::counts));
    // A rewording keeps its evidence, and an id of its own.
    if after.0 < before.0 || was.details().id.is_some() {
        return 0;
    }
    let has_history = before.0 > 1 || before.1 > 0;
    let same_evidence = was.last.is_some() && (before, was.last) == (after, is.last);
    let same = |of: fn(&Entry) -> &Option<String>| of(was).is_some() && of(was) == of(is);
    let same_part = same(|e| &e.trigger) || same(|e| &e.reason) || same(|e| &e.details().body);
    let carried = (has_history && (same_evidence || shared > 0)) || (same_evidence && shared > 0);
    [shared >= 50, same_part, carried].into_iter().filter(|sign| *sign).count()
}
