//! The folders that belong to the user, and to no project.

use std::{collections::BTreeMap, path::Path};

use camino::{Utf8Path, Utf8PathBuf};
use instinct_hosts::{Host, claude};

use super::error::Error;

/// Where a user keeps what holds in all of their projects. A store knows of none unless given this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UserFolders {
    pub(crate) home: Utf8PathBuf,
    pub(crate) ecc: Option<Utf8PathBuf>,
    pub(crate) former_ecc: Option<Utf8PathBuf>,
    pub(crate) learnings: Option<Utf8PathBuf>,
    hosts: Option<Utf8PathBuf>,
    /// The hosts whose own folders are not where they usually are.
    moved: BTreeMap<Host, Utf8PathBuf>,
}

impl UserFolders {
    /// `home` holds the global instincts and the list of known projects. It need not exist yet.
    ///
    /// # Errors
    /// If a path, here or in the methods below, is not absolute or not valid Unicode.
    pub fn new(home: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self {
            home: absolute(home.as_ref())?,
            ecc: None,
            former_ecc: None,
            learnings: None,
            hosts: None,
            moved: BTreeMap::new(),
        })
    }

    /// Adds everything-claude-code's `ecc-homunculus` folder, which is read and updated in place.
    pub fn ecc(self, folder: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { ecc: Some(absolute(folder.as_ref())?), ..self })
    }

    /// Names the folder that everything-claude-code used before version 2, `~/.claude/homunculus`.
    /// It is not read, but what is left in it gets a notice.
    pub fn former_ecc(self, folder: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { former_ecc: Some(absolute(folder.as_ref())?), ..self })
    }

    /// Adds the folder of the user's own learning docs.
    pub fn learnings(self, folder: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { learnings: Some(absolute(folder.as_ref())?), ..self })
    }

    /// Adds the user's home folder, below which hosts keep the user's own rule files, and Claude
    /// Code its memory of each project. They are read in place.
    pub fn hosts(self, home: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { hosts: Some(absolute(home.as_ref())?), ..self })
    }

    /// Sets a host's own folder, where that is not the usual one in the user's home.
    pub fn moved(mut self, host: Host, folder: impl AsRef<Path>) -> Result<Self, Error> {
        self.moved.insert(host, absolute(folder.as_ref())?);
        Ok(self)
    }

    /// Where a host's folder or file is, given its usual path from the user's home.
    pub(crate) fn host_folder(&self, usual: &str) -> Option<Utf8PathBuf> {
        let usual = Utf8Path::new(usual);
        for (host, moved) in &self.moved {
            if *host == Host::Claude && usual == claude::USER_SERVERS {
                return Some(moved.join(usual));
            }
            if let Ok(rest) = usual.strip_prefix(host.user_folder()) {
                return Some(moved.iter().chain(rest).collect());
            }
        }
        Some(self.hosts.as_ref()?.join(usual))
    }

    /// The path of a host's file as a team's settings can name it: `~/.claude/CLAUDE.md`.
    pub(crate) fn abbreviate(&self, path: &str) -> Option<String> {
        let below = |folder: &Utf8PathBuf| Utf8Path::new(path).strip_prefix(folder).ok();
        let in_moved = self.moved.iter().find_map(|(host, moved)| Some((host, below(moved)?)));
        let short = match in_moved {
            Some((host, rest)) => format!("~/{}/{rest}", host.user_folder()),
            None => format!("~/{}", below(self.hosts.as_ref()?)?),
        };
        Some(short.replace('\\', "/"))
    }
}

fn absolute(path: &Path) -> Result<Utf8PathBuf, Error> {
    let plain = Utf8Path::from_path(path).filter(|path| path.is_absolute());
    plain.map(|path| path.components().collect()).ok_or_else(|| {
        let message = format!("{} cannot hold the user's lessons", path.display());
        Error::invalid(message, "give an absolute path in valid Unicode")
    })
}
