//! The end of a session.

use std::process::ExitCode;

use clap::{Args, ValueEnum};
use instinct_lifecycle::{Debrief, DebriefPart, Request};

use crate::{app::App, failure::Failure, input};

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
        debrief = debrief.no_sweep(self.no_sweep).commit(self.commit).push(self.push);
        debrief.only = self.only.map(|only| match only {
            Only::Instincts => DebriefPart::Instincts,
            Only::Docs => DebriefPart::Docs,
        });
        app.ask(&Request::Debrief(debrief))
    }
}
