//! Guards at work: which are in force, and what they make of a call.

pub(crate) mod active;
pub(crate) mod call;
pub(crate) mod check;
pub(crate) mod list;
pub(crate) mod replay;
pub(crate) mod suggest;
pub(crate) mod trial;
mod wildcards;

pub(crate) use self::active::active;
