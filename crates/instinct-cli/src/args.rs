//! Arguments that several commands share.

use std::{path::PathBuf, str::FromStr};

use clap::{Arg, ArgAction, Args, ColorChoice};
use instinct_lifecycle::{Command, Format, Guard, GuardLevel, ParseError, Ref, Scope, Timestamp};

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Common options")]
pub(crate) struct Common {
    /// Run as if started in DIR
    #[arg(short = 'C', global = true, value_name = "DIR")]
    pub(crate) folder: Option<PathBuf>,
    /// Answer with one JSON object
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// Show the diff, and write nothing
    #[arg(long, global = true)]
    pub(crate) dry_run: bool,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub(crate) color: ColorChoice,
    /// Take this for the present [env: INSTINCT_NOW]
    #[arg(long, global = true, value_name = "DATE|TIMESTAMP", value_parser = value::<Timestamp>)]
    pub(crate) now: Option<Timestamp>,
    /// The agent's session [env: INSTINCT_SESSION]
    #[arg(long, global = true, value_name = "ID")]
    pub(crate) session: Option<String>,
    /// Store text even if it seems to hold a credential
    #[arg(long, global = true)]
    pub(crate) allow_secret: bool,
}

/// Takes a common flag's place in one command, which then accepts it but does not list it.
fn unlisted(id: &'static str, long: &'static str, action: ArgAction) -> Arg {
    Arg::new(id).long(long).action(action).global(true).hide(true)
}

/// For a command that stores no text.
pub(crate) fn unlisted_allow_secret() -> Arg {
    unlisted("allow_secret", "allow-secret", ArgAction::SetTrue)
}

/// For a command that only reads.
pub(crate) fn unlisted_write_flags() -> [Arg; 3] {
    [
        unlisted("dry_run", "dry-run", ArgAction::SetTrue),
        unlisted("session", "session", ArgAction::Set),
        unlisted_allow_secret(),
    ]
}

// Flags that narrow a REF. A doc comment here would replace the help of the command.
#[derive(Debug, Args)]
pub(crate) struct Within {
    /// Look only in this scope: project or global
    #[arg(long, value_parser = value::<Scope>)]
    scope: Option<Scope>,
    /// Look only in this format
    #[arg(long, value_parser = value::<Format>)]
    format: Option<Format>,
}

impl Within {
    pub(crate) fn find(&self, text: String) -> Ref {
        let mut reference = Ref::from(text);
        reference.scope = self.scope;
        reference.format = self.format;
        reference
    }

    /// One command for each reference.
    pub(crate) fn each(
        &self,
        texts: Vec<String>,
        command: &dyn Fn(Ref) -> Command,
    ) -> Vec<Command> {
        texts.into_iter().map(|text| command(self.find(text))).collect()
    }
}

#[derive(Debug, Args)]
pub(crate) struct Target {
    /// An id, the whole text, an id prefix or a piece of the text
    #[arg(value_name = "REF")]
    text: String,
    #[command(flatten)]
    within: Within,
}

impl From<Target> for Ref {
    fn from(Target { text, within }: Target) -> Self {
        within.find(text)
    }
}

// Flags that describe a guard. A doc comment here would replace the help of the command.
#[derive(Debug, Args)]
pub(crate) struct GuardFlags {
    /// Guard against this shell command, such as "npm install|i|add"
    #[arg(long, value_name = "PATTERN")]
    command: Option<String>,
    /// Guard against writing or deleting such a file
    #[arg(long, value_name = "GLOB")]
    path: Option<String>,
    /// Guard against adding such a line; with --path, only in those files
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    content: Option<String>,
    /// Exempt a command, or a path, from the guard
    #[arg(long, value_name = "PATTERN")]
    except: Vec<String>,
    /// Refuse the guard unless it matches this command, path or line
    #[arg(long, value_name = "EXAMPLE", allow_hyphen_values = true)]
    catches: Vec<String>,
    /// What the guard does: remind, pause or block [default: by the lesson's strength]
    #[arg(long, value_parser = value::<GuardLevel>)]
    level: Option<GuardLevel>,
}

impl GuardFlags {
    /// The guard, and the examples that it must catch.
    pub(crate) fn split(self) -> (Guard, Vec<String>) {
        let mut guard = Guard::default();
        guard.command = self.command;
        guard.path = self.path;
        guard.content = self.content;
        guard.except = self.except;
        guard.level = self.level;
        (guard, self.catches)
    }
}

/// Parses one of the library's values, and adds its help to the error.
pub(crate) fn value<T: FromStr<Err = ParseError>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: ParseError| format!("{error}; {}", error.help()))
}
