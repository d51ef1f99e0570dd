//! What ten times the lessons cost a command, in time and in memory.

use std::path::Path;

use crate::support::{
    self, pipe,
    process::Scratch,
    table::{self, Target},
};

const SIZES: [usize; 2] = [1_000, 10_000];
const ROUNDS: usize = 3;
const TARGET: Target = Target::AtMost(12.0);
const EXPORT: &str = "export.md";
/// Each command, and words of its answer that show that it had work to do.
const COMMANDS: [(&[&str], &str); 4] = [
    (&["status"], " instincts, mean"),
    (&["sweep"], "[op 1]"),
    (&["import", EXPORT, "--keep", "local"], "[op 1]"),
    (&["search", "mock the invoice fixtures"], pipe::PATH),
];

pub(crate) fn tenfold(instinct: &Path) {
    let samples = SIZES.map(Sample::new);
    for (arguments, expected) in COMMANDS {
        let [small, large] = support::medians(ROUNDS, |_| {
            samples
                .each_ref()
                .map(|sample| sample.project().process(instinct, arguments).time(expected))
        });
        let work = format!("`{}`, {} lessons over {}", arguments[0], SIZES[1], SIZES[0]);
        table::times(&format!("{work}, time"), large, small, TARGET);
        let [small, large] = samples
            .each_ref()
            .map(|sample| sample.project().process(instinct, arguments).peak_bytes());
        table::memory(&format!("{work}, memory"), large, small, TARGET);
    }
}

/// A store, and an export of the same size of which about half is new to it.
struct Sample {
    store: String,
    export: String,
}

impl Sample {
    fn new(size: usize) -> Self {
        let lessons = support::lessons(size + size / 2);
        // One lesson in fifty is a copy, for `sweep` to merge.
        let copies = size / 50;
        let stored = [&lessons[..size - copies], &lessons[..copies]].concat();
        Self { store: pipe::file(&stored), export: pipe::file(&lessons[size / 2..]) }
    }

    /// Each run gets its own, since a second `sweep` or `import` would find nothing to do.
    fn project(&self) -> Scratch {
        let scratch = Scratch::new();
        scratch.write(pipe::PATH, &self.store);
        scratch.write(EXPORT, &self.export);
        scratch
    }
}
