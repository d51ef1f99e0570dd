//! What can be told from a text alone, without a model. It knows no files, entries or scores.
//!
//! | To | Use |
//! |---|---|
//! | tell whether two lessons agree or conflict | [`Statement`], and [`Index`] for many |
//! | search | [`terms`], [`Finder`], [`WordRarity`] |
//! | notice corrections and preferences in a prompt | [`signal`] |
//! | find or redact credentials | [`secrets`] |
//! | find the files, commits and hosts that a text names | [`citation`] |
//!
//! ```
//! use instinct_text::{Statement, Verdict};
//!
//! let advice = Statement::new("Use npm in CI", None);
//! let ban = Statement::new("Never use npm", None);
//! assert_eq!(advice.compare(&ban), Some(Verdict::Conflict));
//! ```
//!
//! This crate serves `instinct-lifecycle`, and its API may change in any release.

pub mod citation;
pub mod digest;
pub mod json;
pub mod lines;
pub mod own_question;
pub mod parallel;
pub mod secrets;
pub mod signal;
pub mod slug;
pub mod surrogates;
mod words;

pub use words::{
    Finder, Found, Index, Shape, Sketch, Statement, Term, Verdict, WordRarity, is_cjk,
    is_stop_word, shaped_terms, stem_by_script, terms,
};
