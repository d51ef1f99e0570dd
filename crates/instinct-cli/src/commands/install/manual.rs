//! Man pages, one for each command.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use clap::{Args, Command};
use clap_mangen::{
    Man,
    roff::{Roff, roman},
};
use serde_json::json;

use crate::{failure::Failure, output::Output};

#[derive(Debug, Args)]
pub(crate) struct Manual {
    /// The folder for the pages, which is made if need be
    #[arg(value_name = "FOLDER")]
    destination: PathBuf,
}

impl Manual {
    pub(super) fn write(&self, cli: Command, dry_run: bool, output: Output) -> Result<(), Failure> {
        let (folder, mut cli) = (&self.destination, cli.disable_help_subcommand(true));
        cli.build();
        if !dry_run {
            fs::create_dir_all(folder).and_then(|()| write_pages(&cli, folder)).map_err(
                |cause| {
                    let message = format!("{} could not be written: {cause}", folder.display());
                    Failure::new("io", message, "name a folder that you may write to")
                },
            )?;
        }
        if output.is_json() {
            output.json(&json!({ "path": folder.to_string_lossy() }))?;
        }
        Ok(())
    }
}

fn write_pages(command: &Command, folder: &Path) -> io::Result<()> {
    let man = Man::new(command.clone()).source(concat!("instinct ", env!("CARGO_PKG_VERSION")));
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    synopsis(command).to_writer(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    if command.has_subcommands() {
        man.render_subcommands_section(&mut page)?;
    }
    if command.get_after_help().is_some() {
        man.render_extra_section(&mut page)?;
    }
    fs::write(folder.join(man.get_filename()), page)?;
    let mut shown = command.get_subcommands().filter(|command| !command.is_hide_set());
    shown.try_for_each(|command| write_pages(command, folder))
}

/// The usage lines of `--help`. The generator's own synopsis leaves out the options' values.
fn synopsis(command: &Command) -> Roff {
    let (mut roff, usage) = (Roff::new(), command.clone().render_usage().to_string());
    roff.control("SH", ["SYNOPSIS"]);
    for line in usage.trim_start_matches("Usage:").lines() {
        roff.text([roman(line.trim())]).control("br", []);
    }
    roff
}
