//! OpenCode. It runs no command as a hook, so its agent gets written instructions instead.

#[cfg(feature = "settings")]
use crate::settings::{Addition, Edit, SHARED_SKILL, Wiring};
use crate::{claude, codex, host::Profile};

#[cfg(feature = "settings")]
const SETTINGS: &[&str] = &["opencode.json", "opencode.jsonc"];

pub(crate) const PROFILE: Profile = Profile {
    name: "opencode",
    // It loads the first that exists, so a new AGENTS.md would hide a CLAUDE.md.
    instruction_files: &[codex::INSTRUCTIONS, claude::INSTRUCTIONS],
    hook_files: &[],
    events: &[],
    refusal: claude::refusal,
};

#[cfg(feature = "settings")]
pub(crate) fn wiring() -> Wiring {
    use jsonc_parser::json;

    use crate::PROGRAM;

    let value = json!({"type": "local", "command": [PROGRAM, "mcp"]});
    Wiring {
        edits: vec![Edit::json(SETTINGS, [Addition::Server { under: "mcp", value }])],
        instructions: Some(PROFILE.instruction_files),
        skill: SHARED_SKILL,
        next_step: None,
    }
}

#[cfg(feature = "settings")]
pub(crate) fn is_used(root: &std::path::Path) -> bool {
    root.join(".opencode").is_dir() || SETTINGS.iter().any(|name| root.join(name).exists())
}
