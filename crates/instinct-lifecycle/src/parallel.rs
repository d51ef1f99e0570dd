//! Shares a long list out among the processor's cores. The result is the same on any number.

use std::{num::NonZero, thread};

const MOST_THREADS: usize = 8;

/// What `work` makes of each share of `items`, joined in order. A share has at least `least`
/// items, which should take longer than starting a thread does.
pub(crate) fn shares<T: Sync, R: Send>(
    items: &[T],
    least: usize,
    work: impl Fn(&[T]) -> Vec<R> + Sync,
) -> Vec<R> {
    let wanted = (items.len() / least).min(MOST_THREADS);
    if wanted < 2 {
        return work(items);
    }
    let (threads, work) =
        (thread::available_parallelism().map_or(1, NonZero::get).min(wanted), &work);
    thread::scope(|scope| {
        let mut shares = items.chunks(items.len().div_ceil(threads));
        let own = shares.next().unwrap_or_default();
        let start =
            |share| (share, thread::Builder::new().spawn_scoped(scope, move || work(share)));
        let others: Vec<_> = shares.map(start).collect();
        let mut results = work(own);
        for (share, thread) in others {
            // Where no thread can be had, the work is done here.
            results.extend(
                thread.ok().and_then(|thread| thread.join().ok()).unwrap_or_else(|| work(share)),
            );
        }
        results
    })
}
