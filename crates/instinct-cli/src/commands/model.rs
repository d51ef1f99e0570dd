//! `instinct model`: the model that recalls by meaning.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Subcommand;
use instinct_lifecycle::{LocalModel, ModelError, ModelState, ModelStatus};
use serde::Serialize;

use crate::{
    app,
    args::{unlisted_allow_secret, unlisted_write_flags},
    failure::Failure,
    folders,
    output::Output,
    progress::Progress,
    render,
};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(crate) enum Models {
    /// Download the model (23 MB); no other command uses the network
    #[command(after_help = "It comes from Hugging Face, or from the mirror in HF_ENDPOINT.")]
    #[command(arg = unlisted_allow_secret())]
    Install {
        /// Copy the files from this folder instead
        #[arg(long, value_name = "DIR")]
        from: Option<PathBuf>,
    },
    /// Whether the model is installed and whole
    #[command(args = unlisted_write_flags())]
    Status,
    /// Delete the model, and recall by words again
    #[command(arg = unlisted_allow_secret())]
    Remove,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    status: ModelStatus,
    /// Whether files were changed, or would be on a dry run.
    changed: bool,
    dry_run: bool,
}

impl Models {
    pub(crate) fn run(&self, dry_run: bool, output: Output) -> Result<ExitCode, Failure> {
        let model = folders::model().ok_or_else(|| {
            Failure::usage("there is no folder for the model", "set INSTINCT_HOME to one")
        })?;
        let mut status = model.status();
        let (changed, done, planned) = match self {
            Self::Install { .. } => (!status.installed, "Installed", "Would install"),
            Self::Remove => (status.state != ModelState::Absent, "Removed", "Would remove"),
            Self::Status => (false, "", ""),
        };
        if changed && !dry_run {
            match self {
                Self::Install { from } => install(&model, from.as_deref(), output),
                _ => model.remove(),
            }
            .map_err(|error| Failure::new(error.code(), error.to_string(), error.help()))?;
            status = model.status();
        }
        let verb = changed.then_some(if dry_run { planned } else { done });
        let report = Report { status, changed, dry_run };
        output.answer(&report, |report| render::model(&report.status, verb))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn install(model: &LocalModel, from: Option<&Path>, output: Output) -> Result<(), ModelError> {
    if let Some(folder) = from {
        return model.copy_from(folder);
    }
    let mut progress = Progress::new("Downloading", output);
    progress.set(0, LocalModel::BYTES);
    let endpoint = app::variable("HF_ENDPOINT");
    model.download(endpoint.as_deref(), |bytes| progress.set(bytes, LocalModel::BYTES))
}
