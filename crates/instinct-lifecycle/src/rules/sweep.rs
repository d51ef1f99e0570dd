//! Housekeeping. A second sweep finds nothing to do.

use instinct_core::{Confidence, Format, Kind, Scope, Score};

use super::reword;
use crate::{command::Sweep, draft::Draft, error::Error, lesson::Lesson};

const FAILED_BELOW: u8 = 20;
const UNANSWERED_SESSIONS: u32 = 5;
const LOG_FLAGGED_AFTER_DAYS: u32 = 90;
const LOG_ARCHIVED_AFTER_DAYS: u32 = 180;

fn is_swept(lesson: &Lesson<'_>) -> bool {
    (lesson.is(Kind::Instinct) || lesson.is(Kind::Discovery))
        && lesson.scope == Scope::Project
        && !lesson.is_held()
}

pub(super) fn sweep(draft: &mut Draft<'_>, sweep: &Sweep) -> Result<(), Error> {
    let blocked: Vec<_> =
        draft.snapshot.documents().filter(|d| d.obstacle().is_some()).map(|d| d.path()).collect();
    for path in &blocked {
        draft.notice("skipped", format!("Left {path} as it is: `instinct check` says why"));
    }
    let keys = draft.keys(|lesson| is_swept(lesson) && !blocked.contains(&lesson.path));
    merge_copies(draft, &keys)?;
    for key in keys {
        match draft.is_live(key).then(|| reason_to_archive(draft, key, sweep)) {
            Some(Some(reason)) => {
                draft.did("pruned", format!("Archived {}: {reason}", draft.lesson(key)));
                draft.archive(key, &reason)?;
            }
            Some(None) => flag(draft, key),
            None => {}
        }
    }
    let home = draft.home(Format::Pipe);
    if draft.has_file(&home.path) && !blocked.contains(&home.path.as_str()) {
        draft.revision(home).mend();
    }
    let today = draft.at.today();
    if draft.ledger.last_sweep() != Some(today)
        && draft.lessons().any(|lesson| lesson.is(Kind::Discovery))
    {
        draft.ledger.to_mut().note_sweep(today);
    }
    Ok(())
}

/// Joins each instinct to the first that says the same. `keys` are in ascending order.
fn merge_copies(draft: &mut Draft<'_>, keys: &[usize]) -> Result<(), Error> {
    for &key in keys {
        if !draft.is_live(key) || !draft.lesson(key).is(Kind::Instinct) {
            continue;
        }
        let copies = draft.same(&draft.lesson(key).statement(), Kind::Instinct);
        for copy in
            copies.into_iter().filter(|copy| *copy > key && keys.binary_search(copy).is_ok())
        {
            reword::absorb(draft, key, copy)?;
        }
    }
    Ok(())
}

pub(super) fn reason_to_archive(
    draft: &mut Draft<'_>,
    key: usize,
    sweep: &Sweep,
) -> Option<String> {
    let entry = Some(draft.lesson(key)).filter(is_swept)?.entry.clone();
    if entry.kind() == Kind::Discovery {
        let aged = draft.at.today().days_since(entry.last?) > LOG_ARCHIVED_AFTER_DAYS;
        return aged.then(|| format!("older than {LOG_ARCHIVED_AFTER_DAYS} days"));
    }
    if let Some(rule) = draft.covering_rule(&entry) {
        return Some(format!("a copy of a rule in {}", draft.lesson(rule).path));
    }
    let activity = draft.activity(key);
    let idle = activity.idle_sessions;
    match entry.score? {
        Score::Track(track)
            if Some(track.confidence) < Confidence::from_hundredths(FAILED_BELOW) =>
        {
            Some(format!("its confidence fell to {}", track.confidence))
        }
        Score::Track(track) if track.streak > 0 && idle >= UNANSWERED_SESSIONS => {
            Some(format!("contradicted, then idle for {idle} sessions"))
        }
        _ => (sweep.stale && entry.is_stale(&activity))
            .then(|| format!("stale: idle for {idle} sessions")),
    }
}

fn flag(draft: &mut Draft<'_>, key: usize) {
    let lesson = draft.lesson(key);
    let age = lesson.entry.last.map_or(0, |last| draft.at.today().days_since(last));
    if lesson.is(Kind::Discovery) && age > LOG_FLAGGED_AFTER_DAYS {
        draft.notice("old", format!("{lesson} is {age} days old: check that it still holds"));
    } else if lesson.entry.is_stale(&draft.activity(key)) {
        draft.notice(
            "stale",
            format!("{lesson} is stale: confirm it, or archive it with `instinct sweep --stale`"),
        );
    }
}
