//! What a hook would otherwise work out again on every call.
//!
//! Each value has a [`Slot`] in the local state, and is used only while its premises hold: the
//! [`Stamp`](stamp::Stamp) of each file behind it, or a hash of the words that it follows from. So
//! an edit shows at once, and a value that is missing, damaged or of another version is made again.

pub(crate) mod derived;
pub(super) mod folder;
pub(crate) mod packed;
pub(crate) mod record;
pub(crate) mod replayed;
mod slot;
pub(super) mod stamp;
pub(super) mod vectors;
mod watch;

use self::slot::Slot;
pub(crate) use self::watch::Watch;
use super::area::Area;
use crate::project::files::Memo;

/// What `work_out` gives, or what it gave for the same premise.
pub(super) fn memo(
    area: &Area,
    which: Memo,
    premise: u64,
    work_out: &dyn Fn() -> Vec<u32>,
) -> Vec<u32> {
    let name = match which {
        Memo::Conflicts => "conflicts",
        Memo::Sketches => "sketches",
    };
    let slot = Slot::new(area, name, &premise.to_le_bytes());
    if let Some(bytes) = slot.read() {
        return bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    }
    let numbers = work_out();
    if let Some(next) = slot.begin() {
        next.finish(&numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>());
    }
    numbers
}
