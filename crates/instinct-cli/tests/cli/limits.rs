//! Input past each limit, with 256 MiB of address space. Only Linux enforces such a cap.

use std::fs::File;

use serde_json::Value;

use crate::terminal::Terminal;

const PIPE: &str = ".claude/instincts.md";
const MIB: u64 = 1 << 20;

fn capped(terminal: &Terminal, arguments: &str) -> Value {
    let script = format!("ulimit -v 262144 && exec \"$0\" --json {arguments}");
    let mut shell = terminal.program("sh");
    let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_instinct")]).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{arguments}: {output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

fn zeros(terminal: &Terminal, path: &str, size: u64) {
    terminal.write(path, "");
    File::create(terminal.path(path)).unwrap().set_len(size).unwrap();
}

/// Enough instincts that they are read on several threads.
fn project() -> Terminal {
    let terminal = Terminal::new();
    for n in 0..400 {
        let text = format!("---\nid: n{n}\nconfidence: 0.5\n---\nUse port {n}\n");
        terminal.write(&format!(".claude/instincts/n{n}.md"), text);
    }
    terminal
}

#[track_caller]
fn is_reported_and_hides_nothing(terminal: &Terminal, path: &str, words: &str) {
    let listed = capped(terminal, "list");
    let names = |d: &Value| d["path"] == path && d["message"].as_str().unwrap().contains(words);
    let diagnostics = &listed["diagnostics"];
    assert!(diagnostics.as_array().unwrap().iter().any(names), "{path}, {words}: {diagnostics}");
    assert_eq!(listed["entries"].as_array().unwrap().len(), 400, "{path}, {words}");
}

#[track_caller]
fn is_refused(terminal: &Terminal, arguments: &str, limit: &str) {
    let error = &capped(terminal, arguments)["error"];
    assert_eq!(error["code"], "limit", "{arguments}: {error}");
    assert!(error["message"].as_str().unwrap().contains(limit), "{arguments}: {error}");
}

#[test]
fn a_file_or_a_line_past_its_limit() {
    let terminal = project();
    zeros(&terminal, PIPE, 64 * MIB + 1);
    is_reported_and_hides_nothing(&terminal, PIPE, "64 MiB");
    is_refused(&terminal, "observe Backfill --format pipe", "64 MiB");
    terminal.write(PIPE, format!("- {}\n", "a".repeat(1 << 20)));
    is_reported_and_hides_nothing(&terminal, PIPE, "1 MiB");
    is_refused(&terminal, "observe Backfill --format pipe", "1 MiB");
    assert_eq!(capped(&terminal, "confirm n399")["entries"][0]["confirmed"], 1);
}

#[test]
fn a_binary_file_just_within_the_limit() {
    let terminal = project();
    zeros(&terminal, PIPE, 64 * MIB);
    is_reported_and_hides_nothing(&terminal, PIPE, "not valid text");
}

#[test]
fn yaml_past_its_limits() {
    let level = |n: usize| format!("a{}: &a{} [{}]\n", n + 1, n + 1, format!("*a{n}, ").repeat(9));
    let excesses = [
        (format!("key: {}\n", "a".repeat(64 << 10)), "64 KiB"),
        (format!("key: {}{}\n", "[".repeat(30_000), "]".repeat(30_000)), "32 levels"),
        ((0..33).map(|depth| format!("{}key:\n", " ".repeat(depth))).collect(), "32 levels"),
        (format!("a0: &a0 x\n{}", (0..12).map(level).collect::<String>()), "aliases"),
    ];
    let terminal = project();
    for (yaml, limit) in excesses {
        for path in [".claude/instincts/big.md", "docs/solutions/big.md", "LEARNINGS/big.md"] {
            terminal.write(path, format!("---\nid: big\nconfidence: 0.5\n{yaml}---\nText\n"));
            let listed = capped(&terminal, "list");
            let names = |d: &Value| d["path"] == path && d.to_string().contains(limit);
            assert!(listed["diagnostics"].as_array().unwrap().iter().any(names), "{path}, {limit}");
            assert!(listed["entries"].as_array().unwrap().len() >= 400);
        }
        let terminal = Terminal::new();
        terminal.write(".claude/instinct.yaml", yaml);
        is_refused(&terminal, "observe Backfill", limit);
    }
}

#[test]
fn a_request_past_its_limit() {
    let terminal = Terminal::new();
    zeros(&terminal, "request", 1024 * MIB);
    for command in ["debrief", "findings", "import", "prompts record", "doc add solution --from"] {
        is_refused(&terminal, &format!("{command} - < request"), "16 MiB");
    }
}
