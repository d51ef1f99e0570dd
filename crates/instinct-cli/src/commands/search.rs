//! `search`.

use clap::Args;
use instinct_lifecycle::{Kind, Request, Scope, Search};

use crate::args::value;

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

impl From<Searching> for Request {
    fn from(Searching { query, limit, kind, scope, category }: Searching) -> Self {
        let mut search = Search::new(query.join(" "));
        search.limit = limit.unwrap_or(search.limit);
        search.filter.kind = kind;
        search.filter.scope = scope;
        search.filter.category = category;
        Self::Search(search)
    }
}
