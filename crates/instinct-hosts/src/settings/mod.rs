//! What each host needs in a project's files or a user's, and how to add it and take it out again.
//!
//! Edits go from text to text, and keep the user's comments and layout.

mod json;
mod toml;

use std::{fmt, path::Path};

pub(crate) use self::json::Addition;
use crate::{Host, claude, codex, copilot, cursor, gemini, host::Profile, opencode};

/// How long a host should wait for the hook.
pub(crate) const HOOK_SECONDS: u32 = 5;
/// Where every host but Claude Code looks for our skill.
pub(crate) const SHARED_SKILL: Paths = &[".agents/skills/instinct/SKILL.md"];

/// The files that a host accepts for one purpose. Use the first that exists, else the first.
pub type Paths = &'static [&'static str];

/// For which projects a host is set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// One project. Paths start from its root.
    Project,
    /// All of a user's projects. Paths start from the user's home.
    User,
}

impl Reach {
    pub(crate) fn pick(self, project: Paths, user: Paths) -> Paths {
        match self {
            Self::Project => project,
            Self::User => user,
        }
    }

    /// The one file into which our hook goes.
    pub(crate) fn hook_file(self, host: &Profile) -> Paths {
        self.pick(host.hook_files, host.user_hook_files).get(..1).unwrap_or_default()
    }
}

/// How much beyond JSON a host allows in a file.
#[derive(Clone, Copy)]
pub(crate) enum Syntax {
    Strict,
    Commented,
    /// Comments and trailing commas, or we do not know.
    Lenient,
}

/// All that a host needs.
pub struct Wiring {
    /// The changes to its settings.
    pub edits: Vec<Edit>,
    /// What calls our hook, if the host cannot.
    pub plugin: Option<Plugin>,
    /// Where written instructions go, for when that does not run.
    pub instructions: Option<Paths>,
    /// Where the skill goes.
    pub skill: Paths,
    /// What the user must allow before the host uses any of it.
    pub next_step: Option<&'static str>,
}

/// A file of code that a host runs.
#[derive(Clone, Copy)]
pub struct Plugin {
    /// Where it goes.
    pub paths: Paths,
    /// Its JavaScript.
    pub source: &'static str,
}

/// What `host` needs.
pub fn wiring(host: Host, reach: Reach) -> Wiring {
    match host {
        Host::Claude => claude::wiring(reach),
        Host::Codex => codex::wiring(reach),
        Host::Cursor => cursor::wiring(reach),
        Host::Gemini => gemini::wiring(reach),
        Host::OpenCode => opencode::wiring(reach),
        Host::Copilot => copilot::wiring(reach),
    }
}

/// Whether the project at `root` shows signs of `host`. `is_ours` tells the names of the files that
/// we keep in `.claude/` whatever the host.
pub fn is_used(host: Host, root: &Path, is_ours: fn(&str) -> bool) -> bool {
    match host {
        Host::Claude => claude::is_used(root, is_ours),
        Host::OpenCode => opencode::is_used(root),
        Host::Copilot => copilot::is_used(root),
        Host::Codex | Host::Cursor | Host::Gemini => root.join(format!(".{host}")).is_dir(),
    }
}

/// What we add to one settings file. It displays as a phrase, such as "the MCP server".
pub struct Edit {
    /// Where the file may be.
    pub paths: Paths,
    content: Content,
    syntax: Syntax,
    /// A TOML file in which the user may have listed the same hooks.
    inline_hooks: Option<&'static str>,
}

enum Content {
    Json(Vec<Addition>),
    TomlServer,
}

impl Edit {
    pub(crate) fn json(paths: Paths, additions: impl IntoIterator<Item = Addition>) -> Self {
        let content = Content::Json(additions.into_iter().collect());
        Self { paths, content, syntax: Syntax::Lenient, inline_hooks: None }
    }

    pub(crate) fn toml_server(paths: Paths) -> Self {
        Self { paths, content: Content::TomlServer, syntax: Syntax::Lenient, inline_hooks: None }
    }

    pub(crate) fn read_as(self, syntax: Syntax) -> Self {
        Self { syntax, ..self }
    }

    pub(crate) fn unless_in_toml(self, path: &'static str) -> Self {
        Self { inline_hooks: Some(path), ..self }
    }

    /// Leaves out the hooks that the host's other settings run already, and gives `None` if that
    /// leaves nothing. `read` gives the text of a file.
    pub fn less_listed_elsewhere(mut self, read: &dyn Fn(&str) -> Option<String>) -> Option<Self> {
        if let Some(other) = self.inline_hooks.and_then(read)
            && let Content::Json(additions) = &mut self.content
        {
            additions.retain(|addition| match addition {
                Addition::Hook { event, .. } => !toml::has_hook(&other, event),
                Addition::Server { .. } | Addition::Version => true,
            });
            if additions.is_empty() {
                return None;
            }
        }
        Some(self)
    }

    /// Checks that the host can read settings that we can.
    ///
    /// # Errors
    /// If they have a comment or a trailing comma that it does not allow.
    pub fn check_syntax(&self, settings: &str) -> Result<(), BadSettings> {
        json::check(settings, self.syntax)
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
