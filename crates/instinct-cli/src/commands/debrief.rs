//! The end of a session.

use std::process::ExitCode;

use clap::{Args, ValueEnum};
use instinct_lifecycle::{Debrief, DebriefPart};

use crate::{app::App, failure::Failure, input, render};

#[derive(Debug, Args)]
#[command(after_help = r#"Example:
  echo '[{"op": "confirm", "ref": "3fa1"}, {"op": "log", "kind": "gotcha", "title": "..."}]' |
      instinct debrief - --commit"#)]
pub(crate) struct Debriefing {
    /// A JSON list of commands, or - for standard input
    file: String,
    /// Apply only this part
    #[arg(long)]
    only: Option<Only>,
    /// Leave the sweep for later, even if it is due
    #[arg(long)]
    no_sweep: bool,
    /// Commit the files that it changes, and no others
    #[arg(long)]
    commit: bool,
    /// Commit, then push the branch; never by force
    #[arg(long)]
    push: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Only {
    Instincts,
    Docs,
}

impl Debriefing {
    pub(crate) fn run(self, app: &App) -> Result<ExitCode, Failure> {
        let mut debrief = Debrief::from_json(&input::read(&self.file)?)?;
        (debrief.no_sweep, debrief.commit, debrief.push) = (self.no_sweep, self.commit, self.push);
        debrief.only = self.only.map(|only| match only {
            Only::Instincts => DebriefPart::Instincts,
            Only::Docs => DebriefPart::Docs,
        });
        let outcome = app.store.debrief(&debrief, &app.at)?;
        app.output.answer(&outcome, render::summary)?;
        app.output.aside(&render::beside_summary(&outcome));
        Ok(ExitCode::SUCCESS)
    }
}
