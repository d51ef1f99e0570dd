//! What the journal keeps of one transaction, and the way back from it.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};
use instinct_core::{Category, Day, Entry, Removal, Scope, Timestamp};
use instinct_md::{Dialect, Document, Item, Revision};
use serde::{Deserialize, Serialize};

use super::{
    fs::hash,
    hunks::{self, Hunk},
};
use crate::{
    model::{
        at::At,
        outcome::{Op, Outcome},
    },
    project::plan::{Change, DriverChange},
};

const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub(crate) op: u64,
    pub(crate) time: Timestamp,
    pub(crate) session: Option<String>,
    /// The transaction that this one reversed.
    pub(crate) undoes: Option<u64>,
    pub(crate) summary: String,
    /// Whether it is the user's half of a project's transaction, which only the project undoes.
    pub(crate) is_part: bool,
    /// Whether nobody asked for it, so that it is undone only by its number.
    #[serde(default)]
    pub(crate) is_unasked: bool,
    /// What it did to git's configuration.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) driver: Option<DriverChange>,
}

impl Stamp {
    pub(crate) fn new(op: Op, at: &At, undoes: Option<Op>, outcome: &Outcome) -> Self {
        let summary = match outcome.actions.as_slice() {
            [] => format!("Changed {}", outcome.changed.join(", ")),
            [only] => only.message.clone(),
            [first, rest @ ..] => format!("{}, and {} more", first.message, rest.len()),
        };
        let undoes = undoes.map(|op| op.0);
        Self {
            op: op.0,
            time: at.now,
            session: at.session.clone(),
            undoes,
            summary,
            is_part: false,
            is_unasked: at.is_unasked,
            driver: None,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Transaction {
    version: u32,
    pub(crate) stamp: Stamp,
    /// In the order in which they are replaced.
    pub(crate) files: Vec<FileRecord>,
    /// Those of the user's files, which another journal has written.
    pub(crate) elsewhere: Vec<FileRecord>,
}

impl Transaction {
    pub(crate) fn new(stamp: Stamp, changes: &[Change], elsewhere: &[Change]) -> Self {
        let [files, elsewhere] =
            [changes, elsewhere].map(|changes| changes.iter().map(FileRecord::new).collect());
        Self { version: VERSION, stamp, files, elsewhere }
    }

    /// Whether a later release wrote it. Only its version is read, as the rest may have changed.
    pub(crate) fn is_too_new(bytes: &[u8]) -> bool {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        serde_json::from_slice(bytes).is_ok_and(|read: Versioned| read.version > VERSION.into())
    }

    /// `None` if it is damaged, or too new.
    pub(crate) fn parse(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok().filter(|read: &Self| read.version == VERSION)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FileRecord {
    pub(crate) path: String,
    pub(crate) dialect: Dialect,
    pub(crate) scope: Scope,
    /// The hash of the file before, and after. `None` is no file.
    before: Option<String>,
    after: Option<String>,
    /// The byte-order mark, by which a deleted file gets its encoding back.
    mark: Vec<u8>,
    hunks: Vec<Hunk>,
    /// The same change entry by entry, for when the file has been edited since.
    entries: Vec<EntryRecord>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct EntryRecord {
    was: Option<String>,
    category: Option<String>,
    is: Option<String>,
    /// Whether the file kept a copy of the entry that it lost.
    #[serde(default)]
    left_copy: bool,
}

/// A later edit is in the way.
pub(crate) struct Edited;

fn hash_of(document: Option<&Document>) -> Option<String> {
    document.map(|document| hash(&document.to_bytes()))
}

impl FileRecord {
    fn new(change: &Change) -> Self {
        let (before, after) = (change.before.as_deref(), change.after.as_deref());
        let (old, new) = change.texts();
        Self {
            path: change.place.path.clone(),
            dialect: change.place.dialect,
            scope: change.place.scope,
            before: hash_of(before),
            after: hash_of(after),
            mark: before.map(|file| file.with_text(String::new()).to_bytes()).unwrap_or_default(),
            hunks: hunks::between(old, new),
            entries: changed_entries(before, after),
        }
    }

    pub(crate) fn deletes(&self) -> bool {
        self.after.is_none()
    }

    /// Whether `now` is the file as the transaction found it.
    pub(crate) fn found(&self, now: Option<&Document>) -> bool {
        hash_of(now) == self.before
    }

    /// The file without this change: every byte as it was, unless it has been edited since.
    pub(crate) fn revert(
        &self,
        now: Option<&Document>,
        day: Day,
    ) -> Result<Option<Document>, Edited> {
        if self.found(now) {
            return Ok(now.cloned());
        }
        if hash_of(now) == self.after {
            let text = hunks::reverse(now.map_or("", Document::text), &self.hunks).ok_or(Edited)?;
            let empty = Document::parse(self.dialect, &self.path, self.mark.clone());
            let before = self.before.as_ref().map(|_| empty.with_text(text));
            return self.found(before.as_ref()).then_some(before).ok_or(Edited);
        }
        let now = now.filter(|now| now.obstacle().is_none()).ok_or(Edited)?;
        let reverted = match self.entries.is_empty() {
            true => hunks::reverse_moved(now.text(), &self.hunks).map(|text| now.with_text(text)),
            false => self.revert_entries(now, day),
        };
        reverted.map(Some).ok_or(Edited)
    }

    fn revert_entries(&self, now: &Document, day: Day) -> Option<Document> {
        let mut places: HashMap<String, Vec<usize>> = HashMap::default();
        for (index, item) in now.items().iter().enumerate() {
            places.entry(text_of(now, item)).or_default().push(index);
        }
        let mut revision = Revision::default();
        let present: HashSet<_> = now.items().iter().map(|item| item.entry.id()).collect();
        for EntryRecord { was, category, is, left_copy } in &self.entries {
            let mut old = match was {
                Some(was) => Some(self.read_alone(was, category.as_deref())?),
                None => None,
            };
            if let (Some(old), Some(was), None) = (&mut old, was, is) {
                // An entry with a removal is written back in its original words.
                let removal = Removal::new(day, String::new(), self.path.clone(), was.clone());
                old.details_mut().removal.get_or_insert(removal);
            }
            match (is, old) {
                (Some(is), Some(old)) => revision.update(places.get_mut(is)?.pop()?, old),
                (Some(is), None) => revision.remove(places.get_mut(is)?.pop()?),
                // It has been learned again since, and two entries would share an id.
                (None, Some(old)) if !left_copy && present.contains(&old.id()) => return None,
                (None, old) => revision.add(old?),
            }
        }
        now.revise(&revision).ok()
    }

    fn read_alone(&self, text: &str, category: Option<&str>) -> Option<Entry> {
        let dialect = match self.dialect {
            Dialect::Instructions => instinct_core::Format::Memory.into(),
            dialect => dialect,
        };
        let mut entry =
            Document::parse(dialect, &self.path, text.into()).items().first()?.entry.clone();
        entry.category = category.map(Category::new);
        Some(entry)
    }
}

fn text_of(document: &Document, item: &Item) -> String {
    format!("{}\n", document.original(item).trim_end())
}

/// The entries of `file` whose text `other` lacks, copy for copy.
fn only_in<'a>(file: Option<&'a Document>, other: Option<&Document>) -> Vec<(&'a Entry, String)> {
    fn raw<'a>(document: &'a Document, item: &Item) -> &'a str {
        document.text().get(item.span.clone()).unwrap_or_default().trim_end()
    }
    let mut copies: HashMap<&str, usize> = HashMap::default();
    for (other, item) in
        other.iter().flat_map(|other| other.items().iter().map(move |item| (other, item)))
    {
        *copies.entry(raw(other, item)).or_default() += 1;
    }
    let Some(file) = file else { return Vec::new() };
    let unmatched = |item: &&Item| {
        let left = copies.get_mut(raw(file, item)).filter(|left| **left > 0);
        left.map(|left| *left -= 1).is_none()
    };
    file.items().iter().filter(unmatched).map(|item| (&item.entry, text_of(file, item))).collect()
}

fn changed_entries(before: Option<&Document>, after: Option<&Document>) -> Vec<EntryRecord> {
    let (gone, new) = (only_in(before, after), only_in(after, before));
    // One entry out and one in is a rewording, which is reversed in its place.
    let key = |entry: &Entry| (gone.len() != 1 || new.len() != 1).then(|| entry.id());
    let mut arrivals: HashMap<_, Vec<&String>> = HashMap::default();
    new.iter().for_each(|(entry, text)| arrivals.entry(key(entry)).or_default().push(text));
    let left = OnceCell::<HashSet<_>>::new();
    let texts = || after.iter().flat_map(|file| file.items()).map(|i| &i.entry.text).collect();
    let record = |(entry, was): &(&Entry, String)| {
        let is = arrivals.get_mut(&key(entry)).and_then(Vec::pop).cloned();
        EntryRecord {
            was: Some(was.clone()),
            category: entry.category.as_ref().map(ToString::to_string),
            left_copy: is.is_none() && left.get_or_init(texts).contains(&entry.text),
            is,
        }
    };
    let mut records: Vec<_> = gone.iter().map(record).collect();
    let added = new.iter().filter_map(|(entry, _)| arrivals.get_mut(&key(entry))?.pop());
    records.extend(added.map(|is| EntryRecord {
        was: None,
        category: None,
        is: Some(is.clone()),
        left_copy: false,
    }));
    records
}
