//! What callers send and get back, as plain data. Every other room speaks in these types.

#[macro_use]
mod setters;

pub(crate) mod at;
pub(crate) mod code;
pub(crate) mod command;
pub(crate) mod embedder;
pub(crate) mod error;
pub(crate) mod kinds;
pub(crate) mod outcome;
#[cfg(feature = "learn")]
pub(crate) mod proposal;
pub(crate) mod request;
pub(crate) mod signal;
pub(crate) mod user;
pub(crate) mod view;
pub(crate) mod wording;
