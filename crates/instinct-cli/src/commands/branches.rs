//! Merging branches.

use std::{path::PathBuf, process::ExitCode};

use clap::Args;
use instinct_lifecycle::MergeDriver;

use crate::{app::App, failure::Failure, output::Output};

#[derive(Debug, Args)]
#[command(after_help = "It exits with 0 after a clean merge, and with 1 if it left markers.

Example:
  git config merge.instinct.driver 'instinct merge-driver %O %A %B %L %P'")]
pub(crate) struct Driver {
    /// The common ancestor
    base: PathBuf,
    /// Our version, which becomes the result
    ours: PathBuf,
    /// Their version
    theirs: PathBuf,
    /// The length of conflict markers
    #[arg(default_value_t = 7)]
    width: usize,
    /// The file's path in the repository, which tells its format
    #[arg(allow_hyphen_values = true)]
    path: Option<PathBuf>,
}

impl Driver {
    pub(crate) fn run(&self, dry_run: bool, output: Output) -> Result<ExitCode, Failure> {
        let path = self.path.as_ref().unwrap_or(&self.ours).to_string_lossy();
        let driver = MergeDriver::new(&self.base, &self.ours, &self.theirs).path(&*path);
        // Git runs a driver at the top of the work tree.
        let driver = if self.path.is_some() { driver.work_tree(".") } else { driver };
        let conflicts = driver.marker_width(self.width).dry_run(dry_run).run()?.conflicts;
        if output.is_json() {
            output.json(&serde_json::json!({ "path": path, "conflicts": conflicts }))?;
        }
        Ok(ExitCode::from(u8::from(conflicts > 0)))
    }
}

pub(crate) fn resolve(app: &App) -> Result<ExitCode, Failure> {
    let outcome = app.store.resolve(&app.at)?;
    app.report(&outcome)?;
    Ok(ExitCode::from(u8::from(outcome.is_unresolved())))
}

pub(crate) fn fold(app: &App) -> Result<ExitCode, Failure> {
    app.report(&app.store.fold(&app.at)?)
}
