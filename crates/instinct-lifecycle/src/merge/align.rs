//! Lines up three sequences. It is a patience diff of bounded depth, since a shortest diff takes
//! quadratic time on a file that was sorted or rewritten.

use std::{hash::Hash, ops::Range};

use foldhash::HashMap;

const DEPTH: usize = 8;

/// A stretch of the base, ours and theirs.
pub(super) enum Run {
    /// One element that all three have.
    Shared([usize; 3]),
    Changed([Range<usize>; 3]),
}

pub(super) fn runs<T: Hash + Eq>([base, ours, theirs]: [&[T]; 3]) -> Vec<Run> {
    let [in_ours, in_theirs] = [ours, theirs].map(|side| {
        let mut places = vec![None; base.len()];
        align(base, side, 0, &mut places, DEPTH);
        places
    });
    let places = in_ours.into_iter().zip(in_theirs).enumerate();
    let shared = places.filter_map(|(at, (ours, theirs))| Some([at, ours?, theirs?]));
    let end = [base.len(), ours.len(), theirs.len()];
    let (mut runs, mut from) = (Vec::new(), [0; 3]);
    for to in shared.chain([end]) {
        runs.extend((from != to).then(|| Run::Changed([0, 1, 2].map(|n| from[n]..to[n]))));
        runs.extend((to != end).then_some(Run::Shared(to)));
        from = to.map(|at| at + 1);
    }
    runs
}

/// Fills in the place of each element of `base` in a side, of which `side` starts at `offset`.
fn align<T: Hash + Eq>(
    base: &[T],
    side: &[T],
    offset: usize,
    places: &mut [Option<usize>],
    depth: usize,
) {
    let head = base.iter().zip(side).take_while(|(a, b)| a == b).count();
    let from_end = base[head..].iter().rev().zip(side[head..].iter().rev());
    let tail = from_end.take_while(|(a, b)| a == b).count();
    let (base_end, side_end) = (base.len() - tail, side.len() - tail);
    (0..head).for_each(|n| places[n] = Some(offset + n));
    (0..tail).for_each(|n| places[base_end + n] = Some(offset + side_end + n));
    if depth == 0 || head == base_end || head == side_end {
        return;
    }
    let anchors = anchors(&base[head..base_end], &side[head..side_end]);
    if anchors.is_empty() {
        return;
    }
    let (mut b, mut s) = (head, head);
    let anchors = anchors.into_iter().map(|(b, s)| (head + b, head + s));
    for (to_b, to_s) in anchors.chain([(base_end, side_end)]) {
        align(&base[b..to_b], &side[s..to_s], offset + s, &mut places[b..to_b], depth - 1);
        if to_b < base_end {
            places[to_b] = Some(offset + to_s);
        }
        (b, s) = (to_b + 1, to_s + 1);
    }
}

/// The longest rising chain of the elements that each has exactly once.
fn anchors<T: Hash + Eq>(base: &[T], side: &[T]) -> Vec<(usize, usize)> {
    let [in_base, in_side] = [base, side].map(|all| {
        let mut only: HashMap<&T, Option<usize>> = HashMap::default();
        for (at, one) in all.iter().enumerate() {
            only.entry(one).and_modify(|place| *place = None).or_insert(Some(at));
        }
        only
    });
    let pairs: Vec<_> =
        base.iter().filter_map(|one| (*in_base.get(one)?).zip(*in_side.get(one)?)).collect();
    let (mut ends, mut before) = (Vec::<usize>::new(), Vec::new());
    for (n, (_, place)) in pairs.iter().enumerate() {
        let length = ends.partition_point(|end| pairs[*end].1 < *place);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = n,
            None => ends.push(n),
        }
    }
    let chain = std::iter::successors(ends.last().copied(), |n| before[*n]);
    let mut chain: Vec<_> = chain.map(|n| pairs[n]).collect();
    chain.reverse();
    chain
}
