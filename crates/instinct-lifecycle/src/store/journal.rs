//! Writes several files as one transaction.
//!
//! 1. The record is written as `intent`, so that whatever follows can be cleared away.
//! 2. Each new content is staged beside its file. A full disk or a refusal shows here.
//! 3. `intent` is renamed to `pending`. From now on the transaction counts.
//! 4. Each staged file is renamed into place, the ledger last. Whether a staged file is still
//!    there says exactly how far this got.
//! 5. `pending` is renamed to `ops/<number>.json`, where `undo` finds it.
//!
//! `intent` and `pending` lie beside the local state, not in it, since that may be deleted at any time.

use std::io::{BufRead, BufReader};

use camino::{Utf8Path, Utf8PathBuf};

use super::{
    area::{self, Area},
    fs,
    record::Transaction,
};
use crate::{
    model::error::Error,
    project::{ledger::Ledger, plan::Change},
};

pub(crate) const OPS_KEPT: u64 = 200;

#[derive(Clone, Copy)]
pub(crate) struct Journal<'a>(pub(crate) &'a Area);

/// The local state at one moment. If it is the same after a read, no writer got in between.
pub(crate) struct Position {
    pub(crate) pending: Option<Vec<u8>>,
    pub(crate) ledger: Vec<u8>,
}

pub(crate) fn staged(real: &Utf8Path) -> Utf8PathBuf {
    fs::beside(real, "new")
}

