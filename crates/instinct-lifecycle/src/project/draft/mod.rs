//! A snapshot with changes pencilled in. Rules work on this, in terms of entries alone, so each
//! command of a batch sees the one before it, and each file is rewritten once at the end.

mod files;
mod finish;
mod likeness;

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};
use instinct_core::{Activity, AsOf, Entry, Removal};
use instinct_md::{Dialect, Document, Revision};

use super::{
    File, Project,
    layout::Place,
    ledger::{Happening, Ledger, Record},
    lesson::Lesson,
    select::{self, Wanted},
};
use crate::model::{
    at::At,
    command::Ref,
    error::Error,
    kinds::Kinds,
    outcome::{Notice, Outcome},
    view::EntryView,
};
use crate::model::{code::Code, wording::Wording};

struct Sheet {
    file: File,
    existed: bool,
    /// What is to be done to the file as a whole; the changes to its entries are added last.
    revision: Option<Revision>,
    /// A whole new text, to which the revision then applies.
    text: Option<String>,
    /// Whether the file goes, whatever is in it.
    deleted: bool,
}

struct Slot<'s> {
    sheet: usize,
    /// Its position in the file as it was; `None` if it is new.
    item: Option<usize>,
    entry: Cow<'s, Entry>,
    removed: bool,
}

pub(crate) struct Draft<'s> {
    pub(crate) project: &'s Project,
    pub(crate) at: &'s At,
    pub(crate) ledger: Cow<'s, Ledger>,
    sheets: Vec<Sheet>,
    sheet_of: HashMap<Cow<'s, str>, usize>,
    slots: Vec<Slot<'s>>,
    names: files::Names,
    likeness: Option<likeness::Likeness>,
    /// The keys of the entries that the outcome lists.
    reported: Vec<usize>,
    recorded: bool,
    pub(crate) outcome: Outcome,
    /// What has been cited so far, so that each is warned of once.
    pub(crate) cited: HashSet<String>,
    /// The files of which it has been asked whether a host loads them.
    pub(crate) traced: HashSet<String>,
    pub(crate) doubts: Vec<(String, Notice)>,
    /// Whether proven coach lessons will be promoted unasked, as in a debrief.
    pub(crate) promotes_tallies: bool,
}

impl<'s> Draft<'s> {
    /// Starts on a snapshot, unless a plan from it could put a lesson in the wrong place.
    pub(crate) fn open(project: &'s Project, needs: Kinds, at: &'s At) -> Result<Self, Error> {
        if let Some(problem) = &project.bad_settings {
            return Err(problem.clone().into());
        }
        if !project.kinds.contains(needs) {
            let help = "read it with `Kinds::ALL | Kinds::ARCHIVE`";
            return Err(Error::invalid("the snapshot lacks files that this command needs", help));
        }
        Ok(Self::new(project, at))
    }

    fn new(project: &'s Project, at: &'s At) -> Self {
        let documents = || project.documents().enumerate();
        let slots = documents().flat_map(|(sheet, document)| {
            let slot = move |(item, entry)| Slot { sheet, item: Some(item), entry, removed: false };
            document.items().iter().map(|item| Cow::Borrowed(&item.entry)).enumerate().map(slot)
        });
        let sheet = |file: &File| Sheet {
            file: file.clone(),
            existed: true,
            revision: None,
            text: None,
            deleted: false,
        };
        Self {
            project,
            at,
            ledger: Cow::Borrowed(&project.ledger),
            sheets: project.files.iter().map(sheet).collect(),
            sheet_of: documents()
                .map(|(sheet, document)| (document.path().into(), sheet))
                .collect(),
            slots: slots.collect(),
            likeness: None,
            names: files::Names::default(),
            reported: Vec::new(),
            recorded: false,
            outcome: Outcome::default(),
            cited: HashSet::default(),
            traced: HashSet::default(),
            doubts: Vec::new(),
            promotes_tallies: false,
        }
    }

    pub(crate) fn wording(&self) -> Wording {
        self.project.layout.wording
    }

    pub(crate) fn as_of(&self) -> AsOf {
        self.project.as_of(self.at)
    }

