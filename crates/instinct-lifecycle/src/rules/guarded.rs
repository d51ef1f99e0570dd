//! A lesson gains and loses guards, and hands them on to the lesson that takes its place.

use instinct_core::{Entry, Guard, GuardLevel, Kind};

use crate::{
    model::{
        code::Code,
        command::{AddGuard, RemoveGuard},
        error::Error,
        wording::plural,
    },
    project::{
        draft::Draft,
        select::{self, Wanted},
    },
};

pub(crate) fn add(draft: &mut Draft<'_>, add: &AddGuard) -> Result<(), Error> {
    let advice = Wanted::new("rule or instinct", |l| l.is(Kind::Rule) || l.is(Kind::Instinct));
    let names_advice = !select::matching(draft.reachable(), &add.lesson, advice).is_empty();
    let key = draft.select(&add.lesson, if names_advice { advice } else { Wanted::ANY })?;
    give(draft, key, &add.guard, &add.catches)
}

/// Gives a lesson a guard, if that is sound and matches each of the `examples`.
pub(crate) fn give(
    draft: &mut Draft<'_>,
    key: usize,
    guard: &Guard,
    examples: &[String],
) -> Result<(), Error> {
    if let Some(root) = draft.project.source.stored.root() {
        refuse_absolute_paths(guard, root)?;
    }
    try_out(guard, examples)?;
    let lesson = draft.lesson(key);
    if guard.blocks() && !lesson.is(Kind::Rule) {
        let message = format!("only a rule may block, and {lesson} is none");
        return Err(Error::refused("bad-guard", message, "use `pause`, or make it a rule first"));
    }
    let mut guards = lesson.entry.details().guards.clone();
    let mut guard = guard.clone();
    match guards.iter_mut().find(|known| known.has_same_target(&guard)) {
        Some(known) => {
            guard.level = guard.level.or(known.level);
            *known = guard.clone();
        }
        None => guards.push(guard.clone()),
    }
    let (name, shown) = (lesson.to_string(), describe(&guard));
    if guards == lesson.entry.details().guards {
        draft.notice(Code::Unchanged, format!("{name} already has this guard"));
    } else {
        draft.did(Code::GuardAdded, format!("Guarded {name} in {}: {shown}", lesson.path));
        draft.update(key, |entry| entry.details_mut().guards = guards);
    }
    draft.report(key);
    #[cfg(feature = "guards")]
    if super::guard::level(&draft.lesson(key), &guard, draft.as_of()).is_none() {
        let message = format!("The guard does nothing yet: {name} is not strong enough");
        draft.notice(Code::GuardIdle, message);
    }
    Ok(())
}

/// A glob's leading `/` is the project's root, so one that spells out `root` would match nothing.
fn refuse_absolute_paths(guard: &Guard, root: &str) -> Result<(), Error> {
    let exempt_paths = if guard.command.is_none() { guard.except.as_slice() } else { &[] };
    for glob in guard.path.iter().chain(exempt_paths) {
        let Some(rest) = glob.trim().strip_prefix(root) else { continue };
        if !rest.is_empty() && !rest.starts_with(['/', '\\']) {
            continue;
        }
        let message = format!("the path pattern `{glob:.200}` is absolute");
        let help = match rest.replace('\\', "/").trim_start_matches('/') {
            "" => "name a folder or a file type in the project".to_owned(),
            inside => format!("write it from the project's root: `/{inside}`"),
        };
        return Err(Error::refused("bad-guard", message, help));
    }
    Ok(())
}

