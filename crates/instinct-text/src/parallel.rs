//! Shares long work out among the processor's cores. The result is the same on any number.

use std::{
    num::NonZero,
    panic,
    sync::{
        LazyLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread::{self, ScopedJoinHandle},
};

const MOST_THREADS: usize = 8;
/// Threads take this many items at a time, so that a slow one holds no other up.
const SHARE: usize = 64;

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS));

/// What `work` makes of each share of `items`, joined in order. There is a thread for every
/// `least` items, which should take longer than starting one does.
pub fn shares<T: Sync, R: Send>(
    items: &[T],
    least: usize,
    work: impl Fn(&[T]) -> Vec<R> + Sync,
) -> Vec<R> {
    let wanted = items.len() / least;
    if wanted < 2 || *CORES < 2 {
        return work(items);
    }
    let next = AtomicUsize::new(0);
    let take = || {
        let number = next.fetch_add(1, Ordering::Relaxed);
        Some((number, work(items.chunks(SHARE).nth(number)?)))
    };
    let take_all = || std::iter::from_fn(take).collect::<Vec<_>>();
    let mut done = thread::scope(|scope| {
        // Where no thread can be had, more is left for this one.
        let start = |_| thread::Builder::new().spawn_scoped(scope, take_all).ok();
        let others: Vec<_> = (1..wanted.min(*CORES)).filter_map(start).collect();
        take_all().into_iter().chain(others.into_iter().flat_map(result)).collect::<Vec<_>>()
    });
    done.sort_unstable_by_key(|(number, _)| *number);
    let mut results = Vec::with_capacity(done.iter().map(|(_, share)| share.len()).sum());
    done.into_iter().for_each(|(_, share)| results.extend(share));
    results
}

/// The results of two jobs, which run side by side if they are `long`.
pub fn both<A, B: Send>(
    long: bool,
    first: impl FnOnce() -> A,
    second: impl Fn() -> B + Sync,
) -> (A, B) {
    thread::scope(|scope| {
        let start = || thread::Builder::new().spawn_scoped(scope, &second).ok();
        let other = (long && *CORES > 1).then(start).flatten();
        (first(), other.map_or_else(&second, result))
    })
}

fn result<R>(thread: ScopedJoinHandle<'_, R>) -> R {
    thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_is_worked_once_and_the_order_is_kept() {
        for count in [0, 1, SHARE, 20 * SHARE + 1] {
            let items: Vec<_> = (0..count).collect();
            assert_eq!(shares(&items, 1, <[_]>::to_vec), items);
        }
        assert_eq!(both(true, || 1, || 2), (1, 2));
    }
}
