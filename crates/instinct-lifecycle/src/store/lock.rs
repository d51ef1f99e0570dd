//! One writer at a time. The operating system lets go of the lock when its holder dies.

use std::{
    fs::{File, TryLockError},
    thread,
    time::Duration,
};

use camino::Utf8Path;

use super::{area::Area, fs};
use crate::model::error::Error;

const FIRST_PAUSE: Duration = Duration::from_micros(500);
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

/// Creates the local state if need be, and locks it until the file is dropped.
pub(crate) fn acquire(area: &Area, timeout: Duration) -> Result<File, Error> {
    create_state(area)?;
    // A file of its own: a data file is replaced on each write, and its lock with it.
    let path = area.state.join("lock");
    let file = File::options().create(true).append(true).open(&path).map_err(fs::failed(&path))?;
    wait(&file, &path, timeout).map(|()| file)
}

pub(crate) fn create_state(area: &Area) -> Result<(), Error> {
    area.check_state()?;
    fs::create_folder(&area.state)?;
    let ignore = area.state.join(".gitignore");
    if ignore.symlink_metadata().is_ok_and(|found| found.len() > 0) {
        return Ok(());
    }
    // Nothing is locked yet, so several may write this at once. They all write the same.
    std::fs::write(&ignore, "*\n").map_err(fs::failed(&ignore))
}

pub(crate) fn wait(file: &File, path: &Utf8Path, timeout: Duration) -> Result<(), Error> {
    let (mut waited, mut pause) = (Duration::ZERO, FIRST_PAUSE);
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(()),
            Err(TryLockError::Error(cause)) => return Err(fs::failed(path)(cause)),
            Err(TryLockError::WouldBlock) if waited >= timeout => {
                let message = format!("another process has held {path} for over {timeout:?}");
                return Err(Error::refused("locked", message, "try again when it has finished"));
            }
            Err(TryLockError::WouldBlock) => thread::sleep(pause),
        }
        (waited, pause) = (waited + pause, (pause * 2).min(LONGEST_PAUSE));
    }
}
