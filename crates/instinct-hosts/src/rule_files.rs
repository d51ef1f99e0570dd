//! The files that hosts load unasked, and how much of them.

use instinct_text::lines::lines_in;

use crate::Host;

/// The instruction files that one host or another loads. A path may come more than once.
pub fn instruction_files() -> impl Iterator<Item = &'static str> {
    Host::ALL.iter().flat_map(|host| host.profile().instruction_files).copied()
}

/// How much of a file a host loads.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub(crate) lines: usize,
    pub(crate) bytes: usize,
    /// The limit in words, to follow "beyond" in a message.
    pub description: &'static str,
}

impl Limit {
    /// The number of the last line of `text` that would be loaded whole.
    pub fn last_whole_line(&self, text: &str) -> usize {
        if text.len() <= self.bytes {
            return self.lines;
        }
        let loaded = (0..=self.bytes).rev().find_map(|end| text.get(..end));
        lines_in(loaded.unwrap_or_default()).min(self.lines)
    }
}
