//! Tells a scratch work tree in use from one that a killed run left: the operating system lets go
//! of a lock when its holder dies.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use serde::{Deserialize, Serialize};

/// It lies in git's own folder for the work tree, so no step sees it, and it goes with the tree.
const FILE: &str = "instinct-claim";

#[derive(Serialize, Deserialize)]
pub(super) struct Claim {
    pub(super) tree: String,
    pub(super) branch: String,
    /// The commit that the branch began at.
    pub(super) start: String,
}

impl Claim {
    /// It holds until the file is dropped.
    pub(super) fn hold(&self, git_dir: &Path) -> io::Result<File> {
        let mut file = File::create(git_dir.join(FILE))?;
        // Locked before it is written, so that it is never both readable and free.
        file.lock()?;
        file.write_all(&serde_json::to_vec(self)?)?;
        Ok(file)
    }

    /// The claims in a repository that nobody holds.
    pub(super) fn abandoned(common_dir: &Path) -> Vec<Self> {
        let abandoned = |tree: fs::DirEntry| {
            let path = tree.path().join(FILE);
            let claim = serde_json::from_slice(&fs::read(&path).ok()?).ok()?;
            File::open(path).ok()?.try_lock().ok().map(|()| claim)
        };
        let trees = fs::read_dir(common_dir.join("worktrees")).into_iter().flatten().flatten();
        trees.filter_map(abandoned).collect()
    }
}
