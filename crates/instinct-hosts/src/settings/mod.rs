//! What each host needs in a project's files, and how to add it and take it out again.
//!
//! Edits go from text to text, and keep the user's comments and layout.

mod json;
mod toml;

use std::{fmt, path::Path};

pub(crate) use self::json::Addition;
use crate::{Host, claude, codex, cursor, gemini, opencode};

/// How long a host should wait for the hook.
pub(crate) const HOOK_SECONDS: u32 = 5;
/// Where every host but Claude Code looks for our skill.
pub(crate) const SHARED_SKILL: Paths = &[".agents/skills/instinct/SKILL.md"];

/// The files that a host accepts for one purpose. Use the first that exists, else the first.
pub type Paths = &'static [&'static str];

/// All that a host needs in a project.
pub struct Wiring {
    /// The changes to its settings.
    pub edits: Vec<Edit>,
    /// Where written instructions go, if it has no hook.
    pub instructions: Option<Paths>,
    /// Where the skill goes.
    pub skill: Paths,
    /// What the user must allow before the host uses any of it.
    pub next_step: Option<&'static str>,
}

/// What `host` needs.
pub fn wiring(host: Host) -> Wiring {
    match host {
        Host::Claude => claude::wiring(),
        Host::Codex => codex::wiring(),
        Host::Cursor => cursor::wiring(),
        Host::Gemini => gemini::wiring(),
        Host::OpenCode => opencode::wiring(),
    }
}

/// Whether the project at `root` shows signs of `host`. `is_ours` tells the names of the files that
/// we keep in `.claude/` whatever the host.
pub fn is_used(host: Host, root: &Path, is_ours: fn(&str) -> bool) -> bool {
    match host {
        Host::Claude => claude::is_used(root, is_ours),
        Host::OpenCode => opencode::is_used(root),
        Host::Codex | Host::Cursor | Host::Gemini => root.join(format!(".{host}")).is_dir(),
    }
}

/// What we add to one settings file. It displays as a phrase, such as "the MCP server".
pub struct Edit {
    /// Where the file may be.
    pub paths: Paths,
    content: Content,
}

enum Content {
    Json(Vec<Addition>),
    TomlServer,
}

impl Edit {
    pub(crate) fn json(paths: Paths, additions: impl IntoIterator<Item = Addition>) -> Self {
        Self { paths, content: Content::Json(additions.into_iter().collect()) }
    }

    pub(crate) fn toml_server(paths: Paths) -> Self {
        Self { paths, content: Content::TomlServer }
    }

    /// Whether the settings have any of it, as we wrote it or as the user has changed it.
    pub fn is_in(&self, settings: &str) -> bool {
        match &self.content {
            Content::Json(additions) => json::has_any(settings, additions),
            Content::TomlServer => toml::has_server(settings),
        }
    }

    /// The settings with whatever they lack of it. A new file starts as empty text.
    ///
    /// # Errors
    /// If the settings cannot be parsed, or a key that we need holds something else.
    pub fn add_to(&self, settings: &str) -> Result<String, BadSettings> {
        match &self.content {
            Content::Json(additions) => json::add(settings, additions),
            Content::TomlServer => toml::add(settings),
        }
    }

    /// The settings without it, or blank text if they hold nothing else. What the user has changed
    /// stays.
    ///
    /// # Errors
    /// If the settings cannot be parsed.
    pub fn take_from(&self, settings: &str) -> Result<String, BadSettings> {
        match &self.content {
            Content::Json(additions) => json::take(settings, additions),
            Content::TomlServer => toml::take(settings),
        }
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Content::Json(additions) = &self.content else { return f.write_str("the MCP server") };
        let has_server = additions.iter().any(|one| matches!(one, Addition::Server { .. }));
        let has_hook = additions.iter().any(|one| matches!(one, Addition::Hook { .. }));
        f.write_str(match (has_server, has_hook) {
            (true, true) => "the MCP server and the hook",
            (true, false) => "the MCP server",
            (false, _) => "the hook",
        })
    }
}

/// Why a settings file cannot be edited.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadSettings {
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: String,
    /// The line at fault, from 1.
    pub line: usize,
}

impl BadSettings {
    fn new(message: &str, help: &str, line: usize) -> Self {
        Self { message: message.into(), help: help.into(), line }
    }

    /// A problem on the line where the text `above` it ends.
    fn after(above: &str, message: &str, help: &str) -> Self {
        Self::new(message, help, above.matches('\n').count() + 1)
    }
}
