//! Finds the project that a folder belongs to.

use camino::Utf8Path;
use instinct_core::Format;
use instinct_hosts::claude;

use super::{area::Area, repository};
use crate::project::{layout, settings};

pub(crate) fn root<'a>(folder: &'a Utf8Path, home: Option<&Utf8Path>) -> Option<&'a Utf8Path> {
    let work_tree = folder.ancestors().find(|folder| folder.join(".git").exists());
    // The home folder's `.claude` holds a host's own settings, and is no project.
    let below_home = |folder: &&Utf8Path| home.is_none_or(|home| !home.starts_with(folder));
    let with_store =
        || folder.ancestors().take_while(below_home).find(|folder| holds_store(folder));
    work_tree.map(|tree| superproject(tree).unwrap_or(tree)).or_else(with_store)
}

/// The nearest work tree with a store, if `tree` is a submodule of it and has none itself.
fn superproject(tree: &Utf8Path) -> Option<&Utf8Path> {
    if !repository::is_submodule(tree) || holds_store(tree) {
        return None;
    }
    let outer = tree.ancestors().skip(1).find(|folder| folder.join(".git").exists())?;
    if holds_store(outer) { Some(outer) } else { superproject(outer) }
}

/// The folders from `folder` up to the root that have a `.claude` of their own, the nearest first.
pub(super) fn packages(project: &Area, folder: &Utf8Path) -> Vec<String> {
    let names = folder.ancestors().map_while(|folder| project.name(folder));
    names.filter(|name| project.root.join(name).join(claude::FOLDER).is_dir()).collect()
}

pub(crate) fn holds_store(folder: &Utf8Path) -> bool {
    let mut stores = Format::ALL.iter().flat_map(|format| format.spec().usual_paths);
    let has = |path: &str| folder.join(path).exists();
    if has(layout::STATE) || has(settings::PATH) {
        return true;
    }
    // A `MEMORY.md` in `.claude` or `context` belongs to the folder above.
    let is_inner = folder.ancestors().take(2).any(|folder| folder.file_name() == Some(".claude"))
        || folder.file_name() == Some("context");
    !is_inner && stores.any(|path| has(path))
}
