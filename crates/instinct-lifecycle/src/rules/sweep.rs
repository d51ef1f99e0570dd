//! Housekeeping. A second sweep finds nothing to do.

use foldhash::HashSet;
use instinct_core::{Confidence, Format, Kind, Scope, Score};
use instinct_md::Dialect;

use super::{daily, reword};
use crate::{
    model::{code::Code, command::Sweep, error::Error},
    project::{draft::Draft, lesson::Lesson},
};

const FAILED_BELOW: u8 = 20;
const UNANSWERED_SESSIONS: u32 = 5;
const LOG_FLAGGED_AFTER_DAYS: u32 = 90;
const LOG_ARCHIVED_AFTER_DAYS: u32 = 180;

fn is_swept(lesson: &Lesson<'_>) -> bool {
    (lesson.is(Kind::Instinct) || lesson.is(Kind::Discovery))
        && lesson.scope == Scope::Project
        && !lesson.is_held()
}

pub(crate) fn sweep(draft: &mut Draft<'_>, sweep: &Sweep) -> Result<(), Error> {
    let blocked = skip_blocked(draft, |_| true);
    let keys = draft.keys(|lesson| is_swept(lesson) && !blocked.contains(&lesson.path));
    prune(draft, &keys, sweep, &[])?;
    if sweep.notes {
        daily::sweep(draft);
    }
    tidy(draft, Format::Pipe, &blocked);
    tidy(draft, Format::Coach, &blocked);
    let today = draft.at.today();
    if draft.ledger.last_sweep() != Some(today)
        && draft.lessons().any(|lesson| lesson.is(Kind::Discovery))
    {
        draft.ledger.to_mut().note_sweep(today);
    }
    Ok(())
}

/// Sweeps the coach file alone, and prunes none of the lessons with the `spared` keys.
pub(crate) fn coach(draft: &mut Draft<'_>, spared: &[usize]) -> Result<(), Error> {
    let coach = Dialect::from(Format::Coach);
    let blocked = skip_blocked(draft, |dialect| dialect == coach);
    let keys = draft.keys(|l| l.dialect == coach && is_swept(l) && !blocked.contains(&l.path));
    prune(draft, &keys, &Sweep::default(), spared)?;
    tidy(draft, Format::Coach, &blocked);
    Ok(())
}

/// Names the files that cannot be written to, and returns their paths.
fn skip_blocked<'s>(draft: &mut Draft<'s>, swept: impl Fn(Dialect) -> bool) -> Vec<&'s str> {
    let blocked =
        draft.project.documents().filter(|d| swept(d.dialect()) && d.obstacle().is_some());
    let paths: Vec<_> = blocked.map(|document| document.path()).collect();
    for path in &paths {
        draft.notice(Code::Skipped, format!("Left {path} as it is: `instinct check` says why"));
    }
    paths
}

/// Has a format's file put in order, if there is one.
fn tidy(draft: &mut Draft<'_>, format: Format, blocked: &[&str]) {
    let (home, now) = (draft.home(format), draft.at.now);
    if draft.has_file(&home.path) && !blocked.contains(&home.path.as_str()) {
        draft.revision(home).sweep(now);
    }
}

/// Merges the copies among `keys`, which are in ascending order, then archives or flags each.
fn prune(
    draft: &mut Draft<'_>,
    keys: &[usize],
    sweep: &Sweep,
    spared: &[usize],
) -> Result<(), Error> {
    let mut spared: HashSet<_> = spared.iter().copied().collect();
    for &key in keys {
        let copies = copies(draft, key, keys);
        let Some(kept) = keeper(draft, &copies) else { continue };
        for copy in copies.into_iter().filter(|copy| *copy != kept) {
            reword::absorb(draft, kept, copy)?;
            if spared.contains(&copy) {
                spared.insert(kept);
            }
        }
    }
    for &key in keys.iter().filter(|key| !spared.contains(key)) {
        match draft.is_live(key).then(|| reason_to_archive(draft, key, sweep)) {
            Some(Some(reason)) => {
                draft.did(Code::Pruned, format!("Archived {}: {reason}", draft.lesson(key)));
                draft.archive(key, &reason)?;
            }
            Some(None) => flag(draft, key),
            None => {}
        }
    }
    Ok(())
}

/// The first of the copies whose format can hold what they come to together.
fn keeper(draft: &Draft<'_>, copies: &[usize]) -> Option<usize> {
    let entry = |key: &usize| draft.lesson(*key).entry;
    // An older coach badge has no room for counts.
    let holds_no_counts = |key: &usize| {
        entry(key).format == Format::Coach && matches!(entry(key).score, Some(Score::Linear(_)))
    };
    let first = copies.iter().copied().min_by_key(holds_no_counts)?;
    // A tally has no confidence but the one that its counts stand for.
    let other = copies.iter().copied().find(|key| entry(key).format != Format::Coach);
    let Some(other) = other.filter(|_| entry(&first).format == Format::Coach) else {
        return Some(first);
    };
    let (mut tally, today) = (reword::scored(draft, first), draft.as_of());
    for copy in copies.iter().filter(|copy| **copy != first) {
        tally.absorb(entry(copy), &draft.activity(*copy), today);
    }
    let is_lower =
        copies.iter().any(|copy| tally.confidence(today) < entry(copy).confidence(today));
    Some(if is_lower { other } else { first })
}

/// An instinct, and the later ones among `keys` that say the same.
fn copies(draft: &mut Draft<'_>, key: usize, keys: &[usize]) -> Vec<usize> {
    if !draft.is_live(key) || !draft.lesson(key).is(Kind::Instinct) {
        return Vec::new();
    }
    let same = draft.same(&draft.lesson(key).statement(), Kind::Instinct).into_iter();
    [key]
        .into_iter()
        .chain(same.filter(|copy| *copy > key && keys.binary_search(copy).is_ok()))
        .collect()
}

pub(crate) fn reason_to_archive(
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
    if let Some(global) = draft.global_copy(&entry) {
        return Some(format!("a copy of the global instinct {}", draft.lesson(global).entry.id()));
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
        score @ Score::Tally(tally) if tally.needs_rewriting() => {
            Some(format!("it needs rewriting: {score}, and last violated"))
        }
        Score::Tally(tally) if tally.is_dormant(entry.last, draft.at.today()) => {
            Some("dormant: never confirmed, and idle for 6 months".into())
        }
        _ => (sweep.stale && entry.is_stale(&activity))
            .then(|| format!("stale: idle for {idle} sessions")),
    }
}

fn flag(draft: &mut Draft<'_>, key: usize) {
    let lesson = draft.lesson(key);
    let age = lesson.entry.last.map_or(0, |last| draft.at.today().days_since(last));
    if lesson.is(Kind::Discovery) && age > LOG_FLAGGED_AFTER_DAYS {
        draft.notice(Code::Old, format!("{lesson} is {age} days old: check that it still holds"));
    } else if let Some(score @ Score::Tally(tally)) = lesson.entry.score
        && tally.is_losing()
        && tally.mark.is_none()
    {
        let message = format!(
            "{lesson} stands at {score}, and its last event is unknown: rewrite it, or forget it"
        );
        draft.notice(Code::NeedsRewriting, message);
    } else if lesson.entry.is_stale(&draft.activity(key)) {
        draft.notice(
            Code::Stale,
            format!("{lesson} is stale: confirm it, or archive it with `instinct sweep --stale`"),
        );
    }
}
