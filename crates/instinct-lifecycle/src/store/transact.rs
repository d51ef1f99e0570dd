//! Locks, loads, plans and commits.

use std::time::Duration;

use super::{
    Checkout, cite,
    journal::Locked,
    load::{self, Docs},
    projects,
    record::Stamp,
    work_trees::{Shared, borrowed, proposals},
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
    team,
};

/// How often a command is planned again because an editor saved one of its files meanwhile.
const REPLANS: usize = 3;
/// How long lessons are embedded for while other writers may be waiting.
const EMBEDDING_TIME: Duration = Duration::from_secs(10);

/// Plans against the files of the given kinds as they are under the lock, and writes the plan.
pub(crate) fn transact(
    store: &Checkout,
    kinds: Kinds,
    at: &At,
    plan: impl Fn(&Project) -> Result<Plan, Error>,
) -> Result<Outcome, Error> {
    run(store, kinds, at, &plan)
}

/// Not generic, so that it is compiled once for all callers.
fn run(
    store: &Checkout,
    kinds: Kinds,
    at: &At,
    planner: &dyn Fn(&Project) -> Result<Plan, Error>,
) -> Result<Outcome, Error> {
    let store = &store.refreshed();
    let plan = |project: &Project| {
        let plan = team::divert(project, planner(project)?, at)?;
        Ok::<_, Error>(cite::warn_of_missing(store, plan))
    };
    // Taking the lock creates the local state, which a refusal should not leave behind.
    if store.dry_run || store.uses_users_journal() || !store.area.state.is_dir() {
        let rehearsal = plan(&load::read(store, kinds)?)?;
        let changes = &rehearsal.changes;
        let is_all_users = !changes.is_empty() && changes.iter().all(Change::is_users);
        if store.uses_users_journal() && !is_all_users {
            return run(&Checkout { is_project: true, ..store.clone() }, kinds, at, planner);
        }
        check_writable(store, changes)?;
        if store.dry_run {
            return Ok(Outcome { diff: Some(rehearsal.diff()), ..rehearsal.outcome });
        }
        // With nothing to write, a transaction that was cut short must still be ended.
        if rehearsal.is_empty() && store.area.position().pending.is_none() {
            return Ok(rehearsal.outcome);
        }
    }
    let embedding_time = store.embedding_time.or(Some(EMBEDDING_TIME));
    let store = &Checkout { embedding_time, ..store.clone() };
    let main_lock = Locked::new(store.main_area(), store.lock_timeout)?;
    let mut user_lock = None;
    let mut replans = 0;
    loop {
        let (mut project, _) = load::load(store, kinds, Docs::Parsed);
        main_lock.prepare(&mut project.ledger)?;
        let plan = plan(&project)?;
        // Few commands write the user's files, and only those queue behind other projects.
        let needs_user_lock = !store.uses_users_journal()
            && user_lock.is_none()
            && plan.changes.iter().any(Change::is_users);
        if needs_user_lock && let Some(area) = store.user_area() {
            user_lock = Some(Locked::new(area, store.lock_timeout)?);
            continue;
        }
        let (changes, ledger) = (plan.changes.clone(), std::mem::take(&mut project.ledger));
        match commit(store, &main_lock, user_lock.as_ref(), plan, ledger, at) {
            Err(error) if error.code() == STALE && replans < REPLANS => replans += 1,
            committed => return committed.inspect(|_| tell_work_trees(store, &project, &changes)),
        }
    }
}

fn tell_work_trees(store: &Checkout, before: &Project, changes: &[Change]) {
    if borrowed::may_touch_rules(changes)
        && let Some(shared) = Shared::of(&store.area)
    {
        borrowed::publish(store, &shared, before);
        proposals::keep(&shared, changes);
    }
}

fn check_writable(store: &Checkout, changes: &[Change]) -> Result<(), Error> {
    for change in changes {
        store.area_of(change).writable(&change.place.path)?;
    }
    Ok(())
}

fn commit(
    store: &Checkout,
    main_lock: &Locked<'_>,
    user_lock: Option<&Locked<'_>>,
    plan: Plan,
    stored_ledger: Ledger,
    at: &At,
) -> Result<Outcome, Error> {
    if plan.is_empty() {
        return Ok(Outcome { op: None, ..plan.outcome });
    }
    let op = if plan.is_op { Some(Op(stored_ledger.next_op())) } else { None };
    let Plan { mut changes, ledger, undoes, driver, outcome, .. } = plan;
    let ledger = ledger.unwrap_or(stored_ledger);
    if let Some(op) = op {
        let stamp = Stamp { driver, ..Stamp::new(op, at, undoes, &outcome) };
        let mut user_changes = Vec::new();
        if let Some(user_lock) = user_lock
            && changes.iter().any(Change::is_users)
        {
            check_writable(store, &changes)?;
            (user_changes, changes) = changes.into_iter().partition(Change::is_users);
            commit_user_part(user_lock, &stamp, &user_changes)?;
        }
        main_lock.commit(stamp, &changes, &user_changes, ledger)?;
    } else {
        main_lock.write_ledger(&ledger)?;
    }
    if store.is_project {
        projects::register(store);
    }
    Ok(Outcome { op, ..outcome })
}

/// The user's half of a project's transaction. It goes first, so that a crash between the two
/// leaves a lesson that was moving in both places, not in neither.
fn commit_user_part(lock: &Locked<'_>, stamp: &Stamp, changes: &[Change]) -> Result<(), Error> {
    let mut ledger = lock.ledger();
    lock.prepare(&mut ledger)?;
    let stamp = Stamp { op: ledger.next_op(), undoes: None, is_part: true, ..stamp.clone() };
    lock.commit(stamp, changes, &[], ledger)
}
