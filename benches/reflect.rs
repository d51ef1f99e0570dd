//! `instinct reflect` on a transcript and on one ten times its size: time and peak memory.

#![expect(clippy::expect_used, reason = "a benchmark of a failure would measure nothing")]
#![expect(clippy::print_stdout, reason = "the figures are the result")]

use std::{
    env,
    fs::{self, File},
    io::{BufWriter, Write},
    path::Path,
    process::Command,
    thread,
    time::{Duration, Instant},
};

const MEGABYTES: [usize; 2] = [20, 200];
const TURNS_PER_CORRECTION: usize = 50;
const TRANSCRIPT: &str = "transcript.jsonl";

fn main() {
    let bench = env::current_exe().expect("a path");
    let name = format!("instinct{}", env::consts::EXE_SUFFIX);
    let program = bench.ancestors().nth(2).expect("the profile's folder").join(name);
    if !program.exists() {
        return println!(
            "reflect: skipped; first run `cargo build --profile bench -p instinct-cli`"
        );
    }
    let [small, large] = MEGABYTES.map(|megabytes| {
        let (project, home) = (tempfile::tempdir(), tempfile::tempdir());
        let (project, home) = (project.expect("a folder"), home.expect("a folder"));
        generate(&project.path().join(TRANSCRIPT), megabytes * 1_000_000);
        let (time, peak) = run(&program, project.path(), home.path());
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

fn run(program: &Path, project: &Path, home: &Path) -> (Duration, Option<f64>) {
    let answer = home.join("answer.txt");
    let mut command = Command::new(program);
    command.args(["reflect", TRANSCRIPT, "--dry-run"]).current_dir(project);
    command.env_clear().env("HOME", home).stdout(File::create(&answer).expect("a new file"));
    let start = Instant::now();
    let mut child = command.spawn().expect("a process");
    let mut peak = None;
    while child.try_wait().expect("a status").is_none() {
        peak = peak_bytes(child.id()).or(peak);
        thread::sleep(Duration::from_millis(1));
    }
    let time = start.elapsed();
    assert!(child.wait().expect("an end").success());
    let answer = fs::read_to_string(answer).expect("an answer");
    assert!(answer.contains("the replica"), "reflect must find the correction: {answer}");
    (time, peak)
}

/// The most memory that a running process has held, which only Linux tells this way.
fn peak_bytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0)
}
