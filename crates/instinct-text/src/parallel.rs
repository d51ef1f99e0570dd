//! Splits long work among the processor's cores. The result is the same on any number of them.
//!
//! On two cores, threads take `status` on 10,000 files from about 210 ms to 150 ms. Without them it
//! would miss its target in `docs/performance.md`.

use std::{
    io,
    num::NonZero,
    panic,
    sync::atomic::{AtomicUsize, Ordering},
    thread::{self, ScopedJoinHandle},
};

const MAX_THREADS: usize = 8;

/// Threads take this many items at a time, so that a slow one holds no other up.
const SHARE: usize = 64;

/// Calls `work` on consecutive shares of `items`, and joins the results in order. There is one
/// thread for every `items_per_thread`, which should repay starting it.
pub fn shares<T: Sync, R: Send>(
    items: &[T],
    items_per_thread: usize,
    work: impl Fn(&[T]) -> Vec<R> + Sync,
) -> Vec<R> {
    let wanted = (items.len() / items_per_thread.max(1)).min(MAX_THREADS);
    if wanted < 2 {
        return work(items);
    }
    let threads = wanted.min(thread::available_parallelism().map_or(1, NonZero::get));
    let next = AtomicUsize::new(0);
    let take_shares = || {
        let mut done = Vec::new();
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let Some(share) = items.chunks(SHARE).nth(number) else { return done };
            done.push((number, work(share)));
        }
    };
    let mut done = thread::scope(|scope| {
        let start = |_| thread::Builder::new().spawn_scoped(scope, take_shares);
        let others: Vec<_> = (1..threads).map(start).collect();
        let mut done = take_shares();
        done.extend(others.into_iter().flat_map(|thread| joined(thread, Vec::new)));
        done
    });
    done.sort_unstable_by_key(|(number, _)| *number);
    let mut results = Vec::with_capacity(items.len());
    results.extend(done.into_iter().flat_map(|(_, share)| share));
    results
}

/// The results of two jobs, which run side by side if they are long enough to repay a thread.
pub fn both<A, B: Send>(
    are_long: bool,
    first: impl FnOnce() -> A,
    second: impl Fn() -> B + Sync,
) -> (A, B) {
    if !are_long {
        return (first(), second());
    }
    thread::scope(|scope| {
        let thread = thread::Builder::new().spawn_scoped(scope, &second);
        (first(), joined(thread, &second))
    })
}

/// A thread's result. If the system had no thread to spare, `job` does its work here.
fn joined<R>(thread: io::Result<ScopedJoinHandle<'_, R>>, job: impl FnOnce() -> R) -> R {
    match thread {
        Ok(thread) => thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
        Err(_) => job(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_is_worked_once_and_the_order_is_kept() {
        for count in [0, 1, 2, 3, 1001] {
            let items: Vec<_> = (0..count).collect();
            assert_eq!(shares(&items, 1, <[_]>::to_vec), items);
        }
        assert_eq!([true, false].map(|are_long| both(are_long, || 1, || 2)), [(1, 2); 2]);
    }
}
