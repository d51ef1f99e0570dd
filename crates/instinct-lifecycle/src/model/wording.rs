//! Whom the library's messages are written for.

/// How a message tells its reader what to do next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wording {
    /// In plain words that suit any front end: "sweep the project".
    #[default]
    Plain,
    /// With the commands and flags of the `instinct` binary: "run `instinct sweep`".
    CommandLine,
}

impl Wording {
    /// The one of two spellings of a message that suits this reader.
    pub(crate) fn pick<T>(self, plain: T, command_line: T) -> T {
        match self {
            Self::Plain => plain,
            Self::CommandLine => command_line,
        }
    }
}
