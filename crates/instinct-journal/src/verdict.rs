//! Decides how a transaction that was cut short ends: all of it or none, and never over an edit.
//!
//! A writer carries the verdict out. A reader reaches the same verdict and applies it in memory.

use std::io;

use crate::{Content, Edited, Journal, Record, Touched, fs, hash};

/// What differs from the disk once a pending transaction has ended.
#[derive(Debug)]
pub struct Settled {
    /// Each file that will change, by its index in [`Record::files`], with what it will hold.
    /// The error is that of reading a staged content.
    pub files: Vec<(usize, io::Result<Content>)>,
    /// The ledger, if it will change.
    pub ledger: Option<Vec<u8>>,
}

pub(crate) enum Verdict<'a> {
    /// The transaction counts, and these files are still to be put in place.
    Finish(Vec<Progress<'a>>),
    /// It does not count, and these files get their content back.
    Revert(Vec<(Progress<'a>, Content)>),
}

/// How far one file of a transaction has come.
pub(crate) struct Progress<'a> {
    index: usize,
    pub(crate) file: Touched<'a>,
    now: io::Result<Content>,
    /// What it is to hold, unless it has been replaced or deleted already.
    next: Option<io::Result<Content>>,
}

impl<'a> Progress<'a> {
    fn read(journal: Journal<'_>, index: usize, file: Touched<'a>) -> Self {
        let read = |path| match fs::read_plain(path, journal.max_file_bytes) {
            Err(cause) if fs::is_absent(&cause) => Ok(None),
            bytes => bytes.map(Some),
        };
        let staged_path = fs::staged(file.path);
        let mut now = read(file.path);
        let staged = read(&staged_path);
        let is_staged = !matches!(staged, Ok(None));
        if !is_staged {
            // A live writer may have renamed the staged file between the two reads.
            now = read(file.path);
        }
        let next = if file.is_deleted && !matches!(now, Ok(None)) {
            Some(Ok(None))
        } else if !file.is_deleted && is_staged {
            Some(staged)
        } else {
            None
        };
        Self { index, file, now, next }
    }

    fn is_waiting(&self) -> bool {
        self.next.is_some()
    }

    /// Whether the file is as the transaction found it.
    fn is_untouched(&self) -> bool {
        let Ok(now) = &self.now else { return false };
        now.as_deref().map(hash).as_deref() == self.file.hash_before
    }

    fn can_go_forward(&self) -> bool {
        if self.is_waiting() {
            return self.is_untouched();
        }
        // With its old content and nothing staged, the new content has been lost.
        self.file.is_deleted || !self.is_untouched()
    }

    fn reverted(&self, record: &dyn Record) -> Result<Content, Edited> {
        let Ok(now) = &self.now else { return Err(Edited) };
        if self.is_untouched() {
            return Ok(now.clone());
        }
        record.revert(self.index, now.as_deref())
    }
}

pub(crate) fn judge<'a>(journal: Journal<'_>, record: &'a dyn Record) -> Verdict<'a> {
    let files = record.files().into_iter().enumerate();
    let files: Vec<_> = files.map(|(index, file)| Progress::read(journal, index, file)).collect();
    let is_stuck = !files.iter().all(Progress::can_go_forward);
    let (waiting, done): (Vec<_>, Vec<_>) = files.into_iter().partition(Progress::is_waiting);
    // The ledger goes last, so while it is staged, a file that looks done may not be.
    if is_stuck && (!waiting.is_empty() || fs::staged(&journal.ledger_path()).exists()) {
        let reverted: Result<Vec<_>, _> = done.iter().map(|file| file.reverted(record)).collect();
        if let Ok(contents) = reverted {
            return Verdict::Revert(done.into_iter().zip(contents).rev().collect());
        }
    }
    // With edits in the way of both directions, the edited files stay as they are. A later change
    // may rely on an earlier one, so nothing after the first edited file goes ahead.
    Verdict::Finish(waiting.into_iter().take_while(Progress::is_untouched).collect())
}

pub(crate) fn settle(journal: Journal<'_>, record: &dyn Record) -> Settled {
    match judge(journal, record) {
        Verdict::Finish(files) => Settled {
            files: files.into_iter().filter_map(|file| Some((file.index, file.next?))).collect(),
            ledger: journal.read_ledger(&fs::staged(&journal.ledger_path())),
        },
        Verdict::Revert(files) => Settled {
            files: files.into_iter().map(|(file, content)| (file.index, Ok(content))).collect(),
            ledger: None,
        },
    }
}
