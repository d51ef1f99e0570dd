//! Learning from conversations.

pub(crate) mod adaptations;
pub(crate) mod config;
pub(crate) mod file;
pub(crate) mod ignore;
pub(crate) mod prompts;
pub(crate) mod proposals;
pub(crate) mod reflect;
pub(crate) mod sessions;
pub(crate) mod signal;
pub(crate) mod skills;
pub(crate) mod transcript;

pub(crate) use ignore::ignore_in_git;

pub use signal::{Signal, SignalKind, signals};
