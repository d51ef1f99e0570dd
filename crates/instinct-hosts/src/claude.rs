//! Claude Code. Several other hosts have copied the shapes of its hooks.

#[cfg(feature = "settings")]
use std::path::Path;

use serde_json::{Value, json};

#[cfg(feature = "settings")]
use crate::settings::{Addition, Edit, HOOK_SECONDS, Reach, Syntax, Wiring};
pub use crate::transcript::claude::{latest_transcript, memory_folder};
use crate::{
    hook::{Cue, Event, Payload},
    host::Profile,
    rule_files::Limit,
};

/// The project's main instruction file.
pub const INSTRUCTIONS: &str = "CLAUDE.md";
/// The folder of rule files, one for each topic.
pub const RULES_FOLDER: &str = ".claude/rules";
/// Its own folder in the user's home.
pub const FOLDER: &str = ".claude";
/// The folders in which its subagents keep their memory, as the start of a glob.
pub const AGENT_MEMORY: &str = ".claude/agent-memory/*/";
/// How many `@path` imports it follows in a row.
pub const IMPORT_HOPS: usize = 4;
/// How much of a memory file it loads.
pub const MEMORY_LIMIT: Limit = Limit {
    lines: 200,
    bytes: 25_000,
    description: "the 200 lines or 25 KB that Claude Code loads of a memory file",
};

const SETTINGS: &str = ".claude/settings.json";
/// The project's MCP servers, which Copilot reads too.
#[cfg(feature = "settings")]
pub(crate) const SERVERS: &str = ".mcp.json";
/// The user's MCP servers. It lies beside its own folder, or inside if that has been moved.
pub const USER_SERVERS: &str = ".claude.json";

pub(crate) const PROFILE: Profile = Profile {
    name: "claude",
    instruction_files: &[INSTRUCTIONS, ".claude/CLAUDE.md", "CLAUDE.local.md"],
    hook_files: &[SETTINGS, ".claude/settings.local.json"],
    user_hook_files: &[SETTINGS],
    events: &[
        SESSION_START,
        SUBAGENT_START,
        USER_PROMPT_SUBMIT,
        PRE_TOOL_USE,
        POST_TOOL_USE,
        TOOL_FAILURE,
        STOP,
    ],
    refusal,
};

pub(crate) const SESSION_START: Event = Event { name: "SessionStart", cue: session_started, reply };
pub(crate) const USER_PROMPT_SUBMIT: Event =
    Event { name: "UserPromptSubmit", cue: prompt_submitted, reply };
pub(crate) const PRE_TOOL_USE: Event = Event { name: "PreToolUse", cue: before_tool, reply };
pub(crate) const POST_TOOL_USE: Event =
    Event { name: "PostToolUse", cue: crate::codex::tool_finished, reply };
pub(crate) const TOOL_FAILURE: Event =
    Event { name: "PostToolUseFailure", cue: tool_failed, reply };
pub(crate) const SUBAGENT_START: Event =
    Event { name: "SubagentStart", cue: |_| Some(Cue::Restart), reply };
pub(crate) const STOP: Event =
    Event { name: "Stop", cue: turn_ended, reply: |_, question| one_more_step("block", question) };

/// A turn that a hook has prolonged is left to end, so that asking can never loop.
pub(crate) fn turn_ended(payload: &Payload) -> Option<Cue> {
    if payload.json["stop_hook_active"] == true { None } else { Some(Cue::TurnEnd) }
}

/// `decision` is the host's word for not letting the turn end.
pub(crate) fn one_more_step(decision: &str, question: Option<&str>) -> Value {
    question.map_or(json!({}), |reason| json!({"decision": decision, "reason": reason}))
}

pub(crate) fn session_started(payload: &Payload) -> Option<Cue> {
    match payload.text("source") {
        Some("resume" | "clear" | "compact" | "compress") => Some(Cue::Restart),
        _ => Some(Cue::Start),
    }
}

pub(crate) fn prompt_submitted(payload: &Payload) -> Option<Cue> {
    match payload.text("source") {
        // `sdk` is `claude -p`, or an app built on the SDK. Other sources are machine turns.
        None | Some("user" | "sdk") => Some(Cue::Prompt(payload.text("prompt")?.into())),
        Some(_) => None,
    }
}

pub(crate) fn before_tool(payload: &Payload) -> Option<Cue> {
    payload.tool_call().map(Cue::BeforeTool)
}

fn tool_failed(payload: &Payload) -> Option<Cue> {
    if payload.json["is_interrupt"] == true {
        return None;
    }
    Some(Cue::Failure(payload.text("error")?.into()))
}

/// It gives no decision on a tool call, since "allow" would skip the user's own approval.
pub(crate) fn reply(event: &str, context: Option<&str>) -> Value {
    let Some(text) = context else { return json!({}) };
    json!({"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}})
}

pub(crate) fn refusal(reason: &str) -> Value {
    json!({"hookSpecificOutput": {
        "hookEventName": PRE_TOOL_USE.name,
        "permissionDecision": "deny",
        "permissionDecisionReason": reason,
    }})
}

/// The name of the subagent that a call is about, if it is about one.
pub(crate) fn subagent(payload: &Payload) -> Option<&str> {
    match payload.event_name() {
        name if name == SESSION_START.name => None,
        name if name == SUBAGENT_START.name => Some(payload.text("agent_id").unwrap_or("subagent")),
        _ => payload.text("agent_id"),
    }
}

#[cfg(feature = "settings")]
pub(crate) fn wiring(reach: Reach) -> Wiring {
    let hooks = Addition::hooks(&PROFILE, Addition::OR_EMPTY_REPLY, |command| {
        Addition::hook_group(command, HOOK_SECONDS)
    });
    let servers = reach.pick(&[SERVERS], &[USER_SERVERS]);
    Wiring {
        edits: vec![
            Edit::json(servers, [Addition::usual_server()]).read_as(Syntax::Strict),
            Edit::json(reach.hook_file(&PROFILE), hooks).read_as(Syntax::Strict),
        ],
        plugin: None,
        instructions: None,
        skill: &[".claude/skills/instinct/SKILL.md"],
        next_step: Some(match reach {
            Reach::Project => "Start Claude Code afresh, and approve the MCP server when it asks",
            Reach::User => "Start Claude Code afresh",
        }),
    }
}

/// A `.claude/` that holds nothing but our own files shows no use of Claude Code.
#[cfg(feature = "settings")]
pub(crate) fn is_used(root: &Path, is_ours: fn(&str) -> bool) -> bool {
    let Ok(files) = root.join(".claude").read_dir() else { return false };
    let names: Vec<_> =
        files.flatten().filter_map(|file| file.file_name().into_string().ok()).collect();
    let holds_only_ours = !names.is_empty() && names.iter().all(|name| is_ours(name));
    !holds_only_ours || root.join(INSTRUCTIONS).exists()
}
