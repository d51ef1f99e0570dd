//! Operations on single files.

use std::{
    fs::{self, File, Permissions},
    io::{self, ErrorKind, Read, Write},
};

use camino::{Utf8Path, Utf8PathBuf};

#[cfg(any(test, feature = "faults"))]
use crate::fault::strike;
use crate::{Error, hash};

/// Comes before each operation that writes, so that a test can make any one of them fail.
#[cfg(not(any(test, feature = "faults")))]
fn strike(_takes_room: bool) -> io::Result<()> {
    Ok(())
}

/// Whether an error means that there is no such file.
pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// Reads an ordinary file. Anything else is refused, since opening a named pipe would block.
///
/// # Errors
/// [`ErrorKind::FileTooLarge`] past `max_bytes`, or whatever the operating system says.
pub fn read(path: &Utf8Path, max_bytes: usize) -> io::Result<Vec<u8>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    read_open(File::open(path)?, max_bytes)
}

/// As [`read`], but a link is refused too. Local state is read this way.
///
/// # Errors
/// As for [`read`].
pub fn read_plain(path: &Utf8Path, max_bytes: usize) -> io::Result<Vec<u8>> {
    read_open(open_plain(path)?, max_bytes)
}

pub(crate) fn open_plain(path: &Utf8Path) -> io::Result<File> {
    if !path.symlink_metadata()?.is_file() {
        return Err(io::Error::other("it is no plain file"));
    }
    File::open(path)
}

/// Reads a file that is already open.
///
/// # Errors
/// As for [`read`].
pub fn read_open(file: File, max_bytes: usize) -> io::Result<Vec<u8>> {
    let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    if size > max_bytes {
        return Err(ErrorKind::FileTooLarge.into());
    }
    // Asking for a byte too many shows the end of the file, which halves the reads of a large folder.
    let mut bytes = vec![0; size.saturating_add(1)];
    let read = (&file).read(&mut bytes)?;
    bytes.truncate(read);
    if read != size {
        file.take((max_bytes as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    }
    if bytes.len() > max_bytes {
        return Err(ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

/// Gives one file a new content, or deletes it, in one step. The file keeps its permissions.
///
/// # Errors
/// [`Error::Io`], with the file as it was.
pub fn replace(path: &Utf8Path, content: Option<&[u8]>) -> Result<(), Error> {
    let Some(bytes) = content else { return remove(path) };
    let temporary = temporary(path);
    let replaced = stage(path, &temporary, bytes).and_then(|()| rename(&temporary, path));
    if replaced.is_err() {
        _ = remove(&temporary);
    }
    replaced
}

/// The hidden file beside `path` in which [`replace`] prepares its next content.
pub fn temporary(path: &Utf8Path) -> Utf8PathBuf {
    beside(path, "tmp")
}

/// The hidden file beside `path` in which a transaction prepares its next content.
pub fn staged(path: &Utf8Path) -> Utf8PathBuf {
    beside(path, "new")
}

fn beside(path: &Utf8Path, purpose: &str) -> Utf8PathBuf {
    // A hash, since the name itself may be too long to add to.
    let name = hash(path.file_name().unwrap_or_default().as_bytes());
    path.with_file_name(format!(".{name}.instinct-{purpose}"))
}

/// Creates a folder and those above it, where they are missing.
///
/// # Errors
/// [`Error::Io`].
pub fn create_folder(path: &Utf8Path) -> Result<(), Error> {
    let is_missing = !path.is_dir();
    strike(is_missing)
        .and_then(|()| if is_missing { fs::create_dir_all(path) } else { Ok(()) })
        .map_err(|cause| Error::io(path, cause))
}

/// Writes the next content of `path` to `staged`, with the permissions that `path` has.
pub(crate) fn stage(path: &Utf8Path, staged: &Utf8Path, bytes: &[u8]) -> Result<(), Error> {
    let mode = fs::metadata(path).ok().map(|metadata| metadata.permissions());
    if let (None, Some(folder)) = (&mode, path.parent()) {
        create_folder(folder)?;
    }
    write_synced(staged, bytes, mode).map_err(|cause| Error::io(path, cause))
}

pub(crate) fn write(path: &Utf8Path, bytes: &[u8]) -> Result<(), Error> {
    write_synced(path, bytes, None).map_err(|cause| Error::io(path, cause))
}

/// Writes a new file through to the disk. It never follows a link that is in its place.
fn write_synced(path: &Utf8Path, bytes: &[u8], mode: Option<Permissions>) -> io::Result<()> {
    remove_if_there(path)?;
    strike(true)?;
    let mut file = File::create_new(path)?;
    strike(true)?;
    if let Some(mode) = mode {
        file.set_permissions(mode)?;
    }
    file.write_all(bytes)?;
    strike(true)?;
    file.sync_data()
}

/// Adds to the end of a file, with no sync. After a failure, the file is cut back.
pub(crate) fn append(path: &Utf8Path, bytes: &[u8]) -> io::Result<()> {
    strike(true)?;
    let mut file = File::options().append(true).open(path)?;
    let length = file.metadata()?.len();
    file.write_all(bytes).inspect_err(|_| _ = file.set_len(length))
}

pub(crate) fn rename(from: &Utf8Path, to: &Utf8Path) -> Result<(), Error> {
    strike(false).and_then(|()| fs::rename(from, to)).map_err(|cause| Error::io(to, cause))
}

/// Removes a file if it is there.
pub(crate) fn remove(path: &Utf8Path) -> Result<(), Error> {
    remove_if_there(path).map_err(|cause| Error::io(path, cause))
}

fn remove_if_there(path: &Utf8Path) -> io::Result<()> {
    match strike(false).and_then(|()| fs::remove_file(path)) {
        Err(cause) if is_absent(&cause) => Ok(()),
        removed => removed,
    }
}

/// Removes the folders above `path` and below `root` for as long as they are empty.
pub(crate) fn prune(path: &Utf8Path, root: &Utf8Path) {
    for folder in path.ancestors().skip(1) {
        let is_below_root = folder.starts_with(root) && folder != root;
        if !is_below_root || strike(false).and_then(|()| fs::remove_dir(folder)).is_err() {
            return;
        }
    }
}

/// Makes the renames in a folder last. Some platforms cannot, so a failure is ignored.
pub(crate) fn sync_folder(path: &Utf8Path) {
    _ = File::open(path).and_then(|folder| folder.sync_all());
}