#[cfg(feature = "guards")]
fn try_out(guard: &Guard, examples: &[String]) -> Result<(), Error> {
    use super::guard::{change::FileChange, matcher::Matcher};

    let matcher = Matcher::new(guard)?;
    // An example of a line comes with no path.
    let of_lines = guard.content.as_ref().map(|regex| Guard::default().content(regex));
    let of_lines = of_lines.as_ref().map(Matcher::new).transpose()?;
    for example in examples {
        let path = example.strip_prefix("./").unwrap_or(example);
        let change = FileChange::adding(path, example.lines().collect());
        if matcher.hits_command(&instinct_shell::Script::parse(example)).is_none()
            && of_lines.as_ref().unwrap_or(&matcher).hits_change(&change).is_none()
        {
            let shown = instinct_text::secrets::redact(example);
            let message = format!("the guard does not match `{shown:.200}`");
            return Err(Error::refused("not-caught", message, "mend the pattern, or the example"));
        }
    }
    Ok(())
}

#[cfg(not(feature = "guards"))]
fn try_out(_: &Guard, _: &[String]) -> Result<(), Error> {
    Err(Error::invalid("this build cannot check a guard", "turn on the feature `guards`"))
}

pub(crate) fn remove(draft: &mut Draft<'_>, remove: &RemoveGuard) -> Result<(), Error> {
    let wanted = Wanted::new("lesson with a guard", |l| !l.entry.details().guards.is_empty());
    let key = draft.select(&remove.lesson, wanted)?;
    let lesson = draft.lesson(key);
    let guards = lesson.entry.details().guards.iter().cloned();
    let (gone, kept): (Vec<_>, Vec<_>) = guards.partition(|guard| remove.picks(guard));
    if gone.is_empty() {
        let help = format!("it has: {}", describe_all(&kept));
        return Err(Error::refused("not-found", format!("{lesson} has no such guard"), help));
    }
    draft.did(Code::GuardRemoved, format!("Removed from {lesson}: {}", describe_all(&gone)));
    draft.update(key, |entry| entry.details_mut().guards = kept);
    draft.report(key);
    Ok(())
}

/// Turns down suggested guards, for whichever lesson would call for them.
#[cfg(all(feature = "learn", feature = "guards"))]
pub(crate) fn dismiss(draft: &mut Draft<'_>, guards: &[Guard]) {
    for pattern in guards.iter().filter_map(|guard| guard.command.as_deref()) {
        draft.dismiss_guard(pattern);
    }
    draft.did(Code::Dismissed, format!("Dismissed the suggestion of {}", describe_all(guards)));
}

fn describe(guard: &Guard) -> String {
    guard.parts().map(|(name, value)| format!("{name} `{value}`")).collect::<Vec<_>>().join(", ")
}

pub(crate) fn describe_all(guards: &[Guard]) -> String {
    guards.iter().map(describe).collect::<Vec<_>>().join("; ")
}

/// The guards that `entry` hands on. Only a rule's can block, so no other comes to by moving.
pub(crate) fn of(entry: &Entry) -> Vec<Guard> {
    let mut guards = entry.details().guards.clone();
    for guard in &mut guards {
        if guard.blocks() && entry.kind() != Kind::Rule {
            guard.level = Some(GuardLevel::Pause);
        }
    }
    guards
}

/// Those of `guards` that watch for something that `heir` does not yet, or that would block it.
pub(crate) fn lacking(heir: &Entry, guards: &[Guard]) -> Vec<Guard> {
    let is_covered = |guard: &Guard| {
        let covers = |own: &Guard| own.has_same_target(guard) && (own.blocks() || !guard.blocks());
        heir.details().guards.iter().any(covers)
    };
    guards.iter().filter(|guard| !is_covered(guard)).cloned().collect()
}

/// Gives `heir` the guards that it lacks.
pub(crate) fn inherit(draft: &mut Draft<'_>, heir: usize, guards: &[Guard]) {
    let lesson = draft.lesson(heir);
    let new = lacking(lesson.entry, guards);
    if !new.is_empty() {
        draft.did(Code::GuardAdded, format!("Moved {} to {lesson}", plural(new.len(), "guard")));
        draft.update(heir, |entry| entry.details_mut().guards.extend(new));
    }
}

/// Gives `heir` the guards of the lesson `from`.
pub(crate) fn hand_on(draft: &mut Draft<'_>, from: usize, heir: usize) {
    inherit(draft, heir, &of(draft.lesson(from).entry));
}
