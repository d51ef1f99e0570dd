//! `context` and `confirm` on a usual store, beside a process that does nothing.

use std::{
    fs::File,
    io::Write,
    path::Path,
    time::{Duration, Instant},
};

use crate::support::{
    self, pipe,
    process::{self, Scratch},
    table::{self, Target},
};

const LESSONS: usize = 50;
const TARGET: Target = Target::AtMost(4.0);
/// A transaction on one file syncs its record, that file and the ledger (see `instinct-journal`).
const FILE_SYNCS: usize = 3;
/// It also syncs the record's folder and the file's.
const FOLDER_SYNCS: usize = 2;

pub(crate) fn against_empty_process(instinct: &Path) {
    let nothing = process::find("true").expect("the program `true`");
    let lessons = support::lessons(LESSONS);
    let file = pipe::file(&lessons);
    let scratch = Scratch::new();
    scratch.write(pipe::PATH, &file);
    let probes = tempfile::tempdir().expect("a folder");
    // With the round that warms up, each lesson is confirmed once.
    let [empty, context, confirm, syncs] = support::medians(LESSONS - 1, |round| {
        [
            scratch.process(&nothing, &[]).time(""),
            scratch.process(instinct, &["context"]).time("\n- ["),
            scratch.process(instinct, &["confirm", &lessons[round].text]).time("confirmed"),
            syncs(probes.path(), round, file.as_bytes()),
        ]
    });
    let work = format!("`context`, {LESSONS} lessons, over an empty process");
    table::times(&work, context, empty, TARGET);
    table::row(
        &format!("`confirm`, {LESSONS} lessons, less its disk syncs, over an empty process"),
        &format!("({confirm:.2?} − {syncs:.2?}) / {empty:.2?}"),
        (confirm.as_secs_f64() - syncs.as_secs_f64()) / empty.as_secs_f64(),
        TARGET,
    );
}

/// The time of the sync calls alone, each with something new to put on the disk.
fn syncs(folder: &Path, round: usize, bytes: &[u8]) -> Duration {
    let mut total = Duration::ZERO;
    for n in 0..FILE_SYNCS {
        let path = folder.join(format!("{round}-{n}"));
        let mut file = File::create_new(&path).expect("a new file");
        file.write_all(bytes).expect("a write");
        let start = Instant::now();
        file.sync_data().expect("a sync");
        total += start.elapsed();
        if n < FOLDER_SYNCS {
            std::fs::rename(&path, path.with_extension("done")).expect("a rename");
            let folder = File::open(folder).expect("a folder");
            let start = Instant::now();
            folder.sync_all().expect("a sync");
            total += start.elapsed();
        }
    }
    total
}
