//! Where people keep the rules that they write for an agent, and which host reads each place.

use crate::Host::{self, Claude, Codex, Copilot, Cursor, Gemini, OpenCode};

/// One place for rule files.
#[derive(Clone, Copy, Debug)]
pub struct RuleFiles {
    /// A glob, from the folder that its table names.
    pub pattern: &'static str,
    /// The hosts that load these files unasked. It is empty for the files of other programs.
    pub readers: &'static [Host],
    /// When a file's rules hold if its front matter does not say.
    pub unmarked: Unmarked,
}

/// What it means that a rule file sets no condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unmarked {
    /// Its rules always hold.
    Always,
    /// Its rules wait until they are wanted.
    OnRequest,
}

const fn always(pattern: &'static str, readers: &'static [Host]) -> RuleFiles {
    RuleFiles { pattern, readers, unmarked: Unmarked::Always }
}

const fn on_request(pattern: &'static str, readers: &'static [Host]) -> RuleFiles {
    RuleFiles { pattern, readers, unmarked: Unmarked::OnRequest }
}

/// The files that may be in any folder, and hold for what is below it.
pub const IN_ANY_FOLDER: &[RuleFiles] = &[
    // OpenCode 1 may load it too, but OpenCode 2 never does.
    always("CLAUDE.md", &[Claude, Cursor, Copilot]),
    always("CLAUDE.local.md", &[Claude]),
    always("AGENTS.md", &[Codex, Cursor, OpenCode, Copilot]),
    always("AGENTS.override.md", &[Codex]),
    always("GEMINI.md", &[Gemini]),
];

/// The project's other rule files.
pub const IN_PROJECT: &[RuleFiles] = &[
    always(".claude/CLAUDE.md", &[Claude]),
    always(".claude/rules/**/*.md", &[Claude]),
    always(".cursorrules", &[Cursor]),
    on_request(".cursor/rules/**/*.mdc", &[Cursor]),
    always(".github/copilot-instructions.md", &[Copilot]),
    on_request(".github/instructions/**/*.instructions.md", &[Copilot]),
    always(".windsurfrules", &[]),
    always(".windsurf/rules/*.md", &[]),
    always(".devin/rules/*.md", &[]),
    always(".clinerules", &[]),
    always(".clinerules/*.{md,txt}", &[]),
    always(".kiro/steering/*.md", &[]),
];

/// The user's own rule files, each with the folder in their home that it is below.
pub const IN_HOME: &[(&str, RuleFiles)] = &[
    (".claude", always("CLAUDE.md", &[Claude])),
    (".claude", always("rules/**/*.md", &[Claude])),
    (".codex", always("AGENTS.md", &[Codex])),
    (".codex", always("AGENTS.override.md", &[Codex])),
    (".gemini", always("GEMINI.md", &[Gemini])),
    (".copilot", always("copilot-instructions.md", &[Copilot])),
    (".copilot", on_request("instructions/**/*.instructions.md", &[Copilot])),
    (".codeium/windsurf/memories", always("global_rules.md", &[])),
    // On macOS, a look into this folder makes the system ask the user for permission.
    #[cfg(not(target_os = "macos"))]
    ("Documents/Cline/Rules", always("*.{md,txt}", &[])),
    (".kiro/steering", always("*.md", &[])),
];

/// The place that a file of this name stands for in any folder, in any letter case.
pub fn named(name: &str) -> Option<&'static RuleFiles> {
    IN_ANY_FOLDER.iter().find(|files| files.pattern.eq_ignore_ascii_case(name))
}
