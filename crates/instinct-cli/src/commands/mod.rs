//! The command line. Each group of commands has a module that turns its words into the library's.

mod capture;
mod debrief;
mod doc;
mod evidence;
mod help;
mod lifecycle;
mod read;
mod search;
mod share;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::{capture::Capture, doc::Docs, evidence::Evidence, lifecycle::Lifecycle, read::Read};
use crate::{app::App, args::Common, failure::Failure};

/// Keeps what AI coding agents learn
#[derive(Debug, Parser)]
#[command(name = "instinct", bin_name = "instinct", version, max_term_width = 100)]
pub(crate) struct Cli {
    #[command(flatten)]
    pub(crate) common: Common,
    #[command(subcommand)]
    action: Option<Action>,
}

impl Cli {
    pub(crate) fn read() -> Result<Self, clap::Error> {
        Self::from_arg_matches_mut(&mut help::grouped(Self::command()).try_get_matches()?)
    }

    pub(crate) fn run(self, app: &App) -> Result<ExitCode, Failure> {
        match self.action.unwrap_or(Action::Read(Read::Status)) {
            Action::Capture(capture) => app.change(capture),
            Action::Docs(docs) => docs.run(app),
            Action::Debrief(debrief) => debrief.run(app),
            Action::Evidence(evidence) => app.change(evidence),
            Action::Read(read) => read.run(app),
            Action::Search(search) => search.run(app),
            Action::Lifecycle(lifecycle) => lifecycle.run(app),
            Action::Share(share) => share.run(app),
        }
    }
}

#[derive(Debug, Subcommand)]
enum Action {
    #[command(flatten)]
    Capture(Capture),
    /// Apply a session's commands as one transaction
    Debrief(debrief::Debriefing),
    #[command(flatten)]
    Docs(Docs),
    #[command(flatten)]
    Evidence(Evidence),
    #[command(flatten)]
    Read(Read),
    /// Find entries and notes by their words, best first
    Search(search::Searching),
    #[command(flatten)]
    Lifecycle(Lifecycle),
    #[command(flatten)]
    Share(share::Share),
}
