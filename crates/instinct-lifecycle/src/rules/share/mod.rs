//! Instincts on their way to another project or another format.

pub(crate) mod arrival;
pub(crate) mod convert;
pub(crate) mod export;
pub(crate) mod header;
pub(crate) mod import;
pub(crate) mod strip;

pub(crate) use convert::convert;
#[cfg(feature = "store")]
pub(crate) use header::is_export;
pub(crate) use import::import;

/// Where an export goes, and an import comes from, unless the user names a file.
pub(crate) const EXPORT: &str = ".claude/instincts-export.md";

fn instincts(count: usize) -> String {
    format!("{count} instinct{}", if count == 1 { "" } else { "s" })
}
