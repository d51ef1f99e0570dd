//! What goes into one of a host's files.

use std::fmt;

use instinct_hosts::settings::{BadSettings, Edit, Paths, Wiring};
use instinct_md::{
    Diagnostic,
    internal::{MarkedBlock, one_line},
};

use super::{
    attributes,
    sealed::{SKILL, Sealed},
    text::{unless_blank, unusable},
};

const BLOCK_TITLE: &str = "Lessons from earlier sessions";
const BLOCK: &str = include_str!("block.md");

pub(super) struct Part {
    pub(super) paths: Paths,
    pub(super) piece: Piece,
}

/// All that a host needs, in the order in which it is added.
pub(super) fn parts(wiring: Wiring) -> Vec<Part> {
    let mut parts = Vec::new();
    for edit in wiring.edits {
        parts.push(Part { paths: edit.paths, piece: Piece::Settings(edit) });
    }
    if let Some(plugin) = wiring.plugin {
        let piece = Piece::Plugin(Sealed::javascript(plugin.source));
        parts.push(Part { paths: plugin.paths, piece });
    }
    if let Some(paths) = wiring.instructions {
        parts.push(Part { paths, piece: Piece::Block });
    }
    parts.push(Part { paths: wiring.skill, piece: Piece::Skill });
    parts
}

pub(super) enum Piece {
    Settings(Edit),
    Plugin(Sealed),
    /// Instructions for an agent that no hook has reached.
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
            Self::Skill | Self::Plugin(_) => true,
            Self::Attributes(_) => text.contains(attributes::BEGIN),
        }
    }

    /// Whether it is a whole file, which the user has changed.
    pub(super) fn is_edited(&self, text: &str) -> bool {
        match self {
            Self::Skill => !SKILL.is_unedited(text),
            Self::Plugin(plugin) => !plugin.is_unedited(text),
            Self::Settings(_) | Self::Block | Self::Attributes(_) => false,
        }
    }

    pub(super) fn add_to(&self, text: Option<&str>) -> Result<String, Diagnostic> {
        match self {
            Self::Settings(edit) => edit.add_to(text.unwrap_or_default()).map_err(diagnostic),
            Self::Block => MarkedBlock::put(text.unwrap_or_default(), BLOCK_TITLE, BLOCK),
            Self::Attributes(patterns) => attributes::add(text.unwrap_or_default(), patterns),
            Self::Skill => Ok(SKILL.updated(text)),
            Self::Plugin(plugin) => Ok(plugin.updated(text)),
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
            Self::Skill | Self::Plugin(_) if !self.is_edited(text) => Ok(None),
            Self::Skill | Self::Plugin(_) => Ok(Some(text.into())),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Settings(edit) => return edit.fmt(f),
            Self::Block => "the instructions",
            Self::Skill => "the skill",
            Self::Plugin(_) => "the plugin",
            Self::Attributes(_) => "the merge driver",
        })
    }
}

fn diagnostic(problem: BadSettings) -> Diagnostic {
    unusable(&one_line(&problem.message), &problem.help, problem.line)
}
