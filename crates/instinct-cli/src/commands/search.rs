//! `search`.

use std::process::ExitCode;

use clap::Args;
use instinct_lifecycle::{Kind, Kinds, Scope, Search};

use crate::{app::App, args::value, failure::Failure, render};

#[derive(Debug, Args)]
pub(crate) struct Searching {
    /// Words, identifiers or paths; an entry needs only one of them
    #[arg(required = true)]
    query: Vec<String>,
    /// The most entries to show [default: 10]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Only this kind: instinct, rule, discovery or doc
    #[arg(long, value_parser = value::<Kind>)]
    kind: Option<Kind>,
    /// Only this scope: project or global
    #[arg(long, value_parser = value::<Scope>)]
    scope: Option<Scope>,
    /// Only this category
    #[arg(long)]
    category: Option<String>,
}

impl Searching {
    pub(crate) fn run(self, App { store, at, output }: &App) -> Result<ExitCode, Failure> {
        let mut search = Search::new(self.query.join(" "));
        search.limit = self.limit.unwrap_or(search.limit);
        let filter = &mut search.filter;
        (filter.kind, filter.scope, filter.category) = (self.kind, self.scope, self.category);
        let found = store.read(Kinds::ALL)?.search(&search, at)?;
        output.answer(&found, |found| render::matches(&found.entries))?;
        output.aside(&render::beside_matches(&found));
        output.aside(&render::diagnostics_in_brief(&found.diagnostics));
        Ok(ExitCode::SUCCESS)
    }
}
