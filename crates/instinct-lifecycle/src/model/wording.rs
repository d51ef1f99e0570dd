//! Whom the library's messages are written for.

use instinct_md::Diagnostic;

use super::error::Error;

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

    /// Words a problem that `instinct-md` found. That crate knows no commands, so they are named here.
    pub(crate) fn diagnostic(self, mut problem: Diagnostic) -> Diagnostic {
        let help = match (self, problem.code) {
            (Self::CommandLine, "stale-index" | "heading-mean") => "run `instinct check --fix`",
            (Self::CommandLine, "conflict-markers") => {
                "run `instinct resolve`, or keep one side and delete the markers"
            }
            _ => return problem,
        };
        problem.help = help.into();
        problem
    }

    /// Words a refusal that was made where the reader was not known.
    pub(crate) fn refusal(self, error: Error) -> Error {
        match error {
            Error::File(problem) => Error::File(self.diagnostic(problem)),
            Error::NotFound { reference, wanted, .. } => {
                Error::NotFound { reference, wanted, wording: self }
            }
            Error::Ambiguous { reference, candidates, .. } => {
                Error::Ambiguous { reference, candidates, wording: self }
            }
            Error::InBatch { position, cause } => {
                Error::InBatch { position, cause: Box::new(self.refusal(*cause)) }
            }
            other => other,
        }
    }
}

/// A count with its noun: "1 session", "3 sessions".
pub(crate) fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
