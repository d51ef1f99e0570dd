//! Connects changes, records and the ledger to `instinct-journal`, which knows only bytes.

use std::{borrow::Cow, sync::Arc, time::Duration};

use camino::Utf8PathBuf;
use instinct_journal::{Content, Edited, Position, Record, Touched, Writer, fs::staged};
use instinct_md::{Dialect, Document};

use super::{
    area::Area,
    fs, lock, read,
    record::{FileRecord, Stamp, Transaction},
    remit,
};
use crate::{
    model::error::Error,
    project::{Overlay, ledger::Ledger, plan::Change},
};

/// An area that is locked, and has no unfinished transaction.
pub(super) struct Locked<'a> {
    area: &'a Area,
    writer: Writer<'a>,
}

impl<'a> Locked<'a> {
    /// Takes the lock, and ends whatever a dead writer left.
    pub(super) fn new(area: &'a Area, timeout: Duration) -> Result<Self, Error> {
        let locked = Self { area, writer: lock::acquire(area, timeout)? };
        let unfinished = area.journal().unfinished();
        if unfinished.is_empty() {
            return Ok(locked);
        }
        // Only the release that began a transaction, or a later one, can end it.
        if unfinished.iter().any(|bytes| Transaction::is_too_new(bytes)) || locked.ledger().too_new
        {
            return Err(locked.too_new());
        }
        let recovered =
            locked.writer.recover(&|bytes| Some(Box::new(Located::parse(area, bytes)?)));
        recovered.map_err(fs::from_journal)?;
        Ok(locked)
    }

    pub(super) fn ledger(&self) -> Ledger {
        Ledger::parse(&String::from_utf8_lossy(&self.area.journal().ledger()))
    }

    /// Makes sure that a ledger can be written on, and that no number is given out twice.
    pub(super) fn prepare(&self, ledger: &mut Ledger) -> Result<(), Error> {
        if ledger.too_new {
            return Err(self.too_new());
        }
        if ledger.last_op.is_none() {
            ledger.last_op = self.area.journal().numbers().first().copied();
        }
        Ok(())
    }

    fn too_new(&self) -> Error {
        let message = format!("a later release wrote {}", self.area.state);
        Error::refused("too-new", message, "upgrade instinct")
    }

    pub(super) fn write_ledger(&self, ledger: &Ledger) -> Result<(), Error> {
        self.writer.write_ledger(ledger.render().as_bytes()).map_err(fs::from_journal)
    }

    /// Writes `changes` as one transaction. The changes `elsewhere` are only recorded, for undo.
    pub(super) fn commit(
        &self,
        stamp: Stamp,
        changes: &[Change],
        elsewhere: &[Change],
        mut ledger: Ledger,
    ) -> Result<(), Error> {
        ledger.last_op = Some(stamp.op);
        let paths = changes.iter().map(|change| self.area.writable(&change.place.path));
        let paths = paths.collect::<Result<_, _>>()?;
        let transaction = Transaction::new(stamp, changes, elsewhere);
        let record = Located { area: self.area.clone(), transaction, paths };
        let mut writes = Vec::new();
        for (path, change) in record.paths.iter().zip(changes) {
            let before = change.before.as_deref().map(Document::to_bytes);
            let after = change.after.as_deref().map(Document::to_bytes);
            writes.push(instinct_journal::Change { path, before, after });
        }
        let Err(error) = self.writer.commit(&record, &writes, ledger.render().as_bytes()) else {
            return Ok(());
        };
        // Name a stale file as the user knows it, not by its real path.
        if let instinct_journal::Error::Stale { path } = &error
            && let Some(index) = record.paths.iter().position(|real| real == path)
        {
            return Err(fs::stale(&changes[index].place.path));
        }
        Err(fs::from_journal(error))
    }
}

/// A transaction, with the real path of each of its files.
struct Located {
    area: Area,
    transaction: Transaction,
    paths: Vec<Utf8PathBuf>,
}

impl Located {
    /// A record may have come with a copy of the project. Paths that lead out are dropped, and
    /// one that no command could have written makes the whole record void.
    fn parse(area: &Area, bytes: &[u8]) -> Option<Self> {
        let mut transaction = Transaction::parse(bytes)?;
        let locate = |file: FileRecord| Some((area.resolve(&file.path).ok()?, file));
        let (paths, files) = transaction.files.into_iter().filter_map(locate).unzip();
        transaction.files = files;
        let located = Self { area: area.clone(), transaction, paths };
        let is_covered = |real: &Utf8PathBuf| {
            let [now, next] = [real, &staged(real)]
                .map(|path| read::read_document(path, real.as_str(), Dialect::Prose));
            remit::covers(area, real, &[now.as_ref(), next.as_ref()])
        };
        located.paths.iter().all(is_covered).then_some(located)
    }
}

impl Record for Located {
    fn number(&self) -> u64 {
        self.transaction.stamp.op
    }

    fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(&self.transaction).unwrap_or_default()
    }

    fn files(&self) -> Vec<Touched<'_>> {
        self.transaction.files.iter().zip(&self.paths).map(|(file, real)| file.at(real)).collect()
    }

    fn revert(&self, index: usize, now: Option<&[u8]>) -> Result<Content, Edited> {
        let file = self.transaction.files.get(index).ok_or(Edited)?;
        let now = now.map(|bytes| Document::parse(file.dialect, &file.path, bytes.into()));
        let reverted = file.revert(now.as_ref(), self.transaction.stamp.time.day())?;
        let real = self.paths.get(index).ok_or(Edited)?;
        if !remit::covers(&self.area, real, &[now.as_ref(), reverted.as_ref()]) {
            return Err(Edited);
        }
        Ok(reverted.as_ref().map(Document::to_bytes))
    }
}

/// The finished transactions that are kept, latest first.
pub(super) fn history(area: &Area) -> impl Iterator<Item = Transaction> {
    let journal = area.journal();
    let numbers = if area.check_state().is_ok() { journal.numbers() } else { Vec::new() };
    let records = numbers.into_iter().filter_map(move |number| journal.record(number));
    records.filter_map(|bytes| Transaction::parse(&bytes))
}

/// An area's files and unparsed ledger, as they will be once any pending transaction has ended.
pub(super) fn settled<'a>(area: &Area, position: &'a Position) -> (Overlay<Area>, Cow<'a, [u8]>) {
    let mut overlay = Overlay::new(Arc::new(area.clone()));
    let stored_ledger = Cow::from(&position.ledger);
    let Some(pending) = position.pending.as_ref().and_then(|bytes| Located::parse(area, bytes))
    else {
        return (overlay, stored_ledger);
    };
    let settled = area.journal().settle(&pending);
    for (index, content) in settled.files {
        let FileRecord { path, dialect, .. } = &pending.transaction.files[index];
        let document = content.transpose().and_then(|bytes| read::document(path, *dialect, bytes));
        overlay.set(path.clone(), document.map(Arc::new));
    }
    (overlay, settled.ledger.map_or(stored_ledger, Cow::Owned))
}
