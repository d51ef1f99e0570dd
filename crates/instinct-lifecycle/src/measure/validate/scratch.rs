//! A git work tree on a branch of its own, so that the user's is never reset.

use std::{fmt::Display, fs::File};

use camino::{Utf8Path, Utf8PathBuf};
use tempfile::TempDir;

use super::{claim::Claim, verdict::is_protected};
use crate::{
    model::{code::Code, error::Error, outcome::Notice, wording::Wording},
    store::git::Git,
};

/// The user's hooks are for the user's commits, and one of them might push.
const NO_HOOKS: [&str; 2] = ["-c", "core.hooksPath=/dev/null"];

/// Dropping it removes the work tree, and the branch too if nothing was kept.
pub(super) struct Scratch<'a> {
    user: Git<'a>,
    tree: Utf8PathBuf,
    /// Passed to each call, so that git uses this repository whatever a step does to the tree.
    git_dir: String,
    /// The project's root within the tree.
    pub(super) folder: Utf8PathBuf,
    pub(super) branch: String,
    start: String,
    kept: String,
    claim: Option<File>,
    wording: Wording,
    _temporary: TempDir,
}

fn failed(why: &dyn Display, wording: Wording) -> Error {
    let help =
        format!("{} needs git, and a repository with a commit", wording.pick("a step", "--step"));
    Error::refused("git", format!("the scratch work tree failed: {why}"), help)
}

/// Removes the work trees of runs that were killed. A branch that has commits stays.
pub(super) fn clear_abandoned(root: &Utf8Path) -> Vec<Notice> {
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
    pub(super) fn new(root: &'a Utf8Path, wording: Wording) -> Result<Self, Error> {
        Self::create(root, wording).map_err(|why| failed(&why, wording))
    }

    fn create(root: &'a Utf8Path, wording: Wording) -> Result<Self, Box<dyn std::error::Error>> {
        let user = Git(root);
        let start = user.run(["rev-parse", "--verify", "HEAD"])?;
        let prefix = user.run(["rev-parse", "--show-prefix"])?;
        let temporary = TempDir::with_prefix("validate-")?;
        let tree = Utf8PathBuf::try_from(temporary.path().to_owned())?;
        let branch = format!("instinct/{}", tree.file_name().unwrap_or_default());
        let add = ["worktree", "add", "--quiet", "-b", &branch, tree.as_str(), &start];
        user.run(NO_HOOKS.into_iter().chain(add))?;
        let claim = Claim { tree: tree.to_string(), branch: branch.clone(), start: start.clone() };
        // Built before the last steps, so that dropping it cleans up if they fail.
        let mut scratch = Self {
            user,
            folder: tree.join(prefix),
            tree,
            git_dir: String::new(),
            branch,
            kept: start.clone(),
            start,
            claim: None,
            wording,
            _temporary: temporary,
        };
        scratch.git_dir = Git(&scratch.tree).run(["rev-parse", "--absolute-git-dir"])?;
        scratch.claim = Some(claim.hold(scratch.git_dir.as_ref())?);
        Ok(scratch)
    }

    fn git(&self, arguments: &[&str]) -> Result<String, Error> {
        let place = ["--git-dir", &self.git_dir, "--work-tree", self.tree.as_str()];
        let words = NO_HOOKS.into_iter().chain(place).chain(arguments.iter().copied());
        Git(&self.tree).run(words).map_err(|why| failed(&why, self.wording))
    }

    /// Resets our own branch, even if a step has switched to another.
    fn reset(&self, mode: &str) -> Result<(), Error> {
        self.git(&["symbolic-ref", "HEAD", &format!("refs/heads/{}", self.branch)])?;
        self.git(&["reset", "--quiet", mode, &self.kept]).map(drop)
    }

    /// Commits all that the step did, unless it touched a protected path, ignored or not.
    pub(super) fn commit(&self, message: &str) -> Result<Option<String>, Error> {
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
    pub(super) fn settle(&mut self, keep: Option<&str>) -> Result<(), Error> {
        if let Some(commit) = keep {
            self.kept = commit.into();
        }
        self.reset("--hard")?;
        self.git(&["clean", "--quiet", "-ffdx"]).map(drop)
    }

    pub(super) fn has_commits(&self) -> bool {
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
