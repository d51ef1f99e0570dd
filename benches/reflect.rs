//! `instinct reflect` on a transcript and on one ten times its size: time and peak memory.

#![expect(clippy::expect_used, reason = "a benchmark of a failure would measure nothing")]
#![expect(clippy::print_stdout, reason = "the figures are the result")]

#[expect(dead_code, reason = "each benchmark uses a part")]
mod support;

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::Path,
};

use support::process::{self, Scratch};

const MEGABYTES: [usize; 2] = [20, 200];
const TURNS_PER_CORRECTION: usize = 50;
const TRANSCRIPT: &str = "transcript.jsonl";

fn main() {
    let Some(instinct) = process::instinct() else {
        return println!("reflect: skipped; set INSTINCT_BINARY, or use `benches/run`");
    };
    let [small, large] = MEGABYTES.map(|megabytes| {
        let scratch = Scratch::new();
        generate(&scratch.project().join(TRANSCRIPT), megabytes * 1_000_000);
        let reflect = || scratch.process(&instinct, &["reflect", TRANSCRIPT, "--dry-run"]);
        let time = reflect().time("the replica");
        let peak = reflect().peak_bytes();
        let peak = peak.map_or("unknown".into(), |bytes| format!("{:.1} MB", bytes / 1e6));
        println!("{megabytes:>4} MB  {time:.2?}  peak memory {peak}");
        time
    });
    println!("ten times the size takes {:.1} times as long", large.div_duration_f64(small));
}

/// Turns of a prompt, an answer and a tool's result. One result is a tenth of the file.
fn generate(path: &Path, size: usize) {
    let mut file = BufWriter::new(File::create(path).expect("a new file"));
    let (mut turn, mut written) = (0, 0);
    while written < size {
        let prompt = match turn % TURNS_PER_CORRECTION {
            0 => format!("no, use the replica for report {turn}"),
            _ => format!("Add a filter to report {turn}. Why is there no index on it?"),
        };
        let row = "test orders::totals ... ok\n";
        let output = row.repeat(if turn == 1 { size / 10 / row.len() } else { 300 });
        let lines = [
            ("user", format!("{prompt:?}")),
            ("assistant", r#"[{"type":"text","text":"I will run the tests."}]"#.into()),
            ("user", format!(r#"[{{"type":"tool_result","content":{output:?}}}]"#)),
        ];
        for (kind, content) in lines {
            let line = format!(
                r#"{{"type":"{kind}","uuid":"{written}","sessionId":"s","message":{{"content":{content}}}}}"#
            );
            writeln!(file, "{line}").expect("a write");
            written += line.len() + 1;
        }
        turn += 1;
    }
    file.flush().expect("a write");
}
