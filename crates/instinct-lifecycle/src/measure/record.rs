//! Gathers evidence from files and child processes, with no lock held.

use super::Findings;
use crate::{
    model::{at::At, error::Error, kinds::Kinds, outcome::Outcome},
    project::draft::Draft,
    store::{Checkout, cite, transact},
};

/// Makes each finding that recurs in three files or more an instinct, "Avoid: …", that cites
/// them. Credentials in it are redacted, and a file counts once.
pub(crate) fn findings(store: &Checkout, review: &Findings, at: &At) -> Result<Outcome, Error> {
    let recurring = review.recurring(|file| cite::cite(store, file));
    // Faults in these files are this folder's, even if it has no store yet.
    let project = Checkout { is_project: true, ..store.clone() };
    weigh(&project, Kinds::INSTINCTS | Kinds::RULES, at, |draft| {
        draft.outcome.notices.extend(recurring.as_ref().err().cloned());
        recurring.iter().flatten().try_for_each(|fault| super::weigh::fault(draft, fault))
    })
}

pub(super) fn weigh(
    store: &Checkout,
    kinds: Kinds,
    at: &At,
    rule: impl Fn(&mut Draft<'_>) -> Result<(), Error>,
) -> Result<Outcome, Error> {
    transact::transact(store, kinds, at, |project| {
        let mut draft = Draft::open(project, kinds, at)?;
        rule(&mut draft)?;
        draft.finish()
    })
}
