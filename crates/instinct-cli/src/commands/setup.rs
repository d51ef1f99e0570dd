//! Setting up the hosts.

use std::process::ExitCode;

use clap::Args;
use instinct_lifecycle::{Format, Host, Setup};

use crate::{app::App, args::value, failure::Failure};

#[derive(Debug, Args)]
#[command(after_help = "With no flags, it sets up the hosts whose folders the project has.

Example:
  instinct init --host claude --host codex --dry-run")]
pub(crate) struct Init {
    /// Set up claude, codex, cursor, gemini, opencode or copilot; may be repeated
    #[arg(long = "host", value_name = "HOST", value_delimiter = ',', value_parser = value::<Host>)]
    hosts: Vec<Host>,
    /// Write new instincts as pipe, coach or frontmatter
    #[arg(long, value_parser = value::<Format>)]
    format: Option<Format>,
    /// Write each change as a file of its own, so that branches never conflict
    #[arg(long)]
    team: bool,
    /// Take back what is named, or with nothing named, all of it
    #[arg(long)]
    remove: bool,
    /// Set up all of your projects, in your home folder's settings
    #[arg(long)]
    user: bool,
}

impl Init {
    pub(crate) fn run(self, app: &App) -> Result<ExitCode, Failure> {
        let mut setup = Setup::default().hosts(self.hosts).remove(self.remove).user(self.user);
        setup.team = self.team;
        setup.format = self.format;
        app.report(&app.store.init(&setup, &app.at)?)
    }
}
