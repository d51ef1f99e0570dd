//! What a user decides about two lessons: that they are one, or that both hold.

use camino::Utf8Path;
use instinct_core::{Kind, Scope};
use instinct_text::Verdict;

use super::{guarded, reword};
use crate::{
    model::{
        code::Code,
        command::{BothHold, Merge, Ref},
        error::Error,
    },
    project::{
        both_hold,
        draft::Draft,
        ledger::{Happening, Record},
        select::{self, Wanted},
    },
};

pub(crate) fn merge(draft: &mut Draft<'_>, merge: &Merge) -> Result<(), Error> {
    let other = Ref { text: merge.with.clone(), ..merge.lesson.clone() };
    // Exact copies share an id, so the same reference twice may name them both.
    let [first, second] = match select::matching(draft.lessons(), &other, Wanted::ADVICE)[..] {
        [first, second] if other == merge.lesson && first.entry.id() == second.entry.id() => {
            [first.key, second.key]
        }
        _ => [draft.select_advice(&merge.lesson)?, draft.select_advice(&other)?],
    };
    refuse_one_lesson(draft, [first, second])?;
    let pair = [first, second].map(|key| draft.lesson(key));
    if let Some((own, global)) = pair[0].across_scopes(&pair[1]) {
        let message = format!("{global} is global, and {own} is this project's alone");
        let rewrite = draft.wording().pick("rewrite", "`instinct rewrite`");
        let help = format!("forget the project's if the global one covers it, or {rewrite} either");
        return Err(Error::invalid(message, help));
    }
    let are_rules = pair.map(|lesson| lesson.is(Kind::Rule));
    if verdict(draft, [first, second]) == Some(Verdict::Conflict) {
        let undo = draft.wording().pick("undoing this", "`instinct undo`");
        let message = format!("The two gave opposite advice: {undo} parts them again");
        draft.notice(Code::Conflict, message);
    }
    match are_rules {
        [false, false] => reword::absorb(draft, first, second),
        [true, _] => merge_into_rule(draft, first, second),
        // What the user laid down never becomes a guess again.
        [false, true] => merge_into_rule(draft, second, first),
    }
}

/// Gives `rule` the guards, counts and history of `joined`, which goes to the archive.
fn merge_into_rule(draft: &mut Draft<'_>, rule: usize, joined: usize) -> Result<(), Error> {
    let (from, into) = (draft.lesson(joined), draft.lesson(rule));
    if Utf8Path::new(from.path).is_absolute() && from.is_found() {
        let message = format!("{from} is in your own {}, and the archive is the team's", from.path);
        let help = draft.wording().pick("forget it", "use `instinct forget`");
        return Err(Error::invalid(message, help));
    }
    let other = from.entry.clone();
    // A correction in other words is a repeat. Two copies that were only written down are none.
    let was_captured = |id| {
        draft.project.ledger.history(&id).iter().any(|record| record.what == Happening::Captured)
    };
    let is_repeat =
        from.is(Kind::Rule) && (was_captured(other.id()) || was_captured(into.entry.id()));
    let times_given = other.details().repeats.saturating_add(is_repeat.into());
    let repeats = into.entry.details().repeats.saturating_add(times_given);
    let reason = format!("merged into {}", into.entry.id());
    draft.did(Code::Merged, format!("Merged the {} {from} into the rule {into}", other.kind()));
    draft.archive(joined, &reason)?;
    if !draft.lesson(rule).is_found() {
        draft.update(rule, |rule| {
            rule.reason = rule.reason.take().or(other.reason.clone());
            rule.details_mut().repeats = repeats;
        });
    }
    let kept = draft.lesson(rule);
    if other.details().repeats > 0 && kept.entry.details().repeats < repeats {
        let message = format!("{} keeps no count of corrections; the archive does", kept.path);
        draft.notice(Code::NotHeld, message);
    }
    guarded::hand_on(draft, joined, rule);
    draft.record(rule, Record { was: Some(other.id()), ..draft.happening(Happening::Merged) });
    draft.report(rule);
    Ok(())
}

pub(crate) fn both_hold(draft: &mut Draft<'_>, answer: &BothHold) -> Result<(), Error> {
    let other = Ref { text: answer.with.clone(), ..answer.lesson.clone() };
    // A global instinct is hidden by the very conflict that is being answered.
    let select = |reference: &Ref| {
        draft.select(reference, Wanted::ADVICE).or_else(|error| {
            let global =
                Ref { scope: reference.scope.or(Some(Scope::Global)), ..reference.clone() };
            draft.select(&global, Wanted::ADVICE).map_err(|_| error)
        })
    };
    let keys = [select(&answer.lesson)?, select(&other)?];
    refuse_one_lesson(draft, keys)?;
    let pair @ [first, second] = keys.map(|key| draft.lesson(key));
    if verdict(draft, keys) == Some(Verdict::Same) {
        let help = draft.wording().pick("merge them", "`instinct merge` joins them");
        return Err(Error::invalid(format!("{first} and {second} say the same"), help));
    }
    let place = both_hold::place(pair);
    if draft.both_hold(keys) {
        draft.notice(Code::Unchanged, format!("{} already says that both hold", place.path));
    } else {
        let text = both_hold::text(pair);
        let message = format!("Noted in {} that both {first} and {second} hold", place.path);
        draft.did(Code::BothHold, message);
        draft.write(place, text);
    }
    for key in keys {
        draft.report(key);
    }
    Ok(())
}

fn verdict(draft: &Draft<'_>, [first, second]: [usize; 2]) -> Option<Verdict> {
    draft.lesson(first).statement().compare(&draft.lesson(second).statement())
}

fn refuse_one_lesson(draft: &Draft<'_>, [first, second]: [usize; 2]) -> Result<(), Error> {
    if first != second {
        return Ok(());
    }
    let message = format!("both references name {}", draft.lesson(first));
    Err(Error::invalid(message, "name two different lessons"))
}
