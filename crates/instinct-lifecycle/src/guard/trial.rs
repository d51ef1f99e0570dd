//! Tries a command or a write against the guards, with nothing run or counted.

use std::cmp::Reverse;

use instinct_hosts::hook::Action;
use instinct_md::{Diagnostic, Severity};
use instinct_shell::Script;
use serde::{Deserialize, Serialize};

use super::{
    active, call,
    list::{GuardView, diagnostics},
};
use crate::{
    model::{at::At, error::Error, kinds::Kinds},
    store::{Checkout, load::Docs, work_trees::borrowed},
};

/// A call to try against the guards: a `command`, or a `file` with the `text` that it gains.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GuardTest {
    /// A shell command line. It is not run.
    pub command: Option<String>,
    /// A file that would be written. It need not exist.
    pub file: Option<String>,
    /// The lines that would be added to the file.
    pub text: Option<String>,
}

setters!(GuardTest {
    command: impl Into<String> => Some,
    file: impl Into<String> => Some,
    text: impl Into<String> => Some,
});

impl GuardTest {
    fn action(&self) -> Result<Action, Error> {
        match (&self.command, &self.file, &self.text) {
            (Some(command), None, None) if !command.trim().is_empty() => {
                Ok(Action::Shell { command: command.clone(), folder: None })
            }
            (None, Some(file), text) if !file.trim().is_empty() => Ok(Action::Write {
                path: file.into(),
                // All the text counts as added, whatever the file holds.
                before: Some(String::new()),
                after: text.clone().unwrap_or_default(),
            }),
            _ => Err(Error::invalid(
                "a test needs either a command or a file",
                "give a command alone, or a file and any text that it gains",
            )),
        }
    }
}

/// What the guards make of a [`GuardTest`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GuardVerdict {
    /// The guards that match, strongest first.
    pub hits: Vec<GuardView>,
    /// What could not be read, and the guards that do less than they say.
    pub diagnostics: Vec<Diagnostic>,
}

pub(crate) fn test(store: &Checkout, test: &GuardTest, at: &At) -> Result<GuardVerdict, Error> {
    let action = test.action()?;
    let project = borrowed::read(store, Kinds::ALL, Docs::Parsed)?;
    let guards = active(&project, at);
    let met = call::hits(store, &guards, &[action]);
    let mut hits: Vec<_> = met.iter().map(|hit| GuardView::of(hit.guard, &project)).collect();
    hits.sort_by_key(|hit| Reverse(hit.level));
    let mut diagnostics = diagnostics(&project);
    if test.command.as_deref().is_some_and(|line| !Script::can_parse(line)) {
        let message = "the line could not be parsed, so no guard would stop it";
        let help = "close any open quote, bracket or block, and keep the line under 1 MiB";
        let unparsed = Diagnostic::new(Severity::Warning, "unparsed-command", message, help);
        diagnostics.insert(0, unparsed.at("<command>", 1));
    }
    Ok(GuardVerdict { hits, diagnostics })
}
