//! What the hook does after a tool call. Most calls cost one read of a small file.

use instinct_hosts::hook::{Action, Cue, HookCall};
use instinct_text::digest;

use super::{
    Attempt, Ended,
    attempt::Deed,
    book::{Book, When},
    file::{self, BookFile},
    propose, when,
};
use crate::{
    learn::{config::Config, proposals::fixes::is_dismissed},
    model::{at::At, kinds::Kinds},
    project::Project,
    store::{Checkout, load},
};

/// Counts a call that has ended, and gives a line for the agent if there is news. An error that
/// `is_explained` has a write-up already.
pub(crate) fn after_tool(
    store: &Checkout,
    call: &HookCall,
    is_explained: bool,
    at: &At,
) -> Option<String> {
    let tool = call.finished_tool()?;
    let outcome = match call.cue() {
        Some(Cue::Failure(error)) => Ended::Failed { error: error.clone() },
        _ => call.printed_error().map_or(Ended::Worked, |output| Ended::Doubtful { output }),
    };
    let may_have_failed = !matches!(outcome, Ended::Worked);
    if store.dry_run || !(may_have_failed || file::exists(store)) || !store.has_store() {
        return None;
    }
    let when = when(at.session.as_deref()?, at.today());
    let (file, stored) = BookFile::open(store).ok()?;
    let id = tool.id.map(|id| digest::hex(format!("{} {id}", when.session), 6));
    if id.is_some() && id == stored.last_call {
        return None;
    }
    let deed = deed(tool.actions.first()?, outcome, &stored, &when)?;
    let mut book = stored.clone();
    let is_fix = book.record(&deed, &when);
    if book == stored {
        return None;
    }
    let project = load::read(store, Kinds::default()).ok()?;
    let config = Config::read(&project).ok().filter(|config| config.enabled)?;
    let told =
        if config.auto_suggest { news(&mut book, &deed, is_explained, &project, at) } else { None };
    book.last_call = id;
    file.save(&book).ok()?;
    if is_fix && config.reflection_enabled {
        _ = propose(store, &book.due(), &At { is_unasked: true, ..at.clone() });
    }
    told
}

/// What the call did, unless it is plain without parsing it that it tells nothing.
fn deed(action: &Action, outcome: Ended, book: &Book, when: &When) -> Option<Deed> {
    let Action::Shell { command, .. } = action else {
        return (!matches!(outcome, Ended::Failed { .. })).then_some(Deed::Edited);
    };
    let is_watched = || book.fixes.iter().any(|known| known.fix.may_meet(command));
    if matches!(outcome, Ended::Worked) && !book.awaits_fix(when) && !is_watched() {
        return None;
    }
    Some(Deed::of(&Attempt { command: command.clone(), outcome }))
}

fn news(
    book: &mut Book,
    deed: &Deed,
    is_explained: bool,
    project: &Project,
    at: &At,
) -> Option<String> {
    let Deed::Failed(line, symptom) = deed else { return None };
    if let Some(known) = book.fix_for(line, symptom) {
        let advice = &known.fix.advice;
        let told = format!("This has failed here before. What worked then: {advice}.\n");
        return (!is_dismissed(project, &known.fix, at)).then_some(told);
    }
    let how = project.layout.wording.pick("a learning", "`instinct doc add learning`");
    (book.take_question(symptom) && !is_explained).then(|| {
        format!(
            "This error has come up in several sessions, and no fix is known. \
             Once you find its cause, log it with {how}.\n"
        )
    })
}
