//! Transcripts in the shapes that the hosts write.

#![expect(clippy::expect_used, reason = "the helpers are test code too")]

use std::path::Path;

use instinct_hosts::{
    claude,
    tool::Action,
    transcript::{self, Summary},
};
use serde_json::{Value, json};

fn file(lines: &[Value]) -> String {
    lines.iter().map(|line| line.to_string() + "\n").collect()
}

/// Each turn as `session: text`.
fn turns(lines: &[Value]) -> (Vec<String>, Summary) {
    let mut found = Vec::new();
    let summary = transcript::read(&mut file(lines).as_bytes(), &mut |_| {}, &mut |turn| {
        found.push(format!("{}: {}", turn.session.unwrap_or_default(), turn.texts.concat()));
    });
    (found, summary.expect("bytes in memory can be read"))
}

/// What each call did, and whether it failed.
fn calls(lines: &[Value]) -> Vec<(String, bool)> {
    let describe = |action: &Action| match action {
        Action::Shell { command, .. } => command.clone(),
        Action::Write { path, after, .. } => format!("{} < {}", path.display(), after.trim()),
        other => format!("{other:?}"),
    };
    let mut found = Vec::new();
    transcript::read_calls(&mut file(lines).as_bytes(), &mut |_| {}, &mut |past| {
        found.push((past.call.actions.iter().map(describe).collect(), past.ending.is_failure()));
    })
    .expect("bytes in memory can be read");
    found
}

fn expected(calls: &[(&str, bool)]) -> Vec<(String, bool)> {
    calls.iter().map(|&(text, failed)| (text.into(), failed)).collect()
}

fn claude_call(id: &str, command: &str) -> Value {
    let call = json!({"type": "tool_use", "id": id, "name": "Bash", "input": {"command": command}});
    json!({"type": "assistant", "message": {"content": [call]}})
}

fn claude_result(id: &str, failed: bool) -> Value {
    let result = json!({"type": "tool_result", "tool_use_id": id, "is_error": failed});
    json!({"type": "user", "message": {"content": [result]}})
}

fn codex_item(item: &Value) -> Value {
    json!({"type": "event_msg", "payload": {"type": "item_completed", "item": item}})
}

fn codex_call(id: &str, command: &str) -> Value {
    let arguments = json!({"cmd": command}).to_string();
    json!({"type": "response_item", "payload":
        {"type": "function_call", "name": "exec_command", "call_id": id, "arguments": arguments}})
}

fn codex_output(id: &str, output: &str) -> Value {
    json!({"type": "response_item", "payload":
        {"type": "function_call_output", "call_id": id, "output": output}})
}

#[test]
fn claudes_bookkeeping_is_understood_whatever_its_kind() {
    let (found, summary) = turns(&[
        json!({"type": "cost-state", "sessionId": "s", "message": 3}),
        json!({"type": "api-request-blob", "sessionId": "s", "message": {"content": "copy"}}),
        json!({"type": "user", "sessionId": "s", "session_id": "s", "message": {"content": "hi"}}),
        claude_result("a", false),
        json!({"type": "user", "sessionId": "s", "words": "in a new shape"}),
    ]);
    assert_eq!(found, ["s: hi"]);
    assert_eq!(summary, Summary { understood: 4, turns: 1, skipped: 1 });
}

#[test]
fn codex_prompts_are_read_from_paginated_history_but_not_from_subagents() {
    let content = json!([{"type": "text", "text": "hi"}, {"type": "image"}]);
    let prompt = codex_item(&json!({"type": "UserMessage", "id": "u", "content": content}));
    let (found, summary) = turns(&[
        json!({"type": "session_meta", "payload": {"id": "s", "source": "exec"}}),
        json!({"type": "token_usage_record", "payload": {}}),
        prompt.clone(),
        codex_item(&json!({"type": "AgentMessage", "content": content})),
        json!({"type": "session_meta", "payload": {"id": "t", "source": {"subagent": "review"}}}),
        prompt,
    ]);
    assert_eq!((found, summary.skipped), (vec!["s: hi".into()], 0));
}

