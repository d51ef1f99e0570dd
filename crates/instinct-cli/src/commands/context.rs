//! What an agent should know now.

use std::process::ExitCode;

use clap::{Args, Subcommand};
use instinct_lifecycle::{Answer, Command, Notice, Op, Query, Request};
use serde::Serialize;

use crate::{app::App, args::unlisted_write_flags, failure::Failure, render};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(crate) enum Briefing {
    /// What an agent should know now
    #[command(args = unlisted_write_flags())]
    Context(Work),
}

#[derive(Debug, Args)]
pub(crate) struct Work {
    /// The task at hand
    #[arg(long = "for", value_name = "TEXT")]
    task: Option<String>,
    /// A file at hand
    #[arg(long = "file", value_name = "PATH")]
    files: Vec<String>,
    /// Take the files that git shows as changed to be at hand
    #[arg(long)]
    changed: bool,
    /// The most characters to print [default: the setting, else 8000]
    #[arg(long, value_name = "N")]
    budget: Option<usize>,
}

impl Work {
    fn request(mut self, app: &App) -> Request {
        if self.changed {
            self.files.extend(app.store.changed_files());
        }
        let mut query = Query::new(self.task.unwrap_or_default()).files(self.files);
        query.budget = self.budget;
        Request::Context(query)
    }

    pub(crate) fn brief(self, app: &App) -> Result<ExitCode, Failure> {
        app.ask(&self.request(app))
    }

    pub(crate) fn start_session(self, app: &App) -> Result<ExitCode, Failure> {
        #[derive(Serialize)]
        struct Started<'a> {
            op: Option<Op>,
            changed: &'a [String],
            notices: &'a [Notice],
            actions: &'a [Notice],
            #[serde(flatten)]
            context: Answer,
        }
        let outcome = app.store.run([Command::StartSession], &app.at)?;
        let request = self.request(app);
        let started = Started {
            op: outcome.op,
            changed: &outcome.changed,
            notices: &outcome.notices,
            actions: &outcome.actions,
            context: app.store.answer(&request, &app.at)?,
        };
        app.output.answer(&started, |started| render::answer(&request, &started.context, None))?;
        app.output.aside(&render::beside_summary(&outcome));
        for remark in render::beside_answer(&request, &started.context) {
            app.output.aside(&remark);
        }
        Ok(ExitCode::SUCCESS)
    }
}
