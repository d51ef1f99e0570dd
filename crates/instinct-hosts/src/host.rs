//! The programs that run agents.

use std::{fmt, str::FromStr};

use instinct_core::ParseError;

use crate::{claude, codex, copilot, cursor, gemini, hook::Event, opencode};

/// A program that runs a coding agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Host {
    /// Claude Code.
    Claude,
    /// Codex CLI.
    Codex,
    /// Cursor.
    Cursor,
    /// Gemini CLI.
    Gemini,
    /// OpenCode.
    OpenCode,
    /// GitHub Copilot, in its CLI and in VS Code.
    Copilot,
}

impl Host {
    /// Every host, in order.
    pub const ALL: &[Self] =
        &[Self::Claude, Self::Codex, Self::Cursor, Self::Gemini, Self::OpenCode, Self::Copilot];

    /// The spelling used on the command line.
    pub const fn as_str(self) -> &'static str {
        self.profile().name
    }

    /// Its own folder, from the user's home.
    #[doc(hidden)]
    pub const fn user_folder(self) -> &'static str {
        match self {
            Self::Claude => claude::FOLDER,
            Self::Codex => ".codex",
            Self::Cursor => ".cursor",
            Self::Gemini => ".gemini",
            Self::OpenCode => ".config/opencode",
            Self::Copilot => ".copilot",
        }
    }

    pub(crate) const fn profile(self) -> &'static Profile {
        match self {
            Self::Claude => &claude::PROFILE,
            Self::Codex => &codex::PROFILE,
            Self::Cursor => &cursor::PROFILE,
            Self::Gemini => &gemini::PROFILE,
            Self::OpenCode => &opencode::PROFILE,
            Self::Copilot => &copilot::PROFILE,
        }
    }
}

/// The facts that every host's module states. Paths are relative to the project's root.
pub(crate) struct Profile {
    pub(crate) name: &'static str,
    /// The files of instructions that it loads unasked.
    pub(crate) instruction_files: &'static [&'static str],
    /// The files that may list its hooks. Ours goes into the first.
    pub(crate) hook_files: &'static [&'static str],
    /// The same for all of a user's projects, from the user's home.
    pub(crate) user_hook_files: &'static [&'static str],
    /// The events for which our hook is set up.
    pub(crate) events: &'static [Event],
    /// The reply that stops a tool call.
    pub(crate) refusal: fn(reason: &str) -> serde_json::Value,
}

/// The files and folders in a user's home where hosts are set up, besides those with rule files.
pub const SET_UP_IN_HOME: [&str; 4] =
    [claude::USER_SERVERS, Host::Cursor.user_folder(), Host::OpenCode.user_folder(), ".agents"];

/// Every host's name, for a message: `claude|codex|…`.
pub fn host_names() -> String {
    Host::ALL.iter().map(|host| host.as_str()).collect::<Vec<_>>().join("|")
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Host {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let found = Self::ALL.iter().find(|host| host.as_str().eq_ignore_ascii_case(text.trim()));
        found.copied().ok_or_else(|| {
            ParseError::new("host", text, "is not known", format!("use {}", host_names()))
        })
    }
}
