//! A correction from the user is a rule at once.

use instinct_core::{Entry, Event, Kind, Scope};
use instinct_text::{Statement, Verdict};

use super::{
    admit::{optional, required},
    capture, destination,
    evidence::{self, Sighting},
    guarded,
};
use crate::{
    model::{code::Code, command::Correct, error::Error},
    project::{
        draft::Draft,
        layout::Place,
        ledger::Happening,
        lesson::{self, Lesson},
        select::Wanted,
    },
};

pub(crate) fn correct(draft: &mut Draft<'_>, correct: &Correct) -> Result<(), Error> {
    let mut rule = Entry::new(Kind::Rule.default_format(), required("rule", &correct.rule)?);
    rule.reason = optional(correct.because.as_deref());
    let select = |reference: &Option<String>, wanted| {
        reference.as_deref().map(|reference| draft.select(&reference.into(), wanted)).transpose()
    };
    let against = select(&correct.against, Wanted::INSTINCT)?;
    let replace = select(&correct.replace, Wanted::RULE)?;
    if let Some(replaced) = replace {
        refuse_found(draft, replaced)?;
    }
    let statement = lesson::statement(&rule);
    // What takes the place of a personal rule is personal too.
    let is_personal = correct.global || replace.is_some_and(|old| draft.lesson(old).is_personal());
    let (stored, found) = if is_personal {
        (draft.personal_rule(&statement), None)
    } else {
        (draft.same(&statement, Kind::Rule).first().copied(), draft.covering_found(&rule))
    };
    let key = match (stored.or(found), replace) {
        (Some(same), replace) => {
            let replaced = replace.filter(|replaced| *replaced != same);
            if let Some(replaced) = replaced {
                supersede(draft, replaced, same)?;
            }
            restate(draft, same, rule);
            // A user who was just told of a conflict gives the rule once more, only to settle it.
            if replaced.is_none() || !was_just_given(draft, same) {
                count_repeat(draft, same);
            }
            same
        }
        (None, Some(replaced)) if is_personal == draft.lesson(replaced).is_personal() => {
            draft.copy_to_archive(replaced, "replaced by a correction")?;
            let was = draft.lesson(replaced).to_string();
            draft.update(replaced, |old| {
                (old.text, old.trigger, old.reason) = (rule.text, None, rule.reason);
                old.details_mut().repeats = 0;
            });
            let lesson = draft.lesson(replaced);
            draft.did(Code::Replaced, format!("Replaced {was} with {lesson} in {}", lesson.path));
            replaced
        }
        (None, replace) => {
            let category = capture::category(draft, correct.category.as_deref());
            rule.category = Some(category.clone());
            let home = if is_personal { personal_home(draft)? } else { draft.home(rule.format) };
            let key = draft.add(home, rule);
            if let Some(replaced) = replace {
                supersede(draft, replaced, key)?;
            }
            let lesson = draft.lesson(key);
            draft.did(
                Code::RuleAdded,
                format!("Added the rule {lesson} to {}, under {category}", lesson.path),
            );
            key
        }
    };
    if stored.is_none() && !draft.lesson(key).is_found() {
        // A rule's line has no date, so only the ledger can tell that it is new.
        draft.record(key, draft.happening(Happening::Captured));
    }
    draft.report(key);
    if let Some(replaced) = replace.filter(|replaced| Some(*replaced) != stored) {
        name_kept_guards(draft, replaced);
    }
    match &correct.guard {
        Some(guard) => guarded::give(draft, key, guard, &correct.catches)?,
        None if correct.catches.is_empty() => {}
        None => return Err(Error::invalid("there is no guard to catch the example", "give one")),
    }
    capture::name_kept_category(draft, key, correct.category.as_deref());
    if let Some(against) = against {
        evidence::apply(draft, against, Event::Corrected, &Sighting::default())?;
    }
    if !is_personal {
        graduate(draft, key, &statement)?;
    }
    capture::name_neighbours(draft, key);
    destination::warn_if_unseen(draft, key);
    Ok(())
}

