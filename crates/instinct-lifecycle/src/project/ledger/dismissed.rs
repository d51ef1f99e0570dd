//! The suggested guards that the user has turned down.
//!
//! They are kept apart from a lesson's history, since they say nothing of whether it holds.

use instinct_core::Id;

use super::Ledger;

fn subject(lesson: &Id) -> String {
    format!(" no guard for {lesson}")
}

impl Ledger {
    /// As a part of the next transaction.
    #[cfg(feature = "learn")]
    pub(crate) fn dismiss_guard(&mut self, lesson: &Id, pattern: &str, day: instinct_core::Day) {
        let mut record = super::Record::new(super::Happening::Dismissed, day, None);
        record.note = Some(pattern.into());
        self.push_as(self.next_op(), &subject(lesson), &record);
    }

    /// Their command patterns, under the lesson's earlier ids too.
    pub(crate) fn dismissed_guards(&self, lesson: &Id) -> Vec<String> {
        let ids = self.ids(lesson);
        let spans = ids.iter().filter_map(|id| self.records.get(subject(id).as_str())).flatten();
        spans.filter_map(|span| self.read(span)?.note).collect()
    }
}
