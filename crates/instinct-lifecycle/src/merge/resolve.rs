//! Mends a merge, rebase or cherry-pick that has stopped.

use std::sync::Arc;

use instinct_md::{Document, Revision};

use super::{
    stopped::{Mended, Stopped},
    stranded::Stranded,
    unmerged::Unmerged,
};
use crate::{
    model::{
        at::At,
        code::Code,
        error::Error,
        kinds::Kinds,
        outcome::{Notice, Outcome},
    },
    project::{
        Project,
        plan::{Change, Plan},
    },
    store::{Checkout, git::Git, transact},
};

fn git_failed(cause: String) -> Error {
    Error::refused("git", cause, "run it in a git work tree where a merge or rebase has stopped")
}

impl Outcome {
    /// Whether [`Store::resolve`](crate::Store::resolve) left a file to the user.
    pub fn is_unresolved(&self) -> bool {
        self.notices.iter().any(|notice| notice.is(Code::Unresolved))
    }
}

/// Merges the stores that git has left in conflict, as one transaction, and stages those that
/// are done. Each file that is left to the user earns a notice with the code `unresolved`.
pub(crate) fn resolve(store: &Checkout, at: &At) -> Result<Outcome, Error> {
    let git = Git(store.top());
    let files = Unmerged::all(git).map_err(git_failed)?;
    let done = std::cell::RefCell::new(Vec::new());
    let outcome = transact::transact(&store.as_stored(), Kinds::default(), at, |project| {
        let (mut changes, mut outcome) = (Vec::new(), Outcome::default());
        let stopped = Stopped { git, files: &files, project };
        done.borrow_mut().clear();
        let mut stranded = Vec::new();
        for file in &files {
            let Mended { path, changes: own, rest, stranded: lost } = stopped.mend(file);
            stranded.extend(lost);
            if !own.is_empty() && rest.is_some() {
                outcome.actions.push(Notice::new(Code::Marked, format!("Merged part of {path}")));
            }
            changes.extend(own);
            match rest {
                Some(why) => {
                    outcome.notices.push(Notice::new(Code::Unresolved, format!("{path} {why}")))
                }
                None => {
                    outcome
                        .actions
                        .push(Notice::new(Code::Resolved, format!("Merged and staged {path}")));
                    done.borrow_mut().extend([file.path.clone(), path]);
                }
            }
        }
        // An archive in conflict is staged as such a file, or is left to the user.
        if let Some(path) = archive(project, &stranded, &mut changes, &mut outcome)?
            && files.iter().all(|file| file.path != path)
        {
            done.borrow_mut().push(path);
        }
        if files.is_empty() {
            outcome.notices.push(Notice::new(Code::NoConflict, "No file is in conflict"));
        }
        Ok(Plan::new(changes, None, false, outcome))
    })?;
    if store.dry_run {
        return Ok(outcome);
    }
    for paths in done.take().chunks(100) {
        let stage = ["update-index", "--add", "--remove", "--"];
        git.run(stage.into_iter().chain(paths.iter().map(String::as_str))).map_err(git_failed)?;
    }
    Ok(outcome)
}

/// Adds stranded evidence to the archive as `changes` leave it. Gives its path if it gained any.
fn archive(
    project: &Project,
    stranded: &[Stranded],
    changes: &mut Vec<Change>,
    outcome: &mut Outcome,
) -> Result<Option<String>, Error> {
    if stranded.is_empty() {
        return Ok(None);
    }
    let place = project.layout.archive();
    let path = place.path.to_string();
    let before = project.source.read(&path, place.dialect).map(Arc::new);
    let planned = changes.iter().position(|change| change.place.path == path);
    let merged: Option<Arc<Document>> = planned.map_or(&before, |at| &changes[at].after).clone();
    let Some(merged) = merged else { return Ok(None) };
    // Without the archive there is no telling what was forgotten, so nothing is written.
    if let Some(obstacle) = merged.obstacle() {
        return Err(obstacle.clone().into());
    }
    let mut revision = None::<Revision>;
    for record in stranded.iter().filter_map(|one| one.record(&merged)) {
        let message = format!(
            "One side archived \"{:.80}\" while the other gave it evidence, which is now in {path}",
            record.text
        );
        outcome.actions.push(Notice::new(Code::Archived, message));
        revision.get_or_insert_default().add(record);
    }
    let Some(revision) = revision else { return Ok(None) };
    let after = Some(Arc::new(merged.revise(&revision)?));
    match planned {
        Some(at) => changes[at].after = after,
        None => changes.push(Change { place, before, after }),
    }
    Ok(Some(path))
}
