//! Tally: sessions in which a lesson was followed, against those in which it was not.

use crate::{AsOf, Confidence, Counted, Day, Event, Reason};

/// The machine of `coach` lessons. It counts one event per lesson and session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tally {
    /// ✓: sessions in which the lesson was followed.
    pub confirmed: u32,
    /// ✗: sessions in which someone had to correct.
    pub violated: u32,
    /// What happened last, where that was no confirmation.
    pub mark: Option<Mark>,
}

/// The latest thing that happened to a [`Tally`] lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// It was violated on this day.
    Violated(Day),
    /// It was reworded on this day, which spares it until its next violation.
    Rewritten(Day),
}

impl Tally {
    /// A lesson just captured.
    pub const NEW: Self = Self { confirmed: 0, violated: 0, mark: None };

    setters!(confirmed: u32, violated: u32, mark: Option<Mark>);

    /// What ✓ − ✗ stands for in ranking, export and conversion.
    pub fn confidence(self) -> Confidence {
        match self.confirmed.checked_sub(self.violated) {
            None => Confidence::TENTATIVE,
            Some(0) => Confidence::MODERATE,
            Some(1) => Confidence::STRONG,
            Some(2) => Confidence::ENDORSED,
            Some(_) => Confidence::PROMOTABLE,
        }
    }

    /// Whether it was violated more often than followed.
    pub fn is_losing(self) -> bool {
        self.violated > self.confirmed
    }

    /// Whether its latest event is known to be a violation.
    #[doc(hidden)]
    pub fn was_last_violated(self) -> bool {
        match self.mark {
            Some(Mark::Violated(_)) => true,
            Some(Mark::Rewritten(_)) => false,
            None => self.confirmed == 0 && self.is_losing(),
        }
    }

    /// Whether it is losing, and its latest event was a violation.
    pub fn needs_rewriting(self) -> bool {
        self.is_losing() && self.was_last_violated()
    }

    /// Whether it was never confirmed, and six calendar months have passed since `last`.
    pub fn is_dormant(self, last: Option<Day>, today: Day) -> bool {
        self.is_dormant_on(last, today.into())
    }

    /// The same, with the months that the policy sets.
    #[doc(hidden)]
    pub fn is_dormant_on(self, last: Option<Day>, today: AsOf) -> bool {
        let months = today.policy.dormant_after_months;
        self.confirmed == 0 && last.is_some_and(|last| today.day.is_months_after(last, months))
    }

    pub(super) fn step(self, event: Event, day: Day, earlier: Option<Counted>) -> (Self, Reason) {
        match event {
            Event::Confirmed | Event::Endorsed | Event::Passed(_) => match earlier {
                None => {
                    let confirmed = self.confirmed.saturating_add(1);
                    (Self { confirmed, mark: None, ..self }, Reason::Followed)
                }
                Some(_) => (self, Reason::AlreadyCounted),
            },
            Event::Contradicted | Event::Corrected | Event::Failed(_) => {
                let (violated, mark) = (self.violated.saturating_add(1), Some(Mark::Violated(day)));
                match earlier {
                    None => (Self { violated, mark, ..self }, Reason::Violated),
                    Some(Counted::Confirmation) => {
                        let confirmed = self.confirmed.saturating_sub(1);
                        (Self { confirmed, violated, mark }, Reason::Replaced)
                    }
                    Some(Counted::Capture | Counted::Violation) => (self, Reason::AlreadyCounted),
                }
            }
            Event::Mixed => (self, Reason::NotTallied),
            Event::Sometimes => (self, Reason::NeedsRewording),
            Event::Narrowed | Event::Rewritten => {
                (Self { mark: Some(Mark::Rewritten(day)), ..self }, Reason::Reworded)
            }
        }
    }
}
