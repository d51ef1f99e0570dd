//! Codex CLI. Its hooks have Claude Code's shapes, but it has no event for a failed tool.

#[cfg(feature = "settings")]
use crate::settings::{Addition, Edit, HOOK_SECONDS, Reach, SHARED_SKILL, Syntax, Wiring};
use crate::{
    Host, claude,
    hook::{Cue, Payload, failure::ToolResult},
    host::Profile,
    rule_files::Limit,
};

/// The project's main instruction file, which most other hosts load too.
pub const INSTRUCTIONS: &str = "AGENTS.md";
/// How much of that file it loads.
pub const INSTRUCTIONS_LIMIT: Limit = Limit {
    lines: usize::MAX,
    bytes: 32 << 10,
    description: "the 32 KiB that Codex loads of AGENTS.md",
};

/// Takes the place of the instruction file beside it.
pub(crate) const OVERRIDE: &str = "AGENTS.override.md";

/// It allows 2,500 tokens at 4 bytes each, and cuts the middle out of more.
pub(crate) const MAX_CONTEXT_BYTES: usize = 10_000;

const HOOKS: &str = ".codex/hooks.json";
const SETTINGS: &str = ".codex/config.toml";

pub(crate) const PROFILE: Profile = Profile {
    name: "codex",
    instruction_files: &[INSTRUCTIONS, OVERRIDE],
    hook_files: &[HOOKS, SETTINGS],
    user_hook_files: &[HOOKS, SETTINGS],
    events: &[
        claude::SESSION_START,
        claude::SUBAGENT_START,
        claude::USER_PROMPT_SUBMIT,
        claude::PRE_TOOL_USE,
        claude::POST_TOOL_USE,
        claude::STOP,
    ],
    refusal: claude::refusal,
};

/// Codex may report a failed command as bare output, with no exit code, so its wording counts.
/// Claude Code sends an event of this name too, but only after a success.
pub(crate) fn tool_finished(payload: &Payload) -> Option<Cue> {
    let is_codex = match payload.host {
        Some(host) => host == Host::Codex,
        None => payload.json.get("turn_id").is_some(),
    };
    let result = ToolResult::read(&payload.json, "tool_response");
    if result.is_reported_failure() || is_codex && result.reads_as_failure() {
        return Some(Cue::Failure(result.output));
    }
    None
}

#[cfg(feature = "settings")]
pub(crate) fn wiring(reach: Reach) -> Wiring {
    let hooks = Addition::hooks(&PROFILE, Addition::OR_EMPTY_REPLY, |command| {
        Addition::hook_group(command, HOOK_SECONDS)
    });
    Wiring {
        edits: vec![
            Edit::toml_server(&[SETTINGS]),
            Edit::json(&[HOOKS], hooks).read_as(Syntax::Strict).unless_in_toml(SETTINGS),
        ],
        plugin: None,
        instructions: None,
        skill: SHARED_SKILL,
        next_step: Some(match reach {
            Reach::Project => "In Codex, trust this project, and then the new hooks under /hooks",
            Reach::User => "In Codex, trust the new hooks under /hooks",
        }),
    }
}
