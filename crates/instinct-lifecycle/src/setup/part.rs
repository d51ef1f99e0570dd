//! What goes into one of a host's files.

use std::fmt;

use instinct_md::{Diagnostic, internal::MarkedBlock};

use super::{
    attributes,
    json::{self, Addition},
    skill,
    text::unless_blank,
    toml,
};

const BLOCK_TITLE: &str = "Lessons from earlier sessions";
const BLOCK: &str = include_str!("block.md");

pub(super) struct Part {
    /// The piece goes to the first of these that exists, else to the first.
    pub(super) paths: Vec<&'static str>,
    pub(super) piece: Piece,
}

pub(super) enum Piece {
    Json(Vec<Addition>),
    TomlServer,
    Block,
    Skill,
    /// The patterns of the files that the merge driver is for.
    Attributes(Vec<String>),
}

impl Piece {
    /// Whether a file has any of it, in our words or the user's.
    pub(super) fn is_in(&self, text: &str) -> bool {
        match self {
            Self::Json(additions) => json::has_any(text, additions),
            Self::TomlServer => toml::has_server(text),
            Self::Block => matches!(MarkedBlock::find(text), Ok(Some(_))),
            Self::Skill => true,
            Self::Attributes(_) => text.contains(attributes::BEGIN),
        }
    }

    pub(super) fn add_to(&self, text: Option<&str>) -> Result<String, Diagnostic> {
        match self {
            Self::Json(additions) => json::add(text.unwrap_or_default(), additions),
            Self::TomlServer => toml::add(text.unwrap_or_default()),
            Self::Block => MarkedBlock::put(text.unwrap_or_default(), BLOCK_TITLE, BLOCK),
            Self::Attributes(patterns) => attributes::add(text.unwrap_or_default(), patterns),
            Self::Skill => Ok(skill::over(text)),
        }
    }

    /// What is left without it; `None` if that is nothing.
    pub(super) fn take_from(&self, text: &str) -> Result<Option<String>, Diagnostic> {
        match self {
            Self::Json(additions) => json::take(text, additions),
            Self::TomlServer => toml::take(text),
            Self::Block => Ok(match MarkedBlock::find(text)? {
                Some(block) => unless_blank(block.remove_from(text)),
                None => Some(text.into()),
            }),
            Self::Attributes(_) => {
                attributes::around(text).map(|(above, below)| unless_blank([above, below].concat()))
            }
            Self::Skill => Ok((!skill::is_unedited(text)).then(|| text.into())),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Json(additions) => {
                let hook = additions.iter().any(|one| matches!(one, Addition::Hook { .. }));
                let server = additions.iter().any(|one| matches!(one, Addition::Server { .. }));
                match (server, hook) {
                    (true, true) => "the MCP server and the hook",
                    (true, false) => "the MCP server",
                    (false, _) => "the hook",
                }
            }
            Self::TomlServer => "the MCP server",
            Self::Block => "the instructions",
            Self::Skill => "the skill",
            Self::Attributes(_) => "the merge driver",
        })
    }
}
