//! Parsing 10 MB of lessons into typed entries, beside pulldown-cmark's pass over the same text.

#![expect(clippy::expect_used, reason = "a benchmark of a failure would measure nothing")]

#[expect(dead_code, reason = "each benchmark uses a part")]
mod support;

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use instinct_core::Format;
use instinct_md::Document;
use pulldown_cmark::Parser;
use support::{
    Lesson, coach, pipe,
    table::{self, Target},
};

const BYTES: usize = 10_000_000;
/// More than enough to fill that in either format.
const LESSONS: usize = 100_000;
/// An unoptimised build only shows that this runs.
const ROUNDS: usize = if cfg!(debug_assertions) { 1 } else { 15 };

fn main() {
    let lessons = support::lessons(LESSONS);
    table::header();
    compare("pipe", Format::Pipe, pipe::file, &lessons);
    compare("coach", Format::Coach, coach::file, &lessons);
}

fn compare(name: &str, format: Format, file: fn(&[Lesson]) -> String, lessons: &[Lesson]) {
    let count = (lessons.len() as f64 * BYTES as f64 / file(lessons).len() as f64) as usize;
    let text = file(&lessons[..count]);
    let [ours, theirs] =
        support::medians(ROUNDS, |_| [entries(format, &text, count), events(&text)]);
    let megabytes = text.len() as f64 / 1e6;
    let work = format!("parsing {megabytes:.1} MB of {name} lessons, over pulldown-cmark's events");
    table::times(&work, ours, theirs, Target::AtMost(1.5));
}

/// Neither copying the input nor freeing the entries is timed.
fn entries(format: Format, text: &str, count: usize) -> Duration {
    let bytes = text.into();
    let start = Instant::now();
    let document = black_box(Document::parse(format.into(), "lessons.md", bytes));
    let time = start.elapsed();
    assert_eq!(document.items().len(), count, "every lesson must be read");
    time
}

fn events(text: &str) -> Duration {
    let start = Instant::now();
    black_box(Parser::new(black_box(text)).map(black_box).count());
    start.elapsed()
}
