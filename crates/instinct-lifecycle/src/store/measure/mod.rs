//! Gathers evidence from files and child processes, with no lock held.

mod claim;
mod process;
mod scratch;
mod seek;
mod validate;

use super::Store;
use crate::{
    at::At, draft::Draft, error::Error, kinds::Kinds, measure::Findings, outcome::Outcome, rules,
};

impl Store {
    /// Makes each finding that recurs in three files or more an instinct, "Avoid: …", that cites
    /// them. Credentials in it are redacted, and a file counts once.
    ///
    /// # Errors
    /// As for [`Self::run`].
    pub fn findings(&self, review: &Findings, at: &At) -> Result<Outcome, Error> {
        let recurring = review.recurring(|file| self.cite(file));
        // Faults in these files are this folder's, even if it has no store yet.
        let project = Self { is_project: true, ..self.clone() };
        project.weigh(Kinds::INSTINCTS | Kinds::RULES, at, |draft| {
            draft.outcome.notices.extend(recurring.as_ref().err().cloned());
            recurring.iter().flatten().try_for_each(|fault| rules::measure::fault(draft, fault))
        })
    }

    fn weigh(
        &self,
        kinds: Kinds,
        at: &At,
        rule: impl Fn(&mut Draft<'_>) -> Result<(), Error>,
    ) -> Result<Outcome, Error> {
        self.transact(kinds, at, |snapshot| {
            let mut draft = Draft::open(snapshot, kinds, at)?;
            rule(&mut draft)?;
            draft.finish()
        })
    }
}
