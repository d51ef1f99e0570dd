//! The files that a caller names.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::change::Change;
use crate::{model::error::Error, store::Checkout};

/// Each file as if it were new. A folder stands for the files in it that git does not ignore.
pub(super) fn new_files(store: &Checkout, paths: &[PathBuf]) -> Result<Vec<Change>, Error> {
    let mut changes = Vec::new();
    for given in paths {
        let mut walk = WalkBuilder::new(locate(store, given)?);
        walk.hidden(false).ignore(false).require_git(false).git_global(false);
        for entry in walk.filter_entry(|entry| entry.file_name() != ".git").build() {
            let entry = entry.map_err(|cause| {
                Error::refused("io", cause.to_string(), "check its permissions")
            })?;
            if !entry.path().is_dir() {
                changes.push(Change::new_file(entry.into_path()));
            }
        }
    }
    Ok(changes)
}

fn locate(store: &Checkout, given: &Path) -> Result<PathBuf, Error> {
    let Ok(real) = store.folder.as_std_path().join(given).canonicalize() else {
        let message = format!("there is no {}", given.display());
        return Err(Error::refused("not-found", message, "name a file or a folder"));
    };
    if !real.starts_with(store.top()) {
        let message = format!("{} is outside the project", given.display());
        return Err(Error::invalid(message, format!("name a file in {}", store.top())));
    }
    Ok(real)
}
