//! Commands that move lessons on.

use std::process::ExitCode;

use clap::{Args, Subcommand};
use instinct_lifecycle::{Artifact, Command, Destination, Evolve, Op, Promote, Sweep, Undoable};
use serde::Serialize;

use super::context::Work;
use crate::args::{Within, unlisted_write_flags, value};
use crate::{app::App, failure::Failure, render};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(crate) enum Lifecycle {
    /// Count the start of an agent's session
    #[command(subcommand)]
    Session(Session),
    /// Make rules of proven lessons, or list the candidates
    #[command(
        after_help = "Examples:\n  instinct promote\n  instinct promote handler --as \"Seal every handler class\""
    )]
    Promote(Promotion),
    /// Merge copies, and archive what has failed or aged
    Sweep {
        /// Also archive instincts that are stale: by default, idle for 10 sessions
        #[arg(long)]
        stale: bool,
        /// Also archive daily notes that are old: by default, over 30 days
        #[arg(long)]
        notes: bool,
    },
    /// Bring entries back from the archive
    #[command(after_help = "`instinct list --archived` shows what is there.")]
    Restore {
        /// An id, the whole text, an id prefix or a piece of the text
        #[arg(value_name = "REF", required = true)]
        lessons: Vec<String>,
        #[command(flatten)]
        within: Within,
    },
    /// Group strong instincts, and draft skills or conventions from them
    #[command(
        after_help = "Examples:\n  instinct evolve\n  instinct evolve --category Testing --as skill"
    )]
    Evolve {
        /// Only the groups of this category
        #[arg(long, value_name = "C")]
        category: Option<String>,
        /// What to draft: convention, skill, command or agent
        #[arg(long = "as", value_name = "KIND", value_parser = value::<Artifact>)]
        artifact: Option<Artifact>,
    },
    /// The changes that can be undone, newest first
    #[command(args = unlisted_write_flags())]
    History,
    /// Reverse a change, by default this session's latest
    Undo {
        /// The number that the change reported, or that `instinct history` shows
        #[arg(value_parser = value::<Op>)]
        op: Option<Op>,
    },
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(crate) enum Session {
    /// Count a session, once for each id, and print the context
    Start(Work),
}

#[derive(Debug, Args)]
pub(crate) struct Promotion {
    /// An instinct, or a gotcha that keeps coming up
    #[arg(value_name = "REF")]
    lesson: Vec<String>,
    #[command(flatten)]
    within: Within,
    /// Promote every candidate
    #[arg(long, conflicts_with_all = ["lesson", "scope", "format"])]
    all: bool,
    /// Where the rule goes: memory, soul, claude, agents, rule:TOPIC, skill:NAME or hook:NAME
    #[arg(long, value_name = "DEST", value_parser = value::<Destination>)]
    to: Option<Destination>,
    /// The rule's words, if not the lesson's own
    #[arg(long = "as", value_name = "TEXT", requires = "lesson")]
    wording: Option<String>,
    /// Make a global instinct of a lesson that holds in several known projects
    #[arg(long, conflicts_with = "to")]
    global: bool,
    /// Promote a lesson that is not ready
    #[arg(long, requires = "lesson")]
    force: bool,
}

impl Promotion {
    fn run(self, app: &App) -> Result<ExitCode, Failure> {
        let Self { lesson, within, all, to, wording, global, force } = self;
        let mut promote = Promote::default().all(all).global(global).force(force);
        (promote.to, promote.wording) = (to, wording);
        if lesson.is_empty() {
            return app.change(promote);
        }
        app.curate(within.each(lesson, &|lesson| {
            let mut one = promote.clone();
            one.lesson = Some(lesson);
            one.into()
        }))
    }
}

fn history(app: &App) -> Result<ExitCode, Failure> {
    #[derive(Serialize)]
    struct History {
        ops: Vec<Undoable>,
    }
    let history = History { ops: app.store.history() };
    app.output.answer(&history, |history| render::history(&history.ops, app.output.width()))?;
    Ok(ExitCode::SUCCESS)
}

impl Lifecycle {
    pub(crate) fn run(self, app: &App) -> Result<ExitCode, Failure> {
        match self {
            Self::Session(Session::Start(work)) => work.start_session(app),
            Self::Promote(promotion) => promotion.run(app),
            Self::Sweep { stale, notes } => app.change(Sweep::default().stale(stale).notes(notes)),
            Self::Restore { lessons, within } => {
                app.curate(within.each(lessons, &Command::Restore))
            }
            Self::Evolve { category, artifact } => {
                let mut evolve = Evolve::default();
                (evolve.category, evolve.artifact) = (category, artifact);
                app.change(evolve)
            }
            Self::History => history(app),
            Self::Undo { op } => app.report(&app.store.undo(op, &app.at)?),
        }
    }
}
