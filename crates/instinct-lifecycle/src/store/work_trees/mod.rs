//! What the work trees of one repository share. It lies in git's common folder, so no clone brings
//! it and `git worktree remove` leaves it. Failing to write there never fails a command.

mod book;
pub(crate) mod borrowed;
pub(super) mod proposals;

use std::{io, time::UNIX_EPOCH};

use camino::{Utf8Path, Utf8PathBuf};
use instinct_md::Dialect;

use super::{area::Area, fs, repository};
use crate::project::settings::{self, Settings, WorkTrees};

/// An empty file, which says that a linked work tree has written here.
const WAS_LINKED: &str = "linked";

/// The repository's shared state, as one work tree sees it.
#[derive(Clone, Debug)]
pub(crate) struct Shared {
    /// Git's common folder.
    common: Utf8PathBuf,
    /// Git's folder for this work tree alone. The main one has none.
    own: Option<Utf8PathBuf>,
}

impl Shared {
    /// `None` outside git, and where the settings isolate the work tree.
    pub(crate) fn of(project: &Area) -> Option<Self> {
        let (own, common) = repository::git_folders(&project.root)?;
        let file = project.read(settings::PATH, Dialect::Prose);
        let settings = file.and_then(|file| Settings::parse(file.text()).ok()).unwrap_or_default();
        let is_shared = settings.work_trees != Some(WorkTrees::Isolated);
        let own = own.join("commondir").is_file().then_some(own);
        (is_shared && common.join("HEAD").is_file()).then_some(Self { common, own })
    }

    /// Whether `git worktree remove` can take this work tree away.
    pub(crate) fn is_linked(&self) -> bool {
        self.own.is_some()
    }

    /// Whether there is no other work tree, and none has left anything behind.
    fn is_alone(&self) -> bool {
        !self.trees_folder().exists() && !self.path(WAS_LINKED).exists()
    }

    /// The folder in which git has one for each linked work tree.
    fn trees_folder(&self) -> Utf8PathBuf {
        self.common.join("worktrees")
    }

    /// Where a shared file is.
    pub(crate) fn path(&self, name: &str) -> Utf8PathBuf {
        self.common.join("instinct").join(name)
    }

    /// The same, for one who is about to write it.
    pub(crate) fn prepare(&self, name: &str) -> io::Result<Utf8PathBuf> {
        let path = self.path(name);
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        if self.is_linked() {
            _ = std::fs::File::create_new(self.path(WAS_LINKED));
        }
        Ok(path)
    }

    /// This work tree's name.
    fn tree(&self) -> String {
        self.own.as_deref().map_or_else(|| "main".into(), name_of)
    }

    /// The names of the linked work trees that still exist.
    fn linked_trees(&self) -> Vec<String> {
        let folders = self.trees_folder().read_dir_utf8().into_iter().flatten();
        folders.flatten().map(|folder| name_of(folder.path())).collect()
    }
}

/// Git reuses the folder names of removed work trees, so the time at which it made this one counts.
fn name_of(own: &Utf8Path) -> String {
    let made = own.join("commondir").metadata().and_then(|file| file.modified()).ok();
    let made = made.and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    fs::hash(format!("{} {}", own.file_name().unwrap_or_default(), made.as_nanos()).as_bytes())
}
