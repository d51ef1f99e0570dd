//! The files and folders that a load depends on, as they were just before it read them.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use camino::Utf8Path;

use super::stamp::Stamp;

/// Each path with its stamp, or with `None` if nothing was there. Clones share one list.
#[derive(Clone, Debug, Default)]
pub(crate) struct Watch(Arc<Mutex<BTreeMap<String, Option<Stamp>>>>);

impl Watch {
    /// Notes a file, or the names in a folder.
    pub(crate) fn path(&self, path: &Utf8Path) {
        let stamp = Stamp::of(path);
        let mut path = path;
        // One missing folder stands for all that is missing below it.
        while stamp.is_none()
            && let Some(parent) = path.parent()
            && !parent.exists()
        {
            path = parent;
        }
        self.stamps().entry(path.to_string()).or_insert(stamp);
    }

    /// Notes a folder and all that is below it, but for hidden files and linked folders.
    pub(crate) fn tree(&self, folder: &Utf8Path) {
        let mut folders = vec![folder.to_owned()];
        while let Some(folder) = folders.pop() {
            self.path(&folder);
            for child in folder.read_dir_utf8().into_iter().flatten().flatten() {
                if child.file_name().starts_with('.') {
                    continue;
                }
                if child.file_type().is_ok_and(|kind| kind.is_dir()) {
                    folders.push(child.into_path());
                } else {
                    self.path(child.path());
                }
            }
        }
    }

    pub(super) fn stamps(&self) -> MutexGuard<'_, BTreeMap<String, Option<Stamp>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
