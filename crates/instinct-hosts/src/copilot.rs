//! GitHub Copilot: its CLI, and VS Code, which reads the same hook files.
//!
//! Both take Claude Code's event names. The CLI wants a reply's fields at the top, and VS Code
//! wants them nested as Claude Code does, so a reply has both.

use serde_json::Value;

#[cfg(feature = "settings")]
use crate::settings::{Addition, Edit, HOOK_SECONDS, Reach, SHARED_SKILL, Wiring};
use crate::{
    claude, codex,
    hook::{Cue, Event, Payload, failure::ToolResult},
    host::Profile,
};

pub(crate) const PROFILE: Profile = Profile {
    name: "copilot",
    instruction_files: &[codex::INSTRUCTIONS],
    hook_files: &[".github/hooks/instinct.json"],
    user_hook_files: &[".copilot/hooks/instinct.json"],
    events: &[
        Event { reply, ..claude::SESSION_START },
        Event { reply, ..claude::USER_PROMPT_SUBMIT },
        Event { reply, ..claude::PRE_TOOL_USE },
        Event { cue: tool_finished, reply, ..claude::POST_TOOL_USE },
        Event { reply, ..claude::TOOL_FAILURE },
        Event { reply: one_more_step, ..claude::STOP },
    ],
    refusal: |reason| also_flat(claude::refusal(reason)),
};

/// A command that ran and failed may count as a success of the tool.
fn tool_finished(payload: &Payload) -> Option<Cue> {
    let failure = ToolResult::read(&payload.json, "tool_result").into_cue();
    failure.or_else(|| codex::tool_finished(payload))
}

fn reply(event: &str, context: Option<&str>) -> Value {
    also_flat(claude::reply(event, context))
}

fn one_more_step(event: &str, question: Option<&str>) -> Value {
    let Some(reason) = question else { return reply(event, None) };
    let fields = serde_json::json!({"hookEventName": event, "decision": "block", "reason": reason});
    also_flat(serde_json::json!({"hookSpecificOutput": fields}))
}

fn also_flat(mut reply: Value) -> Value {
    let nested = reply["hookSpecificOutput"].as_object().cloned().unwrap_or_default();
    for (field, value) in nested.into_iter().filter(|(field, _)| field != "hookEventName") {
        reply[field] = value;
    }
    reply
}

/// Whether it sent a call to a hook that was set up for Claude Code, which sends no time.
pub(crate) fn is_sender(payload: &Payload) -> bool {
    payload.json.get("timestamp").is_some()
}

/// Gives a call in camel case the names that Claude Code uses. The CLI's then names no event, so
/// that is told from the fields.
pub(crate) fn respell(json: &mut Value) {
    const NAMES: [(&str, &str); 4] = [
        ("sessionId", "session_id"),
        ("hookEventName", "hook_event_name"),
        ("toolName", "tool_name"),
        ("toolArgs", "tool_input"),
    ];
    let Some(fields) = json.as_object_mut() else { return };
    if !fields.contains_key("timestamp") && !fields.contains_key("sessionId") {
        return;
    }
    for (camel, usual) in NAMES {
        if let Some(value) = fields.remove(camel) {
            fields.entry(usual).or_insert(value);
        }
    }
    let has = |field: &str| fields.contains_key(field);
    let event = if has("hook_event_name") || has("toolResult") {
        return;
    } else if has("tool_name") && has("error") {
        claude::TOOL_FAILURE
    } else if has("tool_name") {
        claude::PRE_TOOL_USE
    } else if has("prompt") {
        claude::USER_PROMPT_SUBMIT
    } else if has("stopReason") {
        claude::STOP
    } else if has("source") {
        claude::SESSION_START
    } else {
        return;
    };
    fields.insert("hook_event_name".into(), event.name.into());
}

#[cfg(feature = "settings")]
pub(crate) fn wiring(reach: Reach) -> Wiring {
    use jsonc_parser::json;

    let hooks = Addition::hooks(
        &PROFILE,
        Addition::OR_EMPTY_REPLY,
        |command| json!({"type": "command", "command": command, "timeout": HOOK_SECONDS}),
    );
    let servers = reach.pick(&[claude::SERVERS], &[".copilot/mcp-config.json"]);
    Wiring {
        edits: vec![
            Edit::json(servers, [Addition::usual_server()]),
            Edit::json(reach.hook_file(&PROFILE), [Addition::Version].into_iter().chain(hooks)),
        ],
        plugin: None,
        instructions: None,
        skill: SHARED_SKILL,
        next_step: None,
    }
}

#[cfg(feature = "settings")]
pub(crate) fn is_used(root: &std::path::Path) -> bool {
    root.join(".github/hooks").is_dir() || root.join(".github/copilot-instructions.md").exists()
}
