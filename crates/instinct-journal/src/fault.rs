//! Makes a chosen file operation of this thread fail, for the tests of recovery.

use std::{
    cell::Cell,
    io::{self, ErrorKind},
};

/// What goes wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Nothing more reaches the disk, not even the clearing up.
    Kill,
    /// Nothing more that takes room can be written.
    FullDisk,
    /// That one operation is refused.
    Denied,
}

thread_local! {
    /// The fault, and how many operations are to pass before it. Below zero, it has struck.
    static PLANNED: Cell<Option<(Fault, isize)>> = const { Cell::new(None) };
}

/// Runs `work` with a fault after so many operations, and says whether the fault struck.
pub fn during<T>(fault: Fault, after: isize, work: impl FnOnce() -> T) -> (T, bool) {
    PLANNED.set(Some((fault, after)));
    let result = work();
    (result, PLANNED.take().is_some_and(|(_, left)| left < 0))
}

pub(crate) fn strike(takes_room: bool) -> io::Result<()> {
    let Some((fault, left)) = PLANNED.get() else { return Ok(()) };
    PLANNED.set(Some((fault, left - 1)));
    match fault {
        Fault::Kill if left <= 0 => Err(ErrorKind::Other.into()),
        Fault::FullDisk if left == 0 || left < 0 && takes_room => {
            Err(ErrorKind::StorageFull.into())
        }
        Fault::Denied if left == 0 => Err(ErrorKind::PermissionDenied.into()),
        _ => Ok(()),
    }
}
