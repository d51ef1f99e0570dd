//! A folder whose files share a lock and a journal, and the rules for what lies inside it.

use camino::{Utf8Path, Utf8PathBuf};
use instinct_hosts::{SET_UP_IN_HOME, rule_files};
use instinct_journal::{Journal, Position};
use instinct_md::{Diagnostic, Dialect, Document, Severity};

use super::{read::read_document, state};
use crate::{
    model::{error::Error, user::UserFolders},
    project::{layout::STATE, settings::inside_project},
};

const MAX_LINKS: usize = 40;

#[derive(Clone, Debug)]
pub(crate) struct Area {
    pub(crate) root: Utf8PathBuf,
    pub(crate) state: Utf8PathBuf,
    /// For the user's area, the folders that its absolute paths may be in.
    folders: Vec<Utf8PathBuf>,
}

impl Area {
    pub(crate) fn project(root: Utf8PathBuf) -> Self {
        Self { state: state::folder(&root), root, folders: Vec::new() }
    }

    pub(crate) fn user(user: &UserFolders) -> Self {
        let UserFolders { home, ecc, learnings, .. } = user;
        let usual = rule_files::IN_HOME.iter().map(|(usual, _)| *usual).chain(SET_UP_IN_HOME);
        let of_hosts = usual.filter_map(|usual| user.host_folder(usual));
        let folders = ecc.iter().chain(learnings).chain([home]).cloned().chain(of_hosts).collect();
        Self { root: home.clone(), state: home.join(".instinct"), folders }
    }

    pub(super) fn is_project(&self) -> bool {
        self.folders.is_empty()
    }

    pub(super) fn journal(&self) -> Journal<'_> {
        Journal { root: &self.root, state: &self.state, max_file_bytes: Document::MAX_BYTES }
    }

    /// Where `path` really is, whether or not it exists. No link may lead out of a project.
    pub(crate) fn resolve(&self, path: &str) -> Result<Utf8PathBuf, Diagnostic> {
        let below = |folder| Utf8Path::new(path).strip_prefix(folder).ok();
        let real = match self.folders.iter().find_map(below) {
            // A user's own links, into their dotfiles for one, may lead anywhere.
            Some(rest) if rest.iter().all(|part| part != "..") => follow(path.into(), MAX_LINKS),
            _ => inside_project(path)
                .and_then(|path| self.follow_from_root(&path))
                .filter(|real| self.name(real).is_some()),
        };
        real.ok_or_else(|| {
            let message = "this path leads out of the project, so it is neither read nor written";
            let help = "put the file itself here, or link to one inside the project";
            Diagnostic::new(Severity::Warning, "outside-project", message, help).at(path, 1)
        })
    }

    /// A project's root is real already, so only the way below it is searched for links.
    fn follow_from_root(&self, path: &str) -> Option<Utf8PathBuf> {
        let whole = self.root.join(path);
        let mut below = whole.ancestors().take(path.split('/').count());
        let has_no_link = self.is_project() && !below.any(Utf8Path::is_symlink);
        if has_no_link { Some(whole) } else { follow(&whole, MAX_LINKS) }
    }

    /// A real path from the project's root, if it is inside the project.
    pub(crate) fn name(&self, real: &Utf8Path) -> Option<String> {
        if !self.is_project() {
            return None;
        }
        inside_project(real.strip_prefix(&self.root).ok()?.as_str())
    }

    /// Whether git tracks files in the usual place of the local state, which is then elsewhere.
    pub(crate) fn has_tracked_state(&self) -> bool {
        self.is_project() && self.state != self.root.join(STATE)
    }

    /// Refuses local state that is reached through a link, which may lead anywhere.
    pub(crate) fn check_state(&self) -> Result<(), Error> {
        if !self.is_project() || self.has_tracked_state() {
            return Ok(());
        }
        self.refuse_link(STATE)?;
        for part in ["lock", "ops", "shown"] {
            if self.state.join(part).is_symlink() {
                self.refuse_link(&format!("{STATE}/{part}"))?;
            }
        }
        Ok(())
    }

    /// Refuses a path in the usual state folder if there is a link on the way from that folder.
    pub(super) fn refuse_link(&self, path: &str) -> Result<(), Error> {
        self.resolve(path)?;
        let mut way = Utf8Path::new(path).ancestors().take_while(|part| part.starts_with(STATE));
        if let Some(link) = way.find(|part| self.root.join(part).is_symlink()) {
            let message = format!("{link} is a link, and local state is never read through one");
            return Err(Error::refused("linked-state", message, "delete the link"));
        }
        Ok(())
    }

    fn has_linked_state(&self) -> bool {
        self.is_project() && self.state.is_symlink()
    }

    /// A file in the state folder, unless it is too large or reached through a link.
    pub(crate) fn read_state(&self, path: &Utf8Path, max_bytes: usize) -> Option<Vec<u8>> {
        if self.has_linked_state() {
            return None;
        }
        instinct_journal::fs::read_plain(path, max_bytes).ok()
    }

    /// Where the journal stands. One that is reached through a link is empty.
    pub(super) fn position(&self) -> Position {
        if self.has_linked_state() { Position::default() } else { self.journal().position() }
    }

    /// Whether no transaction has begun or ended since `position`.
    pub(super) fn is_at(&self, position: &Position) -> bool {
        self.journal().is_at(position) || self.has_linked_state()
    }

    /// The file at `path`. One that is itself a link takes the name of its target.
    pub(crate) fn read(&self, path: &str, dialect: Dialect) -> Option<Document> {
        let is_link = self.root.join(path).symlink_metadata().ok()?.is_symlink();
        match self.resolve(path) {
            Ok(real) => {
                let target = if is_link { self.name(&real) } else { None };
                read_document(&real, target.as_deref().unwrap_or(path), dialect)
            }
            Err(problem) => Some(Document::unreadable(dialect, path, problem)),
        }
    }

    /// Where `path` really is, unless that file must not be replaced.
    pub(super) fn writable(&self, path: &str) -> Result<Utf8PathBuf, Error> {
        let real = self.resolve(path)?;
        if real.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
            let message = format!("{path} is read-only");
            return Err(Error::refused("read-only", message, "make it writable, then try again"));
        }
        Ok(real)
    }
}

/// Where a path that the user named leads, inside the project or not.
pub(crate) fn real_path(path: &Utf8Path) -> Utf8PathBuf {
    follow(path, MAX_LINKS).unwrap_or_else(|| path.into())
}

/// Like `canonicalize`, but the end of the path, or of a link, need not exist.
fn follow(path: &Utf8Path, links: usize) -> Option<Utf8PathBuf> {
    if let Ok(real) = path.canonicalize_utf8() {
        return Some(real);
    }
    let folder = follow(path.parent()?, links)?;
    match path.read_link_utf8() {
        Ok(target) => follow(&folder.join(target), links.checked_sub(1)?),
        Err(_) => Some(folder.join(path.file_name()?)),
    }
}
