//! Splits long work among the processor's cores. The result is the same on any number of them.
//!
//! On two cores, threads take `status` on 10,000 files from about 210 ms to 150 ms. Without them it
//! would miss its target in `docs/performance.md`.

use std::{num::NonZero, panic, thread};

const MAX_THREADS: usize = 8;

/// Calls `work` on consecutive shares of `items`, each in a thread, and joins the results in order.
/// Items are split only into shares of at least `min_share`, which should repay starting a thread.
pub fn shares<T: Sync, R: Send>(
    items: &[T],
    min_share: usize,
    work: impl Fn(&[T]) -> Vec<R> + Sync,
) -> Vec<R> {
    let wanted = (items.len() / min_share.max(1)).min(MAX_THREADS);
    if wanted < 2 {
        return work(items);
    }
    let threads = wanted.min(thread::available_parallelism().map_or(1, NonZero::get));
    let size = items.len().div_ceil(threads);
    let (first, rest) = items.split_at(size);
    let work = &work;
    thread::scope(|scope| {
        let start =
            |share| (share, thread::Builder::new().spawn_scoped(scope, move || work(share)));
        let others: Vec<_> = rest.chunks(size).map(start).collect();
        let mut results = work(first);
        for (share, thread) in others {
            results.extend(match thread {
                Ok(thread) => thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
                // The system has no thread to spare.
                Err(_) => work(share),
            });
        }
        results
    })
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
    }
}
