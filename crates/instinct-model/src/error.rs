//! What can go wrong.

use std::{
    io,
    path::{Path, PathBuf},
};

/// Why the model could not be installed or run.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An installed file is gone, or has changed.
    #[error("the model is damaged: {} is missing or has the wrong checksum", .0.display())]
    Damaged(PathBuf),
    /// The source lacks a file.
    #[error("{0} was not found")]
    NotFound(String),
    /// The source has other bytes than those that are pinned.
    #[error("{0} has the wrong checksum")]
    Checksum(String),
    /// The hub could not be reached, refused, or broke off.
    #[error("{0} could not be downloaded: {1}")]
    Download(String, io::Error),
    /// A file could not be read or written.
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
    /// The model failed while it ran.
    #[error("the model could not be run: {0}")]
    Run(io::Error),
}

impl Error {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io(path.to_owned(), cause)
    }
}
