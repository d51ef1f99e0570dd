//! Finds the instruction files in a project's folders, such as `web/AGENTS.md`.

use camino::{Utf8Path, Utf8PathBuf};
use ignore::WalkBuilder;
use instinct_core::Format;
use instinct_hosts::rule_files;

use super::{area::Area, fs, lock, tree};
use crate::project::{
    files::{Child, may_hold_instructions},
    layout::Layout,
};

const MAX_LIST_BYTES: usize = 1 << 20;

/// Whether to walk the project for them. A list is kept in the local state of an area.
#[derive(Clone, Debug)]
pub(crate) enum Nested {
    Walk,
    WalkAndKeep(Area),
    /// Takes the list that was kept. If there is none yet, it walks and keeps one.
    Kept(Area),
    Skip,
}

impl Nested {
    pub(super) fn paths(&self, project: &Area, layout: &Layout) -> Vec<String> {
        let keeper = match self {
            Self::Skip => return Vec::new(),
            Self::Walk => return walk(project, layout),
            Self::WalkAndKeep(keeper) | Self::Kept(keeper) => keeper,
        };
        let list = list_path(keeper, project);
        let kept = read_list(keeper, &list);
        if let (Self::Kept(_), Some(kept)) = (self, &kept) {
            return kept.clone();
        }
        let paths = walk(project, layout);
        let is_news = kept.as_ref() != Some(&paths);
        // A list that cannot be kept only costs another walk.
        if is_news && !list.is_symlink() && lock::create_state(keeper).is_ok() {
            _ = fs::replace(&list, serde_json::to_vec(&paths).ok().as_deref());
        }
        paths
    }
}

/// Where `keeper` has the list. It is written only when it changes.
pub(super) fn list_path(keeper: &Area, project: &Area) -> Utf8PathBuf {
    keeper.state.join(format!("nested-{}", fs::hash(project.root.as_str().as_bytes())))
}

fn read_list(keeper: &Area, path: &Utf8Path) -> Option<Vec<String>> {
    serde_json::from_slice(&keeper.read_state(path, MAX_LIST_BYTES)?).ok()
}

/// Passes over what is ignored or hidden, the stores' folders, and other repositories.
fn walk(project: &Area, layout: &Layout) -> Vec<String> {
    let stores = Format::ALL.iter().flat_map(|format| layout.paths(*format));
    let stores: Vec<_> = stores.map(|path| project.root.join(path)).collect();
    // Reading the ignore rules is the dearest part of a small walk.
    let is_walked = |child: &Child| {
        child.is_folder
            && may_hold_instructions(&child.name)
            && !stores.contains(&project.root.join(&child.name))
    };
    if !tree::children(project, "").is_ok_and(|root| root.children.iter().any(is_walked)) {
        return Vec::new();
    }
    let mut walk = WalkBuilder::new(&project.root);
    walk.require_git(false).parents(false).git_global(false);
    walk.filter_entry(move |entry| {
        if !entry.file_type().is_some_and(|kind| kind.is_dir()) {
            let name = entry.file_name().to_str();
            return entry.depth() > 1 && name.and_then(rule_files::named).is_some();
        }
        entry.file_name().to_str().is_some_and(may_hold_instructions)
            && !stores.iter().any(|store| store == entry.path())
            && !entry.path().join(".git").exists()
    });
    let files = walk.build().flatten().filter(|entry| !entry.path().is_dir());
    let mut paths: Vec<_> =
        files.filter_map(|entry| project.name(entry.path().try_into().ok()?)).collect();
    paths.sort_unstable();
    paths
}
