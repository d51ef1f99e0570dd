//! Scores an instinct by running the caller's evaluator.
//!
//! A `trial` runs programs (`process`), reads their `verdict` and logs it in the `trail`. Given a
//! step, it does so for several `rounds` in a `scratch` work tree.

mod claim;
mod process;
mod request;
mod rounds;
mod scratch;
mod trail;
mod trial;
mod verdict;

pub use self::request::{Iterations, Validate};
use self::{scratch::Scratch, trial::Trial};
use super::{TRAIL, record};
use crate::{
    model::{
        at::At,
        code::Code,
        command::Ref,
        error::Error,
        kinds::Kinds,
        outcome::{Notice, Outcome},
    },
    project::{draft::Draft, select::Wanted},
    rules::evidence::{self, Sighting},
    store::{Checkout, load},
};

/// Runs the trial, and records its verdict as evidence.
pub(crate) fn validate(store: &Checkout, validate: &Validate, at: &At) -> Result<Outcome, Error> {
    validate.check()?;
    let project = load::read(store, Kinds::INSTINCTS)?;
    let draft = Draft::open(&project, Kinds::INSTINCTS, at)?;
    let lesson = draft.view(draft.lesson(draft.select(&validate.lesson, Wanted::INSTINCT)?));
    let name = if project.team.is_some() { crate::team::trail(at) } else { TRAIL.into() };
    let trail = store.area.resolve(&name)?;
    if store.dry_run {
        let notices = vec![Notice::new(Code::NotRun, "Nothing was run, so there is no score")];
        let diff = Some(String::new());
        return Ok(Outcome { entries: vec![lesson], notices, diff, ..Outcome::default() });
    }
    let cleared = scratch::clear_abandoned(store.top());
    let trial = Trial { validate, lesson: &lesson, trail: &trail, at };
    let (verdict, account) = match &validate.step {
        Some(step) => trial.in_rounds(step, Scratch::new(store.top(), store.wording)?)?,
        None => trial.once(&store.folder)?,
    };
    let Some(verdict) = verdict else {
        let help = format!("no score has changed; {name} has the output");
        return Err(Error::refused("crash", account, help));
    };
    // By now the caller's words may fit some newer lesson too.
    let reference = Ref::from(&lesson.id).scope(lesson.scope).format(lesson.format);
    let mut outcome = record(store, Kinds::INSTINCTS, at, &|draft| {
        draft.did(Code::Evaluated, account.clone());
        let key = draft.select(&reference, Wanted::INSTINCT)?;
        evidence::apply(draft, key, verdict.event(), &Sighting::default())
    })?;
    outcome.notices.extend(cleared);
    outcome.changed.push(name);
    Ok(outcome)
}
