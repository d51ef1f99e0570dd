//! Guards at work: which are in force, and what they make of a call.

pub(crate) mod active;
pub(crate) mod call;

pub(crate) use self::active::active;
