//! A debrief's dealings with git: the sweep's cadence before it, the commit and push after it.

use instinct_core::Format;

use super::{Store, git::Git};
use crate::{
    at::At,
    command::Debrief,
    error::Error,
    kinds::Kinds,
    outcome::{Notice, Outcome},
    rules::debrief,
    snapshot::Snapshot,
};

impl Store {
    /// Applies a debrief as one transaction, then commits and pushes if it asks for that.
    ///
    /// # Errors
    /// As for [`Self::run`]. Once the lessons are saved nothing is an error: a commit or a push
    /// that fails is a notice, with the code `not-committed` or `not-pushed`.
    pub fn debrief(&self, debrief: &Debrief, at: &At) -> Result<Outcome, Error> {
        let mut debrief = debrief.clone();
        debrief.steps.iter_mut().for_each(|step| self.cite_files(&mut step.command));
        debrief.steps.iter_mut().try_for_each(|step| self.fetch_import(&mut step.command))?;
        let commits = self.commits_since_sweep(&self.read(Kinds::INSTINCTS)?);
        let peers = self.peers_for(debrief.steps.iter().map(|step| &step.command));
        let plan =
            |snapshot: &Snapshot| debrief::plan(&snapshot.among(&peers), &debrief, commits, at);
        let mut outcome = self.transact(debrief::kinds(&debrief), at, plan)?;
        if (debrief.commit || debrief.push) && !self.dry_run {
            self.publish(&mut outcome, debrief.push);
        }
        Ok(outcome)
    }

    pub(super) fn commits_since_sweep(&self, snapshot: &Snapshot) -> u32 {
        let coach = snapshot.documents().find(|file| file.dialect() == Format::Coach.into());
        let since = coach.and_then(|file| Some((file.swept_at()?, self.tracked_as(file.path())?)));
        since.map_or(0, |(stamp, path)| Git(self.top()).commits_since(stamp, &path))
    }

    /// Git knows a file by its real path, and knows none outside the project.
    fn tracked_as(&self, path: &str) -> Option<String> {
        self.project.name(&self.project.resolve(path).ok()?)
    }

    fn publish(&self, outcome: &mut Outcome, push: bool) {
        let (git, and_push) = (Git(self.top()), if push { " or pushed" } else { "" });
        let branch = git.branch();
        let paths: Vec<_> =
            outcome.changed.iter().filter_map(|path| self.tracked_as(path)).collect();
        let failed = |code, what: &str, why: &str| {
            Notice::new(code, format!("The lessons are saved, but {what}: {why}"))
        };
        if !paths.is_empty() {
            let message = debrief::commit_message(branch.as_deref().unwrap_or("HEAD"), outcome);
            let committed = match git.commit(&paths, &message) {
                Ok(committed) => committed,
                Err(why) => {
                    return outcome.notices.push(failed(
                        "not-committed",
                        &format!("not committed{and_push}"),
                        &why,
                    ));
                }
            };
            let ignored: Vec<_> = paths
                .iter()
                .filter(|path| !committed.contains(path) && self.top().join(path).exists())
                .cloned()
                .collect();
            if !ignored.is_empty() {
                let why = format!("git ignores {}", ignored.join(", "));
                outcome.notices.push(failed(
                    "not-committed",
                    "not all of them are committed",
                    &why,
                ));
            }
            if !committed.is_empty() {
                outcome
                    .actions
                    .push(Notice::new("committed", format!("Committed as \"{message}\"")));
            }
        }
        if push {
            let branch = branch.ok_or_else(|| String::from("no branch is checked out"));
            match branch.and_then(|branch| Ok(format!("Pushed {branch} to {}", git.push(&branch)?)))
            {
                Ok(pushed) => outcome.actions.push(Notice::new("pushed", pushed)),
                Err(why) => outcome.notices.push(failed("not-pushed", "not pushed", &why)),
            }
        }
    }
}
