//! Creates and locks an area's local state.

use std::time::Duration;

use instinct_journal::Writer;
pub(crate) use instinct_journal::lock_file as wait;

use super::{area::Area, fs, state};
use crate::model::error::Error;

/// Creates the local state if need be, and locks it until the writer is dropped.
pub(super) fn acquire(area: &Area, timeout: Duration) -> Result<Writer<'_>, Error> {
    if area.is_project() {
        state::ignore_leftovers(&area.root);
    }
    create_state(area)?;
    area.journal().lock(timeout).map_err(fs::from_journal)
}

pub(crate) fn create_state(area: &Area) -> Result<(), Error> {
    area.check_state()?;
    let ignore = area.state.join(".gitignore");
    if ignore.symlink_metadata().is_ok_and(|found| found.len() > 0) {
        return Ok(());
    }
    fs::create_folder(&area.state)?;
    // Nothing is locked yet, so several may write this at once. They all write the same.
    std::fs::write(&ignore, "*\n").map_err(fs::failed(&ignore))
}
