//! The library's answers, as text for people.

mod diagnostics;
mod entries;
mod outcome;
pub(crate) mod patterns;
mod proposals;
mod search;
mod share;
mod show;
mod status;
mod table;
mod text;

pub(crate) use diagnostics::{diagnostics_in_brief, findings, refusal};
pub(crate) use entries::{context, list, nothing_listed};
pub(crate) use outcome::{beside_summary, outcome, summary};
pub(crate) use proposals::{proposal, proposals, reflection};
pub(crate) use search::{beside_matches, matches};
pub(crate) use share::{beside_export, conflicts, export, import};
pub(crate) use show::show;
pub(crate) use status::status;
pub(crate) use text::Text;
