//! What a guard matches, and with how much force.

pub(crate) mod change;
mod content;
mod level;
pub(crate) mod matcher;
mod path;

pub(crate) use self::level::level;
