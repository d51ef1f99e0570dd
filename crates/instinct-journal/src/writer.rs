//! Commits and recovers, under the lock. The steps are numbered as in the crate's documentation.

use std::{
    collections::BTreeSet,
    fs::{File, read},
    time::Duration,
};

use camino::Utf8Path;

use crate::{
    Change, Error, Journal, RECORDS_KEPT, Record,
    fs::{self, staged},
    lock_file,
    verdict::{Verdict, judge},
};

/// Reads back what [`Record::to_bytes`] wrote, or gives `None` if it is damaged.
pub type Parse<'a> = &'a dyn Fn(&[u8]) -> Option<Box<dyn Record>>;

/// The only writer of a [`Journal`], until it is dropped.
#[derive(Debug)]
pub struct Writer<'a> {
    journal: Journal<'a>,
    _lock: File,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(journal: Journal<'a>, timeout: Duration) -> Result<Self, Error> {
        // A file of its own: a data file is replaced on each write, and its lock with it.
        let path = journal.state.join("lock");
        let opened = File::options().create(true).append(true).open(&path);
        let file = opened.map_err(|cause| Error::io(&path, cause))?;
        lock_file(&file, &path, timeout)?;
        Ok(Self { journal, _lock: file })
    }

    /// Finishes or takes back whatever a dead writer left. Call it before any other write.
    ///
    /// # Errors
    /// [`Error::Io`]. Readers see no difference, and the next writer takes over.
    pub fn recover(&self, parse: Parse<'_>) -> Result<(), Error> {
        let pending = self.journal.pending_path();
        let intent = self.journal.intent_path();
        if let Some(bytes) = self.journal.read(&pending) {
            let Some(record) = parse(&bytes) else { return fs::remove(&pending) };
            match judge(self.journal, &*record) {
                Verdict::Finish(files) => {
                    for waiting in files {
                        self.install(waiting.file.path, waiting.file.is_deleted)?;
                    }
                    self.close(&*record)?;
                    return self.discard(Some(&*record));
                }
                Verdict::Revert(files) => {
                    for (done, content) in files {
                        fs::replace(done.file.path, content.as_deref())?;
                    }
                    fs::rename(&pending, &intent)?;
                }
            }
        }
        match self.journal.read(&intent) {
            Some(bytes) => self.discard(parse(&bytes).as_deref()),
            None => Ok(()),
        }
    }

    /// Makes all of the changes and replaces the ledger. `record` must list the same files in the
    /// same order.
    ///
    /// # Errors
    /// Exactly when nothing has changed for any reader: [`Error::Stale`] or [`Error::Io`].
    pub fn commit(
        &self,
        record: &dyn Record,
        changes: &[Change<'_>],
        ledger: &[u8],
    ) -> Result<(), Error> {
        if let Err(error) = self.stage(record, changes, ledger) {
            _ = self.discard(Some(record));
            return Err(error);
        }
        for (done, change) in changes.iter().enumerate() {
            let Err(error) = self.install(change.path, change.after.is_none()) else { continue };
            if self.roll_back(record, &changes[..done]).is_ok() {
                return Err(error);
            }
            // It is still pending, so report the end that recovery will give it.
            return match judge(self.journal, record) {
                Verdict::Finish(_) => Ok(()),
                Verdict::Revert(_) => Err(error),
            };
        }
        // It counts whether or not this works: the next writer would close it.
        _ = self.close(record);
        Ok(())
    }

    /// Writes the ledger alone, with no transaction. Lines that are only added to it are not synced:
    /// a power cut may lose them, but nothing that was there.
    ///
    /// # Errors
    /// [`Error::Io`], with the ledger as it was.
    pub fn write_ledger(&self, ledger: &[u8]) -> Result<(), Error> {
        let path = self.journal.ledger_path();
        let old = self.journal.read_ledger(&path).filter(|old| old.ends_with(b"\n"));
        let added = old.and_then(|old| ledger.strip_prefix(old.as_slice()));
        if added.is_some_and(|lines| fs::append(&path, lines).is_ok()) {
            return Ok(());
        }
        fs::replace(&path, Some(ledger))
    }

    /// Steps 1 to 3.
    fn stage(
        &self,
        record: &dyn Record,
        changes: &[Change<'_>],
        ledger: &[u8],
    ) -> Result<(), Error> {
        let journal = self.journal;
        fs::create_folder(&journal.records_folder())?;
        fs::write(&journal.intent_path(), &record.to_bytes())?;
        for change in changes {
            if let Some(after) = &change.after {
                fs::stage(change.path, &staged(change.path), after)?;
            }
        }
        fs::write(&staged(&journal.ledger_path()), ledger)?;
        for change in changes {
            check_unchanged(change)?;
        }
        fs::rename(&journal.intent_path(), &journal.pending_path())?;
        if let Some(folder) = journal.state.parent() {
            fs::sync_folder(folder);
        }
        Ok(())
    }

    /// Step 4, for one file.
    fn install(&self, path: &Utf8Path, is_deleted: bool) -> Result<(), Error> {
        if !is_deleted {
            return fs::rename(&staged(path), path);
        }
        fs::remove(path)?;
        fs::prune(path, self.journal.root);
        Ok(())
    }

    /// Once every file is in place: the ledger, and step 5.
    fn close(&self, record: &dyn Record) -> Result<(), Error> {
        let journal = self.journal;
        let folders: BTreeSet<_> =
            record.files().iter().filter_map(|file| file.path.parent()).collect();
        for folder in folders {
            fs::sync_folder(folder);
        }
        let ledger = journal.ledger_path();
        if staged(&ledger).exists() {
            fs::rename(&staged(&ledger), &ledger)?;
        }
        fs::create_folder(&journal.records_folder())?;
        fs::rename(&journal.pending_path(), &journal.record_path(record.number()))?;
        match record.number().checked_sub(RECORDS_KEPT) {
            Some(oldest) => fs::remove(&journal.record_path(oldest)),
            None => Ok(()),
        }
    }

    fn roll_back(&self, record: &dyn Record, done: &[Change<'_>]) -> Result<(), Error> {
        for change in done.iter().rev() {
            fs::replace(change.path, change.before.as_deref())?;
        }
        fs::rename(&self.journal.pending_path(), &self.journal.intent_path())?;
        _ = self.discard(Some(record));
        Ok(())
    }

    /// Clears away whatever is still staged, and then the intent.
    fn discard(&self, record: Option<&dyn Record>) -> Result<(), Error> {
        for file in record.map(Record::files).unwrap_or_default() {
            fs::remove(&staged(file.path))?;
            // A roll-back that was itself cut short leaves this one.
            fs::remove(&fs::temporary(file.path))?;
            fs::prune(file.path, self.journal.root);
        }
        fs::remove(&staged(&self.journal.ledger_path()))?;
        fs::remove(&self.journal.intent_path())
    }
}

fn check_unchanged(change: &Change<'_>) -> Result<(), Error> {
    let now = match read(change.path) {
        Ok(bytes) => Some(bytes),
        Err(cause) if fs::is_absent(&cause) => None,
        Err(cause) => return Err(Error::io(change.path, cause)),
    };
    if now != change.before {
        return Err(Error::Stale { path: change.path.into() });
    }
    Ok(())
}
