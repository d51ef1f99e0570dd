//! The hook before a tool, with 50 guards, beside a process that does nothing.

use std::path::Path;

use crate::support::{
    self, pipe,
    process::{self, Scratch},
    table::{self, Target},
};

const GUARDS: usize = 50;
const ROUNDS: usize = 201;
const COMMAND: &str =
    r#""Bash", "tool_input": {"command": "cd web && tool0 test 2>&1 | tail -20"}"#;
const FORBIDDEN: &str = r#""Bash", "tool_input": {"command": "cd web && tool0 add left-pad"}"#;

pub(crate) fn against_empty_process(instinct: &Path) {
    let nothing = process::find("true").expect("the program `true`");
    let source = "export const total = add(price, tax);\n".repeat(100);
    let write = format!(r#""Write", "tool_input": {{"file_path": "a.ts", "content": {source:?}}}"#);
    for (lessons, most) in [(200, 4.0), (2000, 5.0)] {
        let scratch = Scratch::new();
        scratch.write(pipe::PATH, &pipe::file(&support::lessons(lessons - GUARDS)));
        scratch.write("MEMORY.md", &rules());
        let hook = |call: &str, round: usize, expected: &str| {
            let event = format!(
                r#"{{"hook_event_name": "PreToolUse", "session_id": "{round}", "tool_name": {call}}}"#
            );
            scratch.process(instinct, &["hook"]).input(event).time(expected)
        };
        let [empty, command, write, paused] = support::medians(ROUNDS, |round| {
            [
                scratch.process(&nothing, &[]).time(""),
                hook(COMMAND, round, "{}"),
                hook(&write, round, "{}"),
                hook(FORBIDDEN, round, "deny"),
            ]
        });
        let work = format!(
            "hook before a command, {GUARDS} guards, {lessons} lessons, over an empty process"
        );
        table::times(&work, command, empty, Target::AtMost(most));
        table::times("the same, before a write of 100 lines", write, empty, Target::AtMost(most));
        table::times(
            "the same, when it pauses a session's first call",
            paused,
            empty,
            Target::None,
        );
    }
}

/// Three in five guard a command, one a path, and one the lines that are added.
fn rules() -> String {
    let mut file = String::from("## Tooling\n");
    for n in 0..GUARDS {
        let guard = match n % 5 {
            0..3 => format!(r#"command="tool{n} install|add""#),
            3 => format!(r#"path="**/generated{n}/*.ts""#),
            _ => format!(r#"content="(?i)legacy{n}[.][a-z]+""#),
        };
        file += &format!("- Never use the tool numbered {n} <!-- guard {guard} -->\n");
    }
    file
}
