//! Files as documents. One that cannot be read is a document too, which says why.

use std::{fs::File, io::Read};

use camino::{Utf8Path, Utf8PathBuf};
use instinct_md::{Diagnostic, Dialect, Document, Severity};

use super::fs;
use crate::parallel;

/// Fewer files than this are read sooner than a thread starts.
const FILES_FOR_A_THREAD: usize = 40;

/// Reads ordinary files, each given by its real path and its name, in their order.
pub(super) fn read_all(files: &[(Utf8PathBuf, String)], dialect: Dialect) -> Vec<Document> {
    let read = |share: &[(Utf8PathBuf, String)]| {
        let mut documents = Vec::with_capacity(share.len());
        documents.extend(share.iter().filter_map(|(real, path)| read_plain(real, path, dialect)));
        documents
    };
    parallel::shares(files, FILES_FOR_A_THREAD, read)
}

pub(super) fn read_document(real: &Utf8Path, path: &str, dialect: Dialect) -> Option<Document> {
    // Opening a named pipe would block.
    match real.metadata() {
        Ok(metadata) if !metadata.is_file() => Some(unreadable(path, dialect, &"it is not a file")),
        _ => read_plain(real, path, dialect),
    }
}

fn read_plain(real: &Utf8Path, path: &str, dialect: Dialect) -> Option<Document> {
    let read = || {
        let file = File::open(real)?;
        let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
        if size > Document::MAX_BYTES {
            return Ok(Document::too_large(dialect, path));
        }
        // Asking for a byte too many shows the end of the file without a second call.
        let mut bytes = vec![0; size + 1];
        let read = (&file).read(&mut bytes)?;
        bytes.truncate(read);
        if read != size {
            file.take((Document::MAX_BYTES + 1 - read) as u64).read_to_end(&mut bytes)?;
        }
        Ok(Document::parse(dialect, path, bytes))
    };
    match read() {
        Ok(document) => Some(document),
        Err(cause) if fs::is_absent(&cause) => None,
        Err(cause) => Some(unreadable(path, dialect, &cause)),
    }
}

pub(super) fn unreadable(path: &str, dialect: Dialect, cause: &dyn std::fmt::Display) -> Document {
    let (message, help) =
        (format!("this cannot be read: {cause}"), "check its permissions and kind");
    Document::unreadable(
        dialect,
        path,
        Diagnostic::new(Severity::Error, "unreadable", message, help),
    )
}
