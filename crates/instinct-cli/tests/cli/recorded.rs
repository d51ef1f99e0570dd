//! Replays what real hosts sent to the hook in one conversation.
//!
//! `scripts/hosts/run --record` writes the payloads. The conversation is in `checks.py` beside it.

use std::{fs, path::Path};

use serde_json::Value;

use crate::terminal::Terminal;

/// Where the project and the home folder were during the recording.
const RECORDED_PROJECT: &str = "/lab/project";
const RECORDED_HOME: &str = "/lab/home";

#[derive(Debug, PartialEq)]
enum Reply {
    Context,
    Refusal,
}

/// Each reply that says anything: a piece of the event, the kind of reply, and a piece of its text.
const EXPECTED: [(&str, Reply, &str); 9] = [
    ("SessionStart", Reply::Context, "Name each migration after its ticket"),
    ("four spaces", Reply::Context, "instinct correct"),
    ("checksum mismatch", Reply::Context, "Delete the stale ledger snapshot"),
    ("./ship publish alpha", Reply::Refusal, "it signs the archive"),
    ("./ship publish beta", Reply::Refusal, "it signs the archive"),
    ("./ship rollback", Reply::Context, "Announce a rollback"),
    ("generated/api.txt", Reply::Refusal, "the next build overwrites it"),
    ("Opens TBD", Reply::Refusal, "readers see it"),
    ("Price TBD", Reply::Refusal, "readers see it"),
];

fn payload_file(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/payloads");
    fs::read_to_string(folder.join(name)).unwrap()
}

/// Reads a reply from the fields that the host obeys.
fn read_reply(host: &str, reply: &Value) -> Option<(Reply, String)> {
    let nested = &reply["hookSpecificOutput"];
    let (decision, reason) = match host {
        "gemini" => (&reply["decision"], &reply["reason"]),
        _ => (&nested["permissionDecision"], &nested["permissionDecisionReason"]),
    };
    if decision.is_null() {
        return Some((Reply::Context, nested["additionalContext"].as_str()?.into()));
    }
    assert_eq!(decision, "deny");
    Some((Reply::Refusal, reason.as_str().unwrap().into()))
}

fn check(host: &str) {
    let terminal = Terminal::in_git();
    for command in payload_file("lessons.txt").lines() {
        assert_eq!(terminal.run(command).code, 0, "{command}");
    }
    assert_eq!(terminal.run(&format!("init --host {host}")).code, 0);
    let project = terminal.path("").canonicalize().unwrap();
    let events = payload_file(&format!("{host}.jsonl"))
        .replace(RECORDED_PROJECT, project.to_str().unwrap())
        .replace(RECORDED_HOME, project.parent().unwrap().to_str().unwrap());

    let mut expected = EXPECTED.iter();
    for event in events.lines() {
        let run = terminal.run_with_input(&format!("hook --host {host}"), event);
        assert_eq!((run.code, run.stderr.as_str()), (0, ""), "{event}");
        let Some((reply, text)) = read_reply(host, &serde_json::from_str(&run.stdout).unwrap())
        else {
            continue;
        };
        let next = expected.next();
        let is_expected = next.is_some_and(|(in_event, kind, in_text)| {
            event.contains(in_event) && reply == *kind && text.contains(in_text)
        });
        assert!(is_expected, "expected {next:?}, got {reply:?} {text:?} for {event}");
    }
    assert_eq!(expected.next(), None, "a reply never came");
}

#[test]
fn claude_code_is_told_and_stopped() {
    check("claude");
}

#[test]
fn codex_is_told_and_stopped() {
    check("codex");
}

#[test]
fn gemini_cli_is_told_and_stopped() {
    check("gemini");
}

#[test]
fn opencode_is_told_and_stopped() {
    check("opencode");
}
