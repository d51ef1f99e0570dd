//! Reading conversations for what they teach.

use std::{
    env,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Args;
use instinct_lifecycle::Reflect;

use crate::{app::App, failure::Failure, progress::Progress, render};

#[derive(Debug, Args)]
pub(crate) struct Reflecting {
    /// Transcripts to read, or a skill's name [default: this project's latest from Claude Code]
    #[arg(value_name = "TRANSCRIPT")]
    transcripts: Vec<PathBuf>,
    /// The skill that was in use, to which changes are then proposed
    #[arg(long, value_name = "NAME")]
    skill: Option<String>,
    /// Read this project's whole history in Claude Code, Codex and Gemini CLI
    #[arg(long)]
    all: bool,
}

/// A bare word that is no file names a skill.
fn is_skill(argument: &Path) -> bool {
    let is_bare = |word: &str| !word.contains(['.', '/', '\\']);
    argument.to_str().is_some_and(is_bare) && !argument.is_file()
}

impl Reflecting {
    pub(crate) fn run(self, app: &App) -> Result<ExitCode, Failure> {
        let mut reflect = Reflect::default().transcripts(self.transcripts).all(self.all);
        reflect.skill = self.skill;
        if reflect.skill.is_none()
            && let Some(place) = reflect.transcripts.iter().position(|path| is_skill(path))
        {
            reflect.skill = reflect.transcripts.remove(place).to_str().map(Into::into);
        }
        if reflect.transcripts.is_empty() && !reflect.all {
            let moved = crate::app::variable("CLAUDE_CONFIG_DIR").map(PathBuf::from);
            let claude = moved.or_else(|| Some(env::home_dir()?.join(".claude")));
            reflect.transcripts.extend(claude.and_then(|at| app.store.latest_transcript(&at)));
        }
        let mut progress = Progress::new("Reading", app.output);
        let reflection =
            app.store.reflect(&reflect, &app.at, |read, total| progress.set(read, total));
        drop(progress);
        app.output.answer(&reflection?, |found| render::reflection(found, app.output.width()))?;
        Ok(ExitCode::SUCCESS)
    }
}
