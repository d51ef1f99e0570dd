//! `reflect` over past sessions, as each host keeps them.

use serde_json::{Value, json};

use crate::terminal::Terminal;

const WRONG: &str = "python report.py";
const RIGHT: &str = "python3 report.py";
const ERROR: &str = "/bin/bash: line 1: python: command not found";
const NOON: &str = "2026-06-01T12:00:00Z";

/// A project whose hosts keep their files in `hosts/`, and its root.
fn project() -> (Terminal, String) {
    let mut terminal = Terminal::in_git();
    let root = terminal.path("").canonicalize().unwrap().to_str().unwrap().to_owned();
    for (variable, folder) in
        [("CLAUDE_CONFIG_DIR", "claude"), ("CODEX_HOME", "codex"), ("GEMINI_CLI_HOME", "gemini")]
    {
        terminal = terminal.with(variable, &format!("{root}/hosts/{folder}"));
    }
    (terminal, root)
}

fn lines(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// `calls` sets the ids of its calls apart from those of other sessions.
fn claude(session: &str, calls: &str, cwd: &str, error: &str) -> String {
    let line = |kind, block| {
        json!({"type": kind, "sessionId": session, "cwd": cwd, "timestamp": NOON,
            "message": {"content": [block]}})
    };
    let call = |command: &str, output: &str, is_error: bool| {
        let id = format!("toolu_{calls}{:024}", command.len());
        let start =
            json!({"type": "tool_use", "id": id, "name": "Bash", "input": {"command": command}});
        let end = json!({"type": "tool_result", "tool_use_id": id, "content": output, "is_error": is_error});
        lines(&[line("assistant", start), line("user", end)])
    };
    call(WRONG, error, true) + &call(RIGHT, "done", false)
}

fn codex(session: &str, cwd: &str) -> String {
    let call = |command, code, output| {
        let item = json!({"type": "CommandExecution", "id": command, "exit_code": code,
            "command": ["bash", "-lc", command], "aggregated_output": output});
        json!({"type": "event_msg", "payload": {"type": "item_completed", "item": item}})
    };
    let header = json!({"type": "session_meta", "payload": {"id": session, "cwd": cwd}});
    lines(&[header, call(WRONG, 127, ERROR), call(RIGHT, 0, "done")])
}

fn gemini(session: &str) -> String {
    let call = |command, output: &str| {
        json!({"type": "gemini", "toolCalls": [{"id": command, "name": "run_shell_command",
            "args": {"command": command}, "status": "success",
            "result": [{"functionResponse": {"response": {"output": output}}}]}]})
    };
    let failed = format!("Output: {ERROR}\nExit Code: 127");
    lines(&[json!({"sessionId": session}), call(WRONG, &failed), call(RIGHT, "Output: done")])
}

#[test]
fn the_whole_history_of_three_hosts_teaches_a_fix_once() {
    let (terminal, root) = project();
    let below = format!("{root}/src");
    terminal.write("hosts/claude/projects/p/a.jsonl", claude("a", "a", &below, ERROR));
    terminal.write("hosts/codex/sessions/2026/06/01/rollout-b.jsonl", codex("b", &root));
    for _ in 0..2 {
        assert_eq!(terminal.json("reflect --all")["proposals"], json!([]));
    }
    terminal.write("hosts/gemini/.gemini/tmp/shop/.project_root", &root);
    terminal.write("hosts/gemini/.gemini/tmp/shop/chats/session-c.jsonl", gemini("c"));
    terminal.write("hosts/gemini/.gemini/tmp/shop/chats/session-d.jsonl", b"\x00\xff{");
    let found = terminal.json("reflect --all");
    assert_eq!((&found["transcripts"], &found["skipped"]), (&json!(4), &json!(1)));
    assert!(found["proposals"][0]["pattern"].as_str().unwrap().contains("python3"), "{found}");
    let again = terminal.json("reflect --all");
    assert_eq!((&again["changed"], &again["proposals"]), (&json!([]), &found["proposals"]));
}

#[test]
fn the_history_of_other_projects_is_not_read() {
    let (terminal, root) = project();
    terminal.write("vendor/.git/HEAD", "");
    for (name, cwd) in [("a", format!("{root}-api")), ("b", format!("{root}/vendor"))] {
        terminal.write(
            &format!("hosts/claude/projects/p/{name}.jsonl"),
            claude(name, name, &cwd, ERROR),
        );
        terminal.write(&format!("hosts/codex/sessions/rollout-{name}.jsonl"), codex(name, &cwd));
        let folder = format!("hosts/gemini/.gemini/tmp/{name}");
        terminal.write(&format!("{folder}/.project_root"), &cwd);
        terminal.write(&format!("{folder}/chats/session-1.jsonl"), gemini(name));
    }
    let found = terminal.json("reflect --all");
    assert_eq!(found["transcripts"], 0);
    assert_eq!(found["notices"][0]["code"], "no-transcript");
}

#[test]
fn copied_and_refused_calls_teach_nothing() {
    let (terminal, root) = project();
    for session in ["a", "b", "c"] {
        let path = |kind| format!("hosts/claude/projects/p/{kind}-{session}.jsonl");
        terminal.write(&path("fork"), claude(session, "same", &root, ERROR));
        let refusal = "This command requires approval";
        terminal.write(&path("refused"), claude(&session.repeat(2), session, &root, refusal));
    }
    let found = terminal.json("reflect --all");
    assert_eq!((&found["transcripts"], &found["proposals"]), (&json!(6), &json!([])));
}

#[test]
fn a_bare_word_names_a_skill() {
    let terminal = Terminal::in_git();
    terminal.write(".claude/skills/review/SKILL.md", "# Review\n");
    let said = "No, always read reports from the replica";
    terminal.write("chat", lines(&[json!({"type": "user", "message": {"content": said}})]));
    assert_eq!(terminal.json("reflect review chat")["proposals"][0]["skill"], "review");
    assert!(terminal.run("reflect missing.jsonl").stderr.contains("missing.jsonl"));
}

#[test]
fn what_a_host_supplied_is_not_the_users() {
    let terminal = Terminal::in_git();
    let said = "No, always read reports from the replica";
    let turns = [
        format!("<task-notification>{said}</task-notification>"),
        format!("<system-reminder>\n{said}\n</system-reminder>\nfix the build"),
        format!("<ide_selection>{said}</ide_selection>"),
        format!("<bash-stdout>{said}</bash-stdout>"),
        format!("{} {said}", instinct_text::own_question::OPENING),
    ];
    let turns = turns.map(|text| json!({"type": "user", "message": {"content": text}}));
    terminal.write("a.jsonl", lines(&turns));
    assert_eq!(terminal.json("reflect a.jsonl")["signals"], json!([]));
}
