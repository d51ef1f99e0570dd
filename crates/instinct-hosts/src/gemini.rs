//! Gemini CLI. Its hooks have Claude Code's shapes, mostly under other names.

use serde_json::json;

#[cfg(feature = "settings")]
use crate::settings::{Addition, Edit, HOOK_SECONDS, Reach, SHARED_SKILL, Syntax, Wiring};
use crate::{
    claude,
    hook::{Cue, Event, Payload, failure::ToolResult},
    host::Profile,
};

/// How many `@path` imports it follows in a row.
pub(crate) const IMPORT_HOPS: usize = 5;

/// The names that the project's settings give its instruction files, in place of `GEMINI.md`.
pub(crate) fn context_files(read: &dyn Fn(&str) -> Option<String>) -> Option<Vec<String>> {
    let text = read(PROFILE.hook_files.first()?)?;
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let mut settings: serde_json::Value = serde_json::from_str(&lines.collect::<String>()).ok()?;
    match settings.pointer_mut("/context/fileName")?.take() {
        serde_json::Value::String(name) => Some(vec![name]),
        names => serde_json::from_value(names).ok(),
    }
}

pub(crate) const PROFILE: Profile = Profile {
    name: "gemini",
    instruction_files: &["GEMINI.md"],
    hook_files: &[".gemini/settings.json"],
    user_hook_files: &[".gemini/settings.json"],
    events: &[
        Event { cue: session_started, ..claude::SESSION_START },
        Event { name: "BeforeAgent", cue: prompt_submitted, reply: claude::reply },
        BEFORE_TOOL,
        Event { name: "AfterTool", cue: tool_finished, reply: claude::reply },
        Event { name: "PreCompress", cue: compressing, reply: |_, _| json!({}) },
        Event {
            name: "AfterAgent",
            cue: claude::turn_ended,
            reply: |_, question| claude::one_more_step("deny", question),
        },
    ],
    refusal: |reason| json!({"decision": "deny", "reason": reason}),
};

/// Its reply has no place for context.
pub(crate) const BEFORE_TOOL: Event =
    Event { name: "BeforeTool", cue: claude::before_tool, reply: |_, _| json!({}) };

/// It discards the reply to `/clear`.
fn session_started(payload: &Payload) -> Option<Cue> {
    if payload.text("source") == Some("clear") {
        return Some(Cue::Forgotten);
    }
    claude::session_started(payload)
}

/// No start of a session follows `/compress`. The `auto` trigger tells nothing, since it comes
/// before every request, whether or not anything is then compressed.
fn compressing(payload: &Payload) -> Option<Cue> {
    if payload.text("trigger") == Some("manual") { Some(Cue::Forgotten) } else { None }
}

/// What the person typed may follow our own reply to the start, and precede each `@file`'s text.
fn prompt_submitted(payload: &Payload) -> Option<Cue> {
    let mut prompt = payload.text("prompt")?;
    while prompt.starts_with("<hook_context>")
        && let Some((_, rest)) = prompt.split_once("</hook_context>")
    {
        prompt = rest.trim_start();
    }
    if let Some((typed, _)) = prompt.split_once("--- Content from referenced files ---") {
        prompt = typed.trim_end();
    }
    Some(Cue::Prompt(prompt.into()))
}

fn tool_finished(payload: &Payload) -> Option<Cue> {
    let failure = ToolResult::read(&payload.json, "tool_response").into_cue();
    failure.or_else(|| payload.tool_call().map(Cue::AfterTool))
}

#[cfg(feature = "settings")]
pub(crate) fn wiring(reach: Reach) -> Wiring {
    const MILLISECONDS: u32 = HOOK_SECONDS * 1000;
    let hooks = Addition::hooks(&PROFILE, Addition::THEN_SUCCEED, |command| {
        Addition::hook_group(command, MILLISECONDS)
    });
    let additions = [Addition::usual_server()].into_iter().chain(hooks);
    Wiring {
        edits: vec![Edit::json(reach.hook_file(&PROFILE), additions).read_as(Syntax::Commented)],
        plugin: None,
        instructions: None,
        skill: SHARED_SKILL,
        next_step: None,
    }
}