impl Journal<'_> {
    pub(crate) fn intent(self) -> Utf8PathBuf {
        format!("{}.intent", self.0.state).into()
    }

    pub(crate) fn pending(self) -> Utf8PathBuf {
        format!("{}.pending", self.0.state).into()
    }

    pub(crate) fn ledger(self) -> Utf8PathBuf {
        self.0.state.join("ledger")
    }

    fn op(self, number: u64) -> Utf8PathBuf {
        self.0.state.join(format!("ops/{number}.json"))
    }

    pub(crate) fn position(self) -> Position {
        let pending = std::fs::read(self.pending()).ok();
        Position { pending, ledger: std::fs::read(self.ledger()).unwrap_or_default() }
    }

    /// The ledger's first line is enough, as it names the last transaction.
    pub(crate) fn is_at(self, position: &Position) -> bool {
        let pending = std::fs::read(self.pending()).ok();
        let mut header = Vec::new();
        _ = std::fs::File::open(self.ledger())
            .and_then(|file| BufReader::new(file).read_until(b'\n', &mut header));
        let known = position.ledger.split_inclusive(|byte| *byte == b'\n').next();
        pending == position.pending && header == known.unwrap_or_default()
    }

    /// The numbers of the transactions that are kept, latest first.
    pub(crate) fn numbers(self) -> Vec<u64> {
        let files = self.0.state.join("ops").read_dir_utf8().into_iter().flatten().flatten();
        let mut numbers: Vec<u64> =
            files.filter_map(|file| file.path().file_stem()?.parse().ok()).collect();
        numbers.sort_unstable_by(|a, b| b.cmp(a));
        numbers
    }

    pub(crate) fn transaction(self, number: u64) -> Option<Transaction> {
        Transaction::parse(&std::fs::read(self.op(number)).ok()?)
    }

    /// Makes sure that a ledger can be written on, and that no number is given out twice.
    pub(crate) fn prepare(self, ledger: &mut Ledger) -> Result<(), Error> {
        if ledger.too_new {
            return Err(self.too_new());
        }
        if ledger.last_op.is_none() {
            ledger.last_op = self.numbers().first().copied();
        }
        Ok(())
    }

    /// Makes sure that what a dead writer left is no later release's, which alone can judge it.
    pub(crate) fn check_leftovers(self) -> Result<(), Error> {
        let read = |path| std::fs::read(path).ok();
        let left: Vec<_> = [self.pending(), self.intent()].into_iter().filter_map(read).collect();
        let is_newer = |bytes: Vec<u8>| Ledger::parse(&String::from_utf8_lossy(&bytes)).too_new;
        let too_new = left.iter().any(|bytes| Transaction::is_too_new(bytes))
            || (!left.is_empty() && read(self.ledger()).is_some_and(is_newer));
        if too_new { Err(self.too_new()) } else { Ok(()) }
    }

    fn too_new(self) -> Error {
        let message = format!("a later release wrote {}", self.0.state);
        Error::refused("too-new", message, "upgrade instinct")
    }

    pub(crate) fn write_ledger(self, ledger: &Ledger) -> Result<(), Error> {
        fs::replace(&self.ledger(), Some(ledger.render().as_bytes()))
    }

    /// Carries out steps 1 to 3. After an error, [`Self::discard`] clears away what was staged.
    pub(crate) fn stage(
        self,
        transaction: &Transaction,
        changes: &[Change],
        ledger: &Ledger,
    ) -> Result<(), Error> {
        let paths = self.0.check_writable(changes)?;
        fs::create_folder(&self.0.state.join("ops"))?;
        fs::write(&self.intent(), &serde_json::to_vec(transaction).unwrap_or_default(), None)?;
        for (real, change) in paths.iter().zip(changes) {
            if let Some(after) = &change.after {
                fs::stage(real, &staged(real), &after.to_bytes())?;
            }
        }
        fs::write(&staged(&self.ledger()), ledger.render().as_bytes(), None)?;
        paths
            .iter()
            .zip(changes)
            .try_for_each(|(real, change)| area::check_unchanged(real, change))?;
        fs::rename(&self.intent(), &self.pending())?;
        self.0.state.parent().into_iter().for_each(fs::sync_folder);
        Ok(())
    }

    /// Puts one staged file in its place, or deletes the file.
    pub(crate) fn install(self, real: &Utf8Path, deletes: bool) -> Result<(), Error> {
        match deletes {
            true => fs::remove(real).map(|()| fs::prune(real, &self.0.root)),
            false => fs::rename(&staged(real), real),
        }
    }

    /// Once every file is in place: the ledger, and step 5.
    pub(crate) fn close(self, transaction: &Transaction) -> Result<(), Error> {
        let mut folders: Vec<_> =
            self.paths(transaction).filter_map(|real| Some(real.parent()?.to_owned())).collect();
        folders.sort();
        folders.dedup();
        folders.iter().for_each(|folder| fs::sync_folder(folder));
        if staged(&self.ledger()).exists() {
            self.install(&self.ledger(), false)?;
        }
        let number = transaction.stamp.op;
        fs::create_folder(&self.0.state.join("ops"))?;
        fs::rename(&self.pending(), &self.op(number))?;
        number.checked_sub(OPS_KEPT).map_or(Ok(()), |oldest| fs::remove(&self.op(oldest)))
    }

    /// Clears away a transaction that does not count: what it staged, then its `intent`.
    pub(crate) fn discard(self, transaction: Option<&Transaction>) -> Result<(), Error> {
        for real in transaction.into_iter().flat_map(|transaction| self.paths(transaction)) {
            fs::remove(&staged(&real))?;
            // What a way back that was cut short has left.
            fs::remove(&fs::beside(&real, fs::REPLACEMENT))?;
            fs::prune(&real, &self.0.root);
        }
        fs::remove(&staged(&self.ledger()))?;
        fs::remove(&self.intent())
    }

    fn paths(self, transaction: &Transaction) -> impl Iterator<Item = Utf8PathBuf> {
        transaction.files.iter().filter_map(move |file| self.0.resolve(&file.path).ok())
    }

    /// Writes a transaction. After an error it is gone, or else is still pending.
    pub(crate) fn commit(
        self,
        transaction: &Transaction,
        changes: &[Change],
        mut ledger: Ledger,
    ) -> Result<(), Error> {
        ledger.last_op = Some(transaction.stamp.op);
        if let Err(error) = self.stage(transaction, changes, &ledger) {
            _ = self.discard(Some(transaction));
            return Err(error);
        }
        for (done, change) in changes.iter().enumerate() {
            let install = |real: Utf8PathBuf| self.install(&real, change.after.is_none());
            if let Err(error) =
                self.0.resolve(&change.place.path).map_err(Error::from).and_then(install)
            {
                _ = self.roll_back(transaction, &changes[..done]);
                return Err(error);
            }
        }
        // It counts whether or not this works: the next command would close it.
        _ = self.close(transaction);
        Ok(())
    }

    fn roll_back(self, transaction: &Transaction, done: &[Change]) -> Result<(), Error> {
        for change in done.iter().rev() {
            let before = change.before.as_ref().map(|before| before.to_bytes());
            fs::replace(&self.0.resolve(&change.place.path)?, before.as_deref())?;
        }
        fs::rename(&self.pending(), &self.intent())?;
        _ = self.discard(Some(transaction));
        Ok(())
    }
}
