//! A project with changes that are not written yet. Rules work on this, in terms of entries alone,
//! so each command of a batch sees the one before it, and each file is rewritten once at the end.
//!
//! Rules name an entry by its *key*: a number that stays the same for the life of the draft, even
//! after the entry is removed.

pub(crate) mod blocks;
mod files;
mod finish;
mod similar;

use std::borrow::Cow;

use camino::Utf8Path;
use foldhash::{HashMap, HashSet};
use instinct_core::{Activity, AsOf, Entry, Kind, Policy, Removal};
use instinct_md::{Dialect, Document, Revision};

use self::{files::TakenNames, similar::AdviceIndex};
use super::{
    File, Project,
    layout::Place,
    ledger::{Happening, Ledger, Record},
    lesson::Lesson,
    select::{self, Wanted},
};
use crate::model::{
    at::At,
    code::Code,
    command::Ref,
    error::Error,
    kinds::Kinds,
    outcome::{Notice, Outcome},
    view::EntryView,
    wording::Wording,
};

/// A file, and what is to be done to it.
struct DraftFile {
    /// The file as it was loaded. It is empty if it did not exist.
    stored: File,
    existed: bool,
    /// Changes to the file as a whole. Those to its entries are added when the draft is finished.
    revision: Option<Revision>,
    /// A whole new text, to which the revision then applies.
    text: Option<String>,
    /// Whether the file is deleted, whatever is in it.
    deleted: bool,
}

impl DraftFile {
    fn new(stored: File, existed: bool) -> Self {
        Self { stored, existed, revision: None, text: None, deleted: false }
    }
}

/// An entry as it now stands.
struct DraftEntry<'s> {
    /// Its file's position in [`Draft::files`].
    file: usize,
    /// Its position among the stored file's items; `None` if it is new.
    item: Option<usize>,
    /// Borrowed from the project until a rule changes it.
    entry: Cow<'s, Entry>,
    removed: bool,
}

pub(crate) struct Draft<'s> {
    pub(crate) project: &'s Project,
    pub(crate) at: &'s At,
    pub(crate) ledger: Cow<'s, Ledger>,
    files: Vec<DraftFile>,
    /// The position in `files` of each path.
    file_at: HashMap<Cow<'s, str>, usize>,
    /// An entry's key is its position here.
    entries: Vec<DraftEntry<'s>>,
    /// See [`Project::own_memory`].
    own_memory: Option<&'s str>,
    names: TakenNames,
    advice_index: Option<AdviceIndex>,
    /// The keys of the entries that the outcome lists.
    reported: Vec<usize>,
    /// The keys of those that it lists as `nearest`, if it has such a list.
    pub(crate) nearest: Option<Vec<usize>>,
    /// Likewise for `nearest_each`, with the key of the lesson that they are near.
    pub(crate) nearest_each: Vec<(usize, Vec<usize>)>,
    /// The keys of the lessons that `observe` and `correct` have answered with.
    pub(crate) captured: Vec<usize>,
    /// Whether any lesson's history has grown.
    recorded: bool,
    pub(crate) outcome: Outcome,
    /// What has been cited so far, so that each is warned of once.
    pub(crate) cited: HashSet<String>,
    /// The rule files already checked for whether a host loads them, so that each is warned of once.
    pub(crate) checked_rule_files: HashSet<String>,
    /// Cited paths, each with the notice to give if it turns out not to exist.
    pub(crate) cited_paths: Vec<(String, Notice)>,
    /// Whether proven coach lessons will be promoted unasked, as in a debrief.
    pub(crate) promotes_tallies: bool,
}

