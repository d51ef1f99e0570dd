//! The library's answers, as text for people.

mod answer;
mod ask;
mod diagnostics;
mod entries;
mod files;
pub(crate) mod guard;
mod history;
#[cfg(feature = "model")]
mod model;
mod outcome;
mod page;
pub(crate) mod patterns;
mod proposals;
mod report;
pub(crate) mod review;
mod search;
mod share;
mod show;
mod status;
mod table;
mod text;

pub(crate) use answer::{answer, beside_answer};
pub(crate) use ask::{echo, menu, prompt};
pub(crate) use diagnostics::{diagnostics_in_brief, refusal};
pub(crate) use history::history;
#[cfg(feature = "model")]
pub(crate) use model::{model, offer_model};
pub(crate) use outcome::{beside_summary, outcome};
pub(crate) use page::{PAGE_START, page, page_saved};
pub(crate) use proposals::reflection;
pub(crate) use share::{beside_export, conflicts, export};
pub(crate) use text::Text;
