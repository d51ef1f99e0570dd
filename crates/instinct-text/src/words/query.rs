//! The terms that a query asks for.

use foldhash::HashMap;

use super::terms::{Shape, shaped_terms};

/// Bounds the work per byte searched. A longer query keeps its start and its end, where a prompt
/// has its request and a tool its error.
const MAX_TERMS: usize = 256;
/// How many bytes of each end of a query are read.
const MAX_END: usize = 8 << 10;
/// Anything longer is data, not a word.
pub(super) const MAX_WORD: usize = 128;

/// One of the distinct terms of a query.
#[derive(Clone, Debug)]
pub struct Term {
    /// In lower case, and stemmed if it is a word.
    pub text: String,
    /// How the query wrote it.
    pub shape: Shape,
}

impl Term {
    /// Whether it stands for all the forms of a word. Any other is sought as it is spelt.
    pub(super) fn is_stem(&self) -> bool {
        matches!(self.shape, Shape::Word | Shape::Part)
    }
}

/// A query's distinct terms, and the order in which it has them.
pub(super) fn read(query: &str) -> (Vec<Term>, Vec<usize>) {
    let boundary = |at: usize| (0..=at).rfind(|&at| query.is_char_boundary(at)).unwrap_or(0);
    let ends = if query.len() > 2 * MAX_END {
        [&query[..boundary(MAX_END)], &query[boundary(query.len() - MAX_END)..]]
    } else {
        [query, ""]
    };
    let (mut terms, mut sequence) = (Vec::<Term>::new(), Vec::new());
    let mut known = HashMap::<String, usize>::default();
    for end in ends {
        shaped_terms(end, |text, shape| {
            if text.is_empty() || text.len() > MAX_WORD {
                return;
            }
            let index = *known.entry(text.into()).or_insert(terms.len());
            match terms.get_mut(index) {
                Some(term) if shape == Shape::Word => term.shape = shape,
                Some(_) => {}
                None => terms.push(Term { text: text.into(), shape }),
            }
            sequence.push(index);
        });
    }
    if terms.len() > MAX_TERMS { outermost(&terms, &sequence) } else { (terms, sequence) }
}

/// The query with only the [`MAX_TERMS`] terms that are nearest to one of its ends.
fn outermost(terms: &[Term], sequence: &[usize]) -> (Vec<Term>, Vec<usize>) {
    let (mut kept, mut numbers) = (Vec::new(), vec![None; terms.len()]);
    for &term in sequence.iter().zip(sequence.iter().rev()).flat_map(<[_; 2]>::from) {
        if numbers[term].is_none() && kept.len() < MAX_TERMS {
            numbers[term] = Some(kept.len());
            kept.push(terms[term].clone());
        }
    }
    (kept, sequence.iter().filter_map(|&term| numbers[term]).collect())
}
