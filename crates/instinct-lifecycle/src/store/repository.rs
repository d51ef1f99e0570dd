//! Which repository a work tree belongs to. Git is started only once its id is asked for.

use std::fs::read_to_string;

use camino::{Utf8Path, Utf8PathBuf};

use super::git::Git;
use crate::project::identity::{Address, Identity};

pub(super) fn identity(root: &Utf8Path) -> Identity {
    let shared = git_folders(root).map(|(_, shared)| shared);
    let config = shared.as_ref().and_then(|folder| std::fs::read(folder.join("config")).ok());
    let origin = config.and_then(|config| origin(&String::from_utf8_lossy(&config)));
    // A submodule's folder is named otherwise, and is not in its work tree.
    let main =
        shared.as_deref().filter(|folder| folder.ends_with(".git")).and_then(Utf8Path::parent);
    let written = Address { origin, main_tree: main.unwrap_or(root).to_string() };
    let (root, fallback) = (root.to_owned(), written.clone());
    Identity::new(written, move || match shared {
        Some(shared) => resolved(&root, &shared, fallback),
        None => fallback,
    })
}

/// The address as `git remote get-url` and `git worktree list` give it. Only git knows all the
/// files that its configuration includes, and what `insteadOf` makes of a URL.
fn resolved(root: &Utf8Path, shared: &Utf8Path, written: Address) -> Address {
    let origin = Git(root).run(["remote", "get-url", "origin"]).ok().or(written.origin);
    // Git lists a bare repository's own folder as its first work tree.
    let main_tree = if shared.ends_with(".git") { written.main_tree } else { shared.to_string() };
    Address { origin, main_tree }
}

/// Whether git keeps this work tree's own folder among the `modules` of another.
pub(super) fn is_submodule(root: &Utf8Path) -> bool {
    let Ok(pointer) = read_to_string(root.join(".git")) else { return false };
    let own = Utf8Path::new(pointer.trim());
    own.iter().any(|part| part == "modules")
        && !own.parent().is_some_and(|up| up.ends_with("worktrees"))
}

/// Git's folder for this work tree, and the one that all work trees of the repository share.
pub(super) fn git_folders(root: &Utf8Path) -> Option<(Utf8PathBuf, Utf8PathBuf)> {
    let own = root.join(".git");
    if own.is_dir() {
        return Some((own.clone(), own));
    }
    let own = root.join(read_to_string(own).ok()?.strip_prefix("gitdir:")?.trim());
    let common = read_to_string(own.join("commondir")).unwrap_or_default();
    let shared = own.join(common.trim()).canonicalize_utf8().ok()?;
    Some((own, shared))
}

fn origin(config: &str) -> Option<String> {
    let is_origin = |header: &str| {
        let name = header
            .split_at_checked("[remote".len())
            .filter(|(word, _)| word.eq_ignore_ascii_case("[remote"));
        name.is_some_and(|(_, name)| {
            name.trim_start().starts_with("\"origin\"]") || name.starts_with(".origin]")
        })
    };
    let mut in_origin = false;
    config.lines().map(str::trim).find_map(|line| {
        if line.starts_with('[') {
            in_origin = is_origin(line);
        }
        let (key, value) = line.split_once('=')?;
        if !in_origin || !key.trim().eq_ignore_ascii_case("url") {
            return None;
        }
        let value = match value.trim().strip_prefix('"') {
            Some(quoted) => quoted.split('"').next()?,
            None => value.split(['#', ';']).next()?.trim(),
        };
        Some(value.replace("\\\\", "\\"))
    })
}
