//! What the editors of each kind of file share.

use instinct_md::{Diagnostic, Severity};

/// Why a settings file cannot be edited. It still needs its path.
pub(super) fn unusable(message: &str, help: &str, line: usize) -> Diagnostic {
    Diagnostic::new(Severity::Error, "bad-host-settings", message, help).at("", line)
}

/// `None` for blank text, since a file with nothing left in it is deleted.
pub(super) fn unless_blank(text: String) -> Option<String> {
    if text.trim().is_empty() { None } else { Some(text) }
}

/// Tells one text from another.
pub(super) fn checksum(text: &str) -> String {
    instinct_text::digest::hex(text, 8)
}
