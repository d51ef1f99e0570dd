//! `report`.

use std::process::ExitCode;

use clap::Args;
use instinct_lifecycle::{Day, Request};

use crate::{app::App, args::value, failure::Failure};

#[derive(Debug, Args)]
pub(crate) struct Reporting {
    /// Count from this day on, such as 2026-06-12
    #[arg(long, value_name = "DATE", value_parser = value::<Day>)]
    since: Option<Day>,
}

impl Reporting {
    pub(crate) fn run(self, app: &App) -> Result<ExitCode, Failure> {
        app.ask(&Request::Report { since: self.since })
    }
}
