//! Mends a merge, rebase or cherry-pick that has stopped.

use super::{
    Store,
    git::Git,
    stopped::{Mended, Stopped},
    unmerged::Unmerged,
};
use crate::{
    at::At,
    error::Error,
    kinds::Kinds,
    outcome::{Notice, Outcome},
    plan::Plan,
};

const UNRESOLVED: &str = "unresolved";

fn git_failed(cause: String) -> Error {
    Error::refused("git", cause, "run it in a git work tree where a merge or rebase has stopped")
}

impl Outcome {
    /// Whether [`Store::resolve`] left a file to the user.
    pub fn is_unresolved(&self) -> bool {
        self.notices.iter().any(|notice| notice.code == UNRESOLVED)
    }
}

impl Store {
    /// Merges the stores that git has left in conflict, as one transaction, and stages those that
    /// are done. Each file that is left to the user earns a notice with the code `unresolved`.
    ///
    /// # Errors
    /// If git cannot be run here, or a file cannot be written.
    pub fn resolve(&self, at: &At) -> Result<Outcome, Error> {
        let git = Git(self.top());
        let files = Unmerged::all(git).map_err(git_failed)?;
        let done = std::cell::RefCell::new(Vec::new());
        let outcome = self.transact(Kinds::default(), at, |snapshot| {
            let (mut changes, mut outcome) = (Vec::new(), Outcome::default());
            let stopped = Stopped { git, files: &files, snapshot };
            done.borrow_mut().clear();
            for file in &files {
                let Mended { path, changes: own, rest } = stopped.mend(file);
                if !own.is_empty() && rest.is_some() {
                    outcome.actions.push(Notice::new("marked", format!("Merged part of {path}")));
                }
                changes.extend(own);
                match rest {
                    Some(why) => {
                        outcome.notices.push(Notice::new(UNRESOLVED, format!("{path} {why}")))
                    }
                    None => {
                        outcome
                            .actions
                            .push(Notice::new("resolved", format!("Merged and staged {path}")));
                        done.borrow_mut().extend([file.path.clone(), path]);
                    }
                }
            }
            if files.is_empty() {
                outcome.notices.push(Notice::new("no-conflict", "No file is in conflict"));
            }
            Ok(Plan::new(changes, None, false, outcome))
        })?;
        for paths in done.take().chunks(100).filter(|_| !self.dry_run) {
            let stage = ["update-index", "--add", "--remove", "--"];
            git.run(stage.into_iter().chain(paths.iter().map(String::as_str)))
                .map_err(git_failed)?;
        }
        Ok(outcome)
    }
}
