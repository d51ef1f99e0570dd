//! What folds leave behind, so that a change which comes back, or comes late, still counts once.

use std::collections::{BTreeMap, BTreeSet};

use instinct_core::Id;
use instinct_md::{Diagnostic, Dialect, Document, Severity};
use serde::{Deserialize, Serialize};

use super::change::{EXTENSION, VERSION};
use crate::project::Project;

/// Receipts lie here, and the changes that could not apply in a folder below.
pub(super) const FOLDER: &str = ".claude/instinct-changes/folded";

/// The record of one fold, or of several that were joined.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Receipt {
    pub(super) version: u32,
    /// Folds count up, and a later one has the last word on what a lesson became.
    pub(super) fold: u32,
    /// The ids of the changes, which never count again.
    pub(super) changes: BTreeSet<String>,
    /// What lessons became: each old id with the new.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) renamed: BTreeMap<Id, Id>,
    /// For the reader: each archived change, with why it could not apply.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) unapplied: BTreeMap<String, Vec<String>>,
}

impl Receipt {
    /// Adds what a later receipt says.
    #[cfg(feature = "store")]
    pub(super) fn join(&mut self, later: &Self) {
        self.changes.extend(later.changes.iter().cloned());
        self.renamed.extend(later.renamed.clone());
        self.unapplied.extend(later.unapplied.clone());
    }

    /// Its path and its text. It is named after what it says, so no other has its name.
    #[cfg(feature = "store")]
    pub(super) fn file(&self) -> (String, String) {
        let text = serde_json::to_string_pretty(self).unwrap_or_default() + "\n";
        let digest = instinct_text::digest::hex(&text, 8);
        (format!("{FOLDER}/{:04}-{digest}{EXTENSION}", self.fold), text)
    }
}

/// Each receipt with its path, oldest first. Those that cannot be read are added to `damaged`.
pub(super) fn read(stored: &Project, damaged: &mut Vec<Diagnostic>) -> Vec<(String, Receipt)> {
    let is_here = |path: &str| path.rsplit_once('/').is_some_and(|(folder, _)| folder == FOLDER);
    let is_receipt = |path: &str| path.ends_with(EXTENSION) && is_here(path);
    let mut receipts = Vec::new();
    for file in stored.source.read_tree(FOLDER, Dialect::Prose, &is_receipt) {
        // A link takes the name of its target, which is no file for a fold to delete.
        match parse(&file).filter(|_| is_here(file.path())) {
            Some(receipt) => receipts.push((file.path().to_owned(), receipt)),
            None => damaged.push(unreadable(file.path())),
        }
    }
    receipts.sort_by_key(|(_, receipt)| receipt.fold);
    receipts
}

fn parse(file: &Document) -> Option<Receipt> {
    let receipt: Receipt = serde_json::from_str(file.text()).ok()?;
    (file.obstacle().is_none() && receipt.version <= VERSION).then_some(receipt)
}

fn unreadable(path: &str) -> Diagnostic {
    let message = "this receipt cannot be read, so a change that it lists may count again";
    let help = "restore the file from git, or upgrade instinct if a later release wrote it";
    Diagnostic::new(Severity::Error, "bad-receipt", message, help).at(path, 1)
}
