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

use std::sync::Arc;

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

    /// Whether [`Self::parse`] can read the line.
    pub fn can_parse(line: &str) -> bool {
        line.len() <= run::MAX_LINE && syntax::parse(line).is_some()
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
    variables: Arc<Vec<String>>,
    folder: run::Folder,
    /// The command that finds this one among a project's packages, such as `npx jest`.
    runner: Option<Arc<Self>>,
}

impl Command {
    /// A command from the parts that its methods give.
    pub fn new(words: Vec<String>, variables: Vec<String>, folder: Option<&str>) -> Self {
        Self { words, variables: variables.into(), folder: folder.map(Into::into), runner: None }
    }

    /// Whether `npx` or its like runs it. That command comes just before it in the script.
    pub fn has_runner(&self) -> bool {
        self.runner.is_some()
    }

    /// The first few `NAME=VALUE` that the line has assigned by now, as they were written.
    pub fn variables(&self) -> &[String] {
        &self.variables
    }

    /// Where it runs, from the folder in which the line starts, unless only a run would tell.
    pub fn folder(&self) -> Option<&str> {
        self.folder.as_deref()
    }

    /// The words, with quotes and escapes resolved. `${PWD}` stands for the working folder, and
    /// `${_}` for anything else that only a run would tell.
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
    /// What becomes of it.
    pub kind: WriteKind,
    /// The name of the file that is written in `path` instead, should that be a folder.
    pub name_in_folder: Option<String>,
    /// Whether a wildcard in `path` stands for the files that are there. In the name that a copy
    /// gets, it stands for those of the source.
    pub expands: bool,
}

impl WrittenPath {
    fn new(path: &str, kind: WriteKind) -> Self {
        Self { path: path.to_owned(), text: None, kind, name_in_folder: None, expands: true }
    }
}

/// What a line does to a [`WrittenPath`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteKind {
    /// It is written anew, or edited.
    Replace,
    /// It keeps what it has, and gains more.
    Append,
    /// It is removed, unless it is a folder.
    DeleteFile,
    /// It is removed or moved away, with all that is below it.
    DeleteTree,
    /// Git puts back another version of it, or of the files below it.
    Restore,
}
