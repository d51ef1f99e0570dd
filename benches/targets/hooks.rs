//! The three hooks that a user waits for, with 50 guards, beside a process that does nothing.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use crate::support::{
    self, Lesson, front_matter, pipe,
    process::{self, Scratch},
    table::{self, Target},
};

const GUARDS: usize = 50;
const ROUNDS: usize = 61;
/// The lessons, and the most that a hook may take before a tool, on a prompt and at the start.
const TARGETS: [(usize, [f64; 3]); 2] = [(200, [4.0, 4.0, 6.0]), (2000, [5.0, 8.0, 12.0])];
const COMMAND: &str =
    r#""Bash", "tool_input": {"command": "cd web && tool0 test 2>&1 | tail -20"}"#;
const FORBIDDEN: &str = r#""Bash", "tool_input": {"command": "cd web && tool0 add left-pad"}"#;

#[derive(Clone, Copy)]
enum Stored {
    InOneList,
    InAFileEach,
}

pub(crate) fn against_empty_process(instinct: &Path) {
    for stored in [Stored::InOneList, Stored::InAFileEach] {
        for (count, targets) in TARGETS {
            measure(instinct, stored, count, targets);
        }
    }
}

fn measure(instinct: &Path, stored: Stored, count: usize, [tool, prompt, start]: [f64; 3]) {
    let nothing = process::find("true").expect("the program `true`");
    let lessons = support::lessons(count - GUARDS);
    let scratch = Scratch::new();
    let files = write_store(&scratch, stored, &lessons);
    let source = "export const total = add(price, tax);\n".repeat(100);
    let write = format!(r#""Write", "tool_input": {{"file_path": "a.ts", "content": {source:?}}}"#);
    let hook = |session: usize, name: &str, fields: &str, expected: &str| {
        let event =
            format!(r#"{{"hook_event_name": "{name}", "session_id": "{session}", {fields}}}"#);
        scratch.process(instinct, &["hook"]).input(event).time(expected)
    };
    let before = |session, call: &str, expected| {
        hook(session, "PreToolUse", &format!(r#""tool_name": {call}"#), expected)
    };
    // Each round is a session, and each prompt is about another lesson.
    let [empty, stats, started, prompted, first, paused, command, written] =
        support::medians(ROUNDS, |session| {
            let about = &lessons[session].text;
            let asked = format!("Before the release, see whether we still do this: {about}");
            [
                scratch.process(&nothing, &[]).time(""),
                stat(&files),
                hook(session, "SessionStart", r#""source": "startup""#, "additionalContext"),
                hook(session, "UserPromptSubmit", &format!(r#""prompt": {asked:?}"#), "{"),
                before(session, COMMAND, "{}"),
                before(session, FORBIDDEN, "deny"),
                before(session, COMMAND, "{}"),
                before(session, &write, "{}"),
            ]
        });
    let rows = [
        ("before a command", command, Target::AtMost(tool)),
        ("before a write of 100 lines", written, Target::AtMost(tool)),
        ("before a session's first command", first, Target::None),
        ("that pauses a command", paused, Target::None),
        ("on a prompt", prompted, Target::AtMost(prompt)),
        ("at the start", started, Target::AtMost(start)),
    ];
    for (when, time, target) in rows {
        let work = format!("hook {when}, {count} lessons");
        match stored {
            Stored::InOneList => {
                table::times(&format!("{work}, over an empty process"), time, empty, target);
            }
            Stored::InAFileEach => table::row(
                &format!("{work} in a file each, less their `stat`, over an empty process"),
                &format!("({time:.2?} − {stats:.2?}) / {empty:.2?}"),
                time.saturating_sub(stats).as_secs_f64() / empty.as_secs_f64(),
                target,
            ),
        }
    }
}

/// Gives the paths of the files that hold one lesson each.
fn write_store(scratch: &Scratch, stored: Stored, lessons: &[Lesson]) -> Vec<PathBuf> {
    scratch.write("MEMORY.md", &rules());
    match stored {
        Stored::InOneList => {
            scratch.write(pipe::PATH, &pipe::file(lessons));
            Vec::new()
        }
        Stored::InAFileEach => front_matter::files(lessons)
            .map(|(path, text)| {
                scratch.write(&path, &text);
                scratch.project().join(path)
            })
            .collect(),
    }
}

fn stat(files: &[PathBuf]) -> Duration {
    let start = Instant::now();
    for file in files {
        file.metadata().expect("a file");
    }
    start.elapsed()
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
