//! Failed commands, and the near-identical ones that then worked.
#![allow(dead_code)]

use instinct_core::Day;

use crate::{
    model::{at::At, error::Error, outcome::Outcome, proposal::Proposal},
    store::Checkout,
};

/// A command line that an agent ran.
pub(crate) struct Attempt {
    pub(crate) command: String,
    pub(crate) outcome: Ended,
}

/// How a command line ended.
pub(crate) enum Ended {
    Worked,
    Failed { error: String },
}

/// What one session's commands have shown so far.
#[derive(Default)]
pub(crate) struct Session {
    day: Option<Day>,
}

impl Session {
    /// Dates the commands that follow. Undated ones count as today's.
    pub(crate) fn on(&mut self, day: Day) {
        self.day = Some(day);
    }

    pub(crate) fn ran(&mut self, _attempt: Attempt) {}

    /// A file was changed.
    pub(crate) fn edited(&mut self) {}
}

/// Counts sessions, oldest first and each under its host's id, and proposes the fixes that are
/// due, in a transaction of its own. It gives the pending proposals of fixes.
pub(crate) fn learn(
    _store: &Checkout,
    _sessions: Vec<(String, Session)>,
    _at: &At,
) -> Result<(Outcome, Vec<Proposal>), Error> {
    Ok((Outcome::default(), Vec::new()))
}
