//! A guard's patterns, checked, and what they match.

use instinct_core::{Guard, Kind};
use instinct_md::Diagnostic;
use instinct_shell::{Command, CommandPattern, Script};
use serde::{Deserialize, Serialize};

use super::{change::FileChange, content::ContentPattern, path::PathPattern};
use crate::{model::error::Error, project::Project};

/// A guard whose patterns are sound. It is cheap to read back from a cache, since nothing in it is
/// compiled before it is needed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Matcher {
    command: Option<String>,
    exempt_commands: Vec<String>,
    path: Option<PathPattern>,
    content: Option<ContentPattern>,
    exempt_paths: Vec<PathPattern>,
}

impl Matcher {
    /// Refuses a guard with a pattern that is not valid, and one that matches everything or nothing.
    pub(crate) fn new(guard: &Guard) -> Result<Self, Error> {
        let mut matcher = Self {
            command: guard
                .command
                .as_deref()
                .map(|ban| checked_command(ban, CommandPattern::parse))
                .transpose()?,
            path: guard.path.as_deref().map(PathPattern::parse).transpose()?,
            content: guard.content.as_deref().map(ContentPattern::parse).transpose()?,
            ..Self::default()
        };
        if matcher.command.is_none() && !matcher.watches_files() {
            let help = "give it a command, a path or a content pattern";
            return Err(Error::refused("bad-guard", "the guard has nothing to match", help));
        }
        if let (Some(glob), None) = (&guard.path, &guard.content) {
            narrow_path(glob)?;
        }
        for exemption in &guard.except {
            matcher.exempt(exemption)?;
        }
        if !guard.except.is_empty() && matcher.is_cancelled() {
            let message = "the guard exempts all that it matches";
            return Err(Error::refused(
                "bad-guard",
                message,
                "exempt only the cases that are allowed",
            ));
        }
        Ok(matcher)
    }

    /// An exemption is of the same kind as the guard. For a guard of both kinds, either will do.
    fn exempt(&mut self, pattern: &str) -> Result<(), Error> {
        match (self.command.is_some(), self.watches_files()) {
            (true, false) => self
                .exempt_commands
                .push(checked_command(pattern, CommandPattern::parse_exemption)?),
            (false, _) => self.exempt_paths.push(narrow_path(pattern)?),
            (true, true) => match checked_command(pattern, CommandPattern::parse_exemption) {
                Ok(command) => {
                    self.exempt_commands.push(command);
                    self.exempt_paths.extend(narrow_path(pattern).ok());
                }
                Err(_) => self.exempt_paths.push(narrow_path(pattern)?),
            },
        }
        Ok(())
    }

    /// Whether its exemptions leave it nothing to match.
    fn is_cancelled(&self) -> bool {
        let mut exempt =
            self.exempt_commands.iter().flat_map(|text| CommandPattern::parse_exemption(text));
        let meets_no_command = self
            .command_pattern()
            .is_none_or(|ban| exempt.any(|exemption| exemption.cancels(&ban)));
        let is_path_exempt =
            self.path.as_ref().is_some_and(|path| self.exempt_paths.contains(path));
        meets_no_command && (!self.watches_files() || is_path_exempt)
    }

    pub(crate) fn watches_files(&self) -> bool {
        self.path.is_some() || self.content.is_some()
    }

    pub(crate) fn watches_content(&self) -> bool {
        self.content.is_some()
    }

    pub(crate) fn names_paths(&self) -> bool {
        self.path.is_some()
    }

    /// A quick test of a command line, whose `false` is certain.
    pub(crate) fn may_hit_line(&self, line: &str) -> bool {
        self.command_pattern().is_some_and(|pattern| pattern.may_match(line))
    }

    fn command_pattern(&self) -> Option<CommandPattern> {
        CommandPattern::parse(self.command.as_deref()?).ok()
    }

    /// The first of the script's commands that it matches.
    pub(crate) fn hits_command<'a>(&self, script: &'a Script) -> Option<&'a Command> {
        let pattern = self.command_pattern()?;
        let exempt: Vec<_> = self
            .exempt_commands
            .iter()
            .flat_map(|text| CommandPattern::parse_exemption(text))
            .collect();
        let is_exempt =
            |command| exempt.iter().any(|exemption| exemption.exempts(command, &pattern));
        script.commands().iter().find(|command| pattern.matches(command) && !is_exempt(command))
    }

    /// What it matches in a change: the added line if it has a content pattern, else the path.
    pub(crate) fn hits_change<'a>(&self, change: &FileChange<'a>) -> Option<&'a str> {
        let covers = |pattern: &PathPattern| {
            if change.is_deletion {
                pattern.is_removed_with(change.path)
            } else {
                pattern.matches(change.path)
            }
        };
        if !self.watches_files()
            || !self.path.as_ref().is_none_or(covers)
            || self.exempt_paths.iter().any(|exemption| exemption.matches(change.path))
        {
            return None;
        }
        match &self.content {
            Some(content) => content.find(&change.added),
            None => Some(change.path),
        }
    }
}

pub(super) fn bad_pattern(kind: &str, pattern: &str, fault: &str, help: &str) -> Error {
    Error::refused("bad-guard", format!("the {kind} pattern `{pattern:.80}` {fault}"), help)
}

type Parser = fn(&str) -> Result<CommandPattern, instinct_shell::PatternError>;

fn checked_command(pattern: &str, parse: Parser) -> Result<String, Error> {
    let help = "write the program, then its subcommand and flags, such as `git push --force|-f`";
    match parse(pattern) {
        Ok(_) => Ok(pattern.into()),
        Err(error) => Err(bad_pattern("command", pattern, &format!("is not valid: {error}"), help)),
    }
}

fn narrow_path(glob: &str) -> Result<PathPattern, Error> {
    let pattern = PathPattern::parse(glob)?;
    if pattern.matches_everything() {
        return Err(bad_pattern(
            "path",
            glob,
            "matches every file",
            "name a folder or a file type",
        ));
    }
    Ok(pattern)
}

/// A warning for each guard that does less than it says. This compiles every pattern.
pub(crate) fn diagnostics(project: &Project) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for lesson in project.lessons() {
        for guard in &lesson.entry.details().guards {
            if let Err(error) = Matcher::new(guard) {
                let message = format!("a guard of {lesson} guards nothing: {error}");
                found.push(lesson.warning("bad-guard", message, error.help()));
            } else if guard.blocks() && !lesson.is(Kind::Rule) {
                let message = format!("a guard of {lesson} cannot block, since only a rule may");
                let help = "lower its level to `pause`, or make the lesson a rule";
                found.push(lesson.warning("bad-guard", message, help));
            }
        }
    }
    found
}
