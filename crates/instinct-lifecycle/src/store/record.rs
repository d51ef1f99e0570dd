//! What the journal keeps of one transaction, and the way back from it.

use std::cell::OnceCell;

use camino::Utf8Path;
use foldhash::{HashMap, HashSet};
use instinct_core::{Category, Day, Entry, Removal, Scope, Timestamp};
use instinct_journal::{Edited, Touched, hash};
use instinct_md::{Dialect, Document, Item, Revision};
use serde::{Deserialize, Serialize};

use super::hunks::{self, Hunk};
use crate::{
    model::{
        at::At,
        outcome::{Op, Outcome},
    },
    project::plan::{Change, DriverChange},
};

const VERSION: u32 = 1;

/// Who ran a transaction, when and why.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Stamp {
    pub(super) op: u64,
    pub(super) time: Timestamp,
    pub(super) session: Option<String>,
    /// The transaction that this one reversed.
    pub(super) undoes: Option<u64>,
    pub(super) summary: String,
    /// Whether it is the user's half of a project's transaction, which only the project undoes.
    pub(super) is_part: bool,
    /// Whether nobody asked for it, so that it is undone only by its number.
    #[serde(default)]
    pub(super) is_unasked: bool,
    /// What it did to git's configuration.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) driver: Option<DriverChange>,
}

impl Stamp {
    pub(super) fn new(op: Op, at: &At, undoes: Option<Op>, outcome: &Outcome) -> Self {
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
pub(super) struct Transaction {
    version: u32,
    pub(super) stamp: Stamp,
    /// In the order in which they are replaced.
    pub(super) files: Vec<FileRecord>,
    /// Those of the user's files, which another journal has written.
    pub(super) elsewhere: Vec<FileRecord>,
}

impl Transaction {
    pub(super) fn new(stamp: Stamp, changes: &[Change], elsewhere: &[Change]) -> Self {
        let files = changes.iter().map(FileRecord::new).collect();
        let elsewhere = elsewhere.iter().map(FileRecord::new).collect();
        Self { version: VERSION, stamp, files, elsewhere }
    }

    /// Whether a later release wrote it. Only its version is read, as the rest may have changed.
    pub(super) fn is_too_new(bytes: &[u8]) -> bool {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        serde_json::from_slice(bytes).is_ok_and(|read: Versioned| read.version > VERSION.into())
    }

    /// `None` if it is damaged, or too new.
    pub(super) fn parse(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok().filter(|read: &Self| read.version == VERSION)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct FileRecord {
    pub(super) path: String,
    pub(super) dialect: Dialect,
    pub(super) scope: Scope,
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

fn hash_of(document: Option<&Document>) -> Option<String> {
    document.map(|document| hash(&document.to_bytes()))
}

impl FileRecord {
    fn new(change: &Change) -> Self {
        let before = change.before.as_deref();
        let after = change.after.as_deref();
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

    /// What recovery needs to know, given where the file really is.
    pub(super) fn at<'a>(&'a self, real: &'a Utf8Path) -> Touched<'a> {
        Touched {
            path: real,
            hash_before: self.before.as_deref(),
            is_deleted: self.after.is_none(),
        }
    }

    /// Whether `now` is the file as the transaction found it.
    fn is_as_before(&self, now: Option<&Document>) -> bool {
        hash_of(now) == self.before
    }

    /// Whether both tell of the same change to the same file.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        (&self.path, &self.before, &self.after) == (&other.path, &other.before, &other.after)
    }

    /// Whether the transaction left the file other than it found it.
    pub(super) fn is_changed(&self) -> bool {
        self.before != self.after
    }

    /// The file without this change: every byte as it was, unless it has been edited since.
    pub(super) fn revert(
        &self,
        now: Option<&Document>,
        day: Day,
    ) -> Result<Option<Document>, Edited> {
        if self.is_as_before(now) {
            return Ok(now.cloned());
        }
        if hash_of(now) == self.after {
            let text = hunks::reverse(now.map_or("", Document::text), &self.hunks).ok_or(Edited)?;
            let empty = Document::parse(self.dialect, &self.path, self.mark.clone());
            let before = self.before.as_ref().map(|_| empty.with_text(text));
            return if self.is_as_before(before.as_ref()) { Ok(before) } else { Err(Edited) };
        }
        let now = now.filter(|now| now.obstacle().is_none()).ok_or(Edited)?;
        let reverted = if self.entries.is_empty() {
            hunks::reverse_moved(now.text(), &self.hunks).map(|text| now.with_text(text))
        } else {
            self.revert_entries(now, day)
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
    let Some(file) = file else { return Vec::new() };
    let mut copies: HashMap<&str, usize> = HashMap::default();
    if let Some(other) = other {
        for item in other.items() {
            *copies.entry(raw(other, item)).or_default() += 1;
        }
    }
    let mut unmatched = Vec::new();
    for item in file.items() {
        match copies.get_mut(raw(file, item)) {
            Some(left) if *left > 0 => *left -= 1,
            _ => unmatched.push((&item.entry, text_of(file, item))),
        }
    }
    unmatched
}

fn changed_entries(before: Option<&Document>, after: Option<&Document>) -> Vec<EntryRecord> {
    let gone = only_in(before, after);
    let new = only_in(after, before);
    // One entry out and one in is a rewording, which is reversed in its place.
    let is_rewording = gone.len() == 1 && new.len() == 1;
    let key = |entry: &Entry| if is_rewording { None } else { Some(entry.id()) };
    let mut arrivals: HashMap<_, Vec<&String>> = HashMap::default();
    for (entry, text) in &new {
        arrivals.entry(key(entry)).or_default().push(text);
    }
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
