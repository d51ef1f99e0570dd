//! Locks, loads, plans and commits.

use super::{
    Store,
    area::Area,
    journal::Journal,
    load::Docs,
    lock,
    record::{Stamp, Transaction},
    recover,
};
use crate::{
    at::At,
    error::{Error, STALE},
    kinds::Kinds,
    ledger::Ledger,
    outcome::{Op, Outcome},
    plan::{Change, Plan},
    snapshot::Snapshot,
};

/// How often a command is planned again because an editor saved one of its files meanwhile.
const REPLANS: usize = 3;

impl Store {
    pub(super) fn transact(
        &self,
        kinds: Kinds,
        at: &At,
        plan: impl Fn(&Snapshot) -> Result<Plan, Error>,
    ) -> Result<Outcome, Error> {
        self.transact_with(kinds, at, &|snapshot| plan(snapshot).map(|plan| self.ground(plan)))
    }

    fn transact_with(
        &self,
        kinds: Kinds,
        at: &At,
        plan: &dyn Fn(&Snapshot) -> Result<Plan, Error>,
    ) -> Result<Outcome, Error> {
        // Taking the lock creates the local state, which a refusal should not leave behind.
        if self.dry_run || self.is_loose() || !self.project.state.is_dir() {
            let rehearsal = plan(&self.read(kinds)?)?;
            if self.is_loose()
                && (rehearsal.changes.is_empty() || !rehearsal.changes.iter().all(Change::is_users))
            {
                return Self { is_project: true, ..self.clone() }.transact_with(kinds, at, plan);
            }
            self.check_writable(&rehearsal.changes)?;
            if self.dry_run {
                return Ok(Outcome { diff: Some(rehearsal.diff()), ..rehearsal.outcome });
            } else if rehearsal.is_empty() {
                return Ok(rehearsal.outcome);
            }
        }
        let _own = self.hold(self.own_area())?;
        let (mut users, mut replans) = (None, 0..REPLANS);
        loop {
            let (mut snapshot, _) = self.load(kinds, Docs::Parsed);
            Journal(self.own_area()).prepare(&mut snapshot.ledger)?;
            let plan = plan(&snapshot)?;
            // Few commands write the user's files, and only those queue behind other projects.
            if let Some(area) = self.second_area(&plan.changes).filter(|_| users.is_none()) {
                users = Some(self.hold(area)?);
                continue;
            }
            match self.commit(plan, snapshot.ledger, at) {
                Err(error) if error.code() == STALE && replans.next().is_some() => {}
                committed => return committed,
            }
        }
    }

    /// Locks an area, and ends whatever a dead writer left in it.
    fn hold(&self, area: &Area) -> Result<std::fs::File, Error> {
        let held = lock::acquire(area, self.lock_timeout)?;
        recover::finish_pending(area).map(|()| held)
    }

    fn second_area(&self, changes: &[Change]) -> Option<&Area> {
        self.user_area().filter(|_| !self.is_loose() && changes.iter().any(Change::is_users))
    }

    fn check_writable(&self, changes: &[Change]) -> Result<(), Error> {
        changes.iter().try_for_each(|change| {
            let area = self.user_area().filter(|_| change.is_users()).unwrap_or(&self.project);
            area.check_writable(std::slice::from_ref(change)).map(drop)
        })
    }

    fn commit(&self, plan: Plan, before: Ledger, at: &At) -> Result<Outcome, Error> {
        let (journal, op) = (Journal(self.own_area()), plan.is_op.then(|| Op(before.next_op())));
        let is_empty = plan.is_empty();
        let Plan { mut changes, ledger, undoes, driver, outcome, .. } = plan;
        let ledger = ledger.unwrap_or(before);
        if let Some(op) = op {
            let stamp = Stamp { driver, ..Stamp::new(op, at, undoes, &outcome) };
            let mut theirs = Vec::new();
            if let Some(area) = self.second_area(&changes) {
                self.check_writable(&changes)?;
                (theirs, changes) = changes.into_iter().partition(Change::is_users);
                commit_part(Journal(area), &stamp, &theirs)?;
            }
            recover::commit(
                journal,
                &Transaction::new(stamp, &changes, &theirs),
                &changes,
                ledger,
            )?;
        } else if !is_empty {
            journal.write_ledger(&ledger)?;
        }
        if !is_empty && !self.is_loose() {
            self.become_known();
        }
        Ok(Outcome { op, ..outcome })
    }
}

/// The user's half of a project's transaction. It goes first, so that a lesson is never nowhere.
fn commit_part(journal: Journal<'_>, stamp: &Stamp, changes: &[Change]) -> Result<(), Error> {
    let mut ledger = Ledger::parse(&String::from_utf8_lossy(&journal.position().ledger));
    journal.prepare(&mut ledger)?;
    let stamp = Stamp { op: ledger.next_op(), undoes: None, is_part: true, ..stamp.clone() };
    recover::commit(journal, &Transaction::new(stamp, changes, &[]), changes, ledger)
}
