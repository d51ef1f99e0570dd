//! New words for a lesson, and two instincts made one. Both keep the history.

use instinct_core::{
    Activity, Entry, Event, Kind, Score,
    spec::{Clauses, Notes},
};
use instinct_md::internal::one_line;
use instinct_text::{Statement, Verdict};

use super::{
    admit::{optional, required},
    capture, correct, evidence, guarded,
};
use crate::{
    model::{code::Code, command::Reword, error::Error},
    project::{
        draft::Draft,
        ledger::{Happening, Record},
        select::Wanted,
    },
};

pub(crate) fn reword(draft: &mut Draft<'_>, event: Event, words: &Reword) -> Result<(), Error> {
    let key = match event {
        Event::Narrowed => draft.select_advice(&words.lesson)?,
        _ => {
            let wanted = Wanted::new("instinct, rule or discovery", |lesson| !lesson.is(Kind::Doc));
            draft.select(&words.lesson, wanted)?
        }
    };
    let text = required("text", &words.text)?;
    let old = draft.lesson(key).entry.clone();
    let spec = old.format.spec();
    if spec.clauses == Clauses::None && (words.when.is_some() || words.because.is_some()) {
        let message = format!("a {} has no trigger or reason", old.kind());
        let clauses = draft.wording().pick("`when` and `because`", "--when and --because");
        return Err(Error::invalid(message, format!("leave out {clauses}")));
    }
    let trigger = capture::trigger(old.format, words.when.as_deref()).or(old.trigger.clone());
    let reason = optional(words.because.as_deref()).or(old.reason.clone());
    // Narrowing resets the score, so the same claim in other words counts only as a rewrite.
    let narrows_nothing =
        event == Event::Narrowed && claims_the_same(&old, &text, trigger.as_deref());
    let event = if narrows_nothing { Event::Rewritten } else { event };
    let is_rescored = match old.score {
        // A rewrite saves a tallied lesson from the sweep, so the words must really change.
        Some(Score::Tally(_)) => {
            (&text, &trigger, &reason) != (&old.text, &old.trigger, &old.reason)
        }
        score => old.kind() == Kind::Instinct && (score.is_some() || event == Event::Narrowed),
    };
    let step = is_rescored.then(|| evidence::standing(&old).step(event, draft.as_of(), None));
    draft.update(key, |entry| {
        (entry.text, entry.trigger, entry.reason) = (text, trigger, reason);
        if let Some(step) = step {
            entry.set_standing(step.after);
        }
    });
    draft.report(key);
    if *draft.lesson(key).entry == old {
        draft.notice(Code::Unchanged, "It already reads that way".into());
        return Ok(());
    }
    if event == Event::Narrowed && old.kind() == Kind::Rule {
        correct::name_kept_guards(draft, key);
    }
    if narrows_nothing && old.kind() == Kind::Instinct {
        draft.notice(Code::NotNarrowed, "It claims the same as before, so its score stands".into());
    }
    let record = Record {
        reason: step.map(|step| step.reason),
        was: Some(old.id()),
        note: Some(format!("was \"{:.200}\"", one_line(&old.text))),
        ..draft.happening(Happening::Event(event))
    };
    if spec.notes == Notes::DatedLines {
        draft.update(key, |entry| entry.details_mut().notes.extend(evidence::line(&record)));
    }
    draft.record(key, record);
    let score =
        step.map(|step| format!(", at {} ({})", step.after.score_on(draft.as_of()), step.reason));
    let lesson = draft.lesson(key);
    let was = (old.id() != lesson.entry.id()).then(|| format!("{} as ", old.id()));
    let (was, score) = (was.unwrap_or_default(), score.unwrap_or_default());
    draft.did(Code::Reworded, format!("Reworded {was}{lesson}{score}"));
    if old.kind() != Kind::Discovery {
        capture::name_neighbours(draft, key);
    }
    Ok(())
}

fn claims_the_same(old: &Entry, text: &str, trigger: Option<&str>) -> bool {
    let same = |a: &str, b: &str| {
        a == b || Statement::new(a, None).compare(&Statement::new(b, None)) == Some(Verdict::Same)
    };
    same(&old.text, text)
        && same(old.trigger.as_deref().unwrap_or_default(), trigger.unwrap_or_default())
}

/// Gives `kept` the evidence and remarks of `joined`, which goes to the archive.
pub(crate) fn absorb(draft: &mut Draft<'_>, kept: usize, joined: usize) -> Result<(), Error> {
    let (other, today) = (scored(draft, joined), draft.as_of());
    let mut entry = scored(draft, kept);
    let highest = entry.confidence(today).max(other.confidence(today));
    // Exact copies share a history, whose merges are those of the one that is kept.
    let activity =
        if other.id() == entry.id() { Activity::default() } else { draft.activity(joined) };
    let confirmations =
        entry.confirmations(&draft.activity(kept)).saturating_add(other.confirmations(&activity));
    entry.absorb(&other, &activity, today);
    // Sightings add, and the sum of two captures would read as a confirmation.
    let captures = matches!(entry.score, Some(Score::Track(_)))
        .then(|| entry.sightings().saturating_sub(confirmations));
    let (from, into) = (draft.lesson(joined), draft.lesson(kept));
    let from = if other.id() == into.entry.id() {
        format!("the copy at {}:{}", from.path, from.line)
    } else {
        from.to_string()
    };
    draft.did(Code::Merged, format!("Merged {from} into {into}"));
    draft.archive(joined, &format!("merged into {}", draft.lesson(kept).entry.id()))?;
    let is_lower = matches!(entry.score, Some(Score::Tally(_)))
        && !matches!(other.score, Some(Score::Tally(_)))
        && entry.confidence(today) < other.confidence(today);
    let is_capped = [&entry, &other]
        .iter()
        .any(|copy| matches!(copy.score, Some(Score::Track(track)) if track.cap.is_some()));
    let is_held_down = is_capped && entry.confidence(today) < highest;
    draft.update(kept, |kept| *kept = entry);
    guarded::hand_on(draft, joined, kept);
    if is_held_down && let Some(highest) = highest {
        let lesson = draft.lesson(kept);
        let id = lesson.entry.id();
        let endorse =
            draft.wording().pick(format!("endorsing {id}"), format!("`instinct endorse {id}`"));
        let message = format!(
            "One copy's cap holds {lesson} below the other's {highest}: {endorse} lifts it"
        );
        draft.notice(Code::Capped, message);
    } else if is_lower {
        let message = format!(
            "As a tally, {} does not keep the other's higher confidence; the archive does",
            draft.lesson(kept)
        );
        draft.notice(Code::NotHeld, message);
    }
    let record = Record { was: Some(other.id()), captures, ..draft.happening(Happening::Merged) };
    draft.record(kept, record);
    draft.report(kept);
    Ok(())
}

/// An instinct, with a first score if it was written without one.
pub(crate) fn scored(draft: &Draft<'_>, key: usize) -> Entry {
    let mut entry = draft.lesson(key).entry.clone();
    entry.set_standing(evidence::standing(&entry));
    entry
}
