//! Evidence from code, gathered in three ways:
//!
//! - `seek` counts the files in which an instinct holds;
//! - `findings` makes instincts of the faults that recur in a review;
//! - `validate` scores an instinct by running the caller's evaluator.
//!
//! Each gathers its facts with no lock held, then records them through the same rules as any other
//! evidence. None is a [`Command`](crate::Command), so no JSON from an agent can run a program.

mod findings;
mod seek;
mod validate;

use instinct_md::internal::one_line;
use instinct_text::secrets::redact;

pub use self::{
    findings::Findings,
    seek::Seek,
    validate::{Iterations, Validate},
};
pub(crate) use self::{findings::findings, seek::seek, validate::validate};
use crate::{
    model::{at::At, error::Error, kinds::Kinds, outcome::Outcome},
    project::draft::Draft,
    store::{Checkout, transact::transact},
};

/// Where `validate` logs its attempts, and so a file that `seek` does not read.
const TRAIL: &str = "continuous-learning-results.tsv";

/// Applies `rule` to a draft of the project, as one transaction.
fn record(
    store: &Checkout,
    kinds: Kinds,
    at: &At,
    rule: &dyn Fn(&mut Draft<'_>) -> Result<(), Error>,
) -> Result<Outcome, Error> {
    transact(store, kinds, at, |project| {
        let mut draft = Draft::open(project, kinds, at)?;
        rule(&mut draft)?;
        draft.finish()
    })
}

/// Another program's text, as one line with no credential in it.
fn redacted_line(text: &str) -> String {
    // Twice: a key block is known by its lines, and joining lines can complete an assignment.
    redact(&one_line(&redact(text))).into()
}
