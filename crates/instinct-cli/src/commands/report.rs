//! `report`.

mod page;

use std::{path::PathBuf, process::ExitCode};

use clap::Args;
use instinct_lifecycle::{Answer, Day, Request};

use crate::{app::App, args::value, failure::Failure};

#[derive(Debug, Args)]
pub(crate) struct Reporting {
    /// Count from this day on, such as 2026-06-12
    #[arg(long, value_name = "DATE", value_parser = value::<Day>)]
    since: Option<Day>,
    /// Write it as one web page, with charts and every lesson; `-` prints the page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Reporting {
    pub(crate) fn run(self, app: &App, dry_run: bool) -> Result<ExitCode, Failure> {
        let request = Request::Report { since: self.since };
        let Some(file) = self.html else { return app.ask(&request) };
        if let Answer::Report(report) = app.store.answer(&request, &app.at)? {
            page::deliver(app, &report, &file, dry_run)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
