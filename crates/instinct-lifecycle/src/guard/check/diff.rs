//! Asks git which files have changed. No patch is parsed, so no setting for diffs has any effect.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use camino::{Utf8Path, Utf8PathBuf};
use foldhash::HashMap;

use super::change::{Change, Content};
use crate::{model::error::Error, store::git::Git};

pub(super) struct WorkTree {
    top: Utf8PathBuf,
}

impl WorkTree {
    pub(super) fn around(folder: &Utf8Path) -> Result<Self, Error> {
        let top = Git(folder).run(["rev-parse", "--show-toplevel"]).map_err(|cause| {
            Error::refused("git", cause, "run this in a git work tree, or name the files to check")
        })?;
        let top = Utf8PathBuf::from(top);
        Ok(Self { top: top.canonicalize_utf8().unwrap_or(top) })
    }

    /// What the next commit would change. What a merge takes whole from a parent is no change.
    pub(super) fn staged(&self, index: Option<&Path>) -> Result<Vec<Change>, Error> {
        let changes = self.diff(&["--cached"], index)?;
        let Some(other_parent) = self.commit("MERGE_HEAD") else { return Ok(changes) };
        let theirs = self.diff(&["--cached", &other_parent], index)?;
        let mut theirs: HashMap<_, _> =
            theirs.into_iter().map(|change| (change.path, change.before)).collect();
        let against_both = |mut change: Change| {
            change.before.extend(theirs.remove(&change.path)?);
            Some(change)
        };
        Ok(changes.into_iter().filter_map(against_both).collect())
    }

    /// What the work tree has changed since the last commit.
    pub(super) fn uncommitted(&self) -> Result<Vec<Change>, Error> {
        match self.commit("HEAD") {
            Some(head) => self.since(&head),
            None => {
                let empty_tree = self.git().run(["hash-object", "-t", "tree", "--stdin"]);
                self.since(&empty_tree.map_err(failed)?)
            }
        }
    }

    /// What the work tree has changed since it parted from `base`.
    pub(super) fn since_base(&self, base: &str) -> Result<Vec<Change>, Error> {
        let Some(commit) = self.commit(base) else {
            let help = "name a branch or a commit; a shallow clone may have to fetch it first";
            return Err(Error::refused("not-found", format!("git knows no commit {base:?}"), help));
        };
        // A shallow clone may lack the common ancestor.
        self.since(&self.git().run(["merge-base", &commit, "HEAD"]).unwrap_or(commit))
    }

    fn since(&self, revision: &str) -> Result<Vec<Change>, Error> {
        let mut changes = self.diff(&[revision], None)?;
        let untracked = self.git().bytes(["ls-files", "-z", "--others", "--exclude-standard"]);
        let untracked = untracked.map_err(failed)?;
        // A file that was moved without `git mv` looks like a deletion and an untracked file.
        let has_deletion = changes.iter().any(|change| change.after.is_none());
        if has_deletion
            && !untracked.is_empty()
            && let Some(with_moves) = self.diff_as_if_tracked(revision)
        {
            changes = with_moves;
        }
        changes.extend(fields(&untracked).map(|name| Change::new_file(self.path(name))));
        Ok(changes)
    }

    /// The diff from a scratch copy of the index that knows of the untracked files too.
    fn diff_as_if_tracked(&self, revision: &str) -> Option<Vec<Change>> {
        let index = self.top.join(self.git().run(["rev-parse", "--git-path", "index"]).ok()?);
        let scratch = tempfile::tempdir().ok()?;
        let copy = scratch.path().join("index");
        fs::copy(&index, &copy).ok()?;
        // Git needs the index's own age to notice a file that was edited at about that time.
        let written = index.metadata().ok()?.modified().ok()?;
        File::options().write(true).open(&copy).ok()?.set_modified(written).ok()?;
        let arguments = ["-c", "core.splitIndex=false", "add", "--intent-to-add", "--no-all", "."];
        let mut add = self.git().command(&arguments);
        add.env("GIT_INDEX_FILE", &copy);
        Git::output(add).ok()?;
        self.diff(&[revision], Some(&copy)).ok()
    }

    fn diff(&self, sides: &[&str], index: Option<&Path>) -> Result<Vec<Change>, Error> {
        let diff = "--no-optional-locks -c diff.autoRefreshIndex=true \
                    diff --raw -z --no-abbrev --find-renames --ignore-submodules=dirty";
        let arguments: Vec<_> =
            diff.split(' ').chain(sides.iter().copied()).chain(["--"]).collect();
        let mut git = self.git().command(&arguments);
        if let Some(index) = index {
            git.env("GIT_INDEX_FILE", index);
        }
        let listing = Git::output(git).map_err(failed)?;
        let changes = self.read_listing(&listing, sides.contains(&"--cached"));
        changes.ok_or_else(|| failed("git's list of changes is not in its raw format".into()))
    }

    /// Each record is `:MODE MODE ID ID STATUS` and a path, or two paths for a rename.
    fn read_listing(&self, listing: &[u8], is_staged: bool) -> Option<Vec<Change>> {
        let mut fields = fields(listing);
        let mut changes = Vec::new();
        while let Some(record) = fields.next() {
            let words: Vec<_> =
                str::from_utf8(record).ok()?.strip_prefix(':')?.split(' ').collect();
            let [old_mode, new_mode, old_id, new_id, status] = words[..] else { return None };
            let mut path = self.path(fields.next()?);
            if status.starts_with('R') {
                changes.push(Change { path, before: Vec::new(), after: None });
                path = self.path(fields.next()?);
            }
            let after = match status {
                "D" => None,
                _ if is_staged => Some(blob(new_mode, new_id)),
                _ => Some(Content::File(path.clone())),
            };
            changes.push(Change { path, before: vec![blob(old_mode, old_id)], after });
        }
        Some(changes)
    }

    /// The id of the commit that `name` stands for.
    fn commit(&self, name: &str) -> Option<String> {
        let commit = format!("{name}^{{commit}}");
        self.git().run(["rev-parse", "--quiet", "--verify", "--end-of-options", &commit]).ok()
    }

    fn path(&self, name: &[u8]) -> PathBuf {
        #[cfg(unix)]
        let name = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name);
        #[cfg(not(unix))]
        let name = String::from_utf8_lossy(name).into_owned();
        self.top.as_std_path().join(name)
    }

    fn git(&self) -> Git<'_> {
        Git(&self.top)
    }
}

fn fields(listing: &[u8]) -> impl Iterator<Item = &[u8]> {
    listing.split(|byte| *byte == 0).filter(|field| !field.is_empty())
}

fn blob(mode: &str, id: &str) -> Content {
    let is_ordinary_file = mode.starts_with("100");
    if is_ordinary_file { Content::Blob(id.into()) } else { Content::NoLines }
}

fn failed(cause: String) -> Error {
    Error::refused("git", cause, "see that `git status` works here")
}
