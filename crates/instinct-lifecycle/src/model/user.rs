//! The folders that belong to the user, and to no project.

use std::path::Path;

use camino::Utf8PathBuf;

use super::error::Error;

/// Where a user keeps what holds in all of their projects. A store knows of none unless given this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UserFolders {
    pub(crate) home: Utf8PathBuf,
    pub(crate) ecc: Option<Utf8PathBuf>,
    pub(crate) learnings: Option<Utf8PathBuf>,
}

impl UserFolders {
    /// `home` holds the global instincts and the list of known projects. It need not exist yet.
    ///
    /// # Errors
    /// If a path, here or in the methods below, is not absolute or not valid Unicode.
    pub fn new(home: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { home: absolute(home.as_ref())?, ecc: None, learnings: None })
    }

    /// Adds everything-claude-code's `ecc-homunculus` folder, which is read and updated in place.
    pub fn ecc(self, folder: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { ecc: Some(absolute(folder.as_ref())?), ..self })
    }

    /// Adds the folder of the user's own learning docs.
    pub fn learnings(self, folder: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { learnings: Some(absolute(folder.as_ref())?), ..self })
    }
}

fn absolute(path: &Path) -> Result<Utf8PathBuf, Error> {
    let plain = camino::Utf8Path::from_path(path).filter(|path| path.is_absolute());
    plain.map(|path| path.components().collect()).ok_or_else(|| {
        let message = format!("{} cannot hold the user's lessons", path.display());
        Error::invalid(message, "give an absolute path in valid Unicode")
    })
}
