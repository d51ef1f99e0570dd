//! What can happen to an instinct, and why its score moves.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Confidence;

/// A piece of evidence about an instinct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// It held again.
    Confirmed,
    /// It did not hold.
    Contradicted,
    /// It held in part.
    Mixed,
    /// The user says that it holds.
    Endorsed,
    /// The user says that it holds only sometimes.
    Sometimes,
    /// It was reworded to claim less.
    Narrowed,
    /// It was reworded to claim the same.
    Rewritten,
    /// The user corrected what it led to.
    Corrected,
    /// An evaluator found that it reproduces, with this score.
    Passed(Confidence),
    /// An evaluator found that it does not, with this score.
    Failed(Confidence),
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Confirmed => "confirmed",
            Self::Contradicted => "contradicted",
            Self::Mixed => "mixed",
            Self::Endorsed => "endorsed",
            Self::Sometimes => "sometimes",
            Self::Narrowed => "narrowed",
            Self::Rewritten => "rewritten",
            Self::Corrected => "corrected",
            Self::Passed(_) => "passed",
            Self::Failed(_) => "failed",
        })
    }
}

/// The one event that a session has already counted for a [`Tally`](crate::Tally) lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Counted {
    /// The session captured the lesson.
    Capture,
    /// The session followed it.
    Confirmation,
    /// The session broke it.
    Violation,
}

/// What a step does to its lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// The lesson takes the new standing.
    Counts,
    /// Nothing changes, and nothing is wrong.
    Ignored,
    /// The machine has no such event.
    Refused,
    /// The lesson leaves the store.
    Retires,
}

/// Why a step came out as it did. It displays as a phrase for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// Up one rung.
    Climbed,
    /// The cap allows no more.
    Capped,
    /// The top rung needs more sightings, or a clean record.
    Unproven,
    /// Evidence gives no more than this.
    AtCeiling,
    /// A contradiction halves.
    Halved,
    /// A second contradiction in a row.
    Collapsed,
    /// Up by a tenth.
    Raised,
    /// Down by a tenth, or two after a correction.
    Lowered,
    /// Mixed evidence moves nothing.
    Held,
    /// The user's word.
    Vouched,
    /// It holds only sometimes.
    Limited,
    /// A narrower claim starts from the middle.
    Reset,
    /// New words keep the evidence.
    Reworded,
    /// An evaluator's score.
    Measured,
    /// One more session followed it.
    Followed,
    /// One more session broke it.
    Violated,
    /// A violation takes the place of the same session's confirmation.
    Replaced,
    /// The session has had its event.
    AlreadyCounted,
    /// A tally has no place for mixed evidence.
    NotTallied,
    /// A tally has no place for "sometimes".
    NeedsRewording,
    /// A correction ends the guess.
    Overruled,
}

impl Reason {
    /// What becomes of the lesson.
    pub fn effect(self) -> Effect {
        match self {
            Self::AlreadyCounted | Self::NotTallied => Effect::Ignored,
            Self::NeedsRewording => Effect::Refused,
            Self::Overruled => Effect::Retires,
            _ => Effect::Counts,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Climbed => "up one rung",
            Self::Capped => "held by its cap, which `endorse` lifts",
            Self::Unproven => "0.9 needs five sightings and no contradiction",
            Self::AtCeiling => "evidence gives no more than 0.9",
            Self::Halved => "a contradiction halves it",
            Self::Collapsed => "contradicted twice in a row: 0.1 at most",
            Self::Raised => "up by 0.1, to 0.9 at most",
            Self::Lowered => "lowered, to 0.3 at least",
            Self::Held => "mixed evidence holds it",
            Self::Vouched => "the user says so: 0.8 at least",
            Self::Limited => "true only sometimes: 0.5 at most",
            Self::Reset => "a narrower claim starts at 0.5",
            Self::Reworded => "new words, same evidence",
            Self::Measured => "set by the evaluator's score",
            Self::Followed => "followed in one more session",
            Self::Violated => "violated in one more session",
            Self::Replaced => "a violation replaces the same session's confirmation",
            Self::AlreadyCounted => {
                "a coach lesson counts one event a session, or a day without one"
            }
            Self::NotTallied => "mixed evidence does not count for a coach lesson",
            Self::NeedsRewording => "a coach lesson cannot hold only sometimes",
            Self::Overruled => "the user corrected it",
        })
    }
}
