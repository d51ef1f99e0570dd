//! Linear: steps of a tenth between 0.3 and 0.9, and decay when idle.

use super::measured;
use crate::{Confidence, Day, Event, Policy, Reason};

const FLOOR: Confidence = Confidence::TENTATIVE;
const CEILING: Confidence = Confidence::PROMOTABLE;
const STEP: u8 = 10;
const DECAY_PER_WEEK: Confidence = Confidence(2);

/// The machine of `frontmatter` instincts, and of coach lessons with the older `[0.75]` badge.
///
/// By default it loses 0.02 for each full idle week past the first four. Decay is worked out on
/// reading and written only by the next event, so it cannot be charged twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Linear {
    /// The belief on the day of the last event.
    pub confidence: Confidence,
    /// Confirmations and endorsements.
    pub confirmed: u32,
    /// Contradictions and corrections.
    pub contradicted: u32,
    /// Whether the latest evidence went against it.
    pub setback: bool,
}

impl Linear {
    /// A lesson just captured.
    pub const NEW: Self =
        Self { confidence: Confidence::MODERATE, confirmed: 0, contradicted: 0, setback: false };

    setters!(confidence: Confidence, confirmed: u32, contradicted: u32, setback: bool);

    /// A lesson captured with a stated confidence; `None` outside 0.3 to 0.9.
    #[doc(hidden)]
    pub fn starting_at(confidence: Confidence) -> Option<Self> {
        (FLOOR..=CEILING).contains(&confidence).then_some(Self { confidence, ..Self::NEW })
    }

    pub(super) fn step(self, event: Event) -> (Self, Reason) {
        let before = self.confidence;
        let at = |confidence| Self { confidence, ..self };
        let upheld = |confidence| Self {
            confirmed: self.confirmed.saturating_add(1),
            setback: false,
            ..at(confidence)
        };
        let set_back = |by| Self {
            contradicted: self.contradicted.saturating_add(1),
            setback: true,
            ..at(lowered(before, by))
        };
        match event {
            Event::Confirmed if before >= CEILING => (upheld(before), Reason::AtCeiling),
            Event::Confirmed => (upheld(before.more(STEP).min(CEILING)), Reason::Raised),
            Event::Contradicted => (set_back(STEP), Reason::Lowered),
            Event::Corrected => (set_back(2 * STEP), Reason::Lowered),
            Event::Mixed => (self, Reason::Held),
            Event::Endorsed => (upheld(before.max(Confidence::ENDORSED)), Reason::Vouched),
            Event::Sometimes => (at(before.min(Confidence::MODERATE)), Reason::Limited),
            Event::Narrowed => (Self { setback: false, ..at(Confidence::MODERATE) }, Reason::Reset),
            Event::Rewritten => (self, Reason::Reworded),
            Event::Passed(score) => (upheld(measured(before, true, score)), Reason::Measured),
            Event::Failed(score) => (
                Self { confidence: measured(before, false, score), ..set_back(0) },
                Reason::Measured,
            ),
        }
    }

    pub(super) fn decayed(self, decay: u8) -> Self {
        Self { confidence: lowered(self.confidence, decay), ..self }
    }

    /// The state that decays to this one.
    pub(super) fn undecayed(self, decay: u8) -> Self {
        if self.confidence > FLOOR { self.confidence(self.confidence.more(decay)) } else { self }
    }
}

/// Stops at the floor. A value that is already below the floor stays as it is.
fn lowered(confidence: Confidence, by: u8) -> Confidence {
    confidence.less(by).max(FLOOR).min(confidence)
}

/// The day on which a score is read, how fast [`Linear`] decays, and the [`Policy`] that judges the
/// score. A [`Day`] converts into one with the usual rate and the default policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AsOf {
    pub(crate) day: Day,
    decay_per_week: Confidence,
    pub(crate) policy: Policy,
}

impl AsOf {
    /// With another loss for each idle week; 0 turns decay off.
    pub fn with_decay(day: Day, decay_per_week: Confidence) -> Self {
        Self { day, decay_per_week, policy: Policy::default() }
    }

    /// The same day and decay, under another policy.
    #[must_use]
    pub fn policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }

    pub(super) fn decay_since(self, last: Option<Day>) -> u8 {
        let idle_weeks = last.map_or(0, |last| self.day.days_since(last)) / 7;
        let charged_weeks = idle_weeks.saturating_sub(self.policy.decay_after_weeks);
        let decay = charged_weeks * u32::from(self.decay_per_week.0);
        u8::try_from(decay).unwrap_or(u8::MAX)
    }
}

impl From<Day> for AsOf {
    fn from(day: Day) -> Self {
        Self::with_decay(day, DECAY_PER_WEEK)
    }
}
