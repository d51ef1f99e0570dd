//! What an agent does with an instinct, and how the instinct is faring.

use crate::{AsOf, Confidence, Day, Entry, Event, Policy, Score, kind::words};

words! {
    /// What an agent does with a lesson, from the least to the most.
    Stance, "stance" {
        /// It is not told.
        Ignore = "ignore",
        /// It is not told yet.
        Note = "note",
        /// It asks before applying it.
        Mention = "mention",
        /// It applies it.
        Follow = "follow",
        /// It applies it, and the lesson may become a rule.
        Promote = "promote",
    }
}

words! {
    /// How an instinct is faring. Where several apply, the first counts.
    Status, "status" {
        /// Ready to become a rule.
        PromotionCandidate = "promotion-candidate",
        /// Its last event went against it, or it is stale, dormant or decayed.
        Decaying = "decaying",
        /// Confirmed, or matched by an import, lately: by default, in the last 7 days.
        Reinforced = "reinforced",
        /// Never confirmed.
        New = "new",
        /// None of the others.
        Stable = "stable",
    }
}

/// What a journal knows of a lesson, and its file does not. The default knows nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Activity {
    /// Sessions started since its last event.
    pub idle_sessions: u32,
    /// Its last event, if that happened here.
    pub latest: Option<Event>,
    /// The last day on which it was confirmed here.
    pub confirmed: Option<Day>,
    /// How many of its sightings are captures, if it was merged with copies.
    #[doc(hidden)]
    pub merged_captures: u32,
}

impl Entry {
    /// What an agent should do with this instinct on `today`; `None` for any other kind.
    pub fn stance(&self, today: impl Into<AsOf>, activity: &Activity) -> Option<Stance> {
        let today = today.into();
        let score = self.standing()?.score_on(today);
        let confidence = score.written();
        let policy = &today.policy;
        let has_enough_evidence = confidence >= policy.promote_at
            && self.confirmations(activity) >= policy.promote_after_confirmations;
        let proven = match score {
            Score::Track(_) => has_enough_evidence,
            Score::Linear(_) => has_enough_evidence && self.was_confirmed(activity),
            Score::Tally(tally) => {
                tally.confirmed >= policy.promote_after_sessions && !tally.is_losing()
            }
        };
        Some(match score {
            _ if proven && self.details().decision.is_none() => Stance::Promote,
            Score::Tally(tally) if tally.is_losing() => Stance::Mention,
            Score::Tally(_) => Stance::Follow,
            _ if confidence < Confidence::TENTATIVE => Stance::Ignore,
            Score::Track(_) if confidence < Confidence::MODERATE => Stance::Note,
            _ if confidence < Confidence::STRONG => Stance::Mention,
            _ => Stance::Follow,
        })
    }

    /// How this instinct is faring on `today`; `None` for any other kind.
    pub fn status(&self, today: impl Into<AsOf>, activity: &Activity) -> Option<Status> {
        let (today, standing) = (today.into(), self.standing()?);
        let decaying = match standing.score {
            Score::Track(track) => track.streak > 0 || self.is_stale(activity, &today.policy),
            Score::Tally(tally) => {
                tally.was_last_violated() || tally.is_dormant_on(self.last, today)
            }
            Score::Linear(linear) => {
                linear.setback
                    || matches!(activity.latest, Some(Event::Contradicted | Event::Corrected))
                    || standing.confidence(today) < linear.confidence
            }
        };
        let confirmed_on = match activity.latest {
            Some(_) => activity.confirmed,
            // With no journal, the last event of a confirmed lesson is taken for a confirmation.
            None if self.was_confirmed(activity) => self.last,
            None => None,
        };
        let recent = |day| today.day.days_since(day) <= today.policy.reinforced_for_days;
        Some(if self.stance(today, activity)? == Stance::Promote {
            Status::PromotionCandidate
        } else if decaying {
            Status::Decaying
        } else if confirmed_on.max(self.details().reinforced).is_some_and(recent) {
            Status::Reinforced
        } else if self.was_confirmed(activity) {
            Status::Stable
        } else {
            Status::New
        })
    }

    /// Whether this is a [`Track`](crate::Track) instinct that has been idle for too many sessions.
    #[doc(hidden)]
    pub fn is_stale(&self, activity: &Activity, policy: &Policy) -> bool {
        matches!(self.score, Some(Score::Track(_)))
            && activity.idle_sessions >= policy.stale_after_sessions
    }
}
