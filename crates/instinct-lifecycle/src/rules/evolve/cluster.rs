//! Average-link clustering of short texts, among neighbours that an inverted index proposes and
//! those that are near in meaning.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::MIN_GROUP;
use crate::project::rank::vector::Vector as Sense;

/// How many earlier texts each text is compared with, those that share its rarest terms first.
const NEIGHBOURS: usize = 32;
/// The mean cosine at which two clusters are about one thing.
const MIN_SIMILARITY: f64 = 0.2;
/// The same, for the vectors of an embedder.
const MIN_NEARNESS: f64 = 0.35;
/// How many earlier texts are searched for those near in meaning.
const WINDOW: usize = 1024;
/// A term may be in this many texts, or in a quarter of all, before it counts for less.
const COMMON: usize = 8;

/// A weight for each term, by its number. Ordered, so that sums come out alike on every run.
type Vector = BTreeMap<usize, f64>;

#[derive(Default)]
struct Cluster {
    members: Vec<usize>,
    /// The sum of its members' unit vectors.
    sum: Vector,
    /// The same for their meanings. It is empty if none has a vector.
    sense: Vec<f32>,
}

impl Cluster {
    fn is_like(&self, other: &Self) -> bool {
        let pairs = self.members.len() as f64 * other.members.len() as f64;
        let nearness: f32 = self.sense.iter().zip(&other.sense).map(|(a, b)| a * b).sum();
        dot(&self.sum, &other.sum) >= MIN_SIMILARITY * pairs
            || f64::from(nearness) >= MIN_NEARNESS * pairs
    }

    fn absorb(&mut self, other: Self) {
        self.members.extend(other.members);
        for (term, weight) in other.sum {
            *self.sum.entry(term).or_default() += weight;
        }
        self.sense.resize(self.sense.len().max(other.sense.len()), 0.0);
        for (own, more) in self.sense.iter_mut().zip(other.sense) {
            *own += more;
        }
    }
}

/// The positions of `texts`, partitioned and in order. `senses` is empty without an embedder.
pub(super) fn clusters(texts: &[Vec<&str>], senses: &[Option<Sense>]) -> Vec<Vec<usize>> {
    let (vectors, postings) = index(texts);
    let links = near_links(senses).chain(links(&vectors, &postings));
    let mut cluster_of: Vec<_> = (0..texts.len()).collect();
    let alone = |(at, sum)| {
        let sense =
            senses.get(at).into_iter().flat_map(Option::iter).flat_map(Sense::unit).collect();
        Cluster { members: vec![at], sum, sense }
    };
    let mut clusters: Vec<_> = vectors.into_iter().enumerate().map(alone).collect();
    let mut compared = HashSet::default();
    for (a, b) in links {
        let mut pair = [cluster_of[a], cluster_of[b]];
        pair.sort_by_key(|at| (clusters[*at].members.len(), *at));
        let [small, large] = pair;
        let sizes = pair.map(|at| clusters[at].members.len());
        // Two clusters get another look only once one of them has doubled.
        if small == large || !compared.insert((pair, sizes.map(usize::ilog2))) {
            continue;
        }
        if clusters[small].is_like(&clusters[large]) {
            let absorbed = std::mem::take(&mut clusters[small]);
            for &member in &absorbed.members {
                cluster_of[member] = large;
            }
            clusters[large].absorb(absorbed);
        }
    }
    let mut parts: Vec<_> = clusters.into_iter().map(|cluster| cluster.members).collect();
    parts.retain(|members| !members.is_empty());
    for members in &mut parts {
        members.sort_unstable();
    }
    parts.sort_unstable();
    parts
}

/// Each text's unit vector, and each term's texts in order.
fn index(texts: &[Vec<&str>]) -> (Vec<Vector>, Vec<Vec<usize>>) {
    let mut numbers = HashMap::default();
    let mut postings: Vec<Vec<usize>> = Vec::new();
    for (at, text) in texts.iter().enumerate() {
        for term in text {
            let number = *numbers.entry(*term).or_insert_with(|| {
                postings.push(Vec::new());
                postings.len() - 1
            });
            if postings[number].last() != Some(&at) {
                postings[number].push(at);
            }
        }
    }
    let vector = |text: &Vec<&str>| {
        let terms = text.iter().map(|term| numbers[term]);
        let mut vector: Vector =
            terms.filter_map(|t| Some((t, weight(postings[t].len(), texts.len())?))).collect();
        let length = dot(&vector, &vector).sqrt();
        for weight in vector.values_mut() {
            *weight /= length;
        }
        vector
    };
    (texts.iter().map(vector).collect(), postings)
}

/// A term that one text has joins nothing, and one that nearly all have divides nothing. Leaving
/// both out also puts words and the far more numerous CJK bigrams on one scale.
fn weight(holders: usize, all: usize) -> Option<f64> {
    if holders == 1 || holders + MIN_GROUP > all {
        None
    } else if holders < MIN_GROUP {
        Some(0.5)
    } else {
        Some((COMMON.max(all / 4) as f64 / holders as f64).min(1.0))
    }
}

/// Pairs of texts that share a term, the most alike first.
fn links(
    vectors: &[Vector],
    postings: &[Vec<usize>],
) -> impl Iterator<Item = (usize, usize)> + use<> {
    let mut links = Vec::new();
    for (at, vector) in vectors.iter().enumerate() {
        let mut lists: Vec<_> = vector.keys().map(|term| postings[*term].as_slice()).collect();
        lists.sort_by_key(|list| list.len());
        let earlier =
            lists.iter().flat_map(|list| list[..list.partition_point(|t| *t < at)].iter().rev());
        let mut seen = HashSet::default();
        let neighbours = earlier.filter(|other| seen.insert(**other)).take(NEIGHBOURS);
        links.extend(neighbours.map(|other| (dot(vector, &vectors[*other]), *other, at)));
    }
    links.sort_by(|a, b| b.0.total_cmp(&a.0));
    links.into_iter().map(|(_, a, b)| (a, b))
}

/// Pairs of texts that are near in meaning, the nearest first.
fn near_links(senses: &[Option<Sense>]) -> impl Iterator<Item = (usize, usize)> + use<> {
    let known: Vec<_> =
        senses.iter().enumerate().filter_map(|(at, s)| Some((at, s.as_ref()?))).collect();
    let mut links = Vec::new();
    for (place, (at, own)) in known.iter().enumerate() {
        let earlier = &known[place.saturating_sub(WINDOW)..place];
        let pairs = earlier.iter().map(|(other, sense)| (own.cosine(sense), *other, *at));
        let mut near: Vec<_> = pairs.filter(|pair| f64::from(pair.0) >= MIN_NEARNESS).collect();
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        links.extend(near.into_iter().take(NEIGHBOURS));
    }
    links.sort_by(|a, b| b.0.total_cmp(&a.0));
    links.into_iter().map(|(_, a, b)| (a, b))
}

fn dot(a: &Vector, b: &Vector) -> f64 {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    short.iter().filter_map(|(term, weight)| Some(weight * long.get(term)?)).sum()
}
