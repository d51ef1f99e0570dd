//! Housekeeping. A second sweep finds nothing to do.

use foldhash::HashSet;
use instinct_core::{Format, Kind, Scope, Score, spec::Machine};
use instinct_md::Dialect;

use super::{daily, guarded, reword};
use crate::{
    model::{code::Code, command::Sweep, error::Error, wording::plural},
    project::{draft::Draft, lesson::Lesson},
};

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
    for format in Format::all_with(|spec| spec.is_tidied) {
        tidy(draft, format, &blocked);
    }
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
        let check = draft.wording().pick("a check", "`instinct check`");
        draft.notice(Code::Skipped, format!("Left {path} as it is: {check} says why"));
    }
    paths
}

/// Has a format's file put in order, if there is one.
fn tidy(draft: &mut Draft<'_>, format: Format, blocked: &[&str]) {
    let home = draft.home(format);
    let now = draft.at.now;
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
    for &key in keys {
        if spared.contains(&key) || !draft.is_live(key) {
            continue;
        }
        if let Some(reason) = reason_to_archive(draft, key, sweep) {
            archive(draft, key, &reason)?;
        } else {
            flag(draft, key);
        }
    }
    Ok(())
}

fn archive(draft: &mut Draft<'_>, key: usize, reason: &str) -> Result<(), Error> {
    draft.did(Code::Pruned, format!("Archived {}: {reason}", draft.lesson(key)));
    draft.archive(key, reason)?;
    hand_guards_to_rule(draft, key);
    Ok(())
}

/// Whether a sweep of stale instincts would take it for its idleness.
#[cfg(all(feature = "learn", feature = "guards"))]
pub(crate) fn is_stale(draft: &Draft<'_>, lesson: &Lesson<'_>) -> bool {
    is_swept(lesson) && lesson.entry.is_stale(&draft.activity(lesson.key), &draft.policy())
}

/// Does to one instinct what a sweep of stale instincts would.
#[cfg(all(feature = "learn", feature = "guards"))]
pub(crate) fn archive_stale(
    draft: &mut Draft<'_>,
    lesson: &crate::model::command::Ref,
) -> Result<(), Error> {
    let key = draft.select_advice(lesson)?;
    match reason_to_archive(draft, key, &Sweep::default().stale(true)) {
        Some(reason) => archive(draft, key, &reason),
        None => Ok(()),
    }
}

fn hand_guards_to_rule(draft: &mut Draft<'_>, key: usize) {
    let entry = draft.lesson(key).entry.clone();
    if entry.kind() == Kind::Instinct
        && !entry.details().guards.is_empty()
        && let Some(rule) = draft.covering_rule(&entry)
    {
        guarded::hand_on(draft, key, rule);
    }
}

/// The first of the copies whose format can hold what they come to together.
fn keeper(draft: &Draft<'_>, copies: &[usize]) -> Option<usize> {
    let entry = |key: &usize| draft.lesson(*key).entry;
    let is_tallied = |key: &usize| entry(key).format.spec().machine == Some(Machine::Tally);
    // An older coach badge has no room for counts.
    let holds_no_counts =
        |key: &usize| is_tallied(key) && matches!(entry(key).score, Some(Score::Linear(_)));
    let first = copies.iter().copied().min_by_key(holds_no_counts)?;
    if !is_tallied(&first) {
        return Some(first);
    }
    let Some(other) = copies.iter().copied().find(|key| !is_tallied(key)) else {
        return Some(first);
    };
    // A tally's confidence follows from its counts, so it may not reach that of another copy.
    let today = draft.as_of();
    let mut tally = reword::scored(draft, first);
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
    if !is_swept(&draft.lesson(key)) {
        return None;
    }
    let entry = draft.lesson(key).entry.clone();
    let policy = draft.policy();
    if entry.kind() == Kind::Discovery {
        let kept_days = policy.archive_log_after_days;
        if draft.at.today().days_since(entry.last?) <= kept_days {
            return None;
        }
        return Some(format!("older than {}", plural(kept_days as usize, "day")));
    }
    if let Some(rule) = draft.covering_rule(&entry) {
        return Some(format!("a copy of a rule in {}", draft.lesson(rule).path));
    }
    // A guard of this project's own would reach every project from the global copy.
    if let Some(global) = draft.global_copy(&entry)
        && guarded::lacking(draft.lesson(global).entry, &guarded::of(&entry)).is_empty()
    {
        return Some(format!("a copy of the global instinct {}", draft.lesson(global).entry.id()));
    }
    let activity = draft.activity(key);
    let idle = plural(activity.idle_sessions as usize, "session");
    let is_unanswered = activity.idle_sessions >= policy.archive_contradicted_after_sessions;
    match entry.score? {
        Score::Track(track) if track.confidence < policy.archive_below => {
            Some(format!("its confidence fell to {}", track.confidence))
        }
        Score::Track(track) if track.streak > 0 && is_unanswered => {
            Some(format!("contradicted, then idle for {idle}"))
        }
        score @ Score::Tally(tally) if tally.needs_rewriting() => {
            Some(format!("it needs rewriting: {score}, and last violated"))
        }
        Score::Tally(tally) if tally.is_dormant_on(entry.last, draft.as_of()) => {
            let months = plural(policy.dormant_after_months as usize, "month");
            Some(format!("dormant: never confirmed, and idle for {months}"))
        }
        _ if sweep.stale && entry.is_stale(&activity, &policy) => {
            Some(format!("stale: idle for {idle}"))
        }
        _ => None,
    }
}

fn flag(draft: &mut Draft<'_>, key: usize) {
    let lesson = draft.lesson(key);
    let age = lesson.entry.last.map_or(0, |last| draft.at.today().days_since(last));
    if lesson.is(Kind::Discovery) && age > draft.policy().flag_log_after_days {
        draft.notice(Code::Old, format!("{lesson} is {age} days old: check that it still holds"));
    } else if let Some(score @ Score::Tally(tally)) = lesson.entry.score
        && tally.is_losing()
        && tally.mark.is_none()
    {
        let message = format!(
            "{lesson} stands at {score}, and its last event is unknown: rewrite it, or forget it"
        );
        draft.notice(Code::NeedsRewriting, message);
    } else if lesson.entry.is_stale(&draft.activity(key), &draft.policy()) {
        let how = draft.wording().pick("a sweep of stale instincts", "`instinct sweep --stale`");
        draft.notice(
            Code::Stale,
            format!("{lesson} is stale: confirm it, or archive it with {how}"),
        );
    }
}
