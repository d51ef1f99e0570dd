//! Finds the project that a folder belongs to.

use camino::Utf8Path;
use instinct_core::Format;

use crate::project::{layout, settings};

pub(crate) fn root<'a>(folder: &'a Utf8Path, home: Option<&Utf8Path>) -> Option<&'a Utf8Path> {
    let work_tree = folder.ancestors().find(|folder| folder.join(".git").exists());
    // The home folder's `.claude` holds a host's own settings, and is no project.
    let below_home = |folder: &&Utf8Path| home.is_none_or(|home| !home.starts_with(folder));
    let with_store =
        || folder.ancestors().take_while(below_home).find(|folder| holds_store(folder));
    work_tree.or_else(with_store)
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
