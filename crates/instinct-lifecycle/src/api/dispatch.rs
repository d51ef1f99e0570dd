//! Hands each command to the rule that carries it out.

use instinct_core::Event;

#[cfg(feature = "learn")]
use crate::learn;
use crate::{
    At, Command, Debrief, Error, Kinds, Plan,
    project::{Project, draft::Draft},
    rules::{
        admit, capture, correct, debrief, doc, evidence, evolve, global, grounding, guarded,
        nearest, pair, promote, remember, restore, reword, session, share, sweep,
    },
};

pub(super) fn plan(project: &Project, commands: &[Command], at: &At) -> Result<Plan, Error> {
    let mut draft = open(project, commands, at)?;
    for (index, command) in commands.iter().enumerate() {
        let result = run(&mut draft, command);
        result.map_err(|error| if commands.len() > 1 { error.in_batch(index) } else { error })?;
    }
    nearest::offer_last(&mut draft);
    if draft.captured.len() > 1 {
        nearest::offer_each(&mut draft);
    }
    draft.finish()
}

#[cfg(feature = "store")]
pub(super) fn plan_curation(
    project: &Project,
    commands: &[Command],
    at: &At,
) -> Result<Plan, Error> {
    let mut draft = open(project, commands, at)?;
    crate::rules::curate::curate(&mut draft, commands)?;
    draft.finish()
}

fn open<'a>(project: &'a Project, commands: &[Command], at: &'a At) -> Result<Draft<'a>, Error> {
    let needs = commands.iter().fold(Kinds::default(), |all, command| all | command.needs());
    Draft::open(project, needs, at)
}

/// `commits` counts those that have touched the coach file since its last sweep.
pub(super) fn plan_debrief(
    project: &Project,
    steps: &Debrief,
    commits: u32,
    at: &At,
) -> Result<Plan, Error> {
    let mut draft = Draft::open(project, debrief::kinds(steps), at)?;
    let summary = debrief::apply(&mut draft, steps, commits, run)?;
    nearest::offer_each(&mut draft);
    #[cfg(feature = "learn")]
    learn::sessions::append(&mut draft, &summary);
    #[cfg(feature = "learn")]
    learn::unextracted::name(&mut draft);
    debrief::finish(draft, &summary)
}

fn run(draft: &mut Draft<'_>, command: &Command) -> Result<(), Error> {
    admit::admit(draft, command)?;
    let earlier = draft.reported().len();
    carry_out(draft, command)?;
    if matches!(command, Command::Observe(_) | Command::Correct(_)) {
        let key = draft.reported().get(earlier).copied();
        draft.captured.extend(key);
    }
    #[cfg(feature = "learn")]
    if matches!(
        command,
        Command::Correct(_)
            | Command::Observe(_)
            | Command::Remember(_)
            | Command::Rewrite(_)
            | Command::Narrow(_)
    ) && let Some(&key) = draft.reported().get(earlier)
    {
        learn::proposals::recorded::close(draft, key);
    }
    Ok(())
}

fn carry_out(draft: &mut Draft<'_>, command: &Command) -> Result<(), Error> {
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
        Command::Merge(merge) => pair::merge(draft, merge),
        Command::BothHold(answer) => pair::both_hold(draft, answer),
        Command::Forget(lesson) => restore::forget(draft, lesson),
        Command::AddGuard(add) => guarded::add(draft, add),
        Command::RemoveGuard(remove) => guarded::remove(draft, remove),
        Command::Restore(lesson) => restore::restore(draft, lesson),
        Command::Promote(promote) if promote.global => global::promote(draft, promote),
        Command::Promote(promote) => promote::promote(draft, promote),
        Command::Evolve(evolve) => evolve::evolve(draft, evolve),
        #[cfg(feature = "learn")]
        Command::Adapt(adapt) => learn::adaptations::add(draft, adapt),
        #[cfg(feature = "learn")]
        Command::RecordPrompt(record) => learn::prompts::add(draft, record),
        #[cfg(feature = "learn")]
        Command::ClearPrompts(clear) => learn::prompts::clear(draft, clear),
        Command::Hold(hold) => debrief::hold(draft, hold),
        Command::Sweep(sweep) => {
            sweep::sweep(draft, sweep).map(|()| grounding::touched_sections(draft))
        }
        Command::Import(import) => share::import(draft, import),
        Command::Convert(convert) => share::convert(draft, convert),
        Command::StartSession => {
            session::start(draft);
            Ok(())
        }
    }
}
