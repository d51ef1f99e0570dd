//! What can be told of a text by itself. It knows no files, entries or scores.
//!
//! This crate serves `instinct-lifecycle`, and its API may change in any release.

pub mod citation;
pub mod digest;
pub mod json;
pub mod lines;
pub mod parallel;
pub mod secrets;
pub mod slug;
pub mod surrogates;
mod words;

pub use words::{
    Currency, Finder, Found, Index, Shape, Statement, Term, Verdict, currency, is_cjk,
    is_stop_word, shaped_terms, terms,
};
