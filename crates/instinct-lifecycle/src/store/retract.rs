//! Undoing a team's change that is already committed.

use super::{Checkout, git::Git};
use crate::{
    model::{at::At, error::Error},
    project::{Project, files::is_below, plan::Plan},
    team,
};

/// Others may have a committed change file, so it stays, and a new one takes it back.
pub(super) fn spare_committed(
    store: &Checkout,
    project: &Project,
    mut plan: Plan,
    at: &At,
) -> Result<Plan, Error> {
    for change in &mut plan.changes {
        let path = &change.place.path;
        let is_committed =
            || Git(store.top()).run(["cat-file", "-e", &format!("HEAD:./{path}")]).is_ok();
        if change.after.is_none()
            && is_below(path, team::FOLDER)
            && is_committed()
            && let Some(retraction) = team::retraction(project, path, at)?
        {
            *change = retraction;
        }
    }
    plan.list_changes();
    Ok(plan)
}
