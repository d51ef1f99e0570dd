//! Compares lessons by their words, in any script and without a model.
//!
//! A text is read twice. Its [`fingerprint`] is strict and decides [`Verdict::Same`], the only
//! verdict that changes data. Its [`claim`]s are loose and decide what is merely reported.

mod ban;
mod claim;
mod conflict;
mod finder;
mod fingerprint;
mod hash;
mod index;
mod inflection;
mod lexicon;
mod query;
mod rarity;
mod reader;
mod sketch;
mod starts;
mod statement;
mod terms;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use finder::{Finder, Found};
pub use index::Index;
pub use query::Term;
pub use rarity::WordRarity;
pub use reader::is_cjk;
pub use sketch::Sketch;
pub use statement::{Statement, Verdict};
pub use terms::{Shape, is_stop_word, shaped_terms, stem_by_script, terms};
