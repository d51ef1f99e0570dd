//! Evidence that one side gave to a lesson which the other side took out of the file.
//!
//! The merge of one file lets the removal stand. That is right for a lesson that was forgotten.
//! One that was converted, promoted or swept has a record in the archive, and the evidence belongs
//! there too. A driver can write no second file, so it stops the merge, and `resolve` writes it.

use instinct_core::{Entry, Removal};
use instinct_md::{Dialect, Document};

use super::{
    entry::{self, Fate},
    is_readable, pairing,
};

const SUFFIX: &str = "; as it stood on another branch";

pub(super) struct Stranded {
    /// Whether it is our side that gave the evidence.
    pub(super) is_ours: bool,
    /// The lesson before the sides parted.
    base: Entry,
    /// The lesson with that evidence, and its text.
    entry: Entry,
    pub(super) original: String,
}

impl Stranded {
    pub(super) fn all(dialect: Dialect, path: &str, versions: [&[u8]; 3]) -> Vec<Self> {
        let mut documents = versions.map(|bytes| Document::parse(dialect, path, bytes.into()));
        if dialect == Dialect::Archive {
            // Git may take a new archive for a rename of the instinct's file that went into it.
            if !documents[0].items().is_empty() {
                return Vec::new();
            }
            let dialect = Document::detect(path, versions[0].into()).dialect();
            documents = [0, 1, 2].map(|n| {
                let bytes = if documents[n].items().is_empty() { versions[n] } else { b"" };
                Document::parse(dialect, path, bytes.into())
            });
        }
        if !is_readable(&documents) {
            return Vec::new();
        }
        let identities = pairing::identities(&documents);
        let mut items = vec![[None; 3]; documents[0].items().len()];
        for (side, document) in documents.iter().enumerate() {
            for (item, id) in document.items().iter().zip(&identities[side]) {
                if let Some(versions) = items.get_mut(*id) {
                    versions[side] = Some(item);
                }
            }
        }
        let stranded = items.into_iter().filter_map(|found @ [base, ours, theirs]| {
            let (kept, is_ours) = (ours.xor(theirs)?, ours.is_some());
            let base = &base?.entry;
            let fate = entry::decide(found.map(|item| item.map(|item| &item.entry)));
            let is_lost = matches!(fate, Fate::Removed) && has_evidence(base, &kept.entry);
            let original = documents[if is_ours { 1 } else { 2 }].original(kept);
            is_lost.then(|| Self {
                is_ours,
                base: base.clone(),
                entry: kept.entry.clone(),
                original,
            })
        });
        stranded.collect()
    }

    /// The archive's last word on the lesson; `None` if it was forgotten.
    pub(super) fn removal<'a>(&self, archive: &'a Document) -> Option<&'a Removal> {
        let id = self.entry.id();
        let records = || archive.items().iter().map(|item| &item.entry);
        let is_reworded = |record: &&Entry| {
            record.last >= self.base.last && pairing::may_be_reworded(&self.base, record)
        };
        let record = records().rfind(|one| one.id() == id).or_else(|| records().rfind(is_reworded));
        record?.details().removal.as_ref()
    }

    /// A further record for the archive, unless the lesson was forgotten or this one is there.
    pub(super) fn record(&self, archive: &Document) -> Option<Entry> {
        let removal = self.removal(archive)?;
        if removal.original.lines().eq(self.original.trim_end().lines()) {
            return None;
        }
        let mut entry = self.entry.clone();
        let reason = format!("{}{SUFFIX}", removal.reason.trim_end_matches(SUFFIX));
        let day = removal.day.max(entry.last.unwrap_or(removal.day));
        let record = Removal::new(day, reason, removal.origin.clone(), self.original.clone());
        entry.details_mut().removal = Some(record);
        Some(entry)
    }
}

fn has_evidence(was: &Entry, is: &Entry) -> bool {
    let (old, new) = (was.details(), is.details());
    (was.score, was.last, &was.reason) != (is.score, is.last, &is.reason)
        || (&old.notes, old.repeats, old.reinforced) != (&new.notes, new.repeats, new.reinforced)
}
