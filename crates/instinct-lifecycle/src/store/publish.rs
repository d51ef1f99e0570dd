//! A debrief's dealings with git: the sweep's cadence before it, the commit and push after it.

use instinct_core::Format;

use super::{Checkout, git::Git};
use crate::{
    model::{
        code::Code,
        outcome::{Notice, Outcome},
    },
    project::Project,
    rules::debrief,
    team,
};

pub(crate) fn commits_since_sweep(store: &Checkout, project: &Project) -> u32 {
    let coach = project.documents().find(|file| file.dialect() == Format::Coach.into());
    let since = coach.and_then(|file| {
        // A team's commits touch the coach file only when they fold.
        let path = if project.team.is_some() { team::FOLDER } else { file.path() };
        Some((file.swept_at()?, tracked_as(store, path)?))
    });
    since.map_or(0, |(stamp, path)| Git(store.top()).commits_since(stamp, &path))
}

/// Git knows a file by its real path, and knows none outside the project.
fn tracked_as(store: &Checkout, path: &str) -> Option<String> {
    store.area.name(&store.area.resolve(path).ok()?)
}

pub(crate) fn publish(store: &Checkout, outcome: &mut Outcome, push: bool) {
    let git = Git(store.top());
    let branch = git.branch();
    let paths: Vec<_> = outcome.changed.iter().filter_map(|path| tracked_as(store, path)).collect();
    let failed = |code, what: &str, why: &str| {
        Notice::new(code, format!("The lessons are saved, but {what}: {why}"))
    };
    if !paths.is_empty() {
        let message = debrief::commit_message(branch.as_deref().unwrap_or("HEAD"), outcome);
        let committed = match git.commit(&paths, &message) {
            Ok(committed) => committed,
            Err(why) => {
                let what = if push { "not committed or pushed" } else { "not committed" };
                outcome.notices.push(failed(Code::NotCommitted, what, &why));
                return;
            }
        };
        let ignored: Vec<_> = paths
            .iter()
            .filter(|path| !committed.contains(path) && store.top().join(path).exists())
            .cloned()
            .collect();
        if !ignored.is_empty() {
            let why = format!("git ignores {}", ignored.join(", "));
            outcome.notices.push(failed(Code::NotCommitted, "not all of them are committed", &why));
        }
        if !committed.is_empty() {
            outcome
                .actions
                .push(Notice::new(Code::Committed, format!("Committed as \"{message}\"")));
        }
    }
    if push {
        let branch = branch.ok_or_else(|| String::from("no branch is checked out"));
        match branch.and_then(|branch| Ok(format!("Pushed {branch} to {}", git.push(&branch)?))) {
            Ok(pushed) => outcome.actions.push(Notice::new(Code::Pushed, pushed)),
            Err(why) => outcome.notices.push(failed(Code::NotPushed, "not pushed", &why)),
        }
    }
}
