//! What is wrong with a file: where, why, and how to mend it.

use std::fmt;

use serde::Serialize;

/// How much a diagnostic matters, from the most to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Something cannot be read, or must not be there.
    Error,
    /// Something is probably not as meant.
    Warning,
    /// Worth knowing.
    Notice,
}

/// A finding about one line of one file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{path}:{line}: {message}")]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// A stable name for its kind, such as `bad-confidence`.
    pub code: &'static str,
    /// The cause.
    pub message: String,
    /// The cure.
    pub help: String,
    /// The file.
    pub path: String,
    /// The line, from 1.
    pub line: usize,
}

impl Diagnostic {
    /// A diagnostic that still needs its place: see [`Self::at`].
    pub fn new(
        severity: Severity,
        code: &'static str,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        let (message, help) = (message.into(), help.into());
        Self { severity, code, message, help, path: String::new(), line: 1 }
    }

    /// Places it in a file.
    #[must_use]
    pub fn at(self, path: &str, line: usize) -> Self {
        Self { path: path.into(), line, ..self }
    }

    pub(crate) fn error(code: &'static str, message: impl Into<String>, help: &str) -> Self {
        Self::new(Severity::Error, code, message, help)
    }

    pub(crate) fn warning(code: &'static str, message: impl Into<String>, help: &str) -> Self {
        Self::new(Severity::Warning, code, message, help)
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Notice => "notice",
        })
    }
}
