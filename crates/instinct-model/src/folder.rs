//! The installed files: putting them in place, checking them and removing them.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
};

use crate::{
    Error, Source,
    pinned::{Pinned, VOCABULARY, WEIGHTS},
};

const FILES: [&Pinned; 2] = [&VOCABULARY, &WEIGHTS];
/// Holds the sizes and times that the files had when their checksums were last right.
const STAMP: &str = "verified";

/// The folder that holds the model, or would.
#[derive(Clone, Debug)]
pub struct Folder {
    path: PathBuf,
}

impl Folder {
    /// The model's own folder below `parent`. Neither has to exist.
    pub fn under(parent: &Path) -> Self {
        Self { path: parent.join("all-MiniLM-L6-v2") }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether a model is there, whole or not.
    pub fn is_present(&self) -> bool {
        FILES.iter().any(|pinned| self.file(pinned).exists())
    }

    /// Reads every byte, and compares the checksums.
    pub fn verify(&self) -> Result<(), Error> {
        for pinned in FILES {
            let path = self.file(pinned);
            if !read(&path, pinned)?.is_some_and(|content| pinned.matches(&content)) {
                return Err(Error::Damaged(path));
            }
        }
        Ok(())
    }

    /// A checksum takes longer than a prompt may, so files that look untouched are trusted.
    pub(crate) fn verify_if_changed(&self) -> Result<(), Error> {
        let (stamp, path) = (self.stamp().ok(), self.path.join(STAMP));
        if stamp.is_some() && stamp == fs::read_to_string(&path).ok() {
            return Ok(());
        }
        self.verify()?;
        // A folder that cannot be written works too, only slower.
        _ = fs::write(path, stamp.unwrap_or_default());
        Ok(())
    }

    fn stamp(&self) -> io::Result<String> {
        let line = |pinned: &&Pinned| {
            let metadata = fs::metadata(self.file(pinned))?;
            Ok(format!("{} {:?}\n", metadata.len(), metadata.modified()?))
        };
        FILES.iter().map(line).collect()
    }

    /// Installs the model. `progress` is told how many of the [`BYTES`](crate::BYTES) have come.
    ///
    /// Nothing is written until both files are in memory and checked, so a download that fails or
    /// is killed leaves nothing behind.
    pub fn install(&self, source: &Source, progress: &mut dyn FnMut(u64)) -> Result<(), Error> {
        let weights = source.fetch(&WEIGHTS, progress)?;
        let vocabulary = source.vocabulary()?;
        progress(crate::BYTES);
        self.replace([&vocabulary, &weights]).map_err(Error::at(&self.path))
    }

    fn replace(&self, contents: [&[u8]; 2]) -> io::Result<()> {
        let parent = self.path.parent().unwrap_or(&self.path);
        fs::create_dir_all(parent)?;
        let staging = tempfile::tempdir_in(parent)?;
        let staged = Self::under(staging.path());
        fs::create_dir(&staged.path)?;
        for (pinned, content) in FILES.into_iter().zip(contents) {
            fs::write(staged.file(pinned), content)?;
        }
        fs::write(staged.path.join(STAMP), staged.stamp()?)?;
        // The old folder, if there is one, is deleted along with the staging folder.
        _ = fs::rename(&self.path, staging.path().join("old"));
        // Another install may have got there first.
        fs::rename(&staged.path, &self.path).or_else(|cause| self.verify().map_err(|_| cause))
    }

    /// Deletes the model, if it is there.
    pub fn remove(&self) -> Result<(), Error> {
        match fs::remove_dir_all(&self.path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.map_err(Error::at(&self.path)),
        }
    }

    pub(crate) fn file(&self, pinned: &Pinned) -> PathBuf {
        self.path.join(pinned.file_name())
    }
}

/// The file at `path`, if there is one. Of a file that is too long it reads one byte too many.
pub(crate) fn read(path: &Path, pinned: &Pinned) -> Result<Option<Vec<u8>>, Error> {
    if !path.is_file() {
        return Ok(None);
    }
    let mut content = Vec::with_capacity(pinned.bytes as usize + 1);
    File::open(path)
        .and_then(|file| file.take(pinned.bytes + 1).read_to_end(&mut content))
        .map_err(Error::at(path))?;
    Ok(Some(content))
}
