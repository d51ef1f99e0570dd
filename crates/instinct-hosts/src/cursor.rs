//! Cursor. It also runs the hooks that were set up for Claude Code, but sends them its own events.

use serde_json::{Value, json};

#[cfg(feature = "settings")]
use crate::settings::{Addition, Edit, SHARED_SKILL, Wiring};
use crate::{
    codex,
    hook::{Cue, Event, Payload, failure::ToolResult},
    host::Profile,
    transcript::record::Meaning,
};

pub(crate) const PROFILE: Profile = Profile {
    name: "cursor",
    instruction_files: &[codex::INSTRUCTIONS],
    hook_files: &[".cursor/hooks.json"],
    events: &[
        Event { name: "sessionStart", cue: |_| Some(Cue::Start), reply },
        // The reply to a prompt has no place for context.
        Event {
            name: "beforeSubmitPrompt",
            cue: |payload| Some(Cue::Overheard(payload.text("prompt")?.into())),
            reply: |_, _| json!({"continue": true}),
        },
        Event {
            name: "postToolUse",
            cue: |payload| ToolResult::read(&payload.json, "tool_output").into_cue(),
            reply,
        },
    ],
};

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

/// What a transcript line means, if only Cursor writes lines of that kind. Its turns have the
/// shape of Claude Code's.
pub(crate) fn transcript_line(kind: &str) -> Option<Meaning> {
    match kind {
        "turn_ended" => Some(Meaning::Machine),
        _ => None,
    }
}

/// The prompt in a turn, if Cursor has wrapped it to tell it from the context around it.
pub(crate) fn wrapped_prompt(text: &str) -> Option<&str> {
    let (_, rest) = text.split_once("<user_query>")?;
    let (prompt, _) = rest.rsplit_once("</user_query>")?;
    Some(prompt)
}

#[cfg(feature = "settings")]
pub(crate) fn wiring() -> Wiring {
    use jsonc_parser::json;

    use crate::PROGRAM;

    let value = json!({"type": "stdio", "command": PROGRAM, "args": ["mcp"]});
    let hooks = Addition::hooks(&PROFILE, |command| json!({"command": command}));
    Wiring {
        edits: vec![
            Edit::json(&[".cursor/mcp.json"], [Addition::Server { under: "mcpServers", value }]),
            Edit::json(PROFILE.hook_files, [Addition::Version].into_iter().chain(hooks)),
        ],
        instructions: None,
        skill: SHARED_SKILL,
        next_step: None,
    }
}
