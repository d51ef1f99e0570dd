//! What is installed beside the binary: shell completions and man pages.

mod manual;

use std::process::ExitCode;

use clap::{Command, CommandFactory, Subcommand};
use clap_complete::Shell;
use serde_json::json;

use self::manual::Manual;
use super::Cli;
use crate::{args::unlisted_write_flags, failure::Failure, output::Output};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(crate) enum Install {
    /// Print the script that completes commands in a shell
    #[command(after_help = "Example:
  instinct completions fish > ~/.config/fish/completions/instinct.fish")]
    #[command(args = unlisted_write_flags())]
    Completions {
        /// The shell that will load the script
        shell: Shell,
    },
    /// Write a man page for each command
    #[command(hide = true)]
    Man(Manual),
}

impl Install {
    pub(crate) fn run(&self, dry_run: bool, output: Output) -> Result<ExitCode, Failure> {
        match self {
            Self::Completions { shell } => complete(*shell, output)?,
            Self::Man(manual) => manual.write(Cli::command(), dry_run, output)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn complete(shell: Shell, output: Output) -> Result<(), Failure> {
    // Into memory first, since the generator panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut public(), "instinct", &mut script);
    let script = String::from_utf8_lossy(&script);
    if output.is_json() {
        output.json(&json!({ "text": script }))?;
    } else {
        output.verbatim(&script)?;
    }
    Ok(())
}

/// The command line without its hidden commands, which the generator would offer too.
fn public() -> Command {
    let cli = Cli::command();
    Command::new("instinct")
        .version(env!("CARGO_PKG_VERSION"))
        .args(cli.get_arguments().cloned())
        .subcommands(cli.get_subcommands().filter(|command| !command.is_hide_set()).cloned())
}
