//! Files as documents. One that cannot be read is a document too, which says why.

use std::{
    fmt::Display,
    fs::File,
    io::{self, ErrorKind},
    sync::Arc,
};

use camino::{Utf8Path, Utf8PathBuf};
use instinct_journal::fs;
use instinct_md::{Diagnostic, Dialect, Document, Severity};
use instinct_text::parallel;

use super::cache::stamp::Stamp;

/// Fewer files than this are read sooner than a thread starts.
const FILES_FOR_A_THREAD: usize = 150;
/// The same, for files that are only stamped.
const STAMPS_FOR_A_THREAD: usize = 400;

/// An ordinary file that a listing showed.
pub(super) struct Listed {
    /// Where its folder really is.
    pub(crate) folder: Arc<Utf8Path>,
    pub(crate) path: String,
}

impl Listed {
    fn real(&self) -> Utf8PathBuf {
        self.folder.join(self.name())
    }

    fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// Opens it through its open folder, which saves walking the whole path for each of many files.
    #[cfg(unix)]
    fn open(&self, folder: Option<&File>) -> io::Result<File> {
        use rustix::fs::{Mode, OFlags, openat};
        let Some(folder) = folder else { return File::open(self.real()) };
        Ok(openat(folder, self.name(), OFlags::RDONLY | OFlags::CLOEXEC, Mode::empty())?.into())
    }

    #[cfg(not(unix))]
    fn open(&self, _folder: Option<&File>) -> io::Result<File> {
        File::open(self.real())
    }
}

/// Reads the files in their order. Without the shortcuts here and in `read_open`, `status` on
/// 10,000 files misses its target in `docs/performance.md`.
pub(super) fn read_all(files: &[Listed], dialect: Dialect) -> Vec<Arc<Document>> {
    parallel::shares(files, FILES_FOR_A_THREAD, |share| {
        let mut contents = Vec::with_capacity(share.len());
        for (folder, siblings) in by_folder(share) {
            let folder = File::open(folder).ok();
            let read =
                |file: &Listed| fs::read_open(file.open(folder.as_ref())?, Document::MAX_BYTES);
            contents.extend(siblings.iter().map(read));
        }
        let files = share.iter().zip(contents);
        files
            .filter_map(|(file, bytes)| document(&file.path, dialect, bytes).map(Arc::new))
            .collect()
    })
}

/// What each of the files is like now.
pub(super) fn stamp_all(files: &[Listed]) -> Vec<Option<Stamp>> {
    parallel::shares(files, STAMPS_FOR_A_THREAD, |share| {
        let stamps = by_folder(share).flat_map(|(folder, siblings)| {
            Stamp::of_each(folder, siblings.iter().map(Listed::name))
        });
        stamps.collect()
    })
}

/// Each run of files that are in one folder.
fn by_folder(files: &[Listed]) -> impl Iterator<Item = (&Utf8Path, &[Listed])> {
    let runs = files.chunk_by(|a, b| Arc::ptr_eq(&a.folder, &b.folder));
    runs.map(|siblings| (&*siblings[0].folder, siblings))
}

/// The file at `real`, under the name `path`. `None` if there is none.
pub(crate) fn read_document(real: &Utf8Path, path: &str, dialect: Dialect) -> Option<Document> {
    document(path, dialect, fs::read(real, Document::MAX_BYTES))
}

pub(super) fn document(
    path: &str,
    dialect: Dialect,
    bytes: io::Result<Vec<u8>>,
) -> Option<Document> {
    match bytes {
        Ok(bytes) => Some(Document::parse(dialect, path, bytes)),
        Err(cause) if fs::is_absent(&cause) => None,
        Err(cause) if cause.kind() == ErrorKind::FileTooLarge => {
            Some(Document::too_large(dialect, path))
        }
        Err(cause) => Some(unreadable(path, dialect, &cause)),
    }
}

pub(super) fn unreadable(path: &str, dialect: Dialect, cause: &dyn Display) -> Document {
    Document::unreadable(dialect, path, cannot_read(cause))
}

pub(super) fn cannot_read(cause: &dyn Display) -> Diagnostic {
    let message = format!("this cannot be read: {cause}");
    Diagnostic::new(Severity::Error, "unreadable", message, "check its permissions and kind")
}
