//! OpenCode. It runs no command as a hook, so a plugin of ours calls the hook, in Claude Code's
//! shapes.

#[cfg(feature = "settings")]
use crate::settings::{Addition, Edit, Plugin, Reach, SHARED_SKILL, Wiring};
use crate::{claude, codex, host::Profile};

#[cfg(feature = "settings")]
const SETTINGS: &[&str] = &["opencode.json", "opencode.jsonc"];
#[cfg(feature = "settings")]
const USER_SETTINGS: &[&str] =
    &[".config/opencode/opencode.json", ".config/opencode/opencode.jsonc"];

pub(crate) const PROFILE: Profile = Profile {
    name: "opencode",
    // Version 1 loads the first that exists, so a new AGENTS.md would hide a CLAUDE.md.
    instruction_files: &[codex::INSTRUCTIONS, claude::INSTRUCTIONS],
    hook_files: &[".opencode/plugins/instinct.js"],
    user_hook_files: &[".config/opencode/plugins/instinct.js"],
    events: &[
        claude::SESSION_START,
        claude::USER_PROMPT_SUBMIT,
        claude::PRE_TOOL_USE,
        claude::POST_TOOL_USE,
        claude::TOOL_FAILURE,
    ],
    refusal: claude::refusal,
};

#[cfg(feature = "settings")]
pub(crate) fn wiring(reach: Reach) -> Wiring {
    use jsonc_parser::json;

    use crate::PROGRAM;

    let value = json!({"type": "local", "command": [PROGRAM, "mcp"]});
    let server = Addition::Server { under: "mcp", value };
    Wiring {
        edits: vec![Edit::json(reach.pick(SETTINGS, USER_SETTINGS), [server])],
        plugin: Some(Plugin {
            paths: reach.hook_file(&PROFILE),
            source: include_str!("opencode.js"),
        }),
        instructions: match reach {
            Reach::Project => Some(PROFILE.instruction_files),
            Reach::User => None,
        },
        skill: SHARED_SKILL,
        next_step: None,
    }
}

#[cfg(feature = "settings")]
pub(crate) fn is_used(root: &std::path::Path) -> bool {
    root.join(".opencode").is_dir() || SETTINGS.iter().any(|name| root.join(name).exists())
}
