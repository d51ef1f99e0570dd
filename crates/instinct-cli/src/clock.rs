//! The only place that reads the time.

use instinct_lifecycle::Timestamp;

/// Now, on the user's own calendar; `None` if the system's clock is far out of range.
pub(crate) fn now() -> Option<Timestamp> {
    let now = chrono::Local::now();
    Timestamp::from_unix(now.timestamp(), now.offset().local_minus_utc())
}
