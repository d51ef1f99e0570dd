//! Gemini CLI's transcripts. It writes a message again, under the same id, whenever that changes.

use serde_json::{Value, json};

use super::{
    Ending,
    calls::{Step, items},
    record::{Meaning, Record, Texts},
};
use crate::hook::failure::ToolResult;

/// What a line without a type means, if it is Gemini's.
pub(super) fn untyped_meaning(record: &Record) -> Option<Meaning> {
    if record.set.is_some() || record.rewind_to.is_some() {
        return Some(Meaning::Machine);
    }
    let id = record.session_id.clone()?;
    Some(Meaning::Session { id: Some(id), is_subagent: record.kind == "subagent" })
}

/// What a line means, if Gemini writes lines of that kind.
pub(super) fn meaning(kind: &str, record: &Record) -> Option<Meaning> {
    match kind {
        // Claude Code's turns have this kind too, and a `message`.
        "user" if record.message.is_none() => {
            let Texts(parts) = record.display_content.as_ref().or(record.content.as_ref())?;
            let typed = Texts(vec![typed_part(&parts.join("\n")).into()]);
            Some(record.as_turn(Some(&typed), None).with_id(record.id.as_str().map(Into::into)))
        }
        "gemini" | "info" | "warning" | "error" => Some(Meaning::Machine),
        _ => None,
    }
}

/// A prompt without the context that Gemini puts around it, and without the files that it names.
fn typed_part(prompt: &str) -> &str {
    let mut rest = prompt.trim_start();
    if rest.starts_with("<session_context>") {
        return "";
    }
    if rest.starts_with("<hook_context>") {
        rest = rest.split_once("</hook_context>").map_or("", |(_, after)| after);
    }
    for addition in ["--- Content from referenced files ---", "<hook_context>"] {
        rest = rest.split_once(addition).map_or(rest, |(before, _)| before);
    }
    rest.trim()
}

/// The calls that a line starts or ends.
pub(super) fn steps(line: &Value) -> Vec<Step> {
    let mut steps = Vec::new();
    for call in items(&line["toolCalls"]) {
        let Some(tool) = call["name"].as_str() else { continue };
        steps.push(Step::started(&call["id"], tool, &call["args"], None));
        let ending = match call["status"].as_str() {
            Some("cancelled") => Ending::Refused,
            Some("error") => match ending(tool, &call["result"]) {
                Ending::Failed { error } if error.contains("Exit Code: ") => {
                    Ending::Failed { error }
                }
                // The tool did not run: it was denied, or its arguments were wrong.
                _ => Ending::Refused,
            },
            Some("success") => ending(tool, &call["result"]),
            _ => continue,
        };
        steps.extend(Step::ended(&call["id"], ending));
    }
    steps
}

/// A command that fails counts as a success, and only its output has the exit code.
fn ending(tool: &str, result: &Value) -> Ending {
    let mut endings = items(result).map(|part| {
        let response = &part["functionResponse"]["response"];
        let result = json!({"llmContent": response["output"], "error": response["error"]});
        ToolResult::read(&json!({"tool_name": tool, "result": result}), "result").into()
    });
    endings.find(|ending| *ending != Ending::Worked).unwrap_or(Ending::Worked)
}
