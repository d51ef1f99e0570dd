//! The loop's policy: when to go on, when to try again, and what to tell the step.

use instinct_core::Confidence;

use super::{
    request::Iterations,
    verdict::{Mishap, Verdict},
};

const PIVOT_AFTER: u32 = 3;
const CHANGE_AFTER: u32 = 5;
const RETRIES: u32 = 3;
/// With no limit on rounds, this many in a row without a verdict end the loop.
const FRUITLESS: u32 = 10;

#[derive(Default)]
pub(super) struct Rounds {
    limit: Iterations,
    pub(super) done: u32,
    /// The verdict on the last commit that was kept, else the last failure.
    pub(super) verdict: Option<Verdict>,
    pub(super) best: Option<Confidence>,
    /// Rounds since the best score last rose.
    stalled: u32,
    /// Rounds since the last verdict.
    fruitless: u32,
    retries: u32,
    mishap: Option<Mishap>,
}

impl Rounds {
    pub(super) fn new(limit: Iterations) -> Self {
        Self { limit, ..Self::default() }
    }

    pub(super) fn go_on(&self) -> bool {
        let is_perfect = self.best.is_some_and(|best| best.hundredths() == 100);
        match self.limit.0 {
            Some(limit) => self.done < limit,
            None => !is_perfect && self.fruitless < FRUITLESS,
        }
    }

    pub(super) fn hint(&self) -> &'static str {
        match (self.mishap, self.stalled) {
            (Some(Mishap::Memory), _) => "smaller",
            (Some(Mishap::Syntax), _) => "fix-syntax",
            (_, CHANGE_AFTER..) => "change-approach",
            (_, PIVOT_AFTER..) => "pivot",
            _ => "",
        }
    }

    /// The score of the last commit that was kept.
    pub(super) fn kept(&self) -> Option<Confidence> {
        self.verdict.filter(|verdict| verdict.pass).map(|verdict| verdict.score)
    }

    pub(super) fn record(&mut self, result: Result<Verdict, Mishap>) {
        self.mishap = result.err();
        let is_final = matches!(result, Ok(_) | Err(Mishap::TimedOut | Mishap::TouchedProtected));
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
        self.best = self.best.max(passed);
        self.done += 1;
        self.retries = 0;
    }
}
