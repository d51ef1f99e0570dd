//! A changed file, and where its text is to be found.

use std::path::PathBuf;

/// A file that was added, edited or deleted. A rename is a deletion and an edit.
pub(super) struct Change {
    /// Where it is or was, in full.
    pub(super) path: PathBuf,
    /// What it held: nothing if it is new, and in a merge one version for each parent.
    pub(super) before: Vec<Content>,
    /// `None` if it was deleted.
    pub(super) after: Option<Content>,
}

impl Change {
    pub(super) fn new_file(path: PathBuf) -> Self {
        Self { before: Vec::new(), after: Some(Content::File(path.clone())), path }
    }
}

#[derive(Clone)]
pub(super) enum Content {
    /// In git, under this id.
    Blob(String),
    File(PathBuf),
    /// A link or a submodule.
    NoLines,
}
