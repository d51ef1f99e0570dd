//! A pattern that makes an exception to another.

use super::{
    Alternatives, CommandPattern, PatternError, Setting,
    options::{self, Role},
    wildcard_matches,
};
use crate::{Command, arguments::is_among};

/// Programs whose first plain word is an operand like the others.
const WITHOUT_SUBCOMMANDS: &str = "rm rmdir unlink shred trash mv cp ln touch mkdir tee truncate \
                                   cat less head tail ls chmod chown chgrp kill pkill killall";

impl CommandPattern {
    /// Reads an exemption: a pattern that may start with `cd FOLDER &&` or `NAME=VALUE`.
    ///
    /// # Errors
    /// As [`Self::parse`].
    pub fn parse_exemption(pattern: &str) -> Result<Self, PatternError> {
        let (setting, rest) = Setting::parse(pattern)?;
        Ok(Self { setting, ..Self::parse(rest)? })
    }

    /// Whether this pattern frees `command` from the pattern `ban`.
    ///
    /// If it names operands of its own, every operand must fit it: `rm -rf node_modules` does not
    /// free `rm -rf node_modules src`.
    pub fn exempts(&self, command: &Command, ban: &Self) -> bool {
        // `npx jest` frees the `jest` that it runs.
        if command.runner.as_ref().is_some_and(|runner| {
            !ban.matches(runner)
                && self.matches(runner)
                && self.setting.surrounds(runner)
                && !self.matches(command)
        }) {
            return true;
        }
        // The program's path counts only where nothing else sets the exemption apart.
        let is_other_copy = self.repeats(ban) && !self.setting.has_path_of(command);
        if !self.matches(command) || !self.setting.surrounds(command) || is_other_copy {
            return false;
        }
        let operands = operands(command);
        let past_subcommand = self.plain.iter().skip(usize::from(self.has_subcommand(command)));
        let mut own_words = past_subcommand.filter(|word| !ban.plain.contains(word));
        if !own_words.any(|word| operands.iter().any(|operand| fits(word, operand))) {
            return true;
        }
        operands.iter().all(|operand| self.plain.iter().any(|word| fits(word, operand)))
    }

    /// Whether it is `ban` itself, or `ban` with words left off, and so frees all that `ban` matches.
    pub fn cancels(&self, ban: &Self) -> bool {
        self.setting.is_empty() && self.repeats(ban)
    }

    fn repeats(&self, ban: &Self) -> bool {
        ban.program.iter().all(|name| self.program.contains(name))
            && self.flags.iter().all(|flag| ban.flags.contains(flag))
            && ban.plain.starts_with(&self.plain)
    }

    fn has_subcommand(&self, command: &Command) -> bool {
        let names_path = |word: &Alternatives| word.iter().any(|text| text.contains(['/', '.']));
        let runs_script = is_among(command.program(), "python python3 node bash sh ruby");
        !is_among(command.program(), WITHOUT_SUBCOMMANDS)
            && (runs_script || !self.plain.first().is_some_and(names_path))
    }
}

fn fits(word: &Alternatives, operand: &str) -> bool {
    word.iter().any(|choice| wildcard_matches(choice, operand))
}

/// The words that are not known to be options, their values or a toolchain.
fn operands(command: &Command) -> Vec<&str> {
    let mut operands = Vec::new();
    for argument in options::classify(command.program(), command.arguments()) {
        match argument.role {
            Role::ValueOrOperand if argument.text.starts_with('+') => {}
            Role::Operand | Role::ValueOrOperand => operands.push(argument.text),
            Role::Option | Role::ValueOf(_) | Role::EndOfOptions => {}
        }
    }
    operands
}
