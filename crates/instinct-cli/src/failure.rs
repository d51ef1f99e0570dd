//! Failures, and their exit codes: 1 for a refusal, 2 for bad usage.

use std::{io, process::ExitCode};

use clap::ColorChoice;
use instinct_lifecycle::{EntryView, Error};
use serde::Serialize;

use crate::{output::Output, render};

const USAGE: &str = "usage";

/// It serialises as the `error` of the JSON.
#[derive(Debug, Serialize)]
pub(crate) struct Failure {
    code: &'static str,
    message: String,
    help: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    candidates: Vec<EntryView>,
}

impl Failure {
    pub(crate) fn new(
        code: &'static str,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self { code, message: message.into(), help: help.into(), candidates: Vec::new() }
    }

    pub(crate) fn usage(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::new(USAGE, message, help)
    }

    pub(crate) fn report(&self, output: Output) -> ExitCode {
        #[derive(Serialize)]
        struct Refusal<'a> {
            error: &'a Failure,
        }
        if output.is_json() {
            _ = output.json(&Refusal { error: self });
        } else {
            output.aside(&render::refusal(&self.message, &self.help));
        }
        ExitCode::from(if self.code == USAGE { 2 } else { 1 })
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let failure = Self::new(error.code(), error.to_string(), error.help());
        match error {
            Error::Ambiguous { candidates, .. } => Self { candidates, ..failure },
            _ => failure,
        }
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::new(
            "io",
            format!("the output could not be written: {cause}"),
            "any change was made all the same",
        )
    }
}

/// Ends a run whose arguments were not understood, or that asked for help.
pub(crate) fn usage(error: &clap::Error) -> ExitCode {
    let wants_json =
        std::env::args_os().take_while(|word| word != "--").any(|word| word == "--json");
    if error.use_stderr() && wants_json {
        let text = error.to_string();
        let message = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        return Failure::usage(message.trim(), "see `instinct --help`")
            .report(Output::new(true, ColorChoice::Never));
    }
    _ = error.print();
    ExitCode::from(if error.use_stderr() { 2 } else { 0 })
}
