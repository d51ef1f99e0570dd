//! The local file that holds the [`Book`]. It has a lock of its own, so the hook never queues
//! behind a transaction. If it is damaged, counting starts again.

use std::{
    fs::File,
    io::{self, Read, Seek, Write},
};

use camino::Utf8PathBuf;

use super::book::Book;
use crate::{
    model::error::Error,
    store::{Checkout, fs, lock, work_trees::Shared},
};

const NAME: &str = "fixes.json";
const MAX_BYTES: u64 = 4 << 20;

/// It is locked until it is dropped.
pub(super) struct BookFile {
    file: File,
    path: Utf8PathBuf,
}

/// Once a linked work tree has opened the book, all work trees keep one, which outlives each.
fn path(store: &Checkout) -> Utf8PathBuf {
    let shared = Shared::of(&store.area).map(|shared| shared.path(NAME));
    shared.filter(|path| path.is_file()).unwrap_or_else(|| store.area.state.join(NAME))
}

/// Starts the shared book, if this work tree may be removed and may write there.
fn share(store: &Checkout) -> Option<File> {
    let path = Shared::of(&store.area).filter(Shared::is_linked)?.prepare(NAME).ok()?;
    File::create_new(path).ok()
}

pub(super) fn exists(store: &Checkout) -> bool {
    path(store).is_file()
}

/// The book, for a reader that takes no lock and writes nothing.
pub(super) fn peek(store: &Checkout) -> Book {
    let bytes = store.area.read_state(&path(store), MAX_BYTES as usize).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

impl BookFile {
    pub(super) fn open(store: &Checkout) -> Result<(Self, Book), Error> {
        share(store);
        let path = path(store);
        match path.symlink_metadata() {
            Ok(found) if found.is_file() => store.area.check_state()?,
            Ok(_) => return Err(fs::failed(&path)(io::Error::other("it is no plain file"))),
            Err(_) => lock::create_state(&store.area)?,
        }
        let opened =
            File::options().create(true).truncate(false).read(true).write(true).open(&path);
        let file = opened.map_err(fs::failed(&path))?;
        lock::wait(&file, &path, store.lock_timeout).map_err(fs::from_journal)?;
        let mut bytes = Vec::new();
        (&file).take(MAX_BYTES).read_to_end(&mut bytes).map_err(fs::failed(&path))?;
        let own = store.area.state.join(NAME);
        if bytes.is_empty() && own != path && !own.is_symlink() {
            // The shared book starts from what this work tree had counted alone.
            bytes = store.area.read_state(&own, MAX_BYTES as usize).unwrap_or_default();
        }
        Ok((Self { file, path }, serde_json::from_slice(&bytes).unwrap_or_default()))
    }

    pub(super) fn save(mut self, book: &Book) -> Result<(), Error> {
        let mut write = || {
            let bytes = serde_json::to_vec(book)?;
            self.file.rewind()?;
            self.file.write_all(&bytes)?;
            self.file.set_len(bytes.len() as u64)
        };
        write().map_err(fs::failed(&self.path))
    }
}