fn personal_home(draft: &Draft<'_>) -> Result<Place, Error> {
    draft.project.layout.personal_rules().ok_or_else(|| {
        let help = draft.wording().pick("give the store the user's folders", "set INSTINCT_HOME");
        Error::invalid("there is no folder for personal rules", help)
    })
}

/// Archives a rule in favour of another, which gets its guards.
fn supersede(draft: &mut Draft<'_>, old: usize, new: usize) -> Result<(), Error> {
    draft.did(Code::Replaced, format!("Archived the rule {}", draft.lesson(old)));
    draft.archive(old, "replaced by a correction")?;
    guarded::hand_on(draft, old, new);
    Ok(())
}

/// The new rule may forbid the opposite of what the old one's guards watch for.
pub(super) fn name_kept_guards(draft: &mut Draft<'_>, replaced: usize) {
    let guards = &draft.lesson(replaced).entry.details().guards;
    if !guards.is_empty() {
        let remove = draft.wording().pick("remove", "use `instinct guard remove` on");
        let guards = guarded::describe_all(guards);
        let message =
            format!("The old rule's guards stay ({guards}): {remove} any that no longer fit");
        draft.notice(Code::GuardKept, message);
    }
}

fn refuse_found(draft: &Draft<'_>, key: usize) -> Result<(), Error> {
    let lesson = draft.lesson(key);
    if !lesson.is_found() {
        return Ok(());
    }
    let message = format!("{lesson} was found in {}, which a correction never edits", lesson.path);
    let help = draft.wording().pick("rewrite or forget it", "use `instinct rewrite` or `forget`");
    Err(Error::invalid(message, help))
}

/// Whether a rule was given in this session or, with no session, today.
fn was_just_given(draft: &Draft<'_>, key: usize) -> bool {
    draft.project.ledger.history(&draft.lesson(key).entry.id()).iter().any(|record| {
        matches!(record.what, Happening::Captured | Happening::Repeated) && record.is_from(draft.at)
    })
}

/// Gives a rule the reason that it has now been given with. A found rule is never edited.
fn restate(draft: &mut Draft<'_>, key: usize, given: Entry) {
    let lesson = draft.lesson(key);
    if !lesson.is_found() {
        return draft.update(key, |rule| rule.reason = given.reason.or(rule.reason.take()));
    }
    let Lesson { path, line, .. } = lesson;
    let mut message = format!("Already a rule at {path}:{line}, so no copy is added: {lesson}");
    if given.reason.is_some() && given.reason != lesson.entry.reason {
        let rewrite = draft.wording().pick("a rewrite", "`instinct rewrite --because`");
        message += &format!(". Your reason was not stored: {rewrite} adds it");
    }
    draft.notice(Code::AlreadyRule, message);
}

fn count_repeat(draft: &mut Draft<'_>, key: usize) {
    // The file has no date for it, and a found rule's has no count either.
    draft.record(key, draft.happening(Happening::Repeated));
    if draft.lesson(key).is_found() {
        return;
    }
    let repeats = draft.lesson(key).entry.details().repeats.saturating_add(1);
    draft.update(key, |rule| rule.details_mut().repeats = repeats);
    let (lesson, times) = (draft.lesson(key), repeats.saturating_add(1));
    draft.did(
        Code::RuleRepeated,
        format!("Updated the rule {lesson} in {}, now given {times} times", lesson.path),
    );
}

/// Archives the instincts that the rule now covers, whatever their trigger.
fn graduate(draft: &mut Draft<'_>, rule: usize, statement: &Statement) -> Result<(), Error> {
    let same = |other: Statement| other.compare(statement) == Some(Verdict::Same);
    let covered = draft.keys(|lesson| {
        lesson.is(Kind::Instinct)
            && lesson.scope == Scope::Project
            && !lesson.is_held()
            && (same(lesson.statement()) || same(Statement::new(&lesson.entry.text, None)))
    });
    let reason = format!("graduated to a rule in {}", draft.lesson(rule).path);
    for key in covered {
        draft.did(
            Code::Graduated,
            format!("Archived the instinct {}, which is now a rule", draft.lesson(key)),
        );
        draft.archive(key, &reason)?;
        guarded::hand_on(draft, key, rule);
    }
    Ok(())
}
