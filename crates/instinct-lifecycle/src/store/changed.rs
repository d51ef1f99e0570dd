//! Asks git which files differ from the last commit.

use super::{Checkout, git::Git};

/// The paths that are changed or new, or why git cannot tell.
pub(crate) fn paths(store: &Checkout) -> Result<Vec<String>, String> {
    let status = "--no-optional-locks status --porcelain -z --no-renames --untracked-files=all";
    let lines = Git(store.top()).paths(status.split(' '))?;
    // Each line is two letters of status, a space and the path.
    Ok(lines.iter().filter_map(|line| line.get(3..)).map(Into::into).collect())
}

/// The changed files that show what the user is working on. Outside git there are none.
pub(crate) fn work_files(store: &Checkout) -> Vec<String> {
    let mut paths = paths(store).unwrap_or_default();
    // Our own files change all the time, and say nothing about the work.
    paths.retain(|path| !path.starts_with(".claude/"));
    paths
}
