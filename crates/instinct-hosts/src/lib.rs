//! What we know of the programs that run agents. It knows neither the store nor the rules.
//!
//! Each host has one module, with its hook events and replies, its settings and the rule files
//! that it loads. The other modules do the work that all hosts share:
//!
//! | Module | Job |
//! |---|---|
//! | [`hook`] | Reads a hook call, and writes the reply |
//! | [`tool`] | Tells what a tool call runs, writes and deletes |
//! | [`transcript`] | Streams what the person typed and the agent did, with a module for each host's lines |
//! | `settings` | Adds our MCP server and hook to a settings file, and takes them out (a feature) |
//! | [`rule_files`] | Tells which files are loaded unasked, and how much of each |
//!
//! This crate serves `instinct-lifecycle`. What that does not re-export may change in any release.

pub mod claude;
pub mod codex;
mod copilot;
mod cursor;
mod gemini;
mod opencode;

pub mod hook;
mod host;
pub mod rule_files;
#[cfg(feature = "settings")]
pub mod settings;
pub mod tool;
pub mod transcript;

pub use host::{Host, SET_UP_IN_HOME, host_names};

/// The name of our program, and of its MCP server.
pub const PROGRAM: &str = "instinct";
