//! Each host's tool calls, and its way to refuse them.

use instinct_hosts::{
    Host::{self, Claude, Codex, Copilot, Cursor, Gemini, OpenCode},
    hook::{Action, Cue, HookCall},
};
use serde_json::{Value, json};

fn before(host: Host, tool: &str, input: &Value) -> HookCall {
    let event = match host {
        Gemini => "BeforeTool",
        Cursor => "preToolUse",
        _ => "PreToolUse",
    };
    let json = json!({"hook_event_name": event, "tool_name": tool, "tool_input": input});
    HookCall::parse(&json.to_string(), Some(host))
}

fn actions(call: &HookCall) -> Vec<Action> {
    match call.cue() {
        Some(Cue::BeforeTool(tool)) => tool.actions.clone(),
        _ => Vec::new(),
    }
}

fn shell(command: &str, folder: Option<&str>) -> Action {
    Action::Shell { command: command.into(), folder: folder.map(Into::into) }
}

fn write(path: &str, before: Option<&str>, after: &str) -> Action {
    Action::Write { path: path.into(), before: before.map(Into::into), after: after.into() }
}

fn delete(path: &str) -> Action {
    Action::Delete { path: path.into() }
}

#[test]
fn every_spelling_of_a_call_gives_the_same_action() {
    let in_web = shell("ls", Some("web"));
    let whole = write("a", None, "new");
    let edit = write("a", Some("old"), "new");
    let snake = json!({"file_path": "a", "old_string": "old", "new_string": "new"});
    let camel = json!({"filePath": "a", "oldString": "old", "newString": "new"});
    let listed = json!({"file_path": "a", "edits": [{"old_string": "old", "new_string": "new"}]});
    let cell = json!({"notebook_path": "a", "new_source": "new"});
    let words = json!({"command": ["sh", "-c", "echo 'a'"]});
    for (host, tool, input, expected) in [
        (Claude, "Bash", json!({"command": "ls"}), &shell("ls", None)),
        (Claude, "Write", json!({"file_path": "a", "content": "new"}), &whole),
        (Claude, "Edit", snake.clone(), &edit),
        (Claude, "MultiEdit", listed, &edit),
        (Claude, "NotebookEdit", cell, &write("a", Some(""), "new")),
        (Codex, "shell", words, &shell(r"sh -c 'echo '\''a'\'''", None)),
        (Gemini, "run_shell_command", json!({"command": "ls", "dir_path": "web"}), &in_web),
        (Gemini, "replace", snake, &edit),
        (Cursor, "Shell", json!({"command": "ls", "cwd": "", "working_directory": "web"}), &in_web),
        (Cursor, "Delete", json!({"file_path": "a"}), &delete("a")),
        (Copilot, "create", json!({"path": "a", "file_text": "new"}), &whole),
        (Copilot, "Edit", json!({"path": "a", "old_str": "old", "new_str": "new"}), &edit),
        (Copilot, "multi_replace_string_in_file", json!({"replacements": [camel]}), &edit),
        (OpenCode, "bash", json!({"command": "ls", "workdir": "web"}), &in_web),
        (OpenCode, "edit", camel.clone(), &edit),
    ] {
        assert_eq!(actions(&before(host, tool, &input)), std::slice::from_ref(expected), "{tool}");
    }
}

#[test]
fn a_call_that_only_reads_or_is_misshapen_is_no_cue() {
    for (tool, input) in [
        ("Read", json!({"file_path": "a"})),
        ("mcp__db__query", json!({"command": "ls"})),
        ("Bash", json!({"command": 1})),
        ("Write", json!([])),
        ("apply_patch", json!("+no header")),
    ] {
        let call = before(Claude, tool, &input);
        assert_eq!((call.cue(), call.refuse("no")), (None, "{}".into()), "{tool}");
    }
}

#[test]
fn a_patch_adds_updates_moves_and_deletes() {
    let patch = "*** Begin Patch\n*** Add File: a\n+one\n+*** Delete File: z\n\
                 *** Update File: b\n*** Move to: c\n@@\n same\n *** Delete File: y\n-old\n+new\n\
                 *** Delete File: d\r\n*** End Patch";
    let expected = [
        write("a", None, "one\n*** Delete File: z\n"),
        delete("b"),
        write("c", Some("old\n"), "new\n"),
        delete("d"),
    ];
    for input in [json!({"command": patch}), json!({"patchText": patch}), json!(patch)] {
        assert_eq!(actions(&before(Codex, "apply_patch", &input)), expected);
    }
}

#[test]
fn each_host_is_refused_in_its_own_shape_and_never_told_to_allow() {
    let nested = json!({
        "hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "no",
    });
    for &host in Host::ALL {
        let expected = match host {
            Gemini => json!({"decision": "deny", "reason": "no"}),
            Cursor => json!({"permission": "deny", "user_message": "no", "agent_message": "no"}),
            Copilot => json!({
                "permissionDecision": "deny", "permissionDecisionReason": "no",
                "hookSpecificOutput": nested,
            }),
            _ => json!({"hookSpecificOutput": nested}),
        };
        let call = before(host, "Bash", &json!({"command": "ls"}));
        assert_eq!(call.refuse("no").parse::<Value>().ok(), Some(expected));
        let reply = call.reply(Some("lesson"));
        assert_eq!(reply.contains("lesson"), call.takes_context_before_tool(), "{host}");
        assert!(!reply.contains("allow") && call.reply(None) == "{}", "{host}");
    }
}

#[test]
fn copilots_camel_case_needs_no_event_name() {
    let json = json!({
        "sessionId": "s", "timestamp": 1, "toolName": "bash", "toolArgs": r#"{"command": "ls"}"#,
    });
    for set_up_for in [None, Some(Claude), Some(Copilot)] {
        let call = HookCall::parse(&json.to_string(), set_up_for);
        assert_eq!((call.host(), call.session()), (Copilot, Some("s".into())));
        assert_eq!(actions(&call), [shell("ls", None)]);
    }
}
