//! The command line. Each group of commands has a module that turns its words into the library's.

mod adapt;
mod branches;
mod capture;
mod context;
mod debrief;
mod doc;
mod evidence;
mod help;
mod install;
mod lifecycle;
mod measure;
mod prompts;
mod proposals;
mod read;
mod reflect;
mod search;
mod setup;
mod share;

use std::process::ExitCode;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::{capture::Capture, doc::Docs, evidence::Evidence, lifecycle::Lifecycle, read::Read};
use crate::{
    app::App,
    args::{Common, unlisted_write_flags},
    failure::Failure,
    hook::Hook,
};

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
        let whole = || help::grouped(Self::command()).try_get_matches();
        Self::from_arg_matches_mut(&mut Self::named_only().try_get_matches().or_else(|_| whole())?)
    }

    /// A parser for just the command that seems to be named. Building all of them takes a fifth of
    /// a short run, and only help and errors need that.
    fn named_only() -> clap::Command {
        let (all, mut words) = (Self::command(), std::env::args_os().skip(1));
        let named = words.find_map(|word| all.find_subcommand(word).cloned());
        drop(all);
        Common::augment_args(clap::Command::new("instinct")).subcommands(named)
    }

    /// The hook is run apart, since nothing that goes wrong may make it fail.
    pub(crate) fn hook(&self) -> Option<&Hook> {
        if let Some(Action::Hook(hook)) = &self.action { Some(hook) } else { None }
    }

    /// The merge driver needs no project.
    pub(crate) fn driver(&self) -> Option<&branches::Driver> {
        if let Some(Action::MergeDriver(driver)) = &self.action { Some(driver) } else { None }
    }

    /// Completions and man pages need no project.
    pub(crate) fn install(&self) -> Option<&install::Install> {
        if let Some(Action::Install(install)) = &self.action { Some(install) } else { None }
    }

    /// The server finds its project for each call, and keeps failures off standard output.
    #[cfg(feature = "mcp")]
    pub(crate) fn is_mcp(&self) -> bool {
        matches!(self.action, Some(Action::Mcp))
    }

    pub(crate) fn run(self, app: &App) -> Result<ExitCode, Failure> {
        match self.action.unwrap_or(Action::Read(Read::Status)) {
            Action::Capture(capture) => app.change(capture),
            Action::Docs(docs) => docs.run(app),
            Action::Debrief(debrief) => debrief.run(app),
            Action::Context(work) => work.brief(app),
            Action::Hook(hook) => Ok(hook.run(&self.common)),
            Action::Evidence(evidence) => app.change(evidence),
            Action::Measure(measure) => measure.run(app),
            Action::Read(read) => read.run(app),
            Action::Search(search) => search.run(app),
            Action::Lifecycle(lifecycle) => lifecycle.run(app),
            Action::Reflect(reflect) => reflect.run(app),
            Action::Proposals(proposals) => proposals.run(app),
            Action::Adapt(adapt) => adapt.run(app),
            Action::Prompts(prompts) => prompts.run(app),
            Action::Share(share) => share.run(app),
            #[cfg(feature = "mcp")]
            Action::Mcp => Ok(crate::mcp::serve(self.common)),
            Action::Resolve => branches::resolve(app),
            Action::MergeDriver(driver) => driver.run(self.common.dry_run, app.output),
            Action::Init(init) => init.run(app),
            Action::Install(install) => install.run(self.common.dry_run, app.output),
        }
    }
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
enum Action {
    #[command(flatten)]
    Capture(Capture),
    /// Apply a session's commands as one transaction
    Debrief(debrief::Debriefing),
    #[command(flatten)]
    Docs(Docs),
    /// What an agent should know now
    #[command(args = unlisted_write_flags())]
    Context(context::Work),
    /// Answer one event from an agent's host; it always exits with 0
    Hook(Hook),
    #[command(flatten)]
    Evidence(Evidence),
    #[command(flatten)]
    Measure(measure::Measure),
    #[command(flatten)]
    Read(Read),
    /// Find entries and notes by their words, best first
    #[command(args = unlisted_write_flags())]
    Search(search::Searching),
    #[command(flatten)]
    Lifecycle(Lifecycle),
    #[command(flatten)]
    Share(share::Share),
    /// Find corrections and preferences in conversations, and propose lessons
    Reflect(reflect::Reflecting),
    /// Review proposed lessons: list, add, accept or dismiss
    Proposals(proposals::Reviewing),
    /// Log a change to a skill, or review the changes
    Adapt(adapt::Adapting),
    /// Learn from how prompts were refined
    #[command(subcommand)]
    Prompts(prompts::Prompts),
    /// Serve the Model Context Protocol on standard input and output
    #[cfg(feature = "mcp")]
    Mcp,
    /// Give a host the MCP server, the hook and the skill
    Init(setup::Init),
    /// Mend a merge, rebase or cherry-pick that has stopped
    #[command(after_help = "Example:\n  git merge main || instinct resolve")]
    Resolve,
    /// Merge three versions of a file entry by entry, for git
    MergeDriver(branches::Driver),
    #[command(flatten)]
    Install(install::Install),
}
