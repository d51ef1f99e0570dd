//! Instincts on their way to another project or another format.

mod arrival;
mod convert;
mod export;
mod header;
mod import;
mod strip;

pub(super) use convert::convert;
#[cfg(feature = "store")]
pub(crate) use header::is_export;
pub(super) use import::import;

/// Where an export goes, and an import comes from, unless the user names a file.
pub(crate) const EXPORT: &str = ".claude/instincts-export.md";

fn instincts(count: usize) -> String {
    format!("{count} instinct{}", if count == 1 { "" } else { "s" })
}
