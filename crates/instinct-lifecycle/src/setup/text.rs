//! What the editors of each syntax share.

use instinct_md::{Diagnostic, Severity};

/// The name of the program, and of its MCP server.
pub(super) const NAME: &str = "instinct";

/// Why a settings file cannot be edited. It still needs its path.
pub(super) fn unusable(message: &str, help: &str, line: usize) -> Diagnostic {
    Diagnostic::new(Severity::Error, "bad-host-settings", message, help).at("", line)
}

/// The number of the line that follows `above`.
pub(super) fn line_after(above: &str) -> usize {
    above.matches('\n').count() + 1
}

/// A file with nothing left in it goes.
pub(super) fn unless_blank(text: String) -> Option<String> {
    (!text.trim().is_empty()).then_some(text)
}

/// Tells one text from another.
pub(super) fn checksum(text: &str) -> String {
    instinct_text::digest::hex(text, 8)
}
