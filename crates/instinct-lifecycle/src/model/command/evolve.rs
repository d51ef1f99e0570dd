//! The command that groups strong instincts, and drafts something larger from each group.

use std::{fmt, str::FromStr};

use instinct_core::{Category, Confidence, Id, ParseError};
use serde::{Deserialize, Serialize};

arguments! {
    /// Which instincts to group, and what to make of them. The default only lists the groups.
    #[derive(Default)]
    pub struct Evolve {
        /// Only the groups of this category.
        pub category: Option<String>,
        /// What to draft from each group.
        #[serde(rename = "as")]
        pub artifact: Option<Artifact>,
    }
}

setters!(Evolve {
    category: impl Into<String> => Some,
    artifact: impl Into<Artifact> => Some,
});

/// What a group of instincts can become. It parses from, and shows as, its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
#[non_exhaustive]
pub enum Artifact {
    /// A learning, in `LEARNINGS/conventions/`.
    Convention,
    /// An Agent Skill, in `.claude/skills/`.
    Skill,
    /// A slash command, in `.claude/commands/`.
    Command,
    /// A subagent, in `.claude/agents/`.
    Agent,
}

impl fmt::Display for Artifact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Convention => "convention",
            Self::Skill => "skill",
            Self::Command => "command",
            Self::Agent => "agent",
        })
    }
}

impl FromStr for Artifact {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let all = [Self::Convention, Self::Skill, Self::Command, Self::Agent];
        all.into_iter().find(|one| one.to_string().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let help = "use convention, skill, command or agent";
            ParseError::new("kind of draft", text, "is not known", help)
        })
    }
}

impl TryFrom<String> for Artifact {
    type Error = ParseError;

    fn try_from(text: String) -> Result<Self, ParseError> {
        text.parse()
    }
}

/// Instincts that [`Evolve`] found to belong together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct InstinctGroup {
    /// What its drafts are called. No other group has this name.
    pub name: String,
    /// What its instincts are filed under.
    pub category: Category,
    /// The words that they share, if the category was split.
    pub subject: Option<String>,
    /// Their mean confidence.
    pub confidence: Confidence,
    /// The instincts, strongest first.
    pub ids: Vec<Id>,
    /// The file of the draft that was asked for, whether it is new or was there already.
    pub path: Option<String>,
}
