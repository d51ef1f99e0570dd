//! Where this project's past sessions are.

use std::path::PathBuf;

use instinct_hosts::{Host, transcript};

use crate::store::{Checkout, git::Git};

const HOSTS: [Host; 3] = [Host::Claude, Host::Codex, Host::Gemini];

/// Every transcript of the project, oldest first. A store that was told of no user has none.
pub(super) fn transcripts(store: &Checkout) -> Vec<PathBuf> {
    let Some(user) = &store.user else { return Vec::new() };
    let roots = work_trees(store);
    let of_host = |host: Host| {
        let home = user.folders.host_folder(host.user_folder())?;
        Some(transcript::history(host, home.as_std_path(), &roots))
    };
    let mut found: Vec<_> = HOSTS.into_iter().filter_map(of_host).flatten().collect();
    // By birth where that is known, so that resuming a session does not change the order.
    found.sort_by_cached_key(|path| {
        let born = path.metadata().and_then(|file| file.created().or_else(|_| file.modified()));
        (born.ok(), path.clone())
    });
    found
}

/// The project's root, and its other work trees if it is a whole repository.
fn work_trees(store: &Checkout) -> Vec<PathBuf> {
    let root = PathBuf::from(store.top());
    let listed = Git(store.top()).run(["worktree", "list", "--porcelain"]).unwrap_or_default();
    let trees: Vec<_> = listed
        .lines()
        .filter_map(|line| line.strip_prefix("worktree "))
        .map(PathBuf::from)
        .collect();
    if trees.contains(&root) { trees } else { vec![root] }
}
