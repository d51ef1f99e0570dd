//! The programs that run agents, and the files that each reads in a project.

use std::{fmt, str::FromStr};

use instinct_core::ParseError;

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
}

impl Host {
    /// Every host, in order.
    pub const ALL: &[Self] =
        &[Self::Claude, Self::Codex, Self::Cursor, Self::Gemini, Self::OpenCode];

    /// The spelling used on the command line.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::Codex => "codex",
            Self::Cursor => "cursor",
            Self::Gemini => "gemini",
            Self::OpenCode => "opencode",
        }
    }

    /// The project's file that lists its hooks, if it has hooks.
    pub(crate) const fn hooks_file(self) -> Option<&'static str> {
        match self {
            Self::Claude => Some(".claude/settings.json"),
            Self::Codex => Some(".codex/hooks.json"),
            Self::Cursor => Some(".cursor/hooks.json"),
            Self::Gemini => Some(".gemini/settings.json"),
            Self::OpenCode => None,
        }
    }

    /// Every name, for a message.
    pub(crate) fn choices() -> String {
        Self::ALL.iter().map(|host| host.as_str()).collect::<Vec<_>>().join("|")
    }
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
            ParseError::new("host", text, "is not known", format!("use {}", Self::choices()))
        })
    }
}

/// Whether a command line runs our hook, wherever the program is and whatever its flags.
pub(crate) fn runs_hook(command: &str) -> bool {
    let words = command.split(|c: char| c.is_whitespace() || "\"'\\/".contains(c));
    let mut from_program = words.skip_while(|word| !matches!(*word, "instinct" | "instinct.exe"));
    from_program.any(|word| word == "hook")
}
