//! Evidence on a rule. A rule has no score, so its history alone keeps the count.

use instinct_core::Event;

use super::evidence::{self, Sighting};
use crate::{
    model::{code::Code, command::Ref, error::Error, wording::plural},
    project::{
        draft::Draft,
        ledger::{Happening, Record},
        select::{self, Wanted},
    },
};

/// The instinct that a reference means or, where it means none, the rule.
pub(super) fn instinct_or_rule(draft: &Draft<'_>, reference: &Ref) -> Result<usize, Error> {
    let missing = match draft.select(reference, Wanted::INSTINCT) {
        Err(error) if !matches!(error, Error::Ambiguous { .. }) => error,
        settled => return settled,
    };
    match &select::matching(draft.reachable(), reference, Wanted::RULE)[..] {
        [] => Err(missing),
        // Copies of a rule, as in `CLAUDE.md` and `AGENTS.md`, share an id and so a history.
        [first, rest @ ..] if rest.iter().all(|copy| copy.entry.id() == first.entry.id()) => {
            Ok(first.key)
        }
        _ => draft.select(reference, Wanted::RULE),
    }
}

/// Counts `event` once for each new file that it cites, or once a session if it cites none.
pub(super) fn count(draft: &mut Draft<'_>, key: usize, event: Event, sighting: &Sighting<'_>) {
    draft.report(key);
    let mut earlier = history_as_rule(draft, key);
    earlier.retain(|record| record.what == Happening::Event(event));
    let mut files: Vec<_> = sighting.files.iter().cloned().map(Some).collect();
    files.retain(|file| earlier.iter().all(|record| record.file != *file));
    let is_repeat = draft.at.session.is_some() && earlier.iter().any(|old| old.is_from(draft.at));
    if sighting.files.is_empty() && !is_repeat {
        files.push(None);
    }
    if files.is_empty() {
        let message =
            format!("Not counted again: the rule {} is already {event}", draft.lesson(key));
        return draft.notice(Code::Repeat, message);
    }
    let times = plural(earlier.len() + files.len(), "time");
    let mut note = sighting.note.clone();
    for file in files {
        let record = Record { file, note: note.take(), ..draft.happening(Happening::Event(event)) };
        draft.record(key, record);
    }
    let code = evidence::code(event);
    draft.did(code, format!("The rule {} is now {event} {times}", draft.lesson(key)));
    if code == Code::Contradicted {
        suggest_remedy(draft, key);
    }
}

/// What was seen while it was an instinct is no part of the count.
fn history_as_rule(draft: &Draft<'_>, key: usize) -> Vec<Record> {
    let mut history = draft.ledger.history(&draft.lesson(key).entry.id());
    let promotion = history.iter().rposition(|record| record.what == Happening::Promoted);
    history.split_off(promotion.map_or(0, |at| at + 1))
}

fn suggest_remedy(draft: &mut Draft<'_>, key: usize) {
    let rule = draft.lesson(key);
    let mut message =
        format!("The rule {rule} stays in force: if it is wrong, rewrite or forget it");
    if rule.entry.details().guards.is_empty() {
        message += "; if it was overlooked, give it a guard";
    }
    draft.notice(Code::NextStep, message);
}
