//! Why a write failed.

use std::{io, time::Duration};

use camino::{Utf8Path, Utf8PathBuf};

/// Why a write failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The operating system refused.
    #[error("{path}: {cause}")]
    Io {
        /// The file or folder.
        path: Utf8PathBuf,
        /// What it said.
        cause: io::Error,
    },
    /// Another process did not let go of a lock in time.
    #[error("another process has held {path} for over {timeout:?}")]
    Locked {
        /// The lock file.
        path: Utf8PathBuf,
        /// How long this process waited.
        timeout: Duration,
    },
    /// A file no longer holds what its [`Change`](crate::Change) expects.
    #[error("{path} changed after it was read")]
    Stale {
        /// The file.
        path: Utf8PathBuf,
    },
}

impl Error {
    pub(crate) fn io(path: &Utf8Path, cause: io::Error) -> Self {
        Self::Io { path: path.into(), cause }
    }
}
