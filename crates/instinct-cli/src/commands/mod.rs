//! The command line. Each group of commands has a module that turns its words into the library's.

mod adapt;
mod branches;
mod capture;
mod context;
mod debrief;
mod doc;
mod evidence;
mod guard;
mod help;
mod install;
mod lifecycle;
mod measure;
#[cfg(feature = "model")]
mod model;
mod prompts;
mod proposals;
mod read;
mod reflect;
mod report;
mod review;
mod search;
mod setup;
mod share;

use std::{env, ffi::OsString, process::ExitCode};

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::{
    capture::Capture, context::Briefing, doc::Docs, evidence::Evidence, lifecycle::Lifecycle,
    read::Read,
};
use crate::{
    app::App,
    args::{Common, unlisted_allow_secret, unlisted_write_flags},
    failure::Failure,
    hook::Hook,
    output::Output,
};

/// Keeps what AI coding agents learn
#[derive(Debug, Parser)]
#[command(name = "instinct", bin_name = "instinct", version, max_term_width = 100)]
pub(crate) struct Cli {
    #[command(flatten)]
    common: Common,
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
        fn within<Group: Subcommand>(name: &str) -> Option<clap::Command> {
            let group = || Group::augment_subcommands(clap::Command::new(""));
            Group::has_subcommand(name).then(group)?.find_subcommand(name).cloned()
        }
        // The groups that agents call most come before the one that holds every command.
        let groups = [
            within::<Briefing>,
            within::<Evidence>,
            within::<Capture>,
            within::<Read>,
            within::<Action>,
        ];
        let find = |word: OsString| groups.iter().find_map(|group| group(word.to_str()?));
        let named = env::args_os().skip(1).find_map(find);
        Common::augment_args(clap::Command::new("instinct")).subcommands(named)
    }

    pub(crate) fn run(mut self) -> ExitCode {
        // As with git, relative paths start from `-C`. A bad folder is reported when it is opened.
        if self.common.folder.as_ref().is_some_and(|folder| env::set_current_dir(folder).is_ok()) {
            self.common.folder = Some(".".into());
        }
        let output = Output::new(self.common.json, self.common.color);
        self.dispatch(output).unwrap_or_else(|failure| failure.report(output))
    }

    fn dispatch(self, output: Output) -> Result<ExitCode, Failure> {
        let Self { common, action } = self;
        let app = || App::new(&common, output);
        match action.unwrap_or(Action::Read(Read::Status)) {
            Action::Capture(capture) => app()?.change(capture),
            Action::Docs(docs) => docs.run(&app()?),
            Action::Debrief(debrief) => debrief.run(&app()?),
            Action::Briefing(Briefing::Context(work)) => work.brief(&app()?),
            Action::Hook(hook) => Ok(hook.run(&common)),
            Action::Evidence(evidence) => evidence.run(&app()?),
            Action::Measure(measure) => measure.run(&app()?),
            Action::Read(read) => app()?.ask(&read.into()),
            Action::Report(report) => report.run(&app()?, common.dry_run),
            Action::Search(search) => app()?.ask(&search.into()),
            Action::Lifecycle(lifecycle) => lifecycle.run(&app()?),
            Action::Guard(guards) => guards.run(&app()?),
            Action::Reflect(reflect) => reflect.run(&app()?),
            Action::Proposals(proposals) => proposals.run(&app()?),
            Action::Review => review::run(&app()?),
            Action::Adapt(adapt) => adapt.run(&app()?),
            Action::Prompts(prompts) => prompts.run(&app()?),
            Action::Share(share) => share.run(&app()?),
            #[cfg(feature = "mcp")]
            Action::Mcp => Ok(crate::mcp::serve(common)),
            #[cfg(feature = "model")]
            Action::Model(model) => model.run(common.dry_run, output),
            Action::Fold => branches::fold(&app()?),
            Action::Resolve => branches::resolve(&app()?),
            Action::MergeDriver(driver) => driver.run(common.dry_run, output),
            Action::Init(init) => init.run(&app()?),
            Action::Install(install) => install.run(common.dry_run, output),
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
    #[command(flatten)]
    Briefing(Briefing),
    /// Answer one event from an agent's host; it always exits with 0
    Hook(Hook),
    #[command(flatten)]
    Evidence(Evidence),
    #[command(flatten)]
    Measure(measure::Measure),
    #[command(flatten)]
    Read(Read),
    /// Is it helping? What was learned, recalled and stopped
    #[command(arg = unlisted_allow_secret())]
    Report(report::Reporting),
    /// Find entries and notes by their words, best first
    #[command(args = unlisted_write_flags())]
    Search(search::Searching),
    #[command(flatten)]
    Lifecycle(Lifecycle),
    #[command(flatten)]
    Share(share::Share),
    /// Make lessons stop the calls and commits that would break them
    #[command(subcommand)]
    Guard(guard::Guards),
    /// Find corrections and preferences in conversations, and propose lessons
    Reflect(reflect::Reflecting),
    /// Review proposed lessons: list, add, accept or dismiss
    Proposals(proposals::Reviewing),
    /// Decide what waits, with one key each
    #[command(
        after_help = "It asks about proposals, suggested guards, conflicts, copies, promotions and stale lessons.\nWithout a terminal, or with --json, it lists them and changes nothing."
    )]
    Review,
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
    /// Install or remove the model that recalls by meaning
    #[cfg(feature = "model")]
    #[command(subcommand)]
    Model(model::Models),
    /// Write a team's pending changes into the stores
    #[command(
        after_help = "Run it on the default branch only.\n\nExample:\n  instinct fold --dry-run"
    )]
    Fold,
    /// Mend a merge, rebase or cherry-pick that has stopped
    #[command(after_help = "Example:\n  git merge main || instinct resolve")]
    Resolve,
    /// Merge three versions of a file entry by entry, for git
    MergeDriver(branches::Driver),
    #[command(flatten)]
    Install(install::Install),
}
