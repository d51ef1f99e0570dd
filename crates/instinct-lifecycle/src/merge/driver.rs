//! Merges the three files that git hands to a merge driver.

use std::path::{Path, PathBuf};

use camino::Utf8Path;

use super::{Merged, lines::MARKER_WIDTH, merge};
use crate::{model::error::Error, store::fs};

/// The work of git's merge driver: a [`merge`](crate::merge()) of three files into ours. It takes no
/// lock and needs no project.
#[derive(Clone, Debug)]
pub struct MergeDriver {
    versions: [PathBuf; 3],
    /// Sets the file's path in the repository, which tells its format.
    path: String,
    /// Sets the length of conflict markers.
    marker_width: usize,
    /// Leaves our file as it is.
    dry_run: bool,
}

setters!(MergeDriver {
    path: impl Into<String>,
    marker_width: usize,
    dry_run: bool,
});

impl MergeDriver {
    /// A merge of the common ancestor, our version and theirs.
    pub fn new(base: impl AsRef<Path>, ours: impl AsRef<Path>, theirs: impl AsRef<Path>) -> Self {
        Self {
            versions: [base.as_ref(), ours.as_ref(), theirs.as_ref()].map(Path::to_owned),
            path: ours.as_ref().to_string_lossy().into(),
            marker_width: MARKER_WIDTH,
            dry_run: false,
        }
    }

    /// Merges, and writes the result.
    ///
    /// # Errors
    /// If one of the files cannot be read, or ours cannot be written.
    pub fn run(&self) -> Result<Merged, Error> {
        let Self { versions: [base, ours, theirs], path, marker_width, dry_run } = self;
        let failed = |file: &Path, cause| Error::Io { path: file.display().to_string(), cause };
        let read = |file: &Path| std::fs::read(file).map_err(|cause| failed(file, cause));
        let merged = merge(path, &read(base)?, &read(ours)?, &read(theirs)?, *marker_width);
        if !dry_run {
            let real = ours.canonicalize().map_err(|cause| failed(ours, cause))?;
            let unnamed = || Error::invalid("the path is not UTF-8", "rename the file or folder");
            fs::replace(Utf8Path::from_path(&real).ok_or_else(unnamed)?, Some(&merged.bytes))?;
        }
        Ok(merged)
    }
}
