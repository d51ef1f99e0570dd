//! Commands that move lessons on.

use std::{fmt, str::FromStr};

use instinct_core::ParseError;
use serde::{Deserialize, Serialize};

use super::reference::Ref;

arguments! {
    /// Which lessons to make rules of. The default only lists the candidates.
    #[derive(Default)]
    pub struct Promote {
        /// One instinct, or a gotcha that keeps coming up.
        #[serde(flatten, deserialize_with = "super::reference::optional")]
        pub lesson: Option<Ref>,
        /// Every candidate.
        #[serde(default)]
        pub all: bool,
        /// Where the rule goes, if not to its usual place.
        pub to: Option<Destination>,
        /// The rule's words, if not the lesson's own.
        #[serde(rename = "as")]
        pub wording: Option<String>,
        /// Makes a global instinct, not a rule, of a lesson that holds in several known projects.
        #[serde(default)]
        pub global: bool,
        /// Promotes a lesson that is not ready.
        #[serde(default)]
        pub force: bool,
    }

    /// How far a sweep goes.
    #[derive(Default)]
    pub struct Sweep {
        /// Also archives instincts that are stale: by default, idle for 10 sessions.
        #[serde(default)]
        pub stale: bool,
        /// Also archives daily notes that are old: by default, over 30 days.
        #[serde(default)]
        pub notes: bool,
    }
}

setters!(Promote {
    all: impl Into<bool>,
    to: impl Into<Destination> => Some,
    wording: impl Into<String> => Some,
    global: impl Into<bool>,
    force: impl Into<bool>,
});

setters!(Sweep {
    stale: impl Into<bool>,
    notes: impl Into<bool>,
});

impl Promote {
    /// Promotes one lesson.
    pub fn new(lesson: impl Into<Ref>) -> Self {
        Self { lesson: Some(lesson.into()), ..Self::default() }
    }
}

/// Where a lesson can be put for good. It parses from, and shows as, `memory` or `rule:testing`.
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
    /// `context/SOUL.md`, under Development Values.
    Soul,
    /// The file of this topic in `.claude/rules/`.
    Rule(String),
    /// The skill of this name, which is made if need be.
    Skill(String),
    /// A draft hook script of this name, neither executable nor registered.
    Hook(String),
    /// An instinct, which still has to prove itself.
    Instinct,
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Memory => "memory".into(),
            Self::Claude => "claude".into(),
            Self::Agents => "agents".into(),
            Self::Soul => "soul".into(),
            Self::Rule(topic) => format!("rule:{topic}"),
            Self::Skill(name) => format!("skill:{name}"),
            Self::Hook(name) => format!("hook:{name}"),
            Self::Instinct => "instinct".into(),
        })
    }
}

impl FromStr for Destination {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (kind, name) = text.split_once(':').unwrap_or((text, ""));
        match (kind.trim().to_lowercase().as_str(), name.trim()) {
            ("memory", "") => Ok(Self::Memory),
            ("claude", "") => Ok(Self::Claude),
            ("agents", "") => Ok(Self::Agents),
            ("soul", "") => Ok(Self::Soul),
            ("instinct", "") => Ok(Self::Instinct),
            ("rule", topic) if !topic.is_empty() => Ok(Self::Rule(topic.into())),
            ("skill", name) if !name.is_empty() => Ok(Self::Skill(name.into())),
            ("hook", name) if !name.is_empty() => Ok(Self::Hook(name.into())),
            _ => Err(ParseError::new(
                "destination",
                text,
                "is not known",
                "use memory, soul, claude, agents, rule:TOPIC, skill:NAME, hook:NAME or instinct",
            )),
        }
    }
}

impl TryFrom<String> for Destination {
    type Error = ParseError;

    fn try_from(text: String) -> Result<Self, ParseError> {
        text.parse()
    }
}

impl From<Destination> for String {
    fn from(destination: Destination) -> Self {
        destination.to_string()
    }
}
