//! The file operations of a transaction, each with an error that names its path.

use std::{
    fs::{self, File, Permissions},
    io::{self, ErrorKind, Write},
    path::Path,
};

use camino::{Utf8Path, Utf8PathBuf};

#[cfg(test)]
use super::fault::strike;
use crate::model::error::Error;

/// Comes before each operation, so that a test can make any one of them fail.
#[cfg(not(test))]
fn strike(_takes_room: bool) -> io::Result<()> {
    Ok(())
}

pub(crate) const REPLACEMENT: &str = "tmp";

/// Tells one content from another.
pub(crate) fn hash(bytes: &[u8]) -> String {
    instinct_text::digest::hex(bytes, 16)
}

pub(crate) fn failed(path: &Utf8Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io { path: path.as_str().into(), cause }
}

pub(crate) fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

pub(crate) fn real_folder(path: &Path) -> Result<Utf8PathBuf, Error> {
    let refused = |why: String| {
        let message = format!("{} cannot be a project: {why}", path.display());
        Error::refused("no-project", message, "name a folder that exists")
    };
    let real = path.canonicalize().map_err(|cause| refused(cause.to_string()))?;
    match Utf8PathBuf::from_path_buf(real) {
        Ok(real) if real.is_dir() => Ok(real),
        Ok(_) => Err(refused("it is no folder".into())),
        Err(_) => Err(refused("its path is not valid Unicode".into())),
    }
}

pub(crate) fn create_folder(path: &Utf8Path) -> Result<(), Error> {
    strike(!path.is_dir()).and_then(|()| fs::create_dir_all(path)).map_err(failed(path))
}

/// Writes a new file through to the disk. It never follows a link that is in its place.
pub(crate) fn write(path: &Utf8Path, bytes: &[u8], mode: Option<Permissions>) -> Result<(), Error> {
    remove(path)?;
    let write = || {
        strike(true)?;
        let mut file = File::create_new(path)?;
        strike(true)?;
        mode.map_or(Ok(()), |mode| file.set_permissions(mode))?;
        file.write_all(bytes)?;
        strike(true)?;
        file.sync_data()
    };
    write().map_err(failed(path))
}

pub(crate) fn rename(from: &Utf8Path, to: &Utf8Path) -> Result<(), Error> {
    strike(false).and_then(|()| fs::rename(from, to)).map_err(failed(to))
}

/// Removes a file if it is there.
pub(crate) fn remove(path: &Utf8Path) -> Result<(), Error> {
    match strike(false).and_then(|()| fs::remove_file(path)) {
        Err(cause) if !is_absent(&cause) => Err(failed(path)(cause)),
        _ => Ok(()),
    }
}

/// Removes the folders above `path` and below `root` for as long as they are empty.
pub(crate) fn prune(path: &Utf8Path, root: &Utf8Path) {
    let inside = path.ancestors().skip(1).take_while(|up| up.starts_with(root) && *up != root);
    _ = inside
        .into_iter()
        .try_for_each(|folder| strike(false).and_then(|()| fs::remove_dir(folder)));
}

/// Makes the renames in a folder last. Not every platform can, and none of them fails by it.
pub(crate) fn sync_folder(path: &Utf8Path) {
    _ = File::open(path).and_then(|folder| folder.sync_all());
}

/// The name beside `path` under which its next content waits. No reader takes it for a store.
pub(crate) fn beside(path: &Utf8Path, purpose: &str) -> Utf8PathBuf {
    // A hash, since the name itself may be too long to add to.
    let name = hash(path.file_name().unwrap_or_default().as_bytes());
    path.with_file_name(format!(".{name}.instinct-{purpose}"))
}

/// Writes the next content of `path` to `staged`, with the mode that `path` has.
pub(crate) fn stage(path: &Utf8Path, staged: &Utf8Path, bytes: &[u8]) -> Result<(), Error> {
    let mode = fs::metadata(path).ok().map(|metadata| metadata.permissions());
    if let (None, Some(folder)) = (&mode, path.parent()) {
        create_folder(folder)?;
    }
    write(staged, bytes, mode).map_err(|error| match error {
        Error::Io { cause, .. } => failed(path)(cause),
        other => other,
    })
}

/// Gives one file a new content, or none, in one step.
pub(crate) fn replace(path: &Utf8Path, bytes: Option<&[u8]>) -> Result<(), Error> {
    let Some(bytes) = bytes else { return remove(path) };
    let staged = beside(path, REPLACEMENT);
    let replaced = stage(path, &staged, bytes).and_then(|()| rename(&staged, path));
    replaced.inspect_err(|_| _ = remove(&staged))
}
