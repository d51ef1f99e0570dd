//! Learning from conversations.

pub(crate) mod adaptations;
pub(crate) mod config;
mod file;
mod ignore;
pub(crate) mod prompts;
pub(crate) mod sessions;

pub(crate) use ignore::ignore_in_git;
pub(crate) mod proposals;
pub(crate) mod signal;
pub(crate) mod transcript;

pub use signal::{Signal, SignalKind, signals};
