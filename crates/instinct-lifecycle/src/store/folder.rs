//! A folder in which many files are to be opened.

use std::{fs::File, io};

use camino::Utf8Path;

/// Where the platform allows, it is held open, so that its path is not walked again for each file.
pub(crate) struct Folder<'a> {
    path: &'a Utf8Path,
    #[cfg(unix)]
    held: Option<File>,
}

impl<'a> Folder<'a> {
    pub(crate) fn new(path: &'a Utf8Path) -> Self {
        Self {
            path,
            #[cfg(unix)]
            held: File::open(path).ok(),
        }
    }

    pub(crate) fn open(&self, name: &str) -> io::Result<File> {
        #[cfg(unix)]
        if let Some(held) = &self.held {
            use rustix::fs::{Mode, OFlags, openat};
            return Ok(openat(held, name, OFlags::RDONLY | OFlags::CLOEXEC, Mode::empty())?.into());
        }
        File::open(self.path.join(name))
    }
}
