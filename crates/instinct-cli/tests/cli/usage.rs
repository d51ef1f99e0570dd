use std::process::Stdio;

use insta::assert_snapshot;

use crate::terminal::Terminal;

#[test]
fn help_groups_the_commands() {
    assert_snapshot!(Terminal::new().transcript("--help\nobserve --help"));
}

#[test]
fn an_empty_project_says_how_to_begin() {
    assert!(Terminal::new().run("").stdout.contains("instinct observe"));
}

#[test]
fn bad_usage_exits_with_2_and_a_refusal_with_1() {
    assert_snapshot!(Terminal::new().transcript(
        "log surprise 'It broke'
         status --now 03/04/2026 --json
         observe 'Pin versions' --confidence 0.8
         observe 'Connect to postgres://app:Zk3pQ9vL2x@db/app'
         -C missing status"
    ));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let terminal = Terminal::new();
    let rules: String = (0..9000).map(|n| format!("- Keep module {n} small\n")).collect();
    terminal.write("MEMORY.md", rules);
    let mut command = terminal.program(env!("CARGO_BIN_EXE_instinct"));
    let mut child = command.arg("list").stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
}