    pub(crate) fn lesson(&self, key: usize) -> Lesson<'_> {
        let Slot { sheet, item, entry, .. } = &self.slots[key];
        let File { document, scope } = &self.sheets[*sheet].file;
        let line = item.and_then(|item| document.items().get(item)).map_or(1, |item| item.line);
        Lesson {
            key,
            entry,
            path: document.path(),
            line,
            scope: *scope,
            hidden: self.project.hidden.contains(&key),
            dialect: document.dialect(),
        }
    }

    /// The entry as its file has it, before this draft.
    pub(crate) fn stored(&self, key: usize) -> Option<&Entry> {
        let Slot { sheet, item, .. } = &self.slots[key];
        Some(&self.sheets[*sheet].file.document.items().get((*item)?)?.entry)
    }

    pub(crate) fn is_writable(&self, key: usize) -> bool {
        self.sheets[self.slots[key].sheet].file.document.obstacle().is_none()
    }

    pub(crate) fn is_live(&self, key: usize) -> bool {
        !self.slots[key].removed
    }

    fn all(&self) -> impl Iterator<Item = Lesson<'_>> {
        (0..self.slots.len()).filter(|key| self.is_live(*key)).map(|key| self.lesson(key))
    }

    pub(crate) fn reachable(&self) -> impl Iterator<Item = Lesson<'_>> {
        self.all().filter(|lesson| lesson.dialect != Dialect::Archive)
    }

    pub(crate) fn lessons(&self) -> impl Iterator<Item = Lesson<'_>> {
        self.reachable().filter(|lesson| !lesson.hidden)
    }

    pub(crate) fn archived(&self) -> impl Iterator<Item = Lesson<'_>> {
        self.all().filter(|lesson| lesson.dialect == Dialect::Archive)
    }

    pub(crate) fn keys(&self, wanted: impl Fn(&Lesson<'_>) -> bool) -> Vec<usize> {
        self.lessons().filter(wanted).map(|lesson| lesson.key).collect()
    }

    pub(crate) fn view(&self, lesson: Lesson<'_>) -> EntryView {
        super::view::view(lesson, &self.ledger, self.as_of())
    }

    pub(crate) fn activity(&self, key: usize) -> Activity {
        let entry = self.lesson(key).entry;
        self.ledger.activity(&entry.id(), entry)
    }

    pub(crate) fn select(&self, reference: &Ref, wanted: Wanted) -> Result<usize, Error> {
        let found = select::matching(self.reachable(), reference, wanted);
        match found.is_empty().then(|| select::unreadable(self.project.documents(), reference)) {
            Some(Some(problem)) => Err(problem.clone().into()),
            _ => select::only(&found, reference, wanted, |l| self.view(l)).map(|lesson| lesson.key),
        }
    }

    pub(crate) fn add(&mut self, place: Place, mut entry: Entry) -> usize {
        place.dialect.fit(&mut entry);
        let (sheet, key) = (self.sheet(place), self.slots.len());
        self.slots.push(Slot { sheet, item: None, entry: Cow::Owned(entry), removed: false });
        self.index(key);
        self.note_id(key);
        key
    }

    pub(crate) fn update(&mut self, key: usize, change: impl FnOnce(&mut Entry)) {
        let Lesson { entry: old, dialect, .. } = self.lesson(key);
        let mut entry = old.clone();
        change(&mut entry);
        dialect.fit(&mut entry);
        let reworded = (&entry.text, &entry.trigger) != (&old.text, &old.trigger);
        self.slots[key].entry = Cow::Owned(entry);
        if reworded {
            self.index(key);
        }
    }

    /// Deletes an entry for good.
    pub(crate) fn remove(&mut self, key: usize) {
        self.slots[key].removed = true;
    }

    /// Moves an entry to the archive.
    pub(crate) fn archive(&mut self, key: usize, reason: &str) -> Result<(), Error> {
        self.copy_to_archive(key, reason)?;
        self.remove(key);
        Ok(())
    }

    pub(crate) fn copy_to_archive(&mut self, key: usize, reason: &str) -> Result<(), Error> {
        let Lesson { entry, path, .. } = self.lesson(key);
        // The archive is shared with the team, so it should not name the user's folders.
        let path = camino::Utf8Path::new(path);
        let origin = path.file_name().filter(|_| path.is_absolute()).unwrap_or(path.as_str());
        let original = self.original(key)?;
        let alone = Document::parse(entry.format.into(), origin, original.clone().into());
        let mut archived = alone.items().first().map_or(entry, |item| &item.entry).clone();
        archived.category.clone_from(&entry.category);
        let removal = Removal::new(self.at.today(), reason.into(), origin.into(), original);
        archived.details_mut().removal = Some(removal);
        self.add(self.project.layout.archive(), archived);
        Ok(())
    }

    /// An entry's text, with whatever this draft has done to it.
    fn original(&self, key: usize) -> Result<String, Error> {
        let Slot { sheet, item, entry, .. } = &self.slots[key];
        let document = &self.sheets[*sheet].file.document;
        let stored =
            item.and_then(|item| document.items().get(item)).map(|item| document.original(item));
        if let (Some(stored), Cow::Borrowed(_)) = (&stored, entry) {
            return Ok(stored.clone());
        }
        let alone =
            Document::parse(document.dialect(), document.path(), stored.unwrap_or_default().into());
        let mut revision = Revision::default();
        match alone.items() {
            [] => revision.add(Entry::clone(entry)),
            _ => revision.update(0, Entry::clone(entry)),
        }
        let revised = alone.revise(&revision)?;
        Ok(revised.items().first().map(|item| revised.original(item)).unwrap_or_default())
    }

    /// A record of now, for [`Self::record`].
    pub(crate) fn happening(&self, what: Happening) -> Record {
        Record::new(what, self.at.today(), self.at.session.clone())
    }

    /// Adds to a lesson's history, with its present score unless the record has one.
    pub(crate) fn record(&mut self, key: usize, record: Record) {
        let entry = self.lesson(key).entry;
        let (id, score) =
            (entry.id(), entry.standing().map(|s| s.score_on(self.as_of()).to_string()));
        self.ledger.to_mut().push(&id, &Record { score: record.score.clone().or(score), ..record });
        self.recorded = true;
    }

    /// Lists an entry in the outcome.
    pub(crate) fn report(&mut self, key: usize) {
        self.reported.push(key);
    }

    pub(crate) fn did(&mut self, code: Code, message: String) {
        self.outcome.actions.push(Notice::new(code, message));
    }

    pub(crate) fn notice(&mut self, code: Code, message: String) {
        self.outcome.notices.push(Notice::new(code, message));
    }
}
