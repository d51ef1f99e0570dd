//! `status` beside that of ECC, the npm package `ecc-universal`, on the very same files.

use std::path::{self, Path};

use crate::support::{
    self, front_matter,
    process::{self, Scratch},
    table::{self, Target},
};

const SCRIPT: &str = "skills/continuous-learning-v2/scripts/instinct-cli.py";

struct Race {
    files: usize,
    rounds: usize,
    speed: Target,
    memory: Option<Target>,
}

const RACES: [Race; 2] = [
    Race { files: 50, rounds: 9, speed: Target::AtLeast(20.0), memory: None },
    Race {
        files: 10_000,
        rounds: 11,
        speed: Target::AtLeast(4.0),
        memory: Some(Target::Below(1.0)),
    },
];

pub(crate) fn against_ecc(instinct: &Path, package: &Path) {
    let python = process::interpreter("python3", &["-c", "import sys; print(sys.executable)"]);
    let script = path::absolute(package.join(SCRIPT)).expect("a path");
    let script = script.to_str().expect("a UTF-8 path");
    for Race { files, rounds, speed, memory } in RACES {
        let scratch = Scratch::new();
        for (path, text) in front_matter::files(&support::lessons(files)) {
            scratch.write(&path, &text);
        }
        let root = scratch.project().join(front_matter::ROOT);
        let ours = || scratch.process(instinct, &["status"]);
        let ecc =
            || scratch.process(&python, &[script, "status"]).env("CLV2_HOMUNCULUS_DIR", &root);
        // Each side must count every instinct.
        let [our_time, ecc_time] = support::medians(rounds, |_| {
            [
                ours().time(&format!(" {files} instincts, mean")),
                ecc().time(&format!("- {files} total")),
            ]
        });
        let work = format!("`status`, {files} front-matter files");
        table::times(&format!("{work}, ECC's time over ours"), ecc_time, our_time, speed);
        if let Some(target) = memory {
            let work = format!("{work}, our memory over ECC's");
            table::memory(&work, ours().peak_bytes(), ecc().peak_bytes(), target);
        }
    }
}