impl<'s> Draft<'s> {
    /// Starts a draft. Bad settings or files that were not loaded are refused, since either could
    /// put a lesson in the wrong place.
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
        let mut entries = Vec::new();
        let mut file_at = HashMap::default();
        for (file, document) in project.documents().enumerate() {
            file_at.insert(document.path().into(), file);
            for (position, item) in document.items().iter().enumerate() {
                let entry = Cow::Borrowed(&item.entry);
                entries.push(DraftEntry { file, item: Some(position), entry, removed: false });
            }
        }
        Self {
            project,
            at,
            ledger: Cow::Borrowed(&project.ledger),
            files: project.files.iter().map(|file| DraftFile::new(file.clone(), true)).collect(),
            file_at,
            entries,
            own_memory: project.own_memory(),
            advice_index: None,
            names: TakenNames::default(),
            reported: Vec::new(),
            nearest: None,
            nearest_each: Vec::new(),
            captured: Vec::new(),
            recorded: false,
            outcome: Outcome::default(),
            cited: HashSet::default(),
            checked_rule_files: HashSet::default(),
            cited_paths: Vec::new(),
            promotes_tallies: false,
        }
    }

    pub(crate) fn wording(&self) -> Wording {
        self.project.layout.wording
    }

    pub(crate) fn policy(&self) -> Policy {
        *self.project.policy()
    }

    pub(crate) fn as_of(&self) -> AsOf {
        self.project.as_of(self.at)
    }

    pub(crate) fn lesson(&self, key: usize) -> Lesson<'_> {
        let DraftEntry { file, item, entry, .. } = &self.entries[key];
        let File { document, scope } = &self.files[*file].stored;
        let item = item.and_then(|item| document.items().get(item));
        let line = item.map_or(1, |item| item.line);
        Lesson {
            key,
            entry,
            path: document.path(),
            line,
            scope: *scope,
            hidden: self.project.hidden.contains(&key),
            dialect: document.dialect(),
            in_own_memory: self.own_memory.is_none_or(|path| path == document.path()),
            written: item.map(|item| (&**document, item)),
        }
    }

    /// The entry as its file has it, before this draft.
    pub(crate) fn stored(&self, key: usize) -> Option<&Entry> {
        let DraftEntry { file, item, .. } = &self.entries[key];
        Some(&self.files[*file].stored.document.items().get((*item)?)?.entry)
    }

    pub(crate) fn is_writable(&self, key: usize) -> bool {
        self.files[self.entries[key].file].stored.document.obstacle().is_none()
    }

    /// Whether the entry has not been removed.
    pub(crate) fn is_live(&self, key: usize) -> bool {
        !self.entries[key].removed
    }

    fn all(&self) -> impl Iterator<Item = Lesson<'_>> {
        (0..self.entries.len()).filter(|key| self.is_live(*key)).map(|key| self.lesson(key))
    }

    /// The entries outside the archive, hidden ones included.
    pub(crate) fn reachable(&self) -> impl Iterator<Item = Lesson<'_>> {
        self.all().filter(|lesson| lesson.dialect != Dialect::Archive)
    }

    /// The entries that apply to this project.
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
        super::view::view(lesson, &self.ledger, self.project.origins.get(lesson.path), self.as_of())
    }

    pub(crate) fn activity(&self, key: usize) -> Activity {
        let entry = self.lesson(key).entry;
        self.ledger.activity(&entry.id(), entry)
    }

    /// The key of the one entry that a reference means.
    pub(crate) fn select(&self, reference: &Ref, wanted: Wanted) -> Result<usize, Error> {
        let found = select::matching(self.reachable(), reference, wanted);
        if found.is_empty()
            && let Some(problem) = select::unreadable(self.project.documents(), reference)
        {
            return Err(problem.clone().into());
        }
        Ok(select::only(&found, reference, wanted, |lesson| self.view(lesson))?.key)
    }

    /// The key of the instinct that a reference means, else of the rule. A piece of text that names
    /// one instinct is thus never made ambiguous by a rule.
    pub(crate) fn select_advice(&self, reference: &Ref) -> Result<usize, Error> {
        let best = select::matching(self.reachable(), reference, Wanted::ADVICE);
        let has_instinct = best.iter().any(|lesson| lesson.is(Kind::Instinct));
        self.select(reference, if has_instinct { Wanted::INSTINCT } else { Wanted::ADVICE })
    }

    /// Adds an entry, less the parts that its file has no place for, and returns its key.
    pub(crate) fn add(&mut self, place: Place, mut entry: Entry) -> usize {
        place.dialect.fit(&mut entry);
        let file = self.open_file(place);
        let key = self.entries.len();
        self.entries.push(DraftEntry {
            file,
            item: None,
            entry: Cow::Owned(entry),
            removed: false,
        });
        self.index_wording(key);
        self.note_id(key);
        key
    }

    pub(crate) fn update(&mut self, key: usize, change: impl FnOnce(&mut Entry)) {
        let Lesson { entry: old, dialect, .. } = self.lesson(key);
        let mut entry = old.clone();
        change(&mut entry);
        dialect.fit(&mut entry);
        let reworded = (&entry.text, &entry.trigger) != (&old.text, &old.trigger);
        self.entries[key].entry = Cow::Owned(entry);
        if reworded {
            self.index_wording(key);
        }
    }

    /// Deletes an entry for good.
    pub(crate) fn remove(&mut self, key: usize) {
        self.entries[key].removed = true;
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
        let origin = match Utf8Path::new(path).file_name() {
            Some(name) if Utf8Path::new(path).is_absolute() => name,
            _ => path,
        };
        let original = self.original(key)?;
        let alone = Document::parse(entry.format.into(), origin, original.clone().into());
        let mut archived = alone.items().first().map_or(entry, |item| &item.entry).clone();
        archived.category.clone_from(&entry.category);
        let removal = Removal::new(self.at.today(), reason.into(), origin.into(), original);
        archived.details_mut().removal = Some(removal);
        let layout = &self.project.layout;
        let personal = layout.personal_archive().filter(|_| self.lesson(key).is_personal());
        self.add(personal.unwrap_or_else(|| layout.archive()), archived);
        Ok(())
    }

    /// An entry's text, with whatever this draft has done to it.
    fn original(&self, key: usize) -> Result<String, Error> {
        let DraftEntry { file, item, entry, .. } = &self.entries[key];
        let document = &self.files[*file].stored.document;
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

    /// A record with today's date and this session, for [`Self::record`].
    pub(crate) fn happening(&self, what: Happening) -> Record {
        Record::new(what, self.at.today(), self.at.session.clone())
    }

    /// Adds to a lesson's history, with its present score unless the record has one.
    pub(crate) fn record(&mut self, key: usize, record: Record) {
        let entry = self.lesson(key).entry;
        let id = entry.id();
        let score = entry.standing().map(|standing| standing.score_on(self.as_of()).to_string());
        self.ledger.to_mut().push(&id, &Record { score: record.score.or(score), ..record });
        self.recorded = true;
    }

    /// Notes that no guard with this command pattern is to be suggested again.
    #[cfg(all(feature = "learn", feature = "guards"))]
    pub(crate) fn dismiss_guard(&mut self, pattern: &str) {
        self.ledger.to_mut().dismiss_guard(pattern, self.at.today());
        self.recorded = true;
    }

    /// Lists an entry in the outcome.
    pub(crate) fn report(&mut self, key: usize) {
        self.reported.push(key);
    }

    /// The keys of the entries that have been listed so far.
    pub(crate) fn reported(&self) -> &[usize] {
        &self.reported
    }

    /// Tells the caller of something that was done.
    pub(crate) fn did(&mut self, code: Code, message: String) {
        self.outcome.actions.push(Notice::new(code, message));
    }

    /// Tells the caller of something that they should know.
    pub(crate) fn notice(&mut self, code: Code, message: String) {
        self.outcome.notices.push(Notice::new(code, message));
    }
}
