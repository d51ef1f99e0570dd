//! One module a format, and the one place where each is registered.

mod archive;
mod coach;
mod frontmatter;
mod learning;
mod log;
mod memory;
mod outline;
mod pipe;
mod prose;
mod solution;

pub(crate) use archive::Archive;
pub(crate) use coach::swept_at;
use instinct_core::Format;
pub use learning::{LearningFolder, LearningIndex};
pub(crate) use memory::{Instructions, linked_notes};
pub use outline::{Label, Labelled};
pub(crate) use outline::{Lead, Note, is_bullet};
pub(crate) use prose::{Prose, statements};

use crate::syntax::Syntax;

/// In the order of [`Format::ALL`]. A `match` would need a catch-all arm in this crate, whereas a
/// new format does not compile until it is in this array.
const SYNTAXES: [&dyn Syntax; Format::ALL.len()] = [
    &pipe::Pipe,
    &coach::Coach,
    &frontmatter::Frontmatter,
    &memory::Memory,
    &log::Log,
    &solution::Solution,
    &learning::Learning,
    &outline::Lessons,
];

pub(crate) fn syntax(format: Format) -> &'static dyn Syntax {
    SYNTAXES[format as usize]
}
