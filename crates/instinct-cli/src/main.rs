//! The `instinct` binary: it reads arguments, the environment and the clock, asks the library, and
//! renders the answer. No rule lives here.

mod app;
mod args;
mod clock;
mod commands;
mod failure;
mod folders;
mod hook;
mod input;
#[cfg(feature = "mcp")]
mod mcp;
mod output;
mod render;

use std::process::ExitCode;

use crate::{app::App, commands::Cli, output::Output};

fn main() -> ExitCode {
    // It runs on every prompt, and building the whole command line is a good part of its time.
    if let Some(hook) = hook::Hook::as_registered(std::env::args_os().skip(1)) {
        return hook.run(&args::Common::default());
    }
    let cli = match Cli::read() {
        Ok(cli) => cli,
        Err(usage) if usage.use_stderr() && hook::is_meant(std::env::args_os().skip(1)) => {
            return hook::Hook::default().run(&args::Common::default());
        }
        Err(usage) => return failure::usage(&usage),
    };
    if let Some(hook) = cli.hook() {
        return hook.run(&cli.common);
    }
    #[cfg(feature = "mcp")]
    if cli.is_mcp() {
        return mcp::serve(cli.common);
    }
    let output = Output::new(cli.common.json, cli.common.color);
    let done = match (cli.driver(), cli.install()) {
        (Some(driver), _) => driver.run(cli.common.dry_run, output),
        (_, Some(install)) => install.run(cli.common.dry_run, output),
        _ => App::new(&cli.common, output).and_then(|app| cli.run(&app)),
    };
    done.unwrap_or_else(|failure| failure.report(output))
}
