//! Team mode: each transaction is a new file, and the stores are read with those files applied.
//!
//! A command is planned as ever. [`divert`] then writes what the rules decided as a change file,
//! in place of the stores. So all that depends on one checkout, such as its ledger, is settled
//! once, and [`replay`] needs nothing but the repository's files.

mod admit;
mod carry;
pub(crate) mod change;
mod divert;
mod earned;
#[cfg(feature = "store")]
pub(crate) mod fold;
#[cfg(feature = "store")]
pub(crate) mod kept;
mod lessons;
mod patch;
pub(crate) mod pending;
mod pin;
mod receipt;
pub(crate) mod replay;
mod saved;

use std::sync::Arc;

pub(crate) use self::divert::divert;
#[cfg(feature = "store")]
pub(crate) use self::divert::retraction;
use self::replay::Index;
use crate::{
    model::{error::Error, kinds::Kinds, outcome::Outcome},
    project::{
        Project, Team,
        plan::{self, Plan},
    },
};

/// Where the change files lie.
pub(crate) const FOLDER: &str = ".claude/instinct-changes";

/// The project as every reader sees it: in team mode, with the pending changes applied.
pub(crate) fn current(stored: Project, index: Index) -> Project {
    if !stored.layout.settings.team {
        return stored;
    }
    let pending = pending::pending(&stored);
    let replayed = replay::for_reading(&stored, &pending, index);
    let latest = pending.latest();
    let mut problems = pending.damaged;
    // With fewer kinds, a lesson may only seem to be gone.
    if stored.kinds.contains(Kinds::INSTINCTS | Kinds::RULES) {
        problems.extend(replayed.unapplied.iter().map(replay::Unapplied::diagnostic));
    }
    let waiting = pending.changes.iter().map(|waiting| waiting.change.day).collect();
    let (ledger, mut project) = (stored.ledger.clone(), replayed.project);
    project.ledger = ledger;
    project.team = Some(Arc::new(Team { stored, problems, waiting, latest }));
    project
}

/// A path for the attempts of one trial, which would otherwise be added to one shared file.
#[cfg(feature = "measure")]
pub(crate) fn trail(at: &crate::model::at::At) -> String {
    format!("{FOLDER}/trials/{}-{}.tsv", at.today(), change::random_id())
}

/// The project as its files have it, with no pending change applied.
pub(crate) fn stored(project: &Project) -> Project {
    let Some(team) = &project.team else { return project.clone() };
    let (layout, ledger) = (project.layout.clone(), project.ledger.clone());
    Project { layout, ledger, ..team.stored.clone() }
}

/// Applies, in memory, a plan that was made from this project and diverted.
pub(crate) fn apply(project: &mut Project, plan: Plan) -> Result<Outcome, Error> {
    if project.team.is_none() {
        return plan::apply(project, plan);
    }
    let mut files = stored(project);
    let outcome = plan::apply(&mut files, plan)?;
    *project = current(files, Index::Rebuilt);
    Ok(outcome)
}
