//! What an instinct's counts mean, whichever machine keeps them.
//!
//! [`Track`](crate::Track) counts sightings, the capture among them. The others count confirmations.

use crate::{Activity, AsOf, Entry, Score};

impl Entry {
    /// False for an imported lesson, unless the import matched one that was already here.
    fn was_captured_here(&self) -> bool {
        self.imported_from().next().is_none() || self.details().reinforced.is_some()
    }

    /// How often it was confirmed. The sightings that captured it, or a copy of it, do not count.
    #[doc(hidden)]
    pub fn confirmations(&self, activity: &Activity) -> u32 {
        match self.score {
            Some(Score::Track(track)) => {
                let captures = activity.merged_captures.max(self.was_captured_here().into());
                track.seen.saturating_sub(captures)
            }
            score => score.map_or(0, |score| score.counts().0),
        }
    }

    /// What it has for `seen`, or would have as a [`Track`](crate::Track).
    #[doc(hidden)]
    pub fn sightings(&self) -> u32 {
        let held = self.score.map_or(0, |score| score.counts().0);
        match self.score {
            Some(Score::Track(_)) => held,
            _ => held.saturating_add(self.was_captured_here().into()),
        }
    }

    /// Whether this instinct was ever confirmed.
    #[doc(hidden)]
    pub fn was_confirmed(&self, activity: &Activity) -> bool {
        activity.confirmed.is_some() || self.confirmations(activity) > 0
    }

    /// Takes in a copy of this instinct, which another machine may have scored. Counts and remarks
    /// add, the later date stands, and so does the higher confidence as of `today`, within any cap.
    /// `activity` is the copy's. Nothing changes unless both have a score.
    pub fn absorb(&mut self, copy: &Self, activity: &Activity, today: impl Into<AsOf>) {
        let (Some(ours), Some(theirs)) = (self.standing(), copy.standing()) else { return };
        let today = today.into();
        let also_held = match (ours.score, theirs.score) {
            (Score::Track(_), Score::Track(_)) => copy.sightings(),
            (Score::Track(_), _) if !self.was_captured_here() => copy.sightings(),
            _ => copy.confirmations(activity),
        };
        let was_captured = self.was_captured_here() || copy.was_captured_here();
        let imported_on = if self.was_captured_here() { copy.last } else { self.last };
        self.set_standing(ours.absorb(theirs, also_held, today));
        self.take_remarks(copy);
        // Mark it as matched by an import, or its capture would now count as a confirmation.
        if was_captured && !self.was_captured_here() {
            self.details_mut().reinforced = imported_on.or(Some(today.day));
        }
    }

    fn take_remarks(&mut self, copy: &Self) {
        for project in copy.imported_from() {
            if self.imported_from().all(|known| known != project) {
                self.note_import(project);
            }
        }
        self.reason = self.reason.take().or_else(|| copy.reason.clone());
        let (details, theirs) = (self.details_mut(), copy.details());
        let new_notes: Vec<_> =
            theirs.notes.iter().filter(|note| !details.notes.contains(note)).cloned().collect();
        details.notes.extend(new_notes);
        details.decision = details.decision.take().or_else(|| theirs.decision.clone());
        details.reinforced = details.reinforced.max(theirs.reinforced);
    }
}
