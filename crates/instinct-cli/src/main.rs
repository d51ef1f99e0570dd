//! The `instinct` binary: it reads arguments, the environment and the clock, asks the library, and
//! renders the answer. No rule lives here.

mod app;
mod args;
mod clock;
mod commands;
mod failure;
mod folders;
mod input;
mod output;
mod render;

use std::process::ExitCode;

use crate::{app::App, commands::Cli, output::Output};

fn main() -> ExitCode {
    let cli = match Cli::read() {
        Ok(cli) => cli,
        Err(usage) => return failure::usage(&usage),
    };
    let output = Output::new(cli.common.json, cli.common.color);
    let done = App::new(&cli.common, output).and_then(|app| cli.run(&app));
    done.unwrap_or_else(|failure| failure.report(output))
}
