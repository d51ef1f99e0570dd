//! How long proposals from the user's words last, and how many are kept. Every prompt that
//! corrects reads their file, so the hook must not let it grow for ever.

use std::cmp::Reverse;

use instinct_md::internal::Observation;

use super::queue::{Queue, Record, label};
use crate::model::{at::At, proposal::ProposalStatus};

const LAPSE_DAYS: u32 = 30;
/// Of the proposals that no person has asked for or decided.
const KEPT: usize = 20;
const SEEN_KEPT: usize = 50;

pub(super) fn has_lapsed(record: Record<'_>, at: &At) -> bool {
    record.status() == Some(ProposalStatus::Pending)
        && record.said().is_some_and(|said| at.today().days_since(said.day()) > LAPSE_DAYS)
}

/// A proposal as a new section, for another file.
pub(super) fn renumbered(record: Record<'_>, number: u32) -> Observation {
    let mut section = Observation::new(record.0.date.clone(), record.0.skill.clone());
    section.push(label::NUMBER, &number.to_string());
    section.push(label::PATTERN, record.pattern());
    for (name, value) in record.0.fields() {
        if ![label::NUMBER, label::PATTERN].iter().any(|own| own.eq_ignore_ascii_case(name)) {
            section.push(name, value);
        }
    }
    section
}

/// The digests worth keeping of a thing that is said again and again.
pub(super) fn latest_seen(digests: &[String]) -> &[String] {
    &digests[digests.len().saturating_sub(SEEN_KEPT)..]
}

/// Removes the surplus: the closed ones first, then the oldest. Those that are `fresh` stay.
pub(super) fn trim(queue: &mut Queue, is_fresh: impl Fn(usize) -> bool) {
    // The highest number must not be given out again, and a section with no number of its own
    // would move down into a gap.
    let numbers = || queue.records().map(|(index, record)| (queue.number(index), record));
    let highest = numbers().map(|(number, _)| number).max();
    let unnumbered = numbers().filter(|(_, record)| record.0.values(label::NUMBER).count() == 0);
    let floor = unnumbered.map(|(number, _)| number).max();
    let mut spare: Vec<_> = queue
        .records()
        .filter(|(index, record)| {
            let number = Some(queue.number(*index));
            is_expendable(*record) && !is_fresh(*index) && floor < number && number < highest
        })
        .map(|(index, record)| {
            (record.status() == Some(ProposalStatus::Pending), record.said(), index)
        })
        .collect();
    spare.sort_by_key(|rank| Reverse(*rank));
    for (.., index) in spare.into_iter().skip(KEPT) {
        queue.section(index).remove();
    }
}

/// Whether no person has written in it, decided it, or still waits to review it.
fn is_expendable(record: Record<'_>) -> bool {
    record.0.prose.is_none()
        && match record.status() {
            Some(ProposalStatus::Pending) => record.is_overheard(),
            Some(ProposalStatus::Applied) => record.is_recorded(),
            Some(ProposalStatus::Lapsed) => true,
            Some(ProposalStatus::Dismissed) | None => false,
        }
}
