//! Learning from conversations.

pub(crate) mod config;
mod ignore;

pub(crate) use ignore::ignore_in_git;
mod signal;
mod transcript;

pub use signal::{Signal, SignalKind, signals};
