//! What to run to validate an instinct, and what we decline to run.

use std::{str::FromStr, time::Duration};

use instinct_core::ParseError;

use crate::model::{command::Ref, error::Error};

/// An evaluator's trial of an instinct. [`Store::validate`](crate::Store::validate) runs it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Validate {
    /// The instinct.
    pub lesson: Ref,
    /// A program and its arguments. Its last line of output is `{"pass": bool, "score": 0-100}`.
    pub evaluator: Vec<String>,
    /// A shell command that changes the code before each evaluation. It is not sandboxed.
    pub step: Option<String>,
    /// How many rounds a step gets.
    pub iterations: Iterations,
    /// How long each run of the step or the evaluator may take.
    pub timeout: Duration,
}

setters!(Validate {
    step: impl Into<String> => Some,
    iterations: impl Into<Iterations>,
    timeout: impl Into<Duration>,
});

impl Validate {
    /// One evaluation, of five minutes at most.
    pub fn new(lesson: impl Into<Ref>, evaluator: impl IntoIterator<Item: Into<String>>) -> Self {
        Self {
            lesson: lesson.into(),
            evaluator: evaluator.into_iter().map(Into::into).collect(),
            step: None,
            iterations: Iterations::default(),
            timeout: Duration::from_secs(300),
        }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if self.evaluator.is_empty() || self.step.as_ref().is_some_and(|s| s.trim().is_empty()) {
            return Err(Error::invalid("a command is empty", "name the program to run"));
        }
        let evaluator = self.evaluator.join(" ");
        if let Some(what) = self.step.iter().chain([&evaluator]).find_map(|line| hazard(line)) {
            let message = format!("a command line with {what} is refused");
            return Err(Error::refused("unsafe-command", message, "take that out of the command"));
        }
        Ok(())
    }
}

/// What is destructive in a command line. This catches accidents only: a script can do anything.
fn hazard(line: &str) -> Option<&'static str> {
    let line = line.replace("\\\n", " ").replace(['\'', '"', '\\'], "");
    line.split([';', '|', '&', '\n', '(', ')', '`']).find_map(|command| {
        let after = |program: &'static str| {
            command.split_whitespace().skip_while(move |w| w.rsplit('/').next() != Some(program))
        };
        let is_flag = |word: &str, letters: &[char], long: &str| match word.strip_prefix("--") {
            Some(name) => name.starts_with(long),
            None => word.starts_with('-') && word.contains(letters),
        };
        let forces = |word| is_flag(word, &['f'], "force");
        if after("rm").any(forces) && after("rm").any(|w| is_flag(w, &['r', 'R'], "recursive")) {
            return Some("`rm -rf`");
        }
        let is_forced = after("push").any(|w| forces(w) || w.starts_with('+') || w == "--mirror");
        is_forced.then_some("a forced push")
    })
}

/// A limit on the rounds of a loop: 25 by default. It parses from 1 to 100, or `unlimited`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Iterations(pub(super) Option<u32>);

impl Default for Iterations {
    fn default() -> Self {
        Self(Some(25))
    }
}

impl FromStr for Iterations {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.parse() {
            Ok(rounds @ 1..=100) => Ok(Self(Some(rounds))),
            _ if text.eq_ignore_ascii_case("unlimited") => Ok(Self(None)),
            _ => Err(ParseError::new(
                "limit",
                text,
                "is no number of rounds",
                "give 1 to 100, or `unlimited`",
            )),
        }
    }
}
