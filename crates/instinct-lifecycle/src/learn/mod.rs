//! Learning from conversations: proposals from what the user said, patterns in how prompts were
//! refined, and logs of sessions and of changes to skills.

pub(crate) mod adaptations;
mod config;
mod file;
pub(crate) mod fixes;
mod history;
mod note_signals;
pub(crate) mod overhear;
pub(crate) mod prompts;
pub(crate) mod proposals;
pub(crate) mod reflect;
pub(crate) mod sessions;
pub(crate) mod skills;
pub(crate) mod transcript;
pub(crate) mod unextracted;
