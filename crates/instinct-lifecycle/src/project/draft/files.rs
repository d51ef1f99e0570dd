//! A draft's files as wholes: which there are, what they are called, and those that hold no entries.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use instinct_core::{Format, Kind, Scope};
use instinct_md::{Document, Revision};

use super::{Draft, Sheet};
use crate::project::{File, layout::Place};

/// The ids in use, folded as a file system that ignores case would. Built on first use.
#[derive(Default)]
pub(super) struct Names {
    ids: Option<HashSet<(Scope, String)>>,
    /// The last number that each name was given.
    copies: HashMap<(Scope, String), usize>,
}

impl Draft<'_> {
    /// The file that holds a format's entries, or the one that would.
    pub(crate) fn home(&self, format: Format) -> Place {
        let existing =
            self.project.files.iter().find(|file| file.document.dialect() == format.into());
        existing.map_or_else(|| self.project.layout.home(format), File::place)
    }

    pub(crate) fn has_file(&self, path: &str) -> bool {
        self.sheet_of.contains_key(path) || self.project.aliases.contains_key(path)
    }

    fn known(&self, path: &str) -> Option<usize> {
        self.sheet_of.get(self.project.aliases.get(path).map_or(path, String::as_str)).copied()
    }

    pub(super) fn sheet(&mut self, Place { path, dialect, scope }: Place) -> usize {
        if let Some(sheet) = self.known(&path) {
            return sheet;
        }
        let stored = self.project.source.read(&path, dialect);
        // A link takes the name of its target, which may be here already.
        let sheet = stored.as_ref().and_then(|file| self.known(file.path())).unwrap_or_else(|| {
            let existed = stored.is_some();
            let document =
                Arc::new(stored.unwrap_or_else(|| Document::parse(dialect, &path, Vec::new())));
            self.sheets.push(Sheet {
                file: File { document, scope },
                existed,
                revision: None,
                text: None,
                deleted: false,
            });
            self.sheets.len() - 1
        });
        self.sheet_of.insert(path.into(), sheet);
        sheet
    }

    /// For changes to a file as a whole.
    pub(crate) fn revision(&mut self, place: Place) -> &mut Revision {
        let sheet = self.sheet(place);
        self.sheets[sheet].revision.get_or_insert_default()
    }

    /// The text of any file, with what [`Self::write`] gave it but before any change to its entries.
    /// `None` if there is no such file, and none is being made.
    pub(crate) fn text(&self, place: &Place) -> Option<String> {
        match self.known(&place.path).map(|sheet| &self.sheets[sheet]) {
            Some(sheet) if sheet.deleted => None,
            Some(sheet) => Some(sheet.text.as_deref().unwrap_or(sheet.file.document.text()).into()),
            None => Some(self.project.source.read(&place.path, place.dialect)?.text().into()),
        }
    }

    /// Gives a file a whole new text, in the encoding that it has. Entries may be added to it as
    /// well, but none of those that it had may be changed.
    pub(crate) fn write(&mut self, place: Place, text: String) {
        let sheet = self.sheet(place);
        self.sheets[sheet].text = Some(text);
        self.sheets[sheet].deleted = false;
    }

    /// The paths that [`Self::write`] has been given.
    pub(crate) fn written(&self) -> impl Iterator<Item = &str> {
        self.sheets
            .iter()
            .filter(|sheet| sheet.text.is_some())
            .map(|sheet| sheet.file.document.path())
    }

    /// Deletes a file that holds no entries.
    pub(crate) fn delete(&mut self, place: Place) {
        let sheet = self.sheet(place);
        self.sheets[sheet].deleted = true;
    }

    pub(crate) fn has_id(&mut self, scope: Scope, id: &str) -> bool {
        if self.names.ids.is_none() {
            let instincts = self.reachable().filter(|lesson| lesson.is(Kind::Instinct));
            let own = instincts.filter_map(|l| {
                Some((l.scope, l.entry.details().id.as_ref()?.as_str().to_lowercase()))
            });
            self.names.ids = Some(own.collect());
        }
        self.names.ids.as_ref().is_some_and(|ids| ids.contains(&(scope, id.to_lowercase())))
    }

    pub(super) fn note_id(&mut self, key: usize) {
        let lesson = self.lesson(key);
        let id =
            lesson.entry.details().id.as_ref().map(|id| (lesson.scope, id.as_str().to_lowercase()));
        self.names.ids.iter_mut().for_each(|ids| ids.extend(id.clone()));
    }

    pub(crate) fn copies_named(&self, scope: Scope, name: &str) -> usize {
        self.names.copies.get(&(scope, name.into())).copied().unwrap_or(0)
    }

    pub(crate) fn note_copies_named(&mut self, scope: Scope, name: &str, copies: usize) {
        self.names.copies.insert((scope, name.into()), copies);
    }
}
