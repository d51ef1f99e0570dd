//! One module a format, and the one place where each is registered.

mod archive;
mod coach;
mod frontmatter;
mod learning;
mod log;
mod memory;
mod pipe;
mod prose;
mod solution;

pub(crate) use archive::Archive;
pub(crate) use coach::swept_at;
use instinct_core::Format;
pub use learning::{LearningFolder, LearningIndex};
pub(crate) use memory::{Instructions, linked_notes};
pub(crate) use prose::{Prose, statements};

use crate::syntax::Syntax;

pub(crate) fn syntax(format: Format) -> &'static dyn Syntax {
    match format {
        Format::Pipe => &pipe::Pipe,
        Format::Coach => &coach::Coach,
        Format::Frontmatter => &frontmatter::Frontmatter,
        Format::Memory => &memory::Memory,
        Format::Learning => &learning::Learning,
        Format::Log => &log::Log,
        Format::Solution => &solution::Solution,
        _ => &Prose,
    }
}
