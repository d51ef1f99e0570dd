//! Does to a lesson, as it stands now, what a change did to it as it stood then.

use instinct_core::{self as core, AsOf, Effect, Entry, Event, Kind, Reason, Standing};

use super::{change::Counted, saved::Saved};
use crate::rules::evidence;

/// No file can make a reader take more steps than this for one count.
pub(super) const MOST_STEPS: u32 = 10_000;

/// Carries over all that differs between `was` and `now`. If an event retires the lesson, says why.
pub(super) fn carry(
    [was, now]: [&Saved; 2],
    events: &[Counted],
    entry: &mut Entry,
    today: AsOf,
) -> Option<Reason> {
    let mut parts = Saved::of(entry);
    macro_rules! replace {
        ($($part:ident),+) => {$(
            if was.$part != now.$part {
                parts.$part.clone_from(&now.$part);
            }
        )+};
    }
    let reason = appended([&was.because, &now.because], parts.because.as_deref());
    replace!(text, when, because, category, decision, source, reinforced, body, resolution, stated);
    parts.because = reason.or(parts.because);
    parts.repeats = parts.repeats.saturating_add(now.repeats).saturating_sub(was.repeats);
    list([&was.notes, &now.notes], &mut parts.notes, |_, _| false);
    list([&was.files, &now.files], &mut parts.files, |a, b| a == b);
    list([&was.tags, &now.tags], &mut parts.tags, |a, b| a == b);
    list([&was.fields, &now.fields], &mut parts.fields, |a, b| a.0 == b.0);
    list([&was.guards, &now.guards], &mut parts.guards, |a, b| a.has_same_target(b));
    if parts.score.is_none() && was.last != now.last && entry.kind() == now.format.kind() {
        parts.last = now.last;
    }
    *entry = parts.entry();
    if entry.kind() != Kind::Instinct {
        return None;
    }
    if events.is_empty() {
        return score([was.standing(), now.standing()], entry, today);
    }
    count(events.iter().copied(), entry, today)
}

/// A coach lesson's notes are added to its reason, so two changes may each add one.
fn appended([was, now]: [&Option<String>; 2], present: Option<&str>) -> Option<String> {
    let (was, present) = (was.as_deref()?, present?);
    let addition = now.as_deref()?.strip_prefix(was)?;
    (present.starts_with(was) && !present.ends_with(addition)).then(|| [present, addition].concat())
}

/// Takes out what was taken out, and adds what was added, in place of any item that `is_same`.
fn list<T: Clone + PartialEq>(
    [was, now]: [&[T]; 2],
    items: &mut Vec<T>,
    is_same: impl Fn(&T, &T) -> bool,
) {
    if !was.is_empty() && items == was {
        return now.clone_into(items);
    }
    items.retain(|item| now.contains(item) || !was.contains(item));
    for new in now.iter().filter(|item| !was.contains(item)) {
        match items.iter_mut().find(|item| is_same(item, new)) {
            Some(item) => item.clone_from(new),
            None => items.push(new.clone()),
        }
    }
}

/// Carries over a move of the score that no events account for, such as a merge's.
pub(super) fn score(
    [was, now]: [Option<Standing>; 2],
    entry: &mut Entry,
    today: AsOf,
) -> Option<Reason> {
    let now = now.filter(|now| Some(*now) != was)?;
    let present = evidence::standing(entry);
    let is_same_machine =
        std::mem::discriminant(&present.score) == std::mem::discriminant(&now.score);
    if is_same_machine {
        let merged = if entry.standing() == was { Some(now) } else { present.merge(now, was) };
        entry.set_standing(merged.unwrap_or(present));
        return None;
    }
    // Another machine has no use for the score, but can count the same events.
    let (before, after) = (was?.score.counts(), now.score.counts());
    let times = |event, times: u32| {
        (0..times.min(MOST_STEPS)).map(move |_| Counted { event, replaces: false })
    };
    let confirmed = times(Event::Confirmed, after.0.saturating_sub(before.0));
    count(
        confirmed.chain(times(Event::Contradicted, after.1.saturating_sub(before.1))),
        entry,
        today,
    )
}

/// Gives the events to the lesson's own machine.
pub(super) fn count(
    events: impl Iterator<Item = Counted>,
    entry: &mut Entry,
    today: AsOf,
) -> Option<Reason> {
    for Counted { event, replaces } in events {
        let earlier = replaces.then_some(core::Counted::Confirmation);
        let step = evidence::standing(entry).step(event, today, earlier);
        match step.reason.effect() {
            Effect::Retires => return Some(step.reason),
            Effect::Refused => {}
            _ => entry.set_standing(step.after),
        }
    }
    None
}
