//! Files as documents. One that cannot be read is a document too, which says why.

use std::{
    fs::File,
    io::{self, Read},
    sync::Arc,
};

use camino::{Utf8Path, Utf8PathBuf};
use instinct_md::{Diagnostic, Dialect, Document, Severity};

use super::{folder::Folder, fs};
use instinct_text::parallel;

/// Fewer files than this are read sooner than a thread starts.
const FILES_FOR_A_THREAD: usize = 150;

/// An ordinary file that a listing showed.
pub(crate) struct Listed {
    /// Where its folder really is.
    pub(crate) folder: Arc<Utf8Path>,
    pub(crate) path: String,
}

impl Listed {
    pub(crate) fn real(&self) -> Utf8PathBuf {
        self.folder.join(self.name())
    }

    fn name(&self) -> &str {
        &self.path[memchr::memrchr(b'/', self.path.as_bytes()).map_or(0, |at| at + 1)..]
    }
}

/// Reads the files in their order.
pub(crate) fn read_all(files: &[Listed], dialect: Dialect) -> Vec<Document> {
    parallel::shares(files, FILES_FOR_A_THREAD, |share| {
        // All are read before any is parsed, since each kind of work goes faster in a run.
        let mut contents = Vec::with_capacity(share.len());
        for siblings in share.chunk_by(|a, b| Arc::ptr_eq(&a.folder, &b.folder)) {
            let folder = Folder::new(&siblings[0].folder);
            contents.extend(siblings.iter().map(|file| folder.open(file.name()).and_then(content)));
        }
        let parse = |(file, content): (&Listed, _)| document(&file.path, dialect, content);
        let mut documents = Vec::with_capacity(share.len());
        documents.extend(share.iter().zip(contents).filter_map(parse));
        documents
    })
}

pub(crate) fn read_document(real: &Utf8Path, path: &str, dialect: Dialect) -> Option<Document> {
    // Opening a named pipe would block.
    match real.metadata() {
        Ok(metadata) if !metadata.is_file() => Some(unreadable(path, dialect, &"it is not a file")),
        _ => document(path, dialect, File::open(real).and_then(content)),
    }
}

/// `None` for a file that is too large.
fn content(file: File) -> io::Result<Option<Vec<u8>>> {
    let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    if size > Document::MAX_BYTES {
        return Ok(None);
    }
    // Asking for a byte too many shows the end of the file without a second call.
    let mut bytes = vec![0; size + 1];
    let read = (&file).read(&mut bytes)?;
    bytes.truncate(read);
    if read != size {
        file.take((Document::MAX_BYTES + 1 - read) as u64).read_to_end(&mut bytes)?;
    }
    Ok(Some(bytes))
}

fn document(
    path: &str,
    dialect: Dialect,
    content: io::Result<Option<Vec<u8>>>,
) -> Option<Document> {
    match content {
        Ok(Some(bytes)) => Some(Document::parse(dialect, path, bytes)),
        Ok(None) => Some(Document::too_large(dialect, path)),
        Err(cause) if fs::is_absent(&cause) => None,
        Err(cause) => Some(unreadable(path, dialect, &cause)),
    }
}

pub(crate) fn unreadable(path: &str, dialect: Dialect, cause: &dyn std::fmt::Display) -> Document {
    let (message, help) =
        (format!("this cannot be read: {cause}"), "check its permissions and kind");
    Document::unreadable(
        dialect,
        path,
        Diagnostic::new(Severity::Error, "unreadable", message, help),
    )
}
