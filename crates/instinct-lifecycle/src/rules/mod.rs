//! The lifecycle's rules, each written once against the domain model.

mod capture;
mod correct;
mod daily;
pub(crate) mod debrief;
pub(crate) mod destination;
pub(crate) mod doc;
mod evidence;
mod evolve;
mod filing;
mod global;
pub(crate) mod gotchas;
mod grounding;
pub(crate) mod guard;
#[cfg(feature = "measure")]
pub(crate) mod measure;
mod promote;
mod remember;
mod restore;
mod reword;
pub(crate) mod share;
mod sweep;

use instinct_core::{Event, Format};
use instinct_md::{Dialect, Severity};

use crate::{at::At, command::Command, draft::Draft, error::Error, plan::Plan, snapshot::Snapshot};

impl Snapshot {
    /// Works out what `commands` would change, as one transaction. Each sees the one before it.
    ///
    /// # Errors
    /// If any of them is refused, or the snapshot lacks a kind of file that one of them needs.
    pub fn plan(
        &self,
        commands: impl IntoIterator<Item = Command>,
        at: &At,
    ) -> Result<Plan, Error> {
        self.plan_all(&commands.into_iter().collect::<Vec<_>>(), at)
    }

    pub(crate) fn plan_all(&self, commands: &[Command], at: &At) -> Result<Plan, Error> {
        let mut draft = Draft::open(self, Command::kinds_of(commands), at)?;
        for (index, command) in commands.iter().enumerate() {
            let result = run(&mut draft, command);
            result
                .map_err(|error| if commands.len() > 1 { error.in_batch(index) } else { error })?;
        }
        draft.finish()
    }
}

pub(crate) fn run(draft: &mut Draft<'_>, command: &Command) -> Result<(), Error> {
    let arguments = command.arguments();
    guard::admit(draft, &arguments)?;
    grounding::arguments(draft, &arguments);
    if takes_every_instinct(command) {
        name_unreadable(draft);
    }
    match command {
        Command::Observe(observe) => capture::observe(draft, observe),
        Command::Log(log) => capture::log(draft, log),
        Command::Remember(memory) => remember::remember(draft, memory),
        Command::DocAdd(doc) => doc::add(draft, doc),
        Command::DocIndex(index) => doc::index::rebuild(draft, index),
        Command::Correct(correct) => correct::correct(draft, correct),
        Command::Confirm(seen) => evidence::give(draft, Event::Confirmed, seen),
        Command::Contradict(seen) => evidence::give(draft, Event::Contradicted, seen),
        Command::Mixed(seen) => evidence::give(draft, Event::Mixed, seen),
        Command::Endorse(seen) => evidence::give(draft, Event::Endorsed, seen),
        Command::Sometimes(seen) => evidence::give(draft, Event::Sometimes, seen),
        Command::Narrow(words) => reword::reword(draft, Event::Narrowed, words),
        Command::Rewrite(words) => reword::reword(draft, Event::Rewritten, words),
        Command::Merge(merge) => reword::merge(draft, merge),
        Command::Forget(lesson) => restore::forget(draft, lesson),
        Command::Restore(lesson) => restore::restore(draft, lesson),
        Command::Promote(promote) if promote.global => global::promote(draft, promote),
        Command::Promote(promote) => promote::promote(draft, promote),
        Command::Evolve(evolve) => evolve::evolve(draft, evolve),
        #[cfg(feature = "learn")]
        Command::Adapt(adapt) => crate::learn::adaptations::add(draft, adapt),
        #[cfg(feature = "learn")]
        Command::RecordPrompt(record) => crate::learn::prompts::add(draft, record),
        #[cfg(feature = "learn")]
        Command::ClearPrompts(clear) => crate::learn::prompts::clear(draft, clear),
        Command::Hold(hold) => debrief::hold(draft, hold),
        Command::Sweep(sweep) => {
            sweep::sweep(draft, sweep).map(|()| grounding::touched_sections(draft))
        }
        Command::Import(import) => share::import(draft, import),
        Command::Convert(convert) => share::convert(draft, convert),
        Command::StartSession => {
            start_session(draft);
            Ok(())
        }
    }
}

fn takes_every_instinct(command: &Command) -> bool {
    match command {
        Command::Promote(promote) => promote.lesson.is_none(),
        Command::Convert(convert) => convert.all,
        _ => matches!(command, Command::Evolve(_)),
    }
}

/// Without this, "nothing is ready" would be said of lessons that were never looked at.
fn name_unreadable(draft: &mut Draft<'_>) {
    let aside = [Dialect::Archive, Format::Solution.into(), Format::Learning.into()];
    for file in draft.snapshot.documents().filter(|file| !aside.contains(&file.dialect())) {
        if file.diagnostics().iter().any(|found| found.severity == Severity::Error) {
            let message =
                format!("Not all of {} could be read: `instinct check` says why", file.path());
            draft.notice("unreadable", message);
        }
    }
}

fn start_session(draft: &mut Draft<'_>) {
    match draft.ledger.to_mut().start_session(draft.at.today(), draft.at.session.as_ref()) {
        true => draft.did("session-started", "Started a session".into()),
        false => draft.notice("repeat", "This session has already started, and counts once".into()),
    }
}
