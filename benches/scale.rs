//! How the cost of parsing, of a command and of a query grows with the number of lessons.

#![expect(clippy::expect_used, reason = "a benchmark of a failure would measure nothing")]

#[expect(dead_code, reason = "each benchmark uses a part")]
mod support;

use std::{
    collections::{HashMap, HashSet},
    fs,
    time::{Duration, Instant},
};

use criterion::{BatchSize, Bencher, BenchmarkId, Criterion, SamplingMode, Throughput};
use instinct_lifecycle::{At, Command, Evidence, Format, Kinds, Overview, Store};
use instinct_md::Document;
use support::{Lesson, Origin, pipe};
use tempfile::TempDir;

/// A usual store, a large one, and one that nobody has ever swept.
const SIZES: [usize; 3] = [50, 1_000, 10_000];

fn main() {
    let mut criterion = criterion();
    at_each_size(&mut criterion, "parse", parse);
    at_each_size(&mut criterion, "confirm", confirm);
    at_each_size(&mut criterion, "status", status);
    criterion.final_summary();
}

fn at_each_size(criterion: &mut Criterion, name: &str, measure: fn(&mut Bencher, &[Lesson])) {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for size in SIZES {
        let lessons = support::lessons(size);
        group.throughput(Throughput::Elements(size as u64));
        group.bench_with_input(BenchmarkId::from_parameter(size), &lessons[..], measure);
    }
    group.finish();
}

/// From bytes in memory to a document.
fn parse(bencher: &mut Bencher, lessons: &[Lesson]) {
    let bytes = pipe::file(lessons).into_bytes();
    let parse = |bytes| Document::parse(Format::Pipe.into(), pipe::PATH, bytes);
    let document = parse(bytes.clone());
    assert_eq!(document.items().len(), lessons.len());
    assert!(document.diagnostics().is_empty(), "{:?}", document.diagnostics());
    bencher.iter_batched(|| bytes.clone(), parse, BatchSize::PerIteration);
}

/// A whole transaction on disk. Each is undone off the clock, so that all do the same work.
fn confirm(bencher: &mut Bencher, lessons: &[Lesson]) {
    let (_folder, store) = project(lessons);
    let at = now();
    let guess = lessons.iter().rfind(|lesson| lesson.seen == 1).expect("a first sighting");
    let confirm_and_undo = || {
        let command = Command::Confirm(Evidence::new(guess.text.as_str()));
        let start = Instant::now();
        let outcome = store.run([command], &at).expect("a confirmation");
        let elapsed = start.elapsed();
        assert_eq!(outcome.changed, [pipe::PATH]);
        store.undo(outcome.op, &at).expect("an undo");
        elapsed
    };
    // A project's first write also creates its local state.
    confirm_and_undo();
    bencher.iter_custom(|rounds| (0..rounds).map(|_| confirm_and_undo()).sum::<Duration>());
}

/// From the disk to an overview, with the search for conflicts.
fn status(bencher: &mut Bencher, lessons: &[Lesson]) {
    let (_folder, store) = project(lessons);
    let at = now();
    let status = || store.read(Kinds::ALL).expect("a snapshot").status(&at);
    assert_finds_conflicts(&status(), lessons);
    bencher.iter(status);
}

/// The search is bounded, so it could be quick merely by missing what it looks for.
fn assert_finds_conflicts(overview: &Overview, lessons: &[Lesson]) {
    let ids: HashMap<_, _> = overview.entries.iter().map(|e| (&e.text, &e.id)).collect();
    let reported: HashSet<_> =
        overview.health.conflicts.iter().flat_map(|[a, b]| [(a, b), (b, a)]).collect();
    for lesson in lessons {
        if let Origin::Opposes(other) = lesson.origin {
            let pair = (ids[&lesson.text], ids[&lessons[other].text]);
            assert!(reported.contains(&pair), "missed the conflict of: {}", lesson.text);
        }
    }
}

fn project(lessons: &[Lesson]) -> (TempDir, Store) {
    let folder = TempDir::new().expect("a temporary folder");
    let path = folder.path().join(pipe::PATH);
    fs::create_dir_all(path.parent().expect("a parent")).expect("a writable folder");
    fs::write(path, pipe::file(lessons)).expect("a writable file");
    let store = Store::open(folder.path()).expect("a store");
    (folder, store)
}

/// Short runs, which the command line can lengthen.
fn criterion() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .sample_size(10)
        .configure_from_args()
}

fn now() -> At {
    At::new(support::process::TODAY.parse().expect("a date"))
}
