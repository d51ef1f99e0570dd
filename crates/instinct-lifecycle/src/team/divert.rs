//! Makes a plan write a change file in place of the shared stores.

use std::sync::Arc;

use instinct_core::Kind;
use instinct_md::{Dialect, Document};

use super::{
    admit::Allowed,
    change::{ChangeFile, Step},
    pin::{self, Pinning},
    replay,
};
use crate::{
    model::{at::At, code::Code, error::Error, outcome::Notice},
    project::{
        Project,
        layout::Place,
        plan::{Change, Edit, Plan},
    },
    rules::doc::index,
};

/// Outside team mode the plan stays as it is.
pub(crate) fn divert(project: &Project, mut plan: Plan, at: &At) -> Result<Plan, Error> {
    let Some(team) = &project.team else { return Ok(plan) };
    let listed = plan.outcome.changed.join(", ");
    let steps = take_steps(project, &mut plan, at);
    if steps.is_empty() {
        return Ok(plan);
    }
    let says = plan.outcome.actions.iter().map(|action| action.message.clone()).collect();
    let change = ChangeFile::new(steps, says, team.latest, at);
    let admitted = Allowed::new(project).check(&change);
    match admitted.and_then(|()| replay::alone(project, &change, false)) {
        Ok(_) => plan.changes.push(file(&change)?),
        Err(error)
            if (at.allow_block && error.code() == "block")
                || (at.allow_secret && matches!(error, Error::Secret { .. })) =>
        {
            in_place(project, &change, &mut plan)?;
        }
        Err(error) => return Err(error),
    }
    plan.list_changes();
    plan.is_op = true;
    if let Some(summary) = &mut plan.outcome.summary
        && let Some(start) = summary.strip_suffix(&listed)
    {
        *summary = [start, &plan.outcome.changed.join(", ")].concat();
    }
    Ok(plan)
}

/// Takes the shared stores out of the plan. The user's files, the local state, and drafts that a
/// host must find on disk stay in it.
fn take_steps(project: &Project, plan: &mut Plan, at: &At) -> Vec<Step> {
    let allowed = Allowed::new(project);
    let mut edits = std::mem::take(&mut plan.edits);
    edits.retain(|edit| !camino::Utf8Path::new(&edit.place.path).is_absolute());
    let mut others = Vec::new();
    for change in std::mem::take(&mut plan.changes) {
        let Place { path, dialect, .. } = &change.place;
        let is_doc = matches!(dialect, Dialect::Entries(format) if format.kind() == Kind::Doc);
        let is_rewritten = is_doc || plan.rewritten.contains(path);
        if change.is_users() {
            plan.changes.push(change);
        } else if index::is_upkeep(project, path) {
            if !others.contains(&Step::Index) {
                others.push(Step::Index);
            }
        } else if is_rewritten
            && let step = pin::lines(&change)
            && allowed.permits(&step)
        {
            edits.retain(|edit| edit.place.path != *path);
            others.push(step);
        } else if is_rewritten {
            edits.retain(|edit| edit.place.path != *path);
            plan.changes.push(change);
        } else {
            others.extend(pin::stamp(&change));
        }
    }
    let records = plan.ledger.iter().flat_map(|ledger| ledger.since(&project.ledger)).collect();
    let edits: Vec<&Edit> = edits.iter().collect();
    let mut steps = Pinning { project, at, records }.lessons(edits);
    steps.extend(others);
    steps
}

/// A new file that takes back the pending change at `path`, if there is one.
#[cfg(feature = "store")]
pub(crate) fn retraction(stored: &Project, path: &str, at: &At) -> Result<Option<Change>, Error> {
    let pending = super::pending::pending(stored);
    let is_there = |waiting: &&super::pending::Waiting| {
        waiting.path == path || waiting.copies.iter().any(|copy| copy == path)
    };
    let Some(undone) = pending.changes.iter().find(is_there) else { return Ok(None) };
    let says = undone.change.says.iter().map(|said| format!("Undid: {said}")).collect();
    let steps = vec![Step::Undo { change: undone.change.id.clone() }];
    file(&ChangeFile::new(steps, says, pending.latest(), at)).map(Some)
}

fn file(change: &ChangeFile) -> Result<Change, Error> {
    let path = change.path();
    let document = Document::parse(Dialect::Prose, &path, change.text().into());
    if let Some(obstacle) = document.obstacle() {
        return Err(obstacle.clone().into());
    }
    let place = Place::project(path, Dialect::Prose);
    Ok(Change { place, before: None, after: Some(Arc::new(document)) })
}

/// What only a person may do is written to the store itself, where a reviewer sees it as theirs.
fn in_place(project: &Project, change: &ChangeFile, plan: &mut Plan) -> Result<(), Error> {
    let changes = replay::alone(&super::stored(project), change, true).map_err(|_| {
        let message = "a change file may hold no block and no secret, \
                       and the lesson is not in its store yet";
        Error::refused("fold-first", message, "run `instinct fold`, then try again")
    })?;
    let paths: Vec<_> = changes.iter().map(|change| change.place.path.as_str()).collect();
    let message = format!(
        "A change file may hold no block and no secret, so this edits {} itself",
        paths.join(", ")
    );
    plan.outcome.notices.push(Notice::new(Code::InPlace, message));
    plan.changes.extend(changes);
    Ok(())
}
