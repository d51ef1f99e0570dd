//! Replaces several files as one transaction, which a crash cannot leave half done.
//!
//! This crate is internal to instinct. It knows paths and bytes, and nothing of what they mean.
//!
//! A [`Journal`] keeps two things for its caller, both as opaque bytes: a [`Record`] of each recent
//! transaction, and the *ledger*, a file of the caller's state that changes along with the others.
//! Readers take no lock. A [`Writer`] holds the lock, and commits in five steps:
//!
//! 1. The record is written as `<state>.intent`, so that whatever follows can be cleared away.
//! 2. Each new content is staged beside its file. A full disk or a refusal shows here.
//! 3. The intent is renamed to `<state>.pending`. From now on the transaction counts.
//! 4. Each staged file is renamed into place, `<state>/ledger` last. Which staged files are still
//!    there says exactly how far this got.
//! 5. The pending record is renamed to `<state>/ops/<number>.json`.
//!
//! The intent and the pending record lie beside the state folder, so recovery works even if someone
//! deletes that folder.
//!
//! ```
//! use std::time::Duration;
//!
//! use camino::{Utf8Path, Utf8PathBuf};
//! use instinct_journal::{Change, Content, Edited, Journal, Record, Touched};
//!
//! /// A transaction that creates files. Its record lists their paths.
//! struct Creation(Vec<Utf8PathBuf>);
//!
//! impl Record for Creation {
//!     fn number(&self) -> u64 {
//!         1
//!     }
//!     fn to_bytes(&self) -> Vec<u8> {
//!         self.0.iter().map(|path| format!("{path}\n")).collect::<String>().into()
//!     }
//!     fn files(&self) -> Vec<Touched<'_>> {
//!         self.0.iter().map(|path| Touched { path, hash_before: None, is_deleted: false }).collect()
//!     }
//!     fn revert(&self, _: usize, now: Option<&[u8]>) -> Result<Content, Edited> {
//!         if now == Some(b"hello") { Ok(None) } else { Err(Edited) }
//!     }
//! }
//!
//! # let folder = tempfile::tempdir()?;
//! # let root = Utf8Path::from_path(folder.path()).unwrap();
//! let state = root.join(".state");
//! std::fs::create_dir(&state)?;
//! let journal = Journal { root, state: &state, max_file_bytes: 1 << 20 };
//!
//! let writer = journal.lock(Duration::from_secs(5))?;
//! writer.recover(&|bytes| {
//!     let paths = str::from_utf8(bytes).ok()?.lines().map(Utf8PathBuf::from);
//!     Some(Box::new(Creation(paths.collect())))
//! })?;
//!
//! let record = Creation(vec![root.join("a.txt"), root.join("b.txt")]);
//! let create = |path| Change { path, before: None, after: Some(b"hello".into()) };
//! let changes: Vec<_> = record.0.iter().map(|path| create(path)).collect();
//! writer.commit(&record, &changes, b"after 1\n")?;
//!
//! assert_eq!(std::fs::read(root.join("b.txt"))?, b"hello");
//! assert_eq!(journal.numbers(), [1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
#[cfg(any(test, feature = "faults"))]
pub mod fault;
pub mod fs;
mod journal;
mod lock;
mod record;
#[cfg(test)]
mod tests;
mod verdict;
mod writer;

pub use error::Error;
pub use journal::{Journal, Position, RECORDS_KEPT};
pub use lock::lock_file;
pub use record::{Change, Content, Edited, Record, Touched, hash};
pub use verdict::Settled;
pub use writer::{Parse, Writer};
