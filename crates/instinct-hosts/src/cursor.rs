//! Cursor. It also runs the hooks that were set up for Claude Code, but sends them its own events.

use serde_json::{Value, json};

#[cfg(feature = "settings")]
use crate::settings::{Addition, Edit, Reach, SHARED_SKILL, Wiring};
use crate::{
    claude, codex,
    hook::{Cue, Event, Payload, failure::ToolResult},
    host::Profile,
};

pub(crate) const PROFILE: Profile = Profile {
    name: "cursor",
    instruction_files: &[codex::INSTRUCTIONS],
    hook_files: &[".cursor/hooks.json"],
    user_hook_files: &[".cursor/hooks.json"],
    events: &[
        Event { name: "sessionStart", cue: |_| Some(Cue::Start), reply },
        Event { name: "beforeSubmitPrompt", cue: claude::prompt_submitted, reply: reply_to_prompt },
        Event { name: "preToolUse", cue: claude::before_tool, reply },
        Event {
            name: "postToolUse",
            cue: |payload| ToolResult::read(&payload.json, "tool_output").into_cue(),
            reply,
        },
        Event { name: "postToolUseFailure", cue: tool_failed, reply },
        Event { name: "stop", cue: turn_ended, reply: follow_up },
    ],
    // The editor tells the agent one message, and the SDK the other.
    refusal: |reason| json!({"permission": "deny", "user_message": reason, "agent_message": reason}),
};

fn tool_failed(payload: &Payload) -> Option<Cue> {
    if payload.json["is_interrupt"] == true || payload.json["failure_type"] == "permission_denied" {
        return None;
    }
    Some(Cue::Failure(payload.text("error_message")?.into()))
}

/// Only a turn that the agent finished, and that was no follow-up itself.
fn turn_ended(payload: &Payload) -> Option<Cue> {
    let is_first = payload.json["loop_count"].as_u64().unwrap_or(0) == 0;
    let is_complete = matches!(payload.text("status"), None | Some("completed"));
    if is_first && is_complete { Some(Cue::TurnEnd) } else { None }
}

fn follow_up(_event: &str, question: Option<&str>) -> Value {
    question.map_or(json!({}), |text| json!({"followup_message": text}))
}

fn reply_to_prompt(event: &str, context: Option<&str>) -> Value {
    let mut answer = reply(event, context);
    answer["continue"] = true.into();
    answer
}

fn reply(_event: &str, context: Option<&str>) -> Value {
    let Some(text) = context else { return json!({}) };
    json!({"additional_context": text})
}

/// Cursor's name for what other hosts call `session_id`.
pub(crate) fn conversation(payload: &Payload) -> Option<&str> {
    payload.text("conversation_id")
}

/// Where Cursor works, for the calls that have no `cwd`.
pub(crate) fn workspace(payload: &Payload) -> Option<&str> {
    payload.json["workspace_roots"][0].as_str()
}

#[cfg(feature = "settings")]
pub(crate) fn wiring(reach: Reach) -> Wiring {
    use jsonc_parser::json;

    use crate::PROGRAM;

    let value = json!({"type": "stdio", "command": PROGRAM, "args": ["mcp"]});
    let hooks =
        Addition::hooks(&PROFILE, Addition::OR_EMPTY_REPLY, |command| json!({"command": command}));
    Wiring {
        edits: vec![
            Edit::json(&[".cursor/mcp.json"], [Addition::Server { under: "mcpServers", value }]),
            Edit::json(reach.hook_file(&PROFILE), [Addition::Version].into_iter().chain(hooks)),
        ],
        plugin: None,
        instructions: None,
        skill: SHARED_SKILL,
        next_step: None,
    }
}
