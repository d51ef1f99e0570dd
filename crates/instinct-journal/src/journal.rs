//! Where a journal's files are, and what can be read from them without the lock.

use std::{
    io::{BufRead, BufReader, Read},
    time::Duration,
};

use camino::{Utf8Path, Utf8PathBuf};

use crate::{Error, Record, Settled, Writer, fs, verdict};

/// How many finished transactions keep their record.
pub const RECORDS_KEPT: u64 = 200;
/// A record may tell a whole file before and after, each in two ways.
const FILES_IN_A_RECORD: usize = 4;
const MAX_LEDGER_BYTES: usize = 16 << 20;
const MAX_HEADER_BYTES: u64 = 256;

/// The journal of one tree of files.
#[derive(Clone, Copy, Debug)]
pub struct Journal<'a> {
    /// The top of the tree. A folder below it is removed along with its last file.
    pub root: &'a Utf8Path,
    /// The folder for the lock, the ledger and the records.
    pub state: &'a Utf8Path,
    /// Recovery reads no file larger than this, and leaves such a file as it is.
    pub max_file_bytes: usize,
}

/// A journal at one moment. If it is the same after a read, no writer got in between.
#[derive(Debug, Default)]
pub struct Position {
    /// The record of a transaction that counts but is not finished. See [`Journal::settle`].
    pub pending: Option<Vec<u8>>,
    /// The ledger, which is empty if there is none.
    pub ledger: Vec<u8>,
}

impl<'a> Journal<'a> {
    /// Waits to be the only writer. The state folder must exist.
    ///
    /// # Errors
    /// [`Error::Locked`] after `timeout`, or [`Error::Io`].
    pub fn lock(self, timeout: Duration) -> Result<Writer<'a>, Error> {
        Writer::new(self, timeout)
    }

    /// Where the journal stands now.
    pub fn position(self) -> Position {
        let pending = self.read(&self.pending_path());
        Position { pending, ledger: self.ledger() }
    }

    /// Whether no transaction has begun or ended since `position`. Only the ledger's first line is
    /// compared, so each transaction must change that line.
    pub fn is_at(self, position: &Position) -> bool {
        let pending = self.read(&self.pending_path());
        let mut header = Vec::new();
        if let Ok(file) = fs::open_plain(&self.ledger_path()) {
            _ = BufReader::new(file.take(MAX_HEADER_BYTES)).read_until(b'\n', &mut header);
        }
        let mut known = Vec::new();
        _ = position.ledger.as_slice().take(MAX_HEADER_BYTES).read_until(b'\n', &mut known);
        pending == position.pending && header == known
    }

    /// How the pending transaction will end, so that a reader need neither wait nor write.
    pub fn settle(self, pending: &dyn Record) -> Settled {
        verdict::settle(self, pending)
    }

    /// The ledger, which is empty if there is none.
    pub fn ledger(self) -> Vec<u8> {
        self.read_ledger(&self.ledger_path()).unwrap_or_default()
    }

    pub(crate) fn read_ledger(self, path: &Utf8Path) -> Option<Vec<u8>> {
        fs::read_plain(path, MAX_LEDGER_BYTES).ok()
    }

    /// A record. One that is a link or too large counts as absent.
    pub(crate) fn read(self, path: &Utf8Path) -> Option<Vec<u8>> {
        fs::read_plain(path, self.max_file_bytes.saturating_mul(FILES_IN_A_RECORD)).ok()
    }

    /// The numbers of the records that are kept, latest first.
    pub fn numbers(self) -> Vec<u64> {
        let files = self.records_folder().read_dir_utf8().into_iter().flatten().flatten();
        let mut numbers: Vec<u64> =
            files.filter_map(|file| file.path().file_stem()?.parse().ok()).collect();
        numbers.sort_unstable_by(|a, b| b.cmp(a));
        numbers
    }

    /// The record of a finished transaction, if it is kept.
    pub fn record(self, number: u64) -> Option<Vec<u8>> {
        self.read(&self.record_path(number))
    }

    /// The records of unfinished transactions. To the lock's holder, their writers are dead.
    pub fn unfinished(self) -> Vec<Vec<u8>> {
        [self.pending_path(), self.intent_path()]
            .iter()
            .filter_map(|path| self.read(path))
            .collect()
    }

    pub(crate) fn intent_path(self) -> Utf8PathBuf {
        format!("{}.intent", self.state).into()
    }

    /// The file that exists while a transaction is unfinished.
    pub fn pending_path(self) -> Utf8PathBuf {
        format!("{}.pending", self.state).into()
    }

    /// The file that every transaction rewrites.
    pub fn ledger_path(self) -> Utf8PathBuf {
        self.state.join("ledger")
    }

    /// The folder that gains a record with each transaction.
    pub fn records_folder(self) -> Utf8PathBuf {
        self.state.join("ops")
    }

    pub(crate) fn record_path(self, number: u64) -> Utf8PathBuf {
        self.records_folder().join(format!("{number}.json"))
    }
}
