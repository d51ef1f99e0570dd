//! Ends a transaction that was cut short: all of it or none, and never over a person's edit.
//!
//! A writer carries the verdict out. A reader works out the same verdict and lays it over the
//! disk in memory, so it neither waits nor writes.

use std::{borrow::Cow, sync::Arc};

use camino::Utf8PathBuf;
use instinct_md::Document;

use super::{
    area::Area,
    fs,
    journal::{Journal, Position, staged},
    read::read_document,
    record::{FileRecord, Transaction},
};
use crate::{
    model::error::Error,
    project::{Overlay, ledger::Ledger, plan::Change},
};

/// How far one file of a transaction has come.
struct Progress<'a> {
    record: &'a FileRecord,
    real: Utf8PathBuf,
    now: Option<Document>,
    /// Its new content, or `Some(None)` for its deletion, if that has not happened yet.
    waiting: Option<Option<Document>>,
}

impl<'a> Progress<'a> {
    fn new(area: &Area, record: &'a FileRecord) -> Option<Self> {
        let real = area.resolve(&record.path).ok()?;
        let read = |path| read_document(path, &record.path, record.dialect);
        let staged = staged(&real);
        // A live writer may rename the one to the other at any moment. What was read before the
        // staged file is the old content only if that file was still there.
        let (old, new) = (read(&real), read(&staged));
        let now = if new.is_some() { old } else { read(&real) };
        let waiting = if record.deletes() { now.as_ref().map(|_| None) } else { new.map(Some) };
        Some(Self { record, real, now, waiting })
    }

    fn is_untouched(&self) -> bool {
        self.record.found(self.now.as_ref())
    }

    fn can_go_forward(&self) -> bool {
        self.waiting.is_some() == self.is_untouched()
            || self.waiting.is_none() && self.record.deletes()
    }
}

/// What becomes of a pending transaction, and the content that this gives each file concerned.
struct Verdict<'a> {
    stands: bool,
    files: Vec<(Progress<'a>, Option<Document>)>,
}

fn judge<'a>(area: &Area, transaction: &'a Transaction) -> Verdict<'a> {
    let files: Vec<_> =
        transaction.files.iter().filter_map(|record| Progress::new(area, record)).collect();
    let stuck = !files.iter().all(Progress::can_go_forward);
    let (waiting, done): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| file.waiting.is_some());
    // The ledger goes last, so with it still staged, a file that looks done may not be.
    if stuck && (!waiting.is_empty() || staged(&Journal(area).ledger()).exists()) {
        let day = transaction.stamp.time.day();
        let reverted = done.iter().map(|file| file.record.revert(file.now.as_ref(), day));
        if let Ok(reverted) = reverted.collect::<Result<Vec<_>, _>>() {
            return Verdict {
                stands: false,
                files: done.into_iter().zip(reverted).rev().collect(),
            };
        }
    }
    // With edits in the way of both directions, the edited files stay as they are. Entries reach
    // their new file before they leave the old one, so nothing after the first of them goes on.
    let open = waiting.into_iter().take_while(Progress::is_untouched);
    let forward = |mut file: Progress<'a>| {
        let new = file.waiting.take().flatten();
        (file, new)
    };
    Verdict { stands: true, files: open.map(forward).collect() }
}

/// Commits a transaction. It is an error exactly if nothing has changed for any reader: one that
/// could be neither finished nor taken back has the fate that the next command will give it.
pub(crate) fn commit(
    journal: Journal<'_>,
    transaction: &Transaction,
    changes: &[Change],
    ledger: Ledger,
) -> Result<(), Error> {
    let stands = || journal.pending().exists() && judge(journal.0, transaction).stands;
    journal
        .commit(transaction, changes, ledger)
        .or_else(|error| if stands() { Ok(()) } else { Err(error) })
}

/// Carries out the verdict on whatever a dead writer left. The caller holds the lock.
pub(crate) fn finish_pending(area: &Area) -> Result<(), Error> {
    let journal = Journal(area);
    journal.check_leftovers()?;
    if let Ok(bytes) = std::fs::read(journal.pending()) {
        let Some(transaction) = Transaction::parse(&bytes) else {
            return fs::remove(&journal.pending());
        };
        let Verdict { stands, files } = judge(area, &transaction);
        for (file, content) in files {
            match stands {
                true => journal.install(&file.real, content.is_none())?,
                false => fs::replace(&file.real, content.map(|file| file.to_bytes()).as_deref())?,
            }
        }
        if stands {
            journal.close(&transaction)?;
            return journal.discard(Some(&transaction));
        }
        fs::rename(&journal.pending(), &journal.intent())?;
    }
    match std::fs::read(journal.intent()) {
        Ok(bytes) => journal.discard(Transaction::parse(&bytes).as_ref()),
        Err(_) => Ok(()),
    }
}

/// An area's files as they will be once any pending transaction has ended, and the ledger that goes
/// with them, unparsed.
pub(crate) fn settled<'a>(area: &Area, position: &'a Position) -> (Overlay<Area>, Cow<'a, [u8]>) {
    let (mut overlay, mut ledger) = (Overlay::new(Arc::new(area.clone())), None);
    if let Some(transaction) = position.pending.as_deref().and_then(Transaction::parse) {
        let Verdict { stands, files } = judge(area, &transaction);
        for (file, content) in files {
            overlay.set(file.record.path.clone(), content.map(Arc::new));
        }
        ledger = std::fs::read(staged(&Journal(area).ledger())).ok().filter(|_| stands);
    }
    (overlay, ledger.map_or((&position.ledger).into(), Cow::Owned))
}
