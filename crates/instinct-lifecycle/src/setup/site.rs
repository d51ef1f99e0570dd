//! Where a set-up goes: into a project's files, or the user's.

use instinct_core::Scope;
use instinct_hosts::{
    Host,
    settings::{Reach, is_used},
};
use instinct_md::Dialect;

use crate::{
    model::error::Error,
    project::layout::{Place, RECEIPT, STATE},
    store::{Checkout, User, area::Area},
};

/// How the names start of what we keep in `.claude/` ourselves, whatever the host.
const OUR_NAMES: [&str; 6] =
    [".instinct", "instinct", "coach-lessons", "learning-log", "homunculus", "memory"];

#[derive(Clone, Copy)]
pub(super) enum Site<'a> {
    Project(&'a Area),
    User(&'a User),
}

impl<'a> Site<'a> {
    pub(super) fn user(store: &'a Checkout) -> Result<Self, Error> {
        match &store.user {
            Some(user) if user.folders.host_folder("").is_some() => Ok(Self::User(user)),
            _ => Err(Error::invalid(
                "the user's home folder is not known",
                store.wording.pick("name it with `UserFolders::hosts`", "set HOME"),
            )),
        }
    }

    pub(super) fn reach(self) -> Reach {
        match self {
            Self::Project(_) => Reach::Project,
            Self::User(_) => Reach::User,
        }
    }

    /// Whether there are signs that the host is in use here.
    pub(super) fn uses(self, host: Host) -> bool {
        match self {
            Self::Project(area) => is_used(host, area.root.as_std_path(), is_ours),
            Self::User(user) => {
                user.folders.host_folder(host.user_folder()).is_some_and(|folder| folder.is_dir())
            }
        }
    }

    /// In a project, a file has one name, whichever links lead to it.
    pub(super) fn place(self, path: &str) -> Place {
        match self {
            Self::Project(area) => {
                let real = area.resolve(path).ok().and_then(|real| area.name(&real));
                Place::project(real.unwrap_or_else(|| path.into()), Dialect::Prose)
            }
            Self::User(user) => users(user.folders.host_folder(path).unwrap_or_default().into()),
        }
    }

    /// `None` where another checkout may have written it.
    pub(super) fn receipt(self) -> Option<Place> {
        match self {
            Self::Project(area) => {
                let path = format!("{STATE}/{RECEIPT}");
                let is_foreign = area.has_tracked_state() || area.root.join(&path).is_symlink();
                (!is_foreign).then(|| Place::project(path, Dialect::Prose))
            }
            Self::User(user) => Some(users(user.area.state.join(RECEIPT).into())),
        }
    }
}

fn users(path: String) -> Place {
    Place { path, dialect: Dialect::Prose, scope: Scope::Global }
}

fn is_ours(name: &str) -> bool {
    OUR_NAMES.iter().any(|start| name.to_lowercase().starts_with(start))
}
