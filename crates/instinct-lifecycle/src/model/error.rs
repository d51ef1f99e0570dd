//! Why a command was refused.

use std::{fmt::Write, io};

use instinct_md::Diagnostic;

use super::{view::EntryView, wording::Wording};

/// What `restore` looks for, which a plain `list` does not show.
pub(crate) const ARCHIVED_ENTRY: &str = "archived entry";

/// The code of the error that a file changed after it was read.
pub(crate) const STALE: &str = "stale";

/// A refusal. Nothing was written. It displays as the cause; [`Error::help`] gives the cure.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A reference selects nothing.
    #[error("no {wanted} matches \"{reference:.80}\"")]
    #[non_exhaustive]
    NotFound {
        /// The reference as it was given.
        reference: String,
        /// What the command takes, such as "instinct".
        wanted: &'static str,
        /// Whom its help is written for.
        wording: Wording,
    },
    /// A reference selects several entries.
    #[error("\"{reference:.80}\" matches {} entries:{}", candidates.len(), listed(candidates))]
    #[non_exhaustive]
    Ambiguous {
        /// The reference as it was given.
        reference: String,
        /// Each entry that it fits.
        candidates: Vec<EntryView>,
        /// Whom its help is written for.
        wording: Wording,
    },
    /// The text holds a credential.
    #[error("the text holds {kind}")]
    #[non_exhaustive]
    Secret {
        /// Such as "a GitHub token".
        kind: &'static str,
        /// Whom its help is written for.
        wording: Wording,
    },
    /// A rule does not allow the command as it stands.
    #[error("{message}")]
    #[non_exhaustive]
    Refused {
        /// A stable name for the rule, such as `not-ready`.
        code: &'static str,
        /// The cause.
        message: String,
        /// The cure.
        help: String,
    },
    /// A file that the command needs cannot be read or written as it is.
    #[error(transparent)]
    File(#[from] Diagnostic),
    /// One command of several was refused, and so all were.
    #[error("command {position}: {cause}")]
    #[non_exhaustive]
    InBatch {
        /// Which, from 1.
        position: usize,
        /// Why.
        cause: Box<Error>,
    },
    /// The operating system refused.
    #[error("{path}: {cause}")]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: String,
        /// What it said.
        cause: io::Error,
    },
}

impl Error {
    pub(crate) fn refused(
        code: &'static str,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self::Refused { code, message: message.into(), help: help.into() }
    }

    pub(crate) fn invalid(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::refused("invalid", message, help)
    }

    pub(crate) fn in_batch(self, index: usize) -> Self {
        Self::InBatch { position: index + 1, cause: Box::new(self) }
    }

    /// A stable name for the kind of refusal, as in the JSON.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NotFound { .. } => "not-found",
            Self::Ambiguous { .. } => "ambiguous",
            Self::Secret { .. } => "secret",
            Self::Refused { code, .. } => code,
            Self::File(diagnostic) => diagnostic.code,
            Self::InBatch { cause, .. } => cause.code(),
            Self::Io { .. } => "io",
        }
    }

    /// What to do about it.
    pub fn help(&self) -> &str {
        match self {
            // Callers of 0.1 look for these words, so they stand in either wording.
            Self::NotFound { wanted: ARCHIVED_ENTRY, .. } => {
                "`instinct list --archived` shows the archive"
            }
            Self::NotFound { wording, .. } => wording.pick(
                "list the entries to see their ids",
                "`instinct list` shows every entry with its id",
            ),
            Self::Ambiguous { wording, .. } => wording.pick(
                "give an id or `PATH:LINE`, or narrow it by scope or format",
                "give an id or `PATH:LINE`, or narrow it with --scope or --format",
            ),
            Self::Secret { wording, .. } => wording.pick(
                "describe it without its value; if it is none, allow secrets for this change",
                "describe it without its value; if it is none, pass --allow-secret",
            ),
            Self::Refused { help, .. } => help,
            Self::File(diagnostic) => &diagnostic.help,
            Self::InBatch { cause, .. } => cause.help(),
            Self::Io { .. } => "check the permissions and the free space, then try again",
        }
    }
}

fn listed(candidates: &[EntryView]) -> String {
    const SHOWN: usize = 20;
    let mut list = String::new();
    for EntryView { id, text, path, line, .. } in candidates.iter().take(SHOWN) {
        let _ = write!(list, "\n  {id}  {text:.100}  ({path}:{line})");
    }
    if candidates.len() > SHOWN {
        let _ = write!(list, "\n  and {} more", candidates.len() - SHOWN);
    }
    list
}
