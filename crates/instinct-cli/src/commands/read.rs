//! Commands that only look.

use std::{mem::ManuallyDrop, process::ExitCode};

use clap::Subcommand;
use instinct_lifecycle::{Check, Filter, Format, Kind, Kinds, Scope};

use crate::args::{Target, unlisted_allow_secret, unlisted_write_flags, value};
use crate::{app::App, failure::Failure, render};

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

impl Read {
    pub(crate) fn run(self, app: &App) -> Result<ExitCode, Failure> {
        let App { store, at, output } = app;
        match self {
            Self::Status => {
                // Freeing ten thousand files one by one takes longer than exiting does.
                let snapshot = ManuallyDrop::new(
                    store.read(Kinds::INSTINCTS | Kinds::RULES | Kinds::DISCOVERIES)?,
                );
                let overview = ManuallyDrop::new(snapshot.status(at));
                output.answer(&*overview, |overview| render::status(overview, output.width()))?;
                output.aside(&render::diagnostics_in_brief(&overview.diagnostics));
            }
            Self::List { kind, format, scope, category, archived } => {
                let mut filter = Filter::default().archived(archived);
                (filter.kind, filter.format, filter.scope, filter.category) =
                    (kind, format, scope, category);
                let kinds =
                    if archived { Kinds::ARCHIVE } else { kind.map_or(Kinds::ALL, Kinds::from) };
                let listing = store.read(kinds)?.list(&filter, at);
                output
                    .answer(&listing, |listing| render::list(&listing.entries, output.width()))?;
                if listing.entries.is_empty() {
                    let filtered = filter != Filter::default();
                    output.aside(&render::nothing_listed(filtered, &listing.diagnostics));
                }
                output.aside(&render::diagnostics_in_brief(&listing.diagnostics));
            }
            Self::Show(target) => {
                let explanation = store.read(Kinds::ALL)?.show(&target.into(), at)?;
                output.answer(&explanation, |explanation| {
                    render::show(explanation, output.width())
                })?;
            }
            Self::Check { paths, fix } => {
                let findings = store.check(&Check::default().paths(paths).fix(fix), at)?;
                output.answer(&findings, render::findings)?;
                return Ok(ExitCode::from(u8::from(findings.has_errors())));
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