#[test]
fn gemini_prompts_are_read_without_what_gemini_adds() {
    let user = |content: Value| json!({"id": "u", "type": "user", "content": content});
    let files = "\n--- Content from referenced files ---";
    let (found, summary) = turns(&[
        json!({"sessionId": "s", "kind": "main"}),
        user(json!([{"text": "<session_context>\nsetting up\n</session_context>"}])),
        json!({"$set": {"lastUpdated": "now"}}),
        user(json!("one")),
        user(json!([{"text": "<hook_context>rules</hook_context>\n\ntwo"}])),
        user(json!([{"text": "three @a"}, {"text": files}, {"text": "the file"}])),
        json!({"type": "user", "content": "expanded", "displayContent": [{"text": "four"}]}),
        user(json!([{"functionResponse": {}}])),
        json!({"type": "gemini", "content": "done"}),
        json!({"$rewindTo": "u"}),
    ]);
    assert_eq!(found, ["s: one", "s: two", "s: three @a", "s: four"]);
    assert_eq!(summary.skipped, 0);
}

#[test]
fn claudes_calls_meet_their_results_and_count_once() {
    let found = calls(&[
        claude_call("a", "ls"),
        claude_call("b", "make"),
        claude_result("b", true),
        claude_result("a", false),
        claude_call("b", "make"),
        claude_result("b", true),
        claude_call("c", "pwd"),
    ]);
    assert_eq!(found, expected(&[("make", true), ("ls", false), ("pwd", false)]));
}

#[test]
fn codex_calls_count_once_and_may_end_late() {
    let ran = |id, command, code| {
        let words = ["/bin/bash", "-lc", command];
        codex_item(
            &json!({"type": "CommandExecution", "id": id, "command": words, "exit_code": code}),
        )
    };
    let changes = json!({"b": {"type": "add", "content": "two\n"}});
    let found = calls(&[
        codex_call("a", "make"),
        codex_output("a", "Chunk ID: 1\nProcess running with session ID 7\nOutput:\n"),
        codex_call("b", "cat log"),
        codex_output("b", "Process exited with code 0\nOutput:\nProcess exited with code 1"),
        ran("a", "make", 2),
        codex_call("c", "false"),
        codex_output("c", "Wall time: 0 seconds\nProcess exited with code 1\nOutput:\n"),
        ran("d", "pwd", 0),
        codex_call(
            "e",
            "apply_patch <<'E'\n*** Begin Patch\n*** Add File: a\n+one\n*** End Patch\nE",
        ),
        codex_item(&json!({"type": "FileChange", "id": "e", "status": "completed"})),
        codex_item(
            &json!({"type": "FileChange", "id": "f", "changes": changes, "status": "failed"}),
        ),
    ]);
    let commands = [("cat log", false), ("make", true), ("false", true), ("pwd", false)];
    assert_eq!(found[..4], expected(&commands));
    assert_eq!(found[4..], expected(&[("a < one", false), ("b < two", true)]));
}

#[test]
fn geminis_rewritten_calls_count_once_and_fail_by_exit_code() {
    let message = |id, status, output: &str| {
        let result = json!([{"functionResponse": {"response": {"output": output}}}]);
        json!({"type": "gemini", "toolCalls": [{"id": id, "name": "run_shell_command",
            "args": {"command": id}, "status": status, "result": result}]})
    };
    let failure = "Output: no\nExit Code: 2\nProcess Group PGID: 9\n</untrusted_context>";
    let found = calls(&[
        message("make", "scheduled", ""),
        message("make", "success", failure),
        message("make", "success", failure),
        message("ls", "success", "Output: a"),
        message("rm", "error", ""),
    ]);
    assert_eq!(found, expected(&[("make", true), ("ls", false), ("rm", true)]));
}

#[test]
fn calls_without_results_do_not_pile_up() {
    let mut lines: Vec<_> = (0..1000).map(|id| claude_call(&id.to_string(), "ls")).collect();
    lines.extend([claude_result("0", true), claude_result("999", true)]);
    let found = calls(&lines);
    // The first was given out long before its result came.
    assert_eq!((found.len(), found.iter().filter(|(_, failed)| *failed).count()), (1000, 1));
}

#[test]
fn a_long_folder_name_is_cut_and_gains_a_hash() {
    let folder = |path: String| claude::memory_folder(Path::new(&path));
    let name = format!("-{}", "a".repeat(199));
    assert_eq!(folder(format!("/{}", "a".repeat(199))), format!("projects/{name}/memory"));
    assert_eq!(folder(format!("/{}é", "a".repeat(220))), format!("projects/{name}-ucpxnq/memory"));
}
