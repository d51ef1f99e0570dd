//! Mends a merge, rebase or cherry-pick that has stopped.

use super::{
    stopped::{Mended, Stopped},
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
    project::plan::Plan,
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
        for file in &files {
            let Mended { path, changes: own, rest } = stopped.mend(file);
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
