//! Learning from conversations.

pub(crate) mod config;
mod ignore;

pub(crate) use ignore::ignore_in_git;
