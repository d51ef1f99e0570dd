//! One writer at a time. The operating system lets go of the lock when its holder dies.

use std::{
    fs::{File, TryLockError},
    thread,
    time::Duration,
};

use super::{area::Area, fs};
use crate::error::Error;

const FIRST_PAUSE: Duration = Duration::from_micros(500);
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

/// Creates the local state if need be, and locks it until the file is dropped.
pub(super) fn acquire(area: &Area, timeout: Duration) -> Result<File, Error> {
    area.check_state()?;
    fs::create_folder(&area.state)?;
    // A file of its own: a data file is replaced on each write, and its lock with it.
    let path = area.state.join("lock");
    let file = File::options().create(true).append(true).open(&path).map_err(fs::failed(&path))?;
    let (mut waited, mut pause) = (Duration::ZERO, FIRST_PAUSE);
    loop {
        match file.try_lock() {
            Ok(()) => break,
            Err(TryLockError::Error(cause)) => return Err(fs::failed(&path)(cause)),
            Err(TryLockError::WouldBlock) if waited >= timeout => {
                let message = format!("another process has held {path} for over {timeout:?}");
                return Err(Error::refused("locked", message, "try again when it has finished"));
            }
            Err(TryLockError::WouldBlock) => thread::sleep(pause),
        }
        (waited, pause) = (waited + pause, (pause * 2).min(LONGEST_PAUSE));
    }
    let ignore = area.state.join(".gitignore");
    if !ignore.exists() {
        fs::replace(&ignore, Some(b"*\n"))?;
    }
    Ok(file)
}
