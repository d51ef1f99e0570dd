//! What each host needs, and where.

use jsonc_parser::{cst::CstInputValue, json};

use super::{
    json::Addition,
    part::{Part, Piece},
    text::NAME,
};
use crate::project::{
    host::Host,
    layout::{AGENTS, CLAUDE},
};

const CLAUDE_SKILL: &str = ".claude/skills/instinct/SKILL.md";
const SHARED_SKILL: &str = ".agents/skills/instinct/SKILL.md";
const HOOK_SECONDS: u32 = 5;

pub(super) fn parts(host: Host) -> Vec<Part> {
    let part = |paths: &[&'static str], piece| Part { paths: paths.into(), piece };
    let server = |under, value| Addition::Server { under, value };
    let usual = || server("mcpServers", json!({"command": NAME, "args": ["mcp"]}));
    let hooks = |beside: Option<Addition>| {
        let additions = beside.into_iter().chain(hooks(host)).collect();
        part(host.hooks_file().as_slice(), Piece::Json(additions))
    };
    let mut parts = match host {
        Host::Claude => vec![part(&[".mcp.json"], Piece::Json(vec![usual()])), hooks(None)],
        Host::Codex => vec![part(&[".codex/config.toml"], Piece::TomlServer), hooks(None)],
        Host::Cursor => {
            let value = json!({"type": "stdio", "command": NAME, "args": ["mcp"]});
            let mcp = Piece::Json(vec![server("mcpServers", value)]);
            vec![part(&[".cursor/mcp.json"], mcp), hooks(Some(Addition::Version))]
        }
        Host::Gemini => vec![hooks(Some(usual()))],
        Host::OpenCode => {
            let value = json!({"type": "local", "command": [NAME, "mcp"]});
            let mcp = Piece::Json(vec![server("mcp", value)]);
            // A new AGENTS.md would hide the CLAUDE.md that it reads until then.
            vec![
                part(&["opencode.json", "opencode.jsonc"], mcp),
                part(&[AGENTS, CLAUDE], Piece::Block),
            ]
        }
    };
    parts.push(part(
        &[if host == Host::Claude { CLAUDE_SKILL } else { SHARED_SKILL }],
        Piece::Skill,
    ));
    parts
}

fn hooks(host: Host) -> impl Iterator<Item = Addition> {
    let events: &[&str] = match host {
        Host::Claude => {
            &["SessionStart", "SubagentStart", "UserPromptSubmit", "PostToolUseFailure"]
        }
        Host::Codex => &["SessionStart", "UserPromptSubmit", "PostToolUse"],
        Host::Cursor => &["sessionStart", "beforeSubmitPrompt", "postToolUse"],
        Host::Gemini => &["SessionStart", "BeforeAgent", "AfterTool"],
        Host::OpenCode => &[],
    };
    events.iter().map(move |&event| {
        let command = format!("{NAME} hook --host {host}");
        Addition::Hook { event, entry: hook_entry(host, &command), command }
    })
}

fn hook_entry(host: Host, command: &str) -> CstInputValue {
    let timeout = match host {
        Host::Cursor => return json!({"command": command}),
        Host::Gemini => HOOK_SECONDS * 1000,
        _ => HOOK_SECONDS,
    };
    json!({"hooks": [{"type": "command", "command": command, "timeout": timeout}]})
}

/// What the host will not do until the user allows it.
pub(super) fn next_step(host: Host) -> Option<&'static str> {
    match host {
        Host::Claude => Some("Start Claude Code afresh, and approve the MCP server when it asks"),
        Host::Codex => Some("In Codex, trust this project, and then the new hooks under /hooks"),
        _ => None,
    }
}
