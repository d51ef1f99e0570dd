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

/// Fewer files than this are read sooner than a thread starts.
const FILES_FOR_A_THREAD: usize = 150;

/// An ordinary file that a listing showed.
pub(super) struct Listed {
    /// Where its folder really is.
    pub(crate) folder: Arc<Utf8Path>,
    pub(crate) path: String,
}

impl Listed {
    pub(crate) fn real(&self) -> Utf8PathBuf {
        self.folder.join(self.path.rsplit('/').next().unwrap_or_default())
    }

    fn read(&self, dialect: Dialect) -> Option<Document> {
        let bytes =
            File::open(self.real()).and_then(|file| fs::read_open(file, Document::MAX_BYTES));
        document(&self.path, dialect, bytes)
    }
}

/// Reads the files in their order.
pub(super) fn read_all(files: &[Listed], dialect: Dialect) -> Vec<Document> {
    parallel::shares(files, FILES_FOR_A_THREAD, |share| {
        let mut documents = Vec::with_capacity(share.len());
        documents.extend(share.iter().filter_map(|file| file.read(dialect)));
        documents
    })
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
    let message = format!("this cannot be read: {cause}");
    let help = "check its permissions and kind";
    Document::unreadable(
        dialect,
        path,
        Diagnostic::new(Severity::Error, "unreadable", message, help),
    )
}
