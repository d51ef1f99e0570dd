//! Commands that carry instincts between projects and formats.

use std::process::ExitCode;

use clap::{Args, Subcommand};
use instinct_lifecycle::{Confidence, Convert, Export, Format, Import, Keep};

use crate::{
    app::App,
    args::{Within, value},
    failure::Failure,
    input, keyboard, render,
};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(crate) enum Share {
    /// Write the strong instincts to a file, for another project
    Export {
        /// The least confidence that goes [default: the policy's export_at, 0.7]
        #[arg(long, value_name = "C", value_parser = value::<Confidence>)]
        min: Option<Confidence>,
        /// The file, or `-` to print [default: .claude/instincts-export.md]
        #[arg(short, long, value_name = "PATH")]
        output: Option<String>,
    },
    /// Take in another project's instincts, at a lower confidence
    #[command(
        after_help = "Examples:\n  instinct import ../shop/.claude/instincts-export.md\n  instinct -C ../shop export -o - | instinct import - --keep local"
    )]
    Import(Importing),
    /// Move instincts to another format
    Convert {
        /// An id, the whole text, an id prefix or a piece of the text
        #[arg(value_name = "REF", required_unless_present = "all")]
        lesson: Option<String>,
        /// Convert every instinct of the project
        #[arg(long, conflicts_with_all = ["lesson", "scope", "format"])]
        all: bool,
        /// The new format: pipe, coach or frontmatter
        #[arg(long, value_name = "FORMAT", value_parser = value::<Format>)]
        to: Format,
        #[command(flatten)]
        within: Within,
    },
}

#[derive(Debug, Args)]
pub(crate) struct Importing {
    /// Any file of instincts, or `-` for standard input [default: .claude/instincts-export.md]
    path: Option<String>,
    /// Who wins each conflict: local or theirs
    #[arg(long, value_name = "SIDE", value_parser = value::<Keep>)]
    keep: Option<Keep>,
    /// What new instincts are written as: pipe or frontmatter [default: pipe]
    #[arg(long, value_parser = value::<Format>)]
    format: Option<Format>,
}

impl Share {
    pub(crate) fn run(self, app: &App) -> Result<ExitCode, Failure> {
        match self {
            Self::Export { min, output } => {
                let mut export = Export::default();
                (export.min, export.output) = (min, output);
                let outcome = app.store.export(&export, &app.at)?;
                app.output.answer(&outcome, render::export)?;
                app.output.aside(&render::beside_export(&outcome));
            }
            Self::Import(importing) => return importing.run(app),
            Self::Convert { lesson: Some(text), to, within, .. } => {
                return app.change(Convert::new(within.find(text), to));
            }
            Self::Convert { to, .. } => return app.change(Convert::everything(to)),
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl Importing {
    fn run(self, app: &App) -> Result<ExitCode, Failure> {
        let mut import = match self.path.as_deref() {
            Some("-") => Import::from_bytes("standard input", input::read("-")?),
            Some(path) => Import::new(path),
            None => Import::default(),
        };
        (import.keep, import.format) = (self.keep, self.format);
        if import.keep.is_none() && app.output.is_attended() {
            ask(app, &mut import)?;
        }
        app.change(import)
    }
}

/// Puts each conflict to the user. A rehearsal finds them, so that no lock is held meanwhile.
fn ask(app: &App, import: &mut Import) -> Result<(), Failure> {
    let rehearsal = app.store.clone().dry_run(true).run([import.clone().into()], &app.at)?;
    for conflicts in rehearsal.conflicts.chunk_by(|a, b| a.theirs.line == b.theirs.line) {
        app.output.print(&render::conflicts(conflicts, app.output.width()))?;
        let offers = [('l', "keep local", false), ('t', "keep theirs", true)];
        match keyboard::choose(app.output, &offers) {
            Ok(false) => {}
            Ok(true) => import.take.extend(conflicts.first().map(|found| found.theirs.line)),
            Err(_) => {
                let help = "answer each question, or pass --keep";
                return Err(Failure::new("cancelled", "nothing was imported", help));
            }
        }
    }
    import.keep = Some(Keep::Local);
    Ok(())
}
