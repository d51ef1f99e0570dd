//! Which syntax a file is read with.

use instinct_core::{Entry, Format};
use serde::{Deserialize, Serialize};

use crate::{format, syntax::Syntax};

/// What a file is expected to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Dialect {
    /// Entries of one format.
    Entries(Format),
    /// `CLAUDE.md` or `AGENTS.md`, whose proven-instincts section holds rules. The rest is read as
    /// [`Format::Outline`].
    Instructions,
    /// Removed entries of any format.
    Archive,
    /// No entries.
    Prose,
    /// A note that a memory index links to: one entry of [`Format::Outline`].
    Note,
}

impl From<Format> for Dialect {
    fn from(format: Format) -> Self {
        Self::Entries(format)
    }
}

impl Dialect {
    /// Makes `entry` what it will be once it is written in this dialect and read again: line
    /// breaks become spaces in one-line formats, and the parts that it has no place for go.
    #[doc(hidden)]
    pub fn fit(self, entry: &mut Entry) {
        self.syntax().fit(entry);
    }

    pub(crate) fn syntax(self) -> &'static dyn Syntax {
        match self {
            Self::Entries(format) => format::syntax(format),
            Self::Instructions => &format::Instructions,
            Self::Archive => &format::Archive(format::syntax),
            Self::Note => &format::Note,
            Self::Prose => &format::Prose,
        }
    }
}
