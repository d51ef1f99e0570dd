//! What goes into one of a host's files.

use std::fmt;

use instinct_hosts::{
    Host,
    settings::{self, BadSettings, Edit, Paths},
};
use instinct_md::{
    Diagnostic,
    internal::{MarkedBlock, one_line},
};

use super::{
    attributes, skill,
    text::{unless_blank, unusable},
};

const BLOCK_TITLE: &str = "Lessons from earlier sessions";
const BLOCK: &str = include_str!("block.md");

pub(super) struct Part {
    pub(super) paths: Paths,
    pub(super) piece: Piece,
}

/// All that `host` needs, in the order in which it is added.
pub(super) fn parts(host: Host) -> Vec<Part> {
    let wiring = settings::wiring(host);
    let mut parts = Vec::new();
    for edit in wiring.edits {
        parts.push(Part { paths: edit.paths, piece: Piece::Settings(edit) });
    }
    if let Some(paths) = wiring.instructions {
        parts.push(Part { paths, piece: Piece::Block });
    }
    parts.push(Part { paths: wiring.skill, piece: Piece::Skill });
    parts
}

pub(super) enum Piece {
    Settings(Edit),
    /// Instructions for an agent that has no hook.
    Block,
    Skill,
    /// The patterns of the files that the merge driver is for.
    Attributes(Vec<String>),
}

impl Piece {
    /// Whether a file has any of it, in our words or the user's.
    pub(super) fn is_in(&self, text: &str) -> bool {
        match self {
            Self::Settings(edit) => edit.is_in(text),
            Self::Block => matches!(MarkedBlock::find(text), Ok(Some(_))),
            Self::Skill => true,
            Self::Attributes(_) => text.contains(attributes::BEGIN),
        }
    }

    pub(super) fn add_to(&self, text: Option<&str>) -> Result<String, Diagnostic> {
        match self {
            Self::Settings(edit) => edit.add_to(text.unwrap_or_default()).map_err(diagnostic),
            Self::Block => MarkedBlock::put(text.unwrap_or_default(), BLOCK_TITLE, BLOCK),
            Self::Attributes(patterns) => attributes::add(text.unwrap_or_default(), patterns),
            Self::Skill => Ok(skill::updated(text)),
        }
    }

    /// What is left without it; `None` if that is nothing.
    pub(super) fn take_from(&self, text: &str) -> Result<Option<String>, Diagnostic> {
        match self {
            Self::Settings(edit) => {
                let rest = edit.take_from(text).map_err(diagnostic)?;
                Ok(unless_blank(rest))
            }
            Self::Block => Ok(match MarkedBlock::find(text)? {
                Some(block) => unless_blank(block.remove_from(text)),
                None => Some(text.into()),
            }),
            Self::Attributes(_) => {
                attributes::around(text).map(|(above, below)| unless_blank([above, below].concat()))
            }
            Self::Skill if skill::is_unedited(text) => Ok(None),
            Self::Skill => Ok(Some(text.into())),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Settings(edit) => return edit.fmt(f),
            Self::Block => "the instructions",
            Self::Skill => "the skill",
            Self::Attributes(_) => "the merge driver",
        })
    }
}

fn diagnostic(problem: BadSettings) -> Diagnostic {
    unusable(&one_line(&problem.message), &problem.help, problem.line)
}
