//! Tells the events that a lesson still shows from those that git has taken out of its file.

use instinct_core::{Entry, Score};

use super::{Happening, Ledger, Record};

/// How often a lesson was counted, for and against.
pub(crate) fn total(score: Score) -> u32 {
    let (held, against) = score.counts();
    held.saturating_add(against)
}

impl Ledger {
    /// A lesson's history, less the events that its file no longer shows.
    pub(crate) fn history_in_force(&self, entry: &Entry) -> Vec<Record> {
        let mut history = self.history(&entry.id());
        let Some(score) = entry.score else { return history };
        let shown = Some(score.to_string());
        // From the latest event back, each one that stands uses up a count.
        let mut left = total(score);
        let mut is_latest = true;
        for index in (0..history.len()).rev() {
            let record = &history[index];
            // A rewording, a merge or a conversion may have started the counts afresh.
            if record.was.is_some() || !matches!(record.what, Happening::Event(_)) {
                break;
            }
            let is_discarded = match record.total {
                Some(total) => total > left,
                // With no count to go by, the sign is a score that is still the one before.
                None => {
                    let before = history[..index].last().map(|before| &before.score);
                    is_latest && record.score != shown && before == Some(&shown)
                }
            };
            let is_after_the_last = is_latest && entry.last.is_some_and(|last| last < record.day);
            if is_discarded || is_after_the_last {
                history.remove(index);
            } else {
                left = record.total.map_or(left, |total| total.saturating_sub(1));
                is_latest = false;
            }
        }
        history
    }
}
