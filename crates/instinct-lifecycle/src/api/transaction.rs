//! Runs commands on disk: gathers what they need, plans them under the lock, and commits.

use super::dispatch;
#[cfg(feature = "learn")]
use crate::learn::skills;
use crate::{
    At, Command, Debrief, Error, Kinds, Outcome, Plan,
    project::Project,
    rules,
    store::{
        Checkout, cite, load, projects, publish, share, transact::transact,
        work_trees::borrowed::Declined,
    },
    team,
};

pub(super) fn run(store: &Checkout, commands: Vec<Command>, at: &At) -> Result<Outcome, Error> {
    run_by(dispatch::plan, store, commands, at)
}

pub(super) fn curate(store: &Checkout, commands: Vec<Command>, at: &At) -> Result<Outcome, Error> {
    run_by(dispatch::plan_curation, store, commands, at)
}

fn run_by(
    planner: fn(&Project, &[Command], &At) -> Result<Plan, Error>,
    store: &Checkout,
    mut commands: Vec<Command>,
    at: &At,
) -> Result<Outcome, Error> {
    for command in &mut commands {
        prepare(store, command)?;
    }
    let declined = Declined::take(store, commands.iter_mut().collect())?;
    commands.retain(|command| !declined.settles(command));
    let peers = projects::peers_for(store, &commands);
    let outcome = transact(store, Command::kinds_of(&commands), at, |project| {
        let plan = planner(&projects::among(project, &peers), &commands, at)?;
        Ok(declined.add_to(plan, project))
    })?;
    #[cfg(feature = "learn")]
    skills::mark_logged(store, commands.iter());
    Ok(outcome)
}

pub(super) fn debrief(store: &Checkout, debrief: &Debrief, at: &At) -> Result<Outcome, Error> {
    let mut debrief = debrief.clone();
    for step in &mut debrief.steps {
        prepare(store, &mut step.command)?;
    }
    let declined = Declined::take(store, rules::debrief::applied_mut(&mut debrief))?;
    debrief.steps.retain(|step| !declined.settles(&step.command));
    let commits = publish::commits_since_sweep(store, &load::read(store, Kinds::INSTINCTS)?);
    let peers = projects::peers_for(store, debrief.steps.iter().map(|step| &step.command));
    let mut outcome = transact(store, rules::debrief::kinds(&debrief), at, |project| {
        let plan =
            dispatch::plan_debrief(&projects::among(project, &peers), &debrief, commits, at)?;
        Ok(declined.add_to(plan, project))
    })?;
    #[cfg(feature = "learn")]
    {
        skills::mark_logged(store, rules::debrief::applied(&debrief));
        skills::name_unlogged(store, &mut outcome);
    }
    if (debrief.commit || debrief.push) && !store.dry_run {
        publish::publish(store, &mut outcome, debrief.push);
    }
    Ok(outcome)
}

/// Makes a change that is no [`Command`], as only a review asks for it.
#[cfg(all(feature = "learn", feature = "guards"))]
pub(super) fn decide(
    store: &Checkout,
    at: &At,
    change: &dyn Fn(&mut crate::project::draft::Draft<'_>) -> Result<(), Error>,
) -> Result<Outcome, Error> {
    let kinds = Kinds::INSTINCTS | Kinds::RULES | Kinds::ARCHIVE;
    transact(store, kinds, at, |project| {
        let mut draft = crate::project::draft::Draft::open(project, kinds, at)?;
        change(&mut draft)?;
        draft.finish()
    })
}

pub(super) fn fold(store: &Checkout, at: &At) -> Result<Outcome, Error> {
    transact(&store.as_stored(), Kinds::default(), at, team::fold::plan)
}

/// Spells the command's paths from the root, and reads the file that an import names.
fn prepare(store: &Checkout, command: &mut Command) -> Result<(), Error> {
    cite::cite_files(store, command);
    share::fetch_import(store, command)
}
