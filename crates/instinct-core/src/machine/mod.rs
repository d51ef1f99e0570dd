//! The three scoring machines, and what they have in common.

/// Gives each named field a method that returns a copy with another value in it.
macro_rules! setters {
    ($($field:ident: $ty:ty),+) => {$(
        #[doc = concat!("A copy with this `", stringify!($field), "`.")]
        #[must_use]
        pub fn $field(self, value: $ty) -> Self {
            Self { $field: value, ..self }
        }
    )+};
}

mod linear;
mod merge;
mod tally;
mod track;

use std::fmt;

pub use linear::{AsOf, Linear};
pub use tally::{Mark, Tally};
pub use track::Track;

use crate::{Confidence, Counted, Day, Effect, Event, Reason};

/// The state of one of the machines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Score {
    /// Rungs of confidence.
    Track(Track),
    /// Sessions for and against.
    Tally(Tally),
    /// Steps of a tenth, with decay.
    Linear(Linear),
}

impl Score {
    /// The confidence that a score stands for, from the text that it is displayed as.
    #[doc(hidden)]
    pub fn confidence_of(shown: &str) -> Option<Confidence> {
        let Some(tally) = shown.strip_prefix('✓') else { return shown.parse().ok() };
        let (confirmed, violated) = tally.split_once(" ✗")?;
        let tally = Tally::NEW.confirmed(confirmed.parse().ok()?).violated(violated.parse().ok()?);
        Some(tally.confidence())
    }

    /// How often the lesson was seen to hold, and how often not.
    pub fn counts(self) -> (u32, u32) {
        match self {
            Self::Track(track) => (track.seen, track.against),
            Self::Tally(tally) => (tally.confirmed, tally.violated),
            Self::Linear(linear) => (linear.confirmed, linear.contradicted),
        }
    }

    /// Whether its latest evidence is known to have gone against it.
    #[doc(hidden)]
    pub fn is_set_back(self) -> bool {
        match self {
            Self::Track(track) => track.streak > 0,
            Self::Tally(tally) => tally.was_last_violated(),
            Self::Linear(linear) => linear.setback,
        }
    }

    /// The confidence as written, before any decay.
    pub fn written(self) -> Confidence {
        match self {
            Self::Track(track) => track.confidence,
            Self::Tally(tally) => tally.confidence(),
            Self::Linear(linear) => linear.confidence,
        }
    }
}

impl fmt::Display for Score {
    /// `✓2 ✗0` for a tally, else the confidence as written.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tally(tally) => f.pad(&format!("✓{} ✗{}", tally.confirmed, tally.violated)),
            Self::Track(_) | Self::Linear(_) => self.written().fmt(f),
        }
    }
}

impl From<Track> for Score {
    fn from(track: Track) -> Self {
        Self::Track(track)
    }
}

impl From<Tally> for Score {
    fn from(tally: Tally) -> Self {
        Self::Tally(tally)
    }
}

impl From<Linear> for Score {
    fn from(linear: Linear) -> Self {
        Self::Linear(linear)
    }
}

/// A score and the day of its last event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Standing {
    /// The machine's state.
    pub score: Score,
    /// The day of the last event that counted.
    pub last: Option<Day>,
}

/// What one event came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The standing after it.
    pub after: Standing,
    /// Why.
    pub reason: Reason,
}

impl Standing {
    /// A score as of its last event.
    pub fn new(score: impl Into<Score>, last: Option<Day>) -> Self {
        Self { score: score.into(), last }
    }

    /// The score as of `today`. Only [`Linear`] moves by itself.
    pub fn score_on(self, today: impl Into<AsOf>) -> Score {
        match self.score {
            Score::Linear(linear) => linear.decayed(today.into().decay_since(self.last)).into(),
            score @ (Score::Track(_) | Score::Tally(_)) => score,
        }
    }

    /// The confidence as of `today`.
    pub fn confidence(self, today: impl Into<AsOf>) -> Confidence {
        self.score_on(today).written()
    }

    /// Applies one event. `earlier` is what this session has already counted for the lesson; only
    /// a [`Tally`] uses it.
    #[must_use]
    pub fn step(self, event: Event, today: impl Into<AsOf>, earlier: Option<Counted>) -> Step {
        let today = today.into();
        let day = self.last.map_or(today.day, |last| last.max(today.day));
        let (score, reason): (Score, _) = match self.score_on(today) {
            Score::Track(track) => as_score(track.step(event)),
            Score::Tally(tally) => as_score(tally.step(event, day, earlier)),
            Score::Linear(linear) => as_score(linear.step(event)),
        };
        let after = match (reason, score) {
            // Rewording is not evidence, so the date stays. Storing the decay would charge it twice.
            (Reason::Reworded, Score::Linear(_)) => self,
            (Reason::Reworded, _) => Self { score, ..self },
            _ if reason.effect() == Effect::Counts => Self { score, last: Some(day) },
            _ => self,
        };
        Step { after, reason }
    }

    /// The arithmetic of [`Entry::absorb`](crate::Entry::absorb). `also_held` is how often `other`
    /// held, counted the way this machine counts.
    pub(crate) fn absorb(self, other: Self, also_held: u32, today: AsOf) -> Self {
        let last = self.last.max(other.last);
        let held = self.score.counts().0.saturating_add(also_held);
        let failed = self.score.counts().1.saturating_add(other.score.counts().1);
        let ceiling = |score| match score {
            Score::Track(track) => track.ceiling(),
            Score::Tally(_) | Score::Linear(_) => None,
        };
        let highest = self.confidence(today).max(other.confidence(today));
        let confidence =
            [self.score, other.score].into_iter().filter_map(ceiling).fold(highest, Ord::min);
        let later = if other.last > self.last { other.score } else { self.score };
        let score = match (self.score, other.score) {
            (Score::Track(track), other) => {
                let cap = if let Score::Track(other) = other { other.cap } else { None };
                let streak = if let Score::Track(later) = later {
                    later.streak
                } else {
                    later.is_set_back().into()
                };
                let cap = track.cap.into_iter().chain(cap).min();
                Track { confidence, seen: held, against: failed, streak, cap }.into()
            }
            (Score::Tally(_), _) => {
                let mark = if let Score::Tally(later) = later { later.mark } else { None };
                Tally { confirmed: held, violated: failed, mark }.into()
            }
            (Score::Linear(_), _) => {
                let setback = later.is_set_back();
                Linear { confidence, confirmed: held, contradicted: failed, setback }.into()
            }
        };
        Self { score, last }.reading_as_written(today)
    }

    /// Makes up for decay, so that the confidence now written is the one read on `today`.
    #[must_use]
    #[doc(hidden)]
    pub fn reading_as_written(self, today: impl Into<AsOf>) -> Self {
        match self.score {
            Score::Linear(linear) => {
                Self::new(linear.undecayed(today.into().decay_since(self.last)), self.last)
            }
            Score::Track(_) | Score::Tally(_) => self,
        }
    }
}

fn as_score((state, reason): (impl Into<Score>, Reason)) -> (Score, Reason) {
    (state.into(), reason)
}

/// The confidence that an evaluator's verdict gives. A failure never raises it.
fn measured(before: Confidence, passed: bool, score: Confidence) -> Confidence {
    if passed {
        score.min(Confidence::PROMOTABLE)
    } else {
        score.min(Confidence::TENTATIVE).min(before)
    }
}
