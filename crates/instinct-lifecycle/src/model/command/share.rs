//! Commands that carry instincts between projects and formats.

use std::{fmt, str::FromStr};

use instinct_core::{Confidence, Format, ParseError};
use serde::{Deserialize, Serialize};

use super::reference::Ref;

arguments! {
    /// Which instincts to write out for another project, and where.
    #[derive(Default)]
    pub struct Export {
        /// The least confidence that goes, if not the policy's `export_at`.
        pub min: Option<Confidence>,
        /// The file, if not `.claude/instincts-export.md`. With `-`, the outcome has the text instead.
        pub output: Option<String>,
    }

    /// A file of another project's instincts, and how to settle its conflicts.
    #[derive(Default)]
    pub struct Import {
        /// The file, if not `.claude/instincts-export.md`. It may lie anywhere.
        pub path: Option<String>,
        /// What new instincts are written as: pipe, which is the default, or frontmatter.
        pub format: Option<Format>,
        /// Who wins a conflict. With no choice, it is only reported.
        pub keep: Option<Keep>,
        /// The lines of the file whose instincts win their conflicts, whatever `keep` says.
        #[serde(default)]
        pub take: Vec<usize>,
        #[serde(skip)]
        pub(crate) content: Option<Vec<u8>>,
    }

    /// Which instincts to move to another format.
    pub struct Convert {
        /// One instinct.
        #[serde(flatten, deserialize_with = "super::reference::optional")]
        pub lesson: Option<Ref>,
        /// Every instinct of the project.
        #[serde(default)]
        pub all: bool,
        /// The format that they go to.
        pub to: Format,
    }
}

setters!(Export {
    min: impl Into<Confidence> => Some,
    output: impl Into<String> => Some,
});

setters!(Import {
    format: impl Into<Format> => Some,
    keep: impl Into<Keep> => Some,
    take: impl Into<Vec<usize>>,
});

impl Import {
    /// Imports the file at `path`, which a store reads.
    pub fn new(path: impl Into<String>) -> Self {
        Self { path: Some(path.into()), ..Self::default() }
    }

    /// Imports a file that has been read already. `path` only names it. The bytes are not serialised.
    pub fn from_bytes(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { content: Some(bytes.into()), ..Self::new(path) }
    }
}

impl Convert {
    /// Converts one instinct.
    pub fn new(lesson: impl Into<Ref>, to: Format) -> Self {
        Self { lesson: Some(lesson.into()), all: false, to }
    }

    /// Converts every instinct of the project.
    pub fn everything(to: Format) -> Self {
        Self { lesson: None, all: true, to }
    }
}

/// A side of a conflict. It parses from, and shows as, `local` or `theirs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Keep {
    /// The lesson that is here.
    Local,
    /// The one that arrives.
    Theirs,
}

impl fmt::Display for Keep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Local => "local",
            Self::Theirs => "theirs",
        })
    }
}

impl FromStr for Keep {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.to_lowercase().as_str() {
            "local" => Ok(Self::Local),
            "theirs" => Ok(Self::Theirs),
            _ => Err(ParseError::new("side", text, "is not known", "use local or theirs")),
        }
    }
}
