//! Commands that move lessons on.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::reference::Ref;
use crate::error::Error;

arguments! {
    /// Which lessons to make rules of. The default only lists the candidates.
    #[derive(Default)]
    pub struct Promote {
        /// One instinct, or one of three like gotchas.
        #[serde(flatten)]
        pub lesson: Option<Ref>,
        /// Every candidate.
        #[serde(default)]
        pub all: bool,
        /// Where the rule goes, if not to its usual place.
        pub to: Option<Destination>,
        /// The rule's words, if not the lesson's own.
        #[serde(rename = "as")]
        pub wording: Option<String>,
        /// Makes a global instinct, not a rule, of a lesson that holds in two known projects.
        #[serde(default)]
        pub global: bool,
        /// Promotes a lesson that is not ready.
        #[serde(default)]
        pub force: bool,
    }

    /// How far a sweep goes.
    #[derive(Default)]
    pub struct Sweep {
        /// Also archives instincts that have been idle for 10 sessions.
        #[serde(default)]
        pub stale: bool,
    }
}

impl Promote {
    /// Promotes one lesson.
    pub fn new(lesson: impl Into<Ref>) -> Self {
        Self::default().lesson(lesson)
    }
}

/// Where a lesson can be put for good. It parses from, and shows as, `memory` or `claude`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Destination {
    /// `MEMORY.md`.
    Memory,
    /// `CLAUDE.md`.
    Claude,
    /// `AGENTS.md`.
    Agents,
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Memory => "memory",
            Self::Claude => "claude",
            Self::Agents => "agents",
        })
    }
}

impl FromStr for Destination {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.to_lowercase().as_str() {
            "memory" => Ok(Self::Memory),
            "claude" => Ok(Self::Claude),
            "agents" => Ok(Self::Agents),
            _ => Err(Error::invalid(
                format!("`{text}` is no destination"),
                "use memory, claude or agents",
            )),
        }
    }
}

impl TryFrom<String> for Destination {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Destination> for String {
    fn from(destination: Destination) -> Self {
        destination.to_string()
    }
}
