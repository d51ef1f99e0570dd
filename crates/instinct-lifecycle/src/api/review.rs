//! The handle to a walk through all that needs a decision.

use super::{Store, transaction};
use crate::{
    Accept, At, Choice, Destination, Error, Kinds, Op, Outcome, Question, Topic, Triage,
    model::error::STALE,
    project::{Project, draft::Draft},
    recall::review::{
        self,
        effect::{self, Effect},
    },
    rules::{guarded, sweep},
};

/// A walk through all that needs a person's decision, from [`Store::review`].
///
/// Each decision is a transaction, and no lock is held in between. After each the questions are
/// found anew, so one that has become moot is not asked.
///
/// ```
/// use instinct_lifecycle::{At, Choice, Correct, Store, Topic};
///
/// # let folder = tempfile::tempdir()?;
/// # let root = folder.path();
/// let (store, at) = (Store::open(root)?, At::new("2026-06-12".parse()?));
/// store.run([Correct::new("Never run `git push --force`").into()], &at)?;
///
/// let mut review = store.review(None, &at)?;
/// assert_eq!(review.waiting()[0].topic, Topic::Guard);
/// review.decide(Choice::Accept)?;
/// assert!(review.waiting().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Review {
    store: Store,
    at: At,
    only: Option<Topic>,
    waiting: Vec<Question>,
    skipped: Vec<Question>,
    /// With no op if nothing was written, as in a dry run.
    decided: Vec<(Question, Option<Op>)>,
}

impl Review {
    pub(super) fn start(store: &Store, only: Option<Topic>, at: &At) -> Result<Self, Error> {
        let (waiting, skipped, decided) = Default::default();
        let mut review =
            Self { store: store.clone(), at: at.clone(), only, waiting, skipped, decided };
        review.refresh()?;
        Ok(review)
    }

    /// What is neither decided nor skipped. The first is the current question.
    pub fn waiting(&self) -> &[Question] {
        &self.waiting
    }

    /// How many decisions were made and not undone.
    pub fn decided(&self) -> usize {
        self.decided.len()
    }

    /// Leaves the current question for another review.
    pub fn skip(&mut self) {
        if !self.waiting.is_empty() {
            self.skipped.push(self.waiting.remove(0));
        }
    }

    /// Answers the current question, as one transaction.
    ///
    /// # Errors
    /// If `choice` is not among its choices, and as for [`Store::run`]. With the code `stale`, if
    /// someone else has settled or changed what it asks about; it then waits no longer.
    pub fn decide(&mut self, choice: Choice) -> Result<Outcome, Error> {
        let (project, question) = self.current()?;
        let effect = effect::of(&project, &question, choice)?;
        self.carry_out(question, effect)
    }

    /// Accepts the current proposal in other words, or to another destination.
    ///
    /// # Errors
    /// If the current question is no proposal, and as for [`Self::decide`].
    pub fn accept_as(
        &mut self,
        wording: Option<String>,
        to: Option<Destination>,
    ) -> Result<Outcome, Error> {
        let (_, question) = self.current()?;
        let number = question.proposal.as_ref().ok_or_else(effect::not_offered)?.number;
        self.carry_out(question, Effect::Triage(Triage::Accept(Accept { number, wording, to })))
    }

    /// Reverses this review's last decision that stands, whose question then waits again.
    ///
    /// # Errors
    /// If there is none, and as for [`Store::undo`].
    pub fn undo(&mut self) -> Result<Outcome, Error> {
        let outcome = match self.decided.last() {
            Some((_, Some(op))) => self.store.undo(Some(*op), &self.at)?,
            Some((_, None)) => Outcome::default(),
            None => return Err(Error::invalid("nothing has been decided", "answer a question")),
        };
        self.decided.pop();
        self.refresh()?;
        Ok(outcome)
    }

    /// The current question as it stands now: the files may have changed while the user thought.
    fn current(&mut self) -> Result<(Project, Question), Error> {
        let asked = self.waiting.first().ok_or_else(effect::not_offered)?.clone();
        let project = self.store.read(Kinds::ALL)?.0;
        let fresh = review::questions(&project, Some(asked.topic), &self.at)?;
        if let Some(question) = fresh.into_iter().find(|question| question.is_same(&asked)) {
            return Ok((project, question));
        }
        self.refresh()?;
        let message = "this has been settled or changed since it was asked, so nothing was done";
        Err(Error::refused(STALE, message, "go on with the next question"))
    }

    fn carry_out(&mut self, question: Question, effect: Effect) -> Result<Outcome, Error> {
        let Self { store, at, .. } = self;
        let decide = |change: &dyn Fn(&mut Draft<'_>) -> _| {
            store.worded(transaction::decide(&store.0, at, change))
        };
        let outcome = match effect {
            Effect::Triage(triage) => store.triage(&triage, at),
            Effect::Run(commands) => store.run(commands, at),
            Effect::ArchiveStale(lesson) => decide(&|draft| sweep::archive_stale(draft, &lesson)),
            Effect::DismissGuards => decide(&|draft| {
                guarded::dismiss(draft, &question.guards);
                Ok(())
            }),
        }?;
        self.decided.push((question, outcome.op));
        self.refresh()?;
        Ok(outcome)
    }

    fn refresh(&mut self) -> Result<(), Error> {
        let mut waiting = review::questions(&self.store.read(Kinds::ALL)?.0, self.only, &self.at)?;
        let unwritten = self.decided.iter().filter(|(_, op)| op.is_none());
        for passed in unwritten.map(|(question, _)| question).chain(&self.skipped) {
            waiting.retain(|question| !question.is_same(passed));
        }
        self.waiting = waiting;
        Ok(())
    }
}
