//! Guards: lessons that stop the call that would break them.

mod edit;

use std::{env, path::PathBuf, process::ExitCode};

use clap::{Args, Subcommand, ValueEnum};
use instinct_lifecycle::{Changes, GuardSuggestion, GuardTest, Kinds, Outcome, Request};
use serde::Serialize;

use crate::{app::App, args::unlisted_write_flags, failure::Failure, render};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(crate) enum Guards {
    #[command(flatten)]
    Edit(edit::Edit),
    /// Show every guard, and the level that it has now
    #[command(args = unlisted_write_flags())]
    List,
    /// Show which guards a command or a write would meet; nothing is run or counted
    #[command(args = unlisted_write_flags())]
    Test(Testing),
    /// Apply path and content guards to added lines; exits with 1 on a pause or a block
    #[command(args = unlisted_write_flags())]
    Check(Checking),
    /// Derive guards from the rules that plainly forbid a command
    Suggest {
        /// Add them to their lessons
        #[arg(long)]
        apply: bool,
    },
    /// Show what the guards would have met in past sessions
    #[command(args = unlisted_write_flags())]
    Replay {
        /// A host's transcripts
        #[arg(value_name = "TRANSCRIPT", required = true)]
        transcripts: Vec<PathBuf>,
    },
}

impl Guards {
    pub(crate) fn run(self, app: &App) -> Result<ExitCode, Failure> {
        match self {
            Self::Edit(edit) => app.change(edit),
            Self::List => app.ask(&Request::ListGuards),
            Self::Test(testing) => app.ask(&testing.into()),
            Self::Check(checking) => checking.run(app),
            Self::Suggest { apply: false } => app.ask(&Request::SuggestGuards),
            Self::Suggest { apply: true } => apply_suggestions(app),
            Self::Replay { transcripts } => {
                let replay = app.store.replay_guards(&transcripts, &app.at)?;
                app.output.answer(&replay, render::guard::replay)?;
                app.output.aside(&render::diagnostics_in_brief(&replay.diagnostics));
                Ok(ExitCode::SUCCESS)
            }
        }
    }
}

fn apply_suggestions(app: &App) -> Result<ExitCode, Failure> {
    #[derive(Serialize)]
    struct Applied {
        suggestions: Vec<GuardSuggestion>,
        #[serde(flatten)]
        outcome: Outcome,
    }

    let found = app.store.read(Kinds::ALL)?.suggest_guards();
    let outcome = app.store.run(found.commands(), &app.at)?;
    let applied = Applied { suggestions: found.suggestions, outcome };
    app.output.answer(&applied, |applied| render::outcome(&applied.outcome))?;
    Ok(ExitCode::SUCCESS)
}

#[derive(Debug, Args)]
pub(crate) struct Testing {
    /// A shell command line, in quotes
    #[arg(required_unless_present = "file", conflicts_with_all = ["file", "text"])]
    command: Option<String>,
    /// Test a write to this file instead
    #[arg(long, value_name = "PATH")]
    file: Option<String>,
    /// The lines that the write adds
    #[arg(long, value_name = "T", requires = "file", allow_hyphen_values = true)]
    text: Option<String>,
}

impl From<Testing> for Request {
    fn from(Testing { command, file, text }: Testing) -> Self {
        let mut test = GuardTest::default();
        test.command = command;
        test.file = file;
        test.text = text;
        Self::TestGuards(test)
    }
}

#[derive(Debug, Args)]
pub(crate) struct Checking {
    /// Check these files and folders whole [default: what is not yet committed]
    #[arg(value_name = "PATH", conflicts_with_all = ["staged", "base"])]
    paths: Vec<PathBuf>,
    /// Check what is staged for the next commit
    #[arg(long, conflicts_with = "base")]
    staged: bool,
    /// Check what the work tree has changed since it parted from REV, with untracked files
    #[arg(long, value_name = "REV")]
    base: Option<String>,
    /// Print for another program, in place of text or --json
    #[arg(long)]
    format: Option<ReportFormat>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum ReportFormat {
    /// SARIF 2.1
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

impl Checking {
    fn run(self, app: &App) -> Result<ExitCode, Failure> {
        let changes = if self.staged {
            // `git commit --all` and `git commit PATH` hand their hooks an index of their own.
            Changes::Staged { index: env::var_os("GIT_INDEX_FILE").map(PathBuf::from) }
        } else if let Some(base) = self.base {
            Changes::Since(base)
        } else if self.paths.is_empty() {
            Changes::Uncommitted
        } else {
            Changes::Files(self.paths)
        };
        let report = app.store.check_guards(&changes, &app.at)?;
        match self.format {
            Some(ReportFormat::Sarif) => app.output.json(&render::guard::sarif(&report))?,
            Some(ReportFormat::Github) => {
                app.output.verbatim(&render::guard::annotations(&report))?;
            }
            None => {
                app.output.answer(&report, render::guard::report)?;
                app.output.aside(&render::diagnostics_in_brief(&report.diagnostics));
            }
        }
        Ok(ExitCode::from(u8::from(report.is_refused())))
    }
}
