//! What the caller tells the journal about a transaction.

use camino::Utf8Path;
use sha2::{Digest, Sha256};

/// The bytes of a file, or `None` for no file.
pub type Content = Option<Vec<u8>>;

/// One file to create, replace or delete.
#[derive(Clone, Debug)]
pub struct Change<'a> {
    /// Where the file really is, with any links resolved.
    pub path: &'a Utf8Path,
    /// What it must still hold for the transaction to go ahead.
    pub before: Content,
    /// What it is to hold.
    pub after: Content,
}

/// The caller's account of a transaction: enough to finish it or take it back after a crash.
pub trait Record {
    /// One more than the number of the transaction before it.
    fn number(&self) -> u64;

    /// What the journal stores.
    fn to_bytes(&self) -> Vec<u8>;

    /// The files, in the order in which they are replaced.
    fn files(&self) -> Vec<Touched<'_>>;

    /// The file at `index` in [`Self::files`] without this transaction, given what it holds now.
    ///
    /// # Errors
    /// If that would discard an edit that was made since.
    fn revert(&self, index: usize, now: Option<&[u8]>) -> Result<Content, Edited>;
}

/// What recovery needs to know about one file of a [`Record`].
#[derive(Clone, Copy, Debug)]
pub struct Touched<'a> {
    /// Where the file really is, with any links resolved.
    pub path: &'a Utf8Path,
    /// The [`hash`] of what it held, or `None` if the transaction creates it.
    pub hash_before: Option<&'a str>,
    /// Whether the transaction deletes it.
    pub is_deleted: bool,
}

/// A later edit is in the way of [`Record::revert`].
#[derive(Clone, Copy, Debug)]
pub struct Edited;

/// The first half of the SHA-256 of `bytes`, in hex.
pub fn hash(bytes: &[u8]) -> String {
    let digest = Sha256::digest(bytes);
    let first_half = digest.first_chunk().copied().unwrap_or_default();
    format!("{:032x}", u128::from_be_bytes(first_half))
}
