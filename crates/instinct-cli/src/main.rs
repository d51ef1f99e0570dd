//! The `instinct` binary: it reads arguments, the environment and the clock, asks the library, and
//! renders the answer. No rule lives here.

mod app;
mod args;
mod clock;
mod commands;
mod event;
mod failure;
mod folders;
mod hook;
mod input;
mod keyboard;
#[cfg(feature = "mcp")]
mod mcp;
mod output;
mod progress;
mod render;

use std::process::ExitCode;

use crate::commands::Cli;

fn main() -> ExitCode {
    // It runs on every prompt, and building the whole command line is a good part of its time.
    if let Some(hook) = hook::Hook::as_registered(std::env::args_os().skip(1)) {
        return hook.run(&args::Common::default());
    }
    match Cli::read() {
        Ok(cli) => cli.run(),
        Err(usage) if usage.use_stderr() && hook::is_meant(std::env::args_os().skip(1)) => {
            hook::Hook::default().run(&args::Common::default())
        }
        Err(usage) => failure::usage(&usage),
    }
}
