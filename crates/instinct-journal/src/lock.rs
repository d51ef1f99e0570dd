//! One writer at a time. The operating system lets go of a lock when its holder dies.

use std::{
    fs::{File, TryLockError},
    thread,
    time::Duration,
};

use camino::Utf8Path;

use crate::Error;

const FIRST_PAUSE: Duration = Duration::from_micros(500);
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

/// Locks an open file until it is closed. `path` names it in errors.
///
/// # Errors
/// [`Error::Locked`] if someone else still holds it after `timeout`.
pub fn lock_file(file: &File, path: &Utf8Path, timeout: Duration) -> Result<(), Error> {
    let mut waited = Duration::ZERO;
    let mut pause = FIRST_PAUSE;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(()),
            Err(TryLockError::Error(cause)) => return Err(Error::io(path, cause)),
            Err(TryLockError::WouldBlock) if waited >= timeout => {
                return Err(Error::Locked { path: path.into(), timeout });
            }
            Err(TryLockError::WouldBlock) => thread::sleep(pause),
        }
        waited += pause;
        pause = (pause * 2).min(LONGEST_PAUSE);
    }
}
