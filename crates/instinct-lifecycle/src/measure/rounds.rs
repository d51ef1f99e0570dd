//! The loop's policy: when to go on, when to try again, and what to tell the step.

use instinct_core::Confidence;

use super::{
    Iterations,
    verdict::{Mishap, Verdict},
};

const PIVOT_AFTER: u32 = 3;
const CHANGE_AFTER: u32 = 5;
const RETRIES: u32 = 3;
/// With no limit on rounds, this many in a row without a verdict end the loop.
const FRUITLESS: u32 = 10;

#[derive(Default)]
pub(crate) struct Rounds {
    limit: Iterations,
    pub(crate) done: u32,
    /// The verdict on the last commit that was kept, else the last failure.
    pub(crate) verdict: Option<Verdict>,
    pub(crate) best: Option<Confidence>,
    stalled: u32,
    fruitless: u32,
    retries: u32,
    mishap: Option<Mishap>,
}

impl Rounds {
    pub(crate) fn new(limit: Iterations) -> Self {
        Self { limit, ..Self::default() }
    }

    pub(crate) fn go_on(&self) -> bool {
        let is_perfect = self.best.is_some_and(|best| best.hundredths() == 100);
        self.limit.0.map_or(!is_perfect && self.fruitless < FRUITLESS, |limit| self.done < limit)
    }

    pub(crate) fn hint(&self) -> &'static str {
        match (self.mishap, self.stalled) {
            (Some(Mishap::Memory), _) => "smaller",
            (Some(Mishap::Syntax), _) => "fix-syntax",
            (_, CHANGE_AFTER..) => "change-approach",
            (_, PIVOT_AFTER..) => "pivot",
            _ => "",
        }
    }

    /// The score of the last commit that was kept.
    pub(crate) fn kept(&self) -> Option<Confidence> {
        self.verdict.filter(|verdict| verdict.pass).map(|verdict| verdict.score)
    }

    pub(crate) fn record(&mut self, result: Result<Verdict, Mishap>) {
        self.mishap = result.err();
        let is_final = matches!(result, Ok(_) | Err(Mishap::TimedOut | Mishap::Trespass));
        if !is_final && self.retries < RETRIES {
            self.retries += 1;
            return;
        }
        let passed = result.ok().filter(|verdict| verdict.pass).map(|verdict| verdict.score);
        if result.is_ok() && (passed.is_some() || self.kept().is_none()) {
            self.verdict = result.ok();
        }
        self.stalled = if passed > self.best { 0 } else { self.stalled + 1 };
        self.fruitless = if result.is_ok() { 0 } else { self.fruitless + 1 };
        (self.best, self.done, self.retries) = (self.best.max(passed), self.done + 1, 0);
    }
}
