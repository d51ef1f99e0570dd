//! Gemini CLI. Its hooks have Claude Code's shapes, mostly under other names.

#[cfg(feature = "settings")]
use crate::settings::{Addition, Edit, HOOK_SECONDS, SHARED_SKILL, Wiring};
use crate::{
    claude,
    hook::{Event, failure::ToolResult},
    host::Profile,
};

pub(crate) const PROFILE: Profile = Profile {
    name: "gemini",
    instruction_files: &["GEMINI.md"],
    hook_files: &[".gemini/settings.json"],
    events: &[
        claude::SESSION_START,
        Event { name: "BeforeAgent", cue: claude::prompt_submitted, reply: claude::reply },
        Event {
            name: "AfterTool",
            cue: |payload| ToolResult::read(&payload.json, "tool_response").into_cue(),
            reply: claude::reply,
        },
    ],
};

#[cfg(feature = "settings")]
pub(crate) fn wiring() -> Wiring {
    const MILLISECONDS: u32 = HOOK_SECONDS * 1000;
    let hooks = Addition::hooks(&PROFILE, |command| Addition::hook_group(command, MILLISECONDS));
    let additions = [Addition::usual_server()].into_iter().chain(hooks);
    Wiring {
        edits: vec![Edit::json(PROFILE.hook_files, additions)],
        instructions: None,
        skill: SHARED_SKILL,
        next_step: None,
    }
}
