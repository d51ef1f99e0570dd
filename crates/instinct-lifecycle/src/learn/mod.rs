//! Learning from conversations.

pub(crate) mod adaptations;
pub(crate) mod config;
mod file;
mod ignore;
pub(crate) mod prompts;
pub(crate) mod sessions;

pub(crate) use ignore::ignore_in_git;
mod signal;
mod transcript;

pub use signal::{Signal, SignalKind, signals};
