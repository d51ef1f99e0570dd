//! Lossless reading and editing of the Markdown files that hold an agent's lessons.
//!
//! Parsing never fails: a [`Document`] keeps every byte, the entries that it could read, and a
//! [`Diagnostic`] for each that it could not. A [`Revision`] changes only the spans that it must,
//! and keeps to the file's encoding, line ends and bullets.
//!
//! ```
//! use instinct_core::Format;
//! use instinct_md::{Document, Revision};
//!
//! let text = "* Use pnpm | Confidence: 70% | owner: web\r\n";
//! let document = Document::parse(Format::Pipe.into(), "instincts.md", text.into());
//! let mut entry = document.items()[0].entry.clone();
//! entry.text = "Use pnpm over npm".into();
//!
//! let mut revision = Revision::default();
//! revision.update(0, entry);
//! let revised = document.revise(&revision)?;
//! assert_eq!(revised.text(), "* Use pnpm over npm | Confidence: 70% | owner: web\r\n");
//! # Ok::<(), instinct_md::Diagnostic>(())
//! ```
//!
//! Items that are hidden from these docs serve `instinct-lifecycle` alone. They are outside the
//! stable API, and may change in any release.

mod adaptations;
mod card;
mod clauses;
mod diagnostic;
mod dialect;
mod document;
mod edit;
mod encoding;
mod escape;
mod format;
mod front_matter;
mod grammar;
mod guard;
mod hidden;
mod inline;
mod instructions;
mod observations;
mod outline;
mod page;
mod patterns;
mod reader;
mod remark;
mod revise;
mod scan;
mod section;
mod setting;
mod skill;
mod syntax;
mod trigger;
mod yaml;

pub use diagnostic::{Diagnostic, Severity};
pub use dialect::Dialect;
pub use document::Document;
pub use hidden::visible;
pub use inline::printable;
pub use page::Item;
pub use revise::Revision;

/// What serves `instinct-lifecycle` alone.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        adaptations::AdaptationLog,
        card::{Card, Field, with_note},
        encoding::text_of as decode,
        format::{Label, Labelled, LearningFolder, LearningIndex},
        front_matter::same_key,
        hidden::{Hidden, hidden_in, visible_as_in},
        inline::one_line,
        instructions::{MarkedBlock, imports},
        observations::{Observation, Observations},
        outline::Outline,
        patterns::PatternsFile,
        setting::with_setting,
        skill::{Skill, SkillName},
        trigger::{under_trigger, without_when},
        yaml::read_yaml,
    };
}
