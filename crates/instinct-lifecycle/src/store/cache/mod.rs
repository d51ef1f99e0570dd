//! What a project's docs say, kept so that a hook need not parse them all on every prompt.
//!
//! A doc is taken from here only while its file has the [`Stamp`] that it had when it was read. A
//! cache that is missing, damaged or of another version is made again.

#[cfg(feature = "guards")]
pub(crate) mod derived;
mod record;
pub(crate) mod replayed;
mod stamp;
#[cfg(test)]
#[cfg(unix)]
mod tests;
pub(super) mod vectors;
mod watch;

use std::{
    fs::File,
    hash::BuildHasher,
    io::{self, BufReader, Read, Write},
};

use camino::{Utf8Path, Utf8PathBuf};
use foldhash::HashMap;
use instinct_md::{Dialect, Document, Severity};

pub(crate) use self::watch::Watch;
use self::{record::Record, stamp::Stamp};
use super::{
    area::Area,
    fs, lock,
    read::{Listed, read_all},
};

/// Fewer docs than this are parsed sooner than they are looked up.
const FEWEST_DOCS: usize = 16;
/// Another version may read the same file otherwise.
const HEADER: &str = concat!("instinct docs ", env!("CARGO_PKG_VERSION"), "\n");

/// A doc, and what its file was like just before it was read.
type Stamped = (Option<Stamp>, Document);

/// The docs in `files`, which are those below `folder`. They may lack their text and warnings.
pub(super) fn read(
    area: &Area,
    folder: &str,
    dialect: Dialect,
    files: Vec<Listed>,
) -> Vec<Document> {
    // Only on Unix do files have a stamp.
    if files.len() < FEWEST_DOCS || cfg!(not(unix)) {
        return read_all(&files, dialect);
    }
    let path = area.state.join(format!("docs-{}", fs::hash(folder.as_bytes())));
    let mut known = load(&path, dialect).unwrap_or_default();
    let mut docs = Vec::with_capacity(files.len());
    let mut changed = Vec::new();
    for file in files {
        match known.remove(&file.path) {
            Some(doc) if doc.0 == Stamp::of(&file.real()) => docs.push(doc),
            _ => changed.push(file),
        }
    }
    if !changed.is_empty() || !known.is_empty() {
        let next = lock::create_state(area).ok().and_then(|()| Next::begin(&path).ok());
        let fresh = read_anew(&changed, dialect, next.as_ref());
        let is_outdated = !known.is_empty() || fresh.iter().any(|(stamp, _)| stamp.is_some());
        docs.extend(fresh);
        docs.sort_by(|(_, a), (_, b)| a.path().cmp(b.path()));
        if is_outdated && let Some(next) = next {
            _ = encode(&docs).and_then(|bytes| next.finish(&bytes, &path));
        }
    }
    docs.into_iter().map(|(_, document)| document).collect()
}

/// Parses the files. A doc that cannot be cached gets no stamp.
fn read_anew(files: &[Listed], dialect: Dialect, next: Option<&Next>) -> Vec<Stamped> {
    let stamp = |file: &Listed| {
        Stamp::of(&file.real()).filter(|stamp| next.is_some_and(|next| stamp.precedes(next.began)))
    };
    let stamps: HashMap<_, _> = files.iter().map(|file| (&*file.path, stamp(file))).collect();
    let stamped = |document: Document| {
        let is_sound = document.diagnostics().iter().all(|d| d.severity != Severity::Error)
            && document.items().iter().all(Record::can_hold);
        let stamp = if is_sound { stamps.get(document.path()).copied().flatten() } else { None };
        (stamp, document)
    };
    read_all(files, dialect).into_iter().map(stamped).collect()
}

/// After the header, each doc is its length, a checksum, and then its path, stamp and records.
fn load(path: &Utf8Path, dialect: Dialect) -> Option<HashMap<String, Stamped>> {
    path.parent().filter(|state| !state.is_symlink())?;
    path.symlink_metadata().ok().filter(|found| found.is_file())?;
    let mut file = BufReader::new(File::open(path).ok()?);
    let mut bytes = vec![0; HEADER.len()];
    file.read_exact(&mut bytes).ok()?;
    if bytes != HEADER.as_bytes() {
        return None;
    }
    let mut docs = HashMap::default();
    let mut length = [0; 4];
    let mut sum = [0; 8];
    while file.read_exact(&mut length).is_ok() {
        let length = usize::try_from(u32::from_le_bytes(length)).ok();
        bytes.resize(length.filter(|length| *length <= Document::MAX_BYTES)?, 0);
        file.read_exact(&mut sum).and_then(|()| file.read_exact(&mut bytes)).ok()?;
        if sum != checksum(&bytes) {
            return None;
        }
        let (path, stamp, records): (&str, Stamp, Vec<Record<'_>>) =
            postcard::from_bytes(&bytes).ok()?;
        let entries = records.iter().map(Record::entry);
        docs.insert(path.into(), (Some(stamp), Document::recalled(dialect, path, entries)));
    }
    Some(docs)
}

fn encode(docs: &[Stamped]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::from(HEADER);
    for (stamp, document) in docs {
        let Some(stamp) = stamp else { continue };
        let records: Vec<_> = document.items().iter().map(Record::new).collect();
        let doc = postcard::to_allocvec(&(document.path(), stamp, records));
        let doc = doc.map_err(io::Error::other)?;
        if doc.len() <= Document::MAX_BYTES {
            bytes.extend((doc.len() as u32).to_le_bytes());
            bytes.extend(checksum(&doc));
            bytes.extend(doc);
        }
    }
    Ok(bytes)
}

/// It also shows what a crash left half written, so the cache needs no sync. Should the hash
/// function change, the cache is made again.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    foldhash::quality::FixedState::default().hash_one(bytes).to_le_bytes()
}

/// The cache's next content. Unless it is finished, it is discarded.
struct Next {
    file: File,
    path: Utf8PathBuf,
    /// A moment on the disk's own clock, before any doc was read.
    began: Stamp,
}

impl Next {
    fn begin(cache: &Utf8Path) -> io::Result<Self> {
        let path = instinct_journal::fs::temporary(cache);
        // Of two hooks at once, one may publish a part of the other's file. That costs a reading.
        _ = std::fs::remove_file(&path);
        let mut options = File::options();
        // A doc may be private to its owner.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.write(true).create_new(true).open(&path)?;
        let began = Stamp::of(&path).ok_or(io::ErrorKind::NotFound)?;
        Ok(Self { file, path, began })
    }

    fn finish(mut self, bytes: &[u8], cache: &Utf8Path) -> io::Result<()> {
        self.file.write_all(bytes)?;
        std::fs::rename(&self.path, cache)
    }
}

impl Drop for Next {
    fn drop(&mut self) {
        _ = std::fs::remove_file(&self.path);
    }
}
