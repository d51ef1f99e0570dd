//! Reads the change files that wait to be folded.

use std::collections::BTreeMap;

use foldhash::HashMap;
use instinct_core::{Id, Timestamp};
use instinct_md::{Diagnostic, Dialect, Document, Severity};
use serde::Deserialize;

use super::{
    FOLDER, admit,
    change::{ChangeFile, EXTENSION, VERSION, invisible_at},
    receipt::{self, Receipt},
};
use crate::project::{Project, files::is_below};

#[derive(Debug, Default)]
pub(crate) struct Pending {
    /// In the order in which they apply, and once each.
    pub(crate) changes: Vec<Waiting>,
    /// Why each of the other files does not count.
    pub(crate) damaged: Vec<Diagnostic>,
    /// The paths of the changes that have come back after they were folded.
    pub(super) spent: Vec<String>,
    /// Each receipt with its path, oldest first. They are read only if there is a change.
    pub(super) receipts: Vec<(String, Receipt)>,
    /// What lessons have become in changes that were folded: each old id with the new.
    pub(crate) renamed: BTreeMap<Id, Id>,
}

#[derive(Debug)]
pub(crate) struct Waiting {
    pub(crate) change: ChangeFile,
    pub(crate) path: String,
    /// The other paths at which the same change lies.
    pub(crate) copies: Vec<String>,
}

impl Pending {
    /// The time and turn of the last change.
    pub(super) fn latest(&self) -> Option<(Timestamp, u32)> {
        self.changes.last().map(|last| (last.change.time, last.change.turn))
    }
}

pub(crate) fn pending(stored: &Project) -> Pending {
    let is_change = |path: &str| path.ends_with(EXTENSION) && !is_below(path, receipt::FOLDER);
    let mut pending = Pending::default();
    let mut positions = HashMap::default();
    let allowed = admit::Allowed::new(stored);
    let files = stored.source.read_tree(FOLDER, Dialect::Prose, &is_change);
    if !files.is_empty() {
        pending.receipts = receipt::read(stored, &mut pending.damaged);
    }
    for (_, receipt) in &pending.receipts {
        pending.renamed.extend(receipt.renamed.clone());
    }
    for file in files {
        let change = match parse(&file, &allowed) {
            Ok(change) => change,
            Err(problem) => {
                pending.damaged.push(problem);
                continue;
            }
        };
        let path = file.path().to_owned();
        if pending.receipts.iter().any(|(_, receipt)| receipt.changes.contains(&change.id)) {
            pending.spent.push(path);
            continue;
        }
        let position = *positions.entry(change.id.clone()).or_insert(pending.changes.len());
        match pending.changes.get_mut(position) {
            None => pending.changes.push(Waiting { change, path, copies: Vec::new() }),
            Some(first) if first.change == change => first.copies.push(path),
            Some(first) => {
                let why = format!("it has the id of {}, and differs from it", first.path);
                pending.damaged.push(damaged(&path, 1, &why));
            }
        }
    }
    pending.changes.sort_by(|a, b| a.change.rank().cmp(&b.change.rank()));
    pending
}

fn parse(file: &Document, allowed: &admit::Allowed<'_>) -> Result<ChangeFile, Diagnostic> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let refuse = |line, why: &str| damaged(file.path(), line, why);
    if let Some(obstacle) = file.obstacle() {
        return Err(refuse(obstacle.line, &obstacle.message));
    }
    if !is_below(file.path(), FOLDER) {
        return Err(refuse(1, "a link leads to it from the folder of changes"));
    }
    let read = serde_json::from_str::<ChangeFile>(file.text());
    let version = match &read {
        Ok(change) => change.version,
        Err(_) => serde_json::from_str(file.text()).map_or(VERSION, |v: Versioned| v.version),
    };
    if version > VERSION {
        let message = "a later release wrote this change, so it does not count";
        let problem = Diagnostic::new(Severity::Error, "too-new", message, "upgrade instinct");
        return Err(problem.at(file.path(), 1));
    }
    // serde's own message would quote the file, which nothing has checked yet.
    let change = read.map_err(|error| refuse(error.line().max(1), "it is not well formed"))?;
    if let Some(at) = invisible_at(file.text()) {
        let line = file.text().bytes().take(at).filter(|byte| *byte == b'\n').count() + 1;
        return Err(refuse(line, "it holds characters that a reviewer cannot see"));
    }
    allowed.check(&change).map_err(|error| refuse(1, &error.to_string()))?;
    Ok(change)
}

fn damaged(path: &str, line: usize, why: &str) -> Diagnostic {
    let message = format!("this change does not count: {why}");
    let help = "restore the file from git, or delete it";
    Diagnostic::new(Severity::Error, "bad-change", message, help).at(path, line)
}
