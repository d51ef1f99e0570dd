//! Instincts on their way to another project or another format.

mod arrival;
mod convert;
pub(crate) mod export;
mod header;
mod import;
mod strip;

pub(crate) use convert::convert;
#[cfg(feature = "store")]
pub(crate) use header::is_export;
pub(crate) use import::import;

/// Where an export goes, and an import comes from, unless the user names a file.
pub(crate) const EXPORT: &str = ".claude/instincts-export.md";
