//! Track: a guess climbs rungs, and falls fast.

use super::measured;
use crate::{Confidence, Event, Reason};

const RUNGS: [Confidence; 5] = [
    Confidence::TENTATIVE,
    Confidence::MODERATE,
    Confidence::STRONG,
    Confidence::ENDORSED,
    Confidence::PROMOTABLE,
];
const SIGHTINGS_FOR_TOP_RUNG: u32 = 5;
const COLLAPSED: Confidence = Confidence(10);

/// The machine of `pipe` instincts. Confirmations climb the rungs 0.3, 0.5, 0.7, 0.8 and 0.9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Track {
    /// The present belief, which a person may have set between rungs.
    pub confidence: Confidence,
    /// Sightings, the first included.
    pub seen: u32,
    /// All contradictions.
    pub against: u32,
    /// Contradictions in a row.
    pub streak: u32,
    /// The most that confirmations may give.
    pub cap: Option<Confidence>,
}

impl Track {
    /// A first sighting.
    pub const NEW: Self =
        Self { confidence: Confidence::TENTATIVE, seen: 1, against: 0, streak: 0, cap: None };

    setters!(confidence: Confidence, seen: u32, against: u32, streak: u32, cap: Option<Confidence>);

    /// The most that a merge may give. The user capped the lesson itself, so the cap also limits
    /// the copy or branch that it is merged with.
    pub(super) fn ceiling(self) -> Option<Confidence> {
        self.cap.map(|cap| cap.max(self.confidence))
    }

    pub(super) fn step(self, event: Event) -> (Self, Reason) {
        let Self { confidence: before, cap, .. } = self;
        let at = |confidence| Self { confidence, ..self };
        match event {
            Event::Confirmed => {
                Self { seen: self.seen.saturating_add(1), streak: 0, ..self }.climb()
            }
            Event::Contradicted => {
                let (confidence, reason) = match self.streak {
                    0 => (Confidence(before.0 / 2), Reason::Halved),
                    _ => (before.min(COLLAPSED), Reason::Collapsed),
                };
                let against = self.against.saturating_add(1);
                let streak = self.streak.saturating_add(1);
                (Self { confidence, against, streak, ..self }, reason)
            }
            Event::Mixed => (self, Reason::Held),
            Event::Endorsed => (
                Self { streak: 0, cap: None, ..at(before.max(Confidence::ENDORSED)) },
                Reason::Vouched,
            ),
            Event::Sometimes => {
                let half = Confidence::MODERATE;
                (Self { cap: Some(half), ..at(before.min(half)) }, Reason::Limited)
            }
            Event::Narrowed => (
                Self { against: 0, streak: 0, cap: None, ..at(Confidence::MODERATE) },
                Reason::Reset,
            ),
            Event::Rewritten => (self, Reason::Reworded),
            Event::Corrected => (self, Reason::Overruled),
            Event::Passed(score) => {
                let score = cap.map_or(score, |cap| cap.min(score));
                (at(measured(before, true, score)), Reason::Measured)
            }
            Event::Failed(score) => (at(measured(before, false, score)), Reason::Measured),
        }
    }

    fn climb(self) -> (Self, Reason) {
        let proven = self.seen >= SIGHTINGS_FOR_TOP_RUNG && self.against == 0;
        let (confidence, reason) =
            match (RUNGS.into_iter().find(|r| *r > self.confidence), self.cap) {
                (None, _) => (self.confidence, Reason::AtCeiling),
                (Some(Confidence::PROMOTABLE), _) if !proven => (self.confidence, Reason::Unproven),
                (Some(rung), Some(cap)) if rung > cap => (self.confidence.max(cap), Reason::Capped),
                (Some(rung), _) => (rung, Reason::Climbed),
            };
        (Self { confidence, ..self }, reason)
    }
}
