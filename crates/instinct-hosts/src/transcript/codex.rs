//! Codex's transcripts, with legacy or paginated history.

use serde_json::{Value, json};

use super::{
    Ending,
    calls::{Step, items},
    record::{Meaning, Record},
};
use crate::hook::failure::ToolResult;

/// How the output of a call starts if Codex did not run it.
const REFUSALS: [&str; 7] = [
    "Command blocked by",
    "Tool call blocked by",
    "apply_patch verification failed",
    "patch rejected",
    "exec_command failed",
    "exec command rejected",
    "failed to parse function arguments",
];

/// What a line means, if Codex writes lines of that kind.
pub(super) fn meaning(kind: &str, record: &Record) -> Option<Meaning> {
    match kind {
        "session_meta" => {
            let meta = record.payload.as_ref()?;
            let is_subagent = meta.source.get("subagent").is_some();
            Some(Meaning::Session { id: meta.id.clone(), is_subagent })
        }
        "event_msg" => Some(event(record).unwrap_or(Meaning::Machine)),
        // A `response_item` repeats the prompt, among text of Codex's own.
        "response_item" | "turn_context" | "compacted" | "world_state" => Some(Meaning::Machine),
        _ => None,
    }
}

fn event(record: &Record) -> Option<Meaning> {
    let event = record.payload.as_ref()?;
    if event.is("user_message") {
        return Some(record.as_turn(event.message.as_ref(), None));
    }
    let item = event.item.as_ref()?;
    if event.is("item_completed") && item.is("UserMessage") {
        return Some(record.as_turn(item.content.as_ref(), None).with_id(item.id.clone()));
    }
    None
}

/// The calls that a line starts or ends. Paginated history tells of most calls twice, under one id.
pub(super) fn steps(line: &Value) -> Vec<Step> {
    let payload = &line["payload"];
    let id = &payload["call_id"];
    let step = match payload["type"].as_str().unwrap_or_default() {
        "function_call" | "custom_tool_call" => requested(payload),
        "local_shell_call" => Some(shell(id, &payload["action"])),
        "function_call_output" | "custom_tool_call_output" => answered(id, &payload["output"]),
        "exec_command_end" => Step::ended(id, ending(payload, payload["exit_code"] != 0)),
        "patch_apply_end" => Step::ended(id, ending(payload, payload["success"] == false)),
        "item_completed" => return completed(&payload["item"]),
        _ => None,
    };
    step.into_iter().collect()
}

fn requested(call: &Value) -> Option<Step> {
    let id = &call["call_id"];
    let arguments = call["arguments"].as_str().unwrap_or_default();
    let arguments: Value = serde_json::from_str(arguments).unwrap_or_default();
    Some(match call["name"].as_str()? {
        "exec_command" | "shell_command" | "shell" | "container.exec" => shell(id, &arguments),
        "apply_patch" => patch(id, call["input"].as_str().or(arguments["input"].as_str())?, None),
        tool => Step::started(id, tool, &arguments, None),
    })
}

/// A command is either a line, or a program and its arguments. It may stand for a patch.
fn shell(id: &Value, arguments: &Value) -> Step {
    let command = arguments.get("cmd").unwrap_or(&arguments["command"]);
    let folder = arguments["workdir"].as_str().or(arguments["working_directory"].as_str());
    let words: Vec<_> = items(command).filter_map(Value::as_str).collect();
    let command = match words[..] {
        [shell, "-c" | "-lc", script] if shell.ends_with("sh") => &json!(script),
        ["apply_patch", text] => return patch(id, text, folder),
        _ => command,
    };
    match command.as_str() {
        Some(line) if line.starts_with("apply_patch") => patch(id, line, folder),
        _ => Step::started(id, "Bash", &json!({"command": command, "cwd": folder}), None),
    }
}

fn patch(id: &Value, text: &str, folder: Option<&str>) -> Step {
    Step::started(id, "apply_patch", &json!({"command": text}), folder)
}

/// The end of a call, unless its command is still running.
fn answered(id: &Value, output: &Value) -> Option<Step> {
    let text = output.as_str().unwrap_or_default();
    let mut frame = text.lines().take_while(|line| *line != "Output:");
    if frame.any(|line| line.starts_with("Process running with session ID")) {
        return None;
    }
    if REFUSALS.iter().any(|refusal| text.starts_with(refusal)) {
        return Step::ended(id, Ending::Refused);
    }
    Step::ended(id, ToolResult::read(&json!({"output": output}), "output").into())
}

/// What came of the call that an event or an item reports.
fn ending(report: &Value, has_failed: bool) -> Ending {
    if report["status"] == "declined" {
        return Ending::Refused;
    }
    let outputs = ["aggregated_output", "stderr", "stdout"].map(|name| report[name].as_str());
    let output = outputs.into_iter().flatten().find(|text| !text.is_empty()).unwrap_or_default();
    if has_failed { Ending::Failed { error: output.into() } } else { Ending::after(output) }
}

/// An item is the only record of a call that the model made from within a script.
fn completed(item: &Value) -> Vec<Step> {
    let id = &item["id"];
    let started = match item["type"].as_str().unwrap_or_default() {
        "CommandExecution" if item["source"] != "user_shell" => {
            let folder = item["cwd"].as_str().map(|cwd| cwd.trim_start_matches("file://"));
            Some(shell(id, &json!({"command": item["command"], "workdir": folder})))
        }
        "FileChange" => Some(patch(id, &patch_text(&item["changes"]), None)),
        "McpToolCall" => None,
        _ => return Vec::new(),
    };
    let has_failed =
        item["status"] == "failed" || item["exit_code"].as_i64().is_some_and(|code| code != 0);
    started.into_iter().chain(Step::ended(id, ending(item, has_failed))).collect()
}

/// The patch that would make an item's changes.
fn patch_text(changes: &Value) -> String {
    let mut text = String::from("*** Begin Patch\n");
    for (path, change) in changes.as_object().into_iter().flatten() {
        let (verb, body, mark) = match change["type"].as_str() {
            Some("add") => ("Add", change["content"].as_str(), "+"),
            Some("delete") => ("Delete", None, ""),
            _ => ("Update", change["unified_diff"].as_str(), ""),
        };
        text.extend(["*** ", verb, " File: ", path, "\n"]);
        if let Some(target) = change["move_path"].as_str() {
            text.extend(["*** Move to: ", target, "\n"]);
        }
        for line in body.unwrap_or_default().lines() {
            text.extend([mark, line, "\n"]);
        }
    }
    text + "*** End Patch"
}
