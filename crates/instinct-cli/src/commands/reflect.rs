//! Reading conversations for what they teach.

use std::{env, path::PathBuf, process::ExitCode};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use instinct_lifecycle::Reflect;

use crate::{app::App, failure::Failure, render};

#[derive(Debug, Args)]
pub(crate) struct Reflecting {
    /// Transcripts to read [default: this project's latest from Claude Code]
    #[arg(value_name = "TRANSCRIPT")]
    transcripts: Vec<PathBuf>,
    /// The skill that was in use, to which changes are then proposed
    #[arg(long, value_name = "NAME")]
    skill: Option<String>,
}

impl Reflecting {
    pub(crate) fn run(self, app: &App) -> Result<ExitCode, Failure> {
        let mut reflect = Reflect::default().transcripts(self.transcripts);
        reflect.skill = self.skill;
        if reflect.transcripts.is_empty() {
            let moved = crate::app::variable("CLAUDE_CONFIG_DIR").map(PathBuf::from);
            let claude = moved.or_else(|| Some(env::home_dir()?.join(".claude")));
            reflect.transcripts.extend(claude.and_then(|at| app.store.latest_transcript(&at)));
        }
        // It draws on standard error, and only if that is a terminal.
        let style = ProgressStyle::with_template("Reading {wide_bar} {bytes}/{total_bytes}");
        let bar = ProgressBar::no_length()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let reflection = app.store.reflect(&reflect, &app.at, |read, total| {
            bar.set_length(total);
            bar.set_position(read);
        });
        bar.finish_and_clear();
        app.output.answer(&reflection?, |found| render::reflection(found, app.output.width()))?;
        Ok(ExitCode::SUCCESS)
    }
}
