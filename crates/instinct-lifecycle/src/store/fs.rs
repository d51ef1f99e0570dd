//! Operations on single files, with the library's errors.

use std::{io, path::Path};

use camino::{Utf8Path, Utf8PathBuf};
pub(crate) use instinct_journal::hash;

use crate::model::error::{Error, STALE};

pub(crate) fn failed(path: &Utf8Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io { path: path.as_str().into(), cause }
}

pub(crate) fn from_journal(error: instinct_journal::Error) -> Error {
    match error {
        instinct_journal::Error::Io { path, cause } => failed(&path)(cause),
        instinct_journal::Error::Locked { .. } => {
            Error::refused("locked", error.to_string(), "try again when it has finished")
        }
        instinct_journal::Error::Stale { path } => stale(path.as_str()),
    }
}

pub(super) fn stale(path: &str) -> Error {
    Error::refused(STALE, format!("{path} changed while the command ran"), "try again")
}

pub(super) fn real_folder(path: &Path) -> Result<Utf8PathBuf, Error> {
    let refused = |why: String| {
        let message = format!("{} cannot be a project: {why}", path.display());
        Error::refused("no-project", message, "name a folder that exists")
    };
    let real = path.canonicalize().map_err(|cause| refused(cause.to_string()))?;
    match Utf8PathBuf::from_path_buf(real) {
        Ok(real) if real.is_dir() => Ok(real),
        Ok(_) => Err(refused("it is no folder".into())),
        Err(_) => Err(refused("its path is not valid Unicode".into())),
    }
}

pub(crate) fn create_folder(path: &Utf8Path) -> Result<(), Error> {
    instinct_journal::fs::create_folder(path).map_err(from_journal)
}

/// Gives one file a new content, or deletes it, in one step.
pub(crate) fn replace(path: &Utf8Path, content: Option<&[u8]>) -> Result<(), Error> {
    instinct_journal::fs::replace(path, content).map_err(from_journal)
}
