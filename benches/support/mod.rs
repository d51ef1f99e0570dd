//! What the benchmarks share: generated lessons, and the files that hold them.

mod lessons;
pub(crate) mod pipe;
mod vocabulary;

use std::time::Duration;

use criterion::Criterion;
use instinct_lifecycle::At;

pub(crate) use self::lessons::{Lesson, Origin, lessons};

/// A usual store, a large one, and one that nobody has ever swept.
pub(crate) const SIZES: [usize; 3] = [50, 1_000, 10_000];

/// Short runs, which the command line can lengthen.
pub(crate) fn criterion() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .sample_size(10)
        .configure_from_args()
}

/// The day after the latest that a generated lesson can have.
pub(crate) fn now() -> At {
    At::new("2026-06-29".parse().expect("a date"))
}
