//! Locks, loads, plans and commits.

use super::{
    Checkout,
    area::Area,
    cite,
    journal::Journal,
    load::{self, Docs},
    lock, projects,
    record::{Stamp, Transaction},
    recover,
};
use crate::{
    model::{
        at::At,
        error::{Error, STALE},
        kinds::Kinds,
        outcome::{Op, Outcome},
    },
    project::{
        Project,
        ledger::Ledger,
        plan::{Change, Plan},
    },
};

/// How often a command is planned again because an editor saved one of its files meanwhile.
const REPLANS: usize = 3;

pub(crate) fn transact(
    store: &Checkout,
    kinds: Kinds,
    at: &At,
    plan: impl Fn(&Project) -> Result<Plan, Error>,
) -> Result<Outcome, Error> {
    transact_with(store, kinds, at, &|project| plan(project).map(|plan| cite::ground(store, plan)))
}

fn transact_with(
    store: &Checkout,
    kinds: Kinds,
    at: &At,
    plan: &dyn Fn(&Project) -> Result<Plan, Error>,
) -> Result<Outcome, Error> {
    // Taking the lock creates the local state, which a refusal should not leave behind.
    if store.dry_run || store.is_loose() || !store.area.state.is_dir() {
        let rehearsal = plan(&load::read(store, kinds)?)?;
        if store.is_loose()
            && (rehearsal.changes.is_empty() || !rehearsal.changes.iter().all(Change::is_users))
        {
            return transact_with(&Checkout { is_project: true, ..store.clone() }, kinds, at, plan);
        }
        check_writable(store, &rehearsal.changes)?;
        if store.dry_run {
            return Ok(Outcome { diff: Some(rehearsal.diff()), ..rehearsal.outcome });
        } else if rehearsal.is_empty() {
            return Ok(rehearsal.outcome);
        }
    }
    let _own = hold(store, store.own_area())?;
    let (mut users, mut replans) = (None, 0..REPLANS);
    loop {
        let (mut project, _) = load::load(store, kinds, Docs::Parsed);
        Journal(store.own_area()).prepare(&mut project.ledger)?;
        let plan = plan(&project)?;
        // Few commands write the user's files, and only those queue behind other projects.
        if let Some(area) = second_area(store, &plan.changes).filter(|_| users.is_none()) {
            users = Some(hold(store, area)?);
            continue;
        }
        match commit(store, plan, project.ledger, at) {
            Err(error) if error.code() == STALE && replans.next().is_some() => {}
            committed => return committed,
        }
    }
}

/// Locks an area, and ends whatever a dead writer left in it.
fn hold(store: &Checkout, area: &Area) -> Result<std::fs::File, Error> {
    let held = lock::acquire(area, store.lock_timeout)?;
    recover::finish_pending(area).map(|()| held)
}

fn second_area<'a>(store: &'a Checkout, changes: &[Change]) -> Option<&'a Area> {
    store.user_area().filter(|_| !store.is_loose() && changes.iter().any(Change::is_users))
}

fn check_writable(store: &Checkout, changes: &[Change]) -> Result<(), Error> {
    changes.iter().try_for_each(|change| {
        let area = store.user_area().filter(|_| change.is_users()).unwrap_or(&store.area);
        area.check_writable(std::slice::from_ref(change)).map(drop)
    })
}

fn commit(store: &Checkout, plan: Plan, before: Ledger, at: &At) -> Result<Outcome, Error> {
    let (journal, op) = (Journal(store.own_area()), plan.is_op.then(|| Op(before.next_op())));
    let is_empty = plan.is_empty();
    let Plan { mut changes, ledger, undoes, driver, outcome, .. } = plan;
    let ledger = ledger.unwrap_or(before);
    if let Some(op) = op {
        let stamp = Stamp { driver, ..Stamp::new(op, at, undoes, &outcome) };
        let mut theirs = Vec::new();
        if let Some(area) = second_area(store, &changes) {
            check_writable(store, &changes)?;
            (theirs, changes) = changes.into_iter().partition(Change::is_users);
            commit_part(Journal(area), &stamp, &theirs)?;
        }
        recover::commit(journal, &Transaction::new(stamp, &changes, &theirs), &changes, ledger)?;
    } else if !is_empty {
        journal.write_ledger(&ledger)?;
    }
    if !is_empty && !store.is_loose() {
        projects::become_known(store);
    }
    Ok(Outcome { op, ..outcome })
}

/// The user's half of a project's transaction. It goes first, so that a lesson is never nowhere.
fn commit_part(journal: Journal<'_>, stamp: &Stamp, changes: &[Change]) -> Result<(), Error> {
    let mut ledger = Ledger::parse(&String::from_utf8_lossy(&journal.position().ledger));
    journal.prepare(&mut ledger)?;
    let stamp = Stamp { op: ledger.next_op(), undoes: None, is_part: true, ..stamp.clone() };
    recover::commit(journal, &Transaction::new(stamp, changes, &[]), changes, ledger)
}
