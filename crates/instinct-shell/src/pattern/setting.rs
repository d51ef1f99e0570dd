//! What an exemption may ask of a command's surroundings: its folder, its variables and the path
//! of its program.

use super::{PatternError, wildcard_matches};
use crate::Command;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Setting {
    folder: Option<String>,
    variables: Vec<String>,
    /// The program as it was written, if that was with a path.
    path: Option<String>,
}

impl Setting {
    /// Reads a leading `cd FOLDER &&` and any `NAME=VALUE`, and gives the rest of the pattern.
    pub(super) fn parse(pattern: &str) -> Result<(Self, &str), PatternError> {
        let mut setting = Self::default();
        let mut rest = pattern.trim_start();
        if let Some((folder, after)) = rest.strip_prefix("cd ").and_then(|cd| cd.split_once("&&")) {
            setting.folder = Some(plain(folder.trim()).to_owned());
            rest = after.trim_start();
        }
        while let Some((word, after)) = rest.split_once(' ').filter(|(word, _)| word.contains('='))
        {
            setting.variables.push(word.to_owned());
            rest = after.trim_start();
        }
        let program = rest.split_whitespace().next().ok_or(PatternError::Empty)?;
        if plain(program).contains('/') {
            setting.path = Some(plain(program).to_owned());
        }
        Ok((setting, rest))
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn surrounds(&self, command: &Command) -> bool {
        let is_set = |wanted: &String| {
            command.variables().iter().any(|variable| wildcard_matches(wanted, variable))
        };
        let is_in = |folder: &String| command.folder().is_some_and(|is| ends_with(is, folder));
        self.variables.iter().all(is_set) && self.folder.as_ref().is_none_or(is_in)
    }

    pub(super) fn has_path_of(&self, command: &Command) -> bool {
        let is_run = |path: &String| command.words().first().is_some_and(|is| ends_with(is, path));
        self.path.as_ref().is_none_or(is_run)
    }
}

fn plain(path: &str) -> &str {
    path.trim_start_matches("./").trim_end_matches('/')
}

fn ends_with(path: &str, end: &str) -> bool {
    plain(path).strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with('/'))
}
