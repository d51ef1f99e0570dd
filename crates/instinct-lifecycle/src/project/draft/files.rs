//! Reading, writing and naming a draft's files as a whole.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use instinct_core::{Format, Kind, Scope};
use instinct_md::{Document, Revision};

use super::{Draft, DraftFile};
use crate::project::{File, layout::Place, lesson::Lesson};

/// The names that a new instinct cannot have.
#[derive(Default)]
pub(super) struct TakenNames {
    /// The ids in use, in lower case because some file systems ignore case. Built on first use.
    ids: Option<HashSet<(Scope, String)>>,
    /// For each name, the last number put after it to make it unique: 3 after `name-3`.
    last_numbers: HashMap<(Scope, String), usize>,
}

impl Draft<'_> {
    /// The file that holds a format's entries, or the one that would.
    pub(crate) fn home(&self, format: Format) -> Place {
        let personal = self.project.layout.personal_rules();
        let existing = self.project.files.iter().find(|file| {
            file.document.dialect() == format.into() && personal != Some(file.place())
        });
        existing.map_or_else(|| self.project.layout.home(format), File::place)
    }

    pub(crate) fn has_file(&self, path: &str) -> bool {
        self.file_at.contains_key(path) || self.project.aliases.contains_key(path)
    }

    fn position(&self, path: &str) -> Option<usize> {
        self.file_at.get(self.project.aliases.get(path).map_or(path, String::as_str)).copied()
    }

    /// The position of a file, which is read or started if the draft does not have it yet.
    pub(super) fn open_file(&mut self, Place { path, dialect, scope }: Place) -> usize {
        if let Some(position) = self.position(&path) {
            return position;
        }
        let stored = self.project.source.read(&path, dialect);
        // A link takes the name of its target, which may be here already.
        let target = stored.as_ref().and_then(|file| self.position(file.path()));
        let position = target.unwrap_or(self.files.len());
        if target.is_none() {
            let existed = stored.is_some();
            let document = stored.unwrap_or_else(|| Document::parse(dialect, &path, Vec::new()));
            self.files.push(DraftFile::new(File { document: Arc::new(document), scope }, existed));
        }
        self.file_at.insert(path.into(), position);
        position
    }

    /// For changes to a file as a whole.
    pub(crate) fn revision(&mut self, place: Place) -> &mut Revision {
        let file = self.open_file(place);
        self.files[file].revision.get_or_insert_default()
    }

    /// The text of any file, with what [`Self::write`] gave it but before any change to its entries.
    /// `None` if there is no such file, and none is being made.
    pub(crate) fn text(&self, place: &Place) -> Option<String> {
        match self.position(&place.path).map(|file| &self.files[file]) {
            Some(file) if file.deleted => None,
            Some(file) => Some(file.text.as_deref().unwrap_or(file.stored.document.text()).into()),
            None => Some(self.project.source.read(&place.path, place.dialect)?.text().into()),
        }
    }

    /// Gives a file a whole new text, in the encoding that it has. Entries may be added to it as
    /// well, but none of those that it had may be changed.
    pub(crate) fn write(&mut self, place: Place, text: String) {
        let file = self.open_file(place);
        self.files[file].text = Some(text);
        self.files[file].deleted = false;
    }

    /// The paths that [`Self::write`] has been given.
    pub(crate) fn written(&self) -> impl Iterator<Item = &str> {
        self.files.iter().filter(|file| file.text.is_some()).map(|file| file.stored.document.path())
    }

    /// Deletes a file that holds no entries.
    pub(crate) fn delete(&mut self, place: Place) {
        let file = self.open_file(place);
        self.files[file].deleted = true;
    }

    /// Whether an instinct of a scope has this id of its own, in any letter case.
    pub(crate) fn has_id(&mut self, scope: Scope, id: &str) -> bool {
        if self.names.ids.is_none() {
            let instincts = self.reachable().filter(|lesson| lesson.is(Kind::Instinct));
            self.names.ids = Some(instincts.filter_map(own_id).collect());
        }
        self.names.ids.as_ref().is_some_and(|ids| ids.contains(&(scope, id.to_lowercase())))
    }

    pub(super) fn note_id(&mut self, key: usize) {
        let id = own_id(self.lesson(key));
        if let Some(ids) = &mut self.names.ids {
            ids.extend(id);
        }
    }

    /// The number to try first after a name, where 1 is the name alone.
    pub(crate) fn last_number(&self, scope: Scope, name: &str) -> usize {
        self.names.last_numbers.get(&(scope, name.into())).copied().unwrap_or(1)
    }

    pub(crate) fn set_last_number(&mut self, scope: Scope, name: &str, number: usize) {
        self.names.last_numbers.insert((scope, name.into()), number);
    }
}

fn own_id(lesson: Lesson<'_>) -> Option<(Scope, String)> {
    Some((lesson.scope, lesson.entry.details().id.as_ref()?.as_str().to_lowercase()))
}
