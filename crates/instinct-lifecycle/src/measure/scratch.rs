//! A git work tree on a branch of its own, so that the user's is never reset.

use std::fs::File;

use camino::{Utf8Path, Utf8PathBuf};
use tempfile::TempDir;

use super::{claim::Claim, verdict::is_protected};
use crate::{
    model::{code::Code, error::Error, outcome::Notice},
    store::git::Git,
};

/// The user's hooks are for the user's commits, and one of them might push.
const NO_HOOKS: [&str; 2] = ["-c", "core.hooksPath=/dev/null"];

/// Dropping it removes the work tree, and the branch too if nothing was kept.
pub(crate) struct Scratch<'a> {
    user: Git<'a>,
    tree: Utf8PathBuf,
    /// Named outright in each call, so that git finds no other whatever a step does.
    git_dir: String,
    /// The project's root within the tree.
    pub(crate) folder: Utf8PathBuf,
    pub(crate) branch: String,
    start: String,
    kept: String,
    claim: Option<File>,
    _temporary: TempDir,
}

fn failed(why: impl std::fmt::Display) -> Error {
    let help = "--step needs git, and a repository with a commit";
    Error::refused("git", format!("the scratch work tree failed: {why}"), help)
}

/// Removes the work trees of runs that were killed. A branch that has commits stays.
pub(crate) fn clear_abandoned(root: &Utf8Path) -> Vec<Notice> {
    let git = Git(root);
    let Ok(common_dir) = git.run(["rev-parse", "--git-common-dir"]) else { return Vec::new() };
    let clear = |Claim { tree, branch, start }| {
        git.run(["worktree", "remove", "--force", "--", &tree]).ok()?;
        let mut message = "Removed the scratch work tree of an interrupted run".to_owned();
        // Given the old value, git deletes a branch only if it has not moved.
        if git.run(["update-ref", "-d", &format!("refs/heads/{branch}"), &start]).is_err() {
            message += &format!("; its commits, the last perhaps unjudged, are on {branch}");
        }
        Some(Notice::new(Code::Cleared, message))
    };
    Claim::abandoned(root.join(common_dir).as_ref()).into_iter().filter_map(clear).collect()
}

impl<'a> Scratch<'a> {
    pub(crate) fn new(root: &'a Utf8Path) -> Result<Self, Error> {
        let user = Git(root);
        let start = user.run(["rev-parse", "--verify", "HEAD"]).map_err(failed)?;
        let prefix = user.run(["rev-parse", "--show-prefix"]).map_err(failed)?;
        let temporary = TempDir::with_prefix("validate-").map_err(failed)?;
        let tree = Utf8PathBuf::try_from(temporary.path().to_owned()).map_err(failed)?;
        let branch = format!("instinct/{}", tree.file_name().unwrap_or_default());
        let add = ["worktree", "add", "--quiet", "-b", &branch, tree.as_str(), &start];
        user.run(NO_HOOKS.into_iter().chain(add)).map_err(failed)?;
        let (folder, kept, git_dir) = (tree.join(prefix), start.clone(), String::new());
        let mut scratch = Self {
            user,
            tree,
            git_dir,
            folder,
            branch,
            start,
            kept,
            claim: None,
            _temporary: temporary,
        };
        scratch.git_dir =
            Git(&scratch.tree).run(["rev-parse", "--absolute-git-dir"]).map_err(failed)?;
        let (branch, start) = (scratch.branch.clone(), scratch.start.clone());
        let claim = Claim { tree: scratch.tree.to_string(), branch, start };
        scratch.claim = Some(claim.hold(scratch.git_dir.as_ref()).map_err(failed)?);
        Ok(scratch)
    }

    fn git(&self, arguments: &[&str]) -> Result<String, Error> {
        let place = ["--git-dir", &self.git_dir, "--work-tree", self.tree.as_str()];
        let words = NO_HOOKS.into_iter().chain(place).chain(arguments.iter().copied());
        Git(&self.tree).run(words).map_err(failed)
    }

    /// Resets our own branch, even if a step has switched to another.
    fn reset(&self, mode: &str) -> Result<(), Error> {
        self.git(&["symbolic-ref", "HEAD", &format!("refs/heads/{}", self.branch)])?;
        self.git(&["reset", "--quiet", mode, &self.kept]).map(drop)
    }

    /// Commits all that the step did, unless it touched a protected path, ignored or not.
    pub(crate) fn commit(&self, message: &str) -> Result<Option<String>, Error> {
        self.reset("--mixed")?;
        let touched = self.git(&["ls-files", "-z", "--others", "--modified", "--deleted"])?;
        if touched.split('\0').any(is_protected) {
            return Ok(None);
        }
        self.git(&["add", "--all"])?;
        let anonymous = ["-c", "user.name=instinct", "-c", "user.email=instinct@localhost"];
        let author =
            if self.git(&["var", "GIT_COMMITTER_IDENT"]).is_ok() { &[][..] } else { &anonymous };
        let commit = ["commit", "--quiet", "--allow-empty", "--no-gpg-sign", "--message", message];
        self.git(&[author, &commit].concat())?;
        self.git(&["rev-parse", "HEAD"]).map(Some)
    }

    /// Ends an attempt at the commit to `keep`, else at the last one kept, with no other file.
    pub(crate) fn settle(&mut self, keep: Option<&str>) -> Result<(), Error> {
        if let Some(commit) = keep {
            self.kept = commit.into();
        }
        self.reset("--hard")?;
        self.git(&["clean", "--quiet", "-ffdx"]).map(drop)
    }

    pub(crate) fn has_commits(&self) -> bool {
        self.kept != self.start
    }
}

impl Drop for Scratch<'_> {
    fn drop(&mut self) {
        _ = self.user.run(["worktree", "remove", "--force", self.tree.as_str()]);
        if !self.has_commits() {
            _ = self.user.run(["branch", "--delete", "--force", &self.branch]);
        }
    }
}
