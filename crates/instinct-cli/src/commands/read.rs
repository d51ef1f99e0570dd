//! Commands that only look.

use clap::Subcommand;
use instinct_lifecycle::{Check, Filter, Format, Kind, Request, Scope};

use crate::args::{Target, unlisted_allow_secret, unlisted_write_flags, value};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(crate) enum Read {
    /// The instincts and their health; what bare `instinct` does
    #[command(args = unlisted_write_flags())]
    Status,
    /// Every entry, with its id
    #[command(args = unlisted_write_flags())]
    List {
        /// Only this kind: instinct, rule, discovery or doc
        #[arg(long, value_parser = value::<Kind>)]
        kind: Option<Kind>,
        /// Only this format
        #[arg(long, value_parser = value::<Format>)]
        format: Option<Format>,
        /// Only this scope: project or global
        #[arg(long, value_parser = value::<Scope>)]
        scope: Option<Scope>,
        /// Only this category
        #[arg(long)]
        category: Option<String>,
        /// The archive instead
        #[arg(long)]
        archived: bool,
    },
    /// One entry, and how its score came about
    #[command(args = unlisted_write_flags())]
    Show(Target),
    /// Find unreadable lines, secrets, dead citations, copies and conflicts
    #[command(after_help = "It exits with 1 for errors only, never for warnings.")]
    #[command(arg = unlisted_allow_secret())]
    Check {
        /// Only these files or folders
        #[arg(value_name = "PATH")]
        paths: Vec<String>,
        /// First mend the indexes and the means in headings
        #[arg(long)]
        fix: bool,
    },
}

impl From<Read> for Request {
    fn from(read: Read) -> Self {
        match read {
            Read::Status => Self::Status,
            Read::List { kind, format, scope, category, archived } => {
                let mut filter = Filter::default().archived(archived);
                filter.kind = kind;
                filter.format = format;
                filter.scope = scope;
                filter.category = category;
                Self::List(filter)
            }
            Read::Show(target) => Self::Show(target.into()),
            Read::Check { paths, fix } => Self::Check(Check::default().paths(paths).fix(fix)),
        }
    }
}
