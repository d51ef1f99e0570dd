//! What a shell command line would run and write, without running it.
//!
//! This crate is internal to instinct, and its API may change. It knows nothing about lessons.
//!
//! ```
//! use instinct_shell::{CommandPattern, Script};
//!
//! let pattern = CommandPattern::parse("npm install|i|add")?;
//! let script = Script::parse("cd web && sudo -u ci npm i left-pad > log");
//! assert!(script.commands().iter().any(|command| pattern.matches(command)));
//! assert_eq!(script.written_paths()[0].path, "web/log");
//!
//! let script = Script::parse("echo 'npm install' # npm install");
//! assert!(!script.commands().iter().any(|command| pattern.matches(command)));
//! # Ok::<(), instinct_shell::PatternError>(())
//! ```

mod arguments;
mod files;
mod pattern;
mod respell;
mod run;
mod syntax;
mod walk;
mod word;
mod wrappers;

pub use pattern::{CommandPattern, PatternError};

/// The effects of a command line, on whichever branch they lie.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    commands: Vec<Command>,
    written: Vec<WrittenPath>,
}

impl Script {
    /// Reads a line as bash would, in time that is linear in its length.
    ///
    /// A line that cannot be parsed, or is longer than a mebibyte, runs and writes nothing.
    pub fn parse(line: &str) -> Self {
        run::Shell::script_of(line)
    }

    /// The commands in order. `sudo npm i` gives both itself and `npm i`.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// The files written or deleted, less those whose names only a run would tell.
    pub fn written_paths(&self) -> &[WrittenPath] {
        &self.written
    }
}

/// A program and its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    words: Vec<String>,
}

impl Command {
    /// The words, with quotes and escapes resolved. `${_}` stands for what only a run would tell.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// The base name of the program.
    pub fn program(&self) -> &str {
        self.words.first().map_or("", |word| word::base_name(word))
    }

    /// The words after the program.
    pub fn arguments(&self) -> &[String] {
        self.words.get(1..).unwrap_or_default()
    }
}

/// A file or folder that a line writes or deletes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenPath {
    /// Absolute, or relative to the folder in which the line starts. It may hold `..` or a glob.
    pub path: String,
    /// The text written, if the line spells it out.
    pub text: Option<String>,
    /// Whether it is removed or moved away.
    pub is_deleted: bool,
}
