//! Writes a draft's changes into its files, in memory.

use std::{borrow::Cow, sync::Arc};

use foldhash::{HashMap, HashSet};
use instinct_core::{Day, Entry, spec::Storage};
use instinct_md::{Diagnostic, Dialect};

use super::{Draft, DraftEntry, DraftFile, blocks};
use crate::{
    model::{
        error::Error,
        outcome::{Nearest, Notice},
        view::EntryView,
    },
    project::{
        lesson::Lesson,
        plan::{Change, Edit, Plan},
    },
};

impl Draft<'_> {
    pub(crate) fn finish(mut self) -> Result<Plan, Error> {
        for DraftEntry { file, item, entry, removed } in &self.entries {
            let revision = &mut self.files[*file].revision;
            match (*item, entry) {
                (Some(item), _) if *removed => revision.get_or_insert_default().remove(item),
                (Some(item), Cow::Owned(entry)) => {
                    revision.get_or_insert_default().update(item, entry.clone())
                }
                (None, _) if !removed => revision.get_or_insert_default().add(Entry::clone(entry)),
                _ => {}
            }
        }
        let mut changes = Vec::new();
        for file in &self.files {
            changes.extend(file.change()?);
        }
        if !self.at.allow_block {
            blocks::refuse_changes(&changes, self.wording())?;
        }
        let problems = self.project.layout.meaning.problems();
        let notice = |problem: &Diagnostic| Notice::of_problem(problem, problem.message.clone());
        self.outcome.notices.extend(problems.iter().map(notice));
        self.outcome.entries = self.views(&self.reported, &changes);
        self.outcome.nearest = self.nearest.as_ref().map(|keys| self.visible_views(keys, &changes));
        let each = self.nearest_each.iter().map(|(key, keys)| Nearest {
            id: self.lesson(*key).entry.id(),
            nearest: self.visible_views(keys, &changes),
        });
        self.outcome.nearest_each = each.collect();
        let (edits, rewritten) = if self.project.team.is_some() {
            (self.edits(), self.rewritten())
        } else {
            Default::default()
        };
        let has_new_records = self.ledger.len() != self.project.ledger.len();
        let ledger = has_new_records.then(|| self.ledger.into_owned());
        Ok(Plan {
            basis: Some(self.project.ledger.extent()),
            edits,
            rewritten,
            doubts: self.cited_paths,
            ..Plan::new(changes, ledger, self.recorded, self.outcome)
        })
    }

    fn edits(&self) -> Vec<Edit> {
        let edit = |(key, drafted): (usize, &DraftEntry<'_>)| {
            (drafted.removed || matches!(drafted.entry, Cow::Owned(_))).then(|| Edit {
                place: self.files[drafted.file].stored.place(),
                was: self.stored(key).cloned(),
                now: Entry::clone(&drafted.entry),
                is_removed: drafted.removed,
            })
        };
        self.entries.iter().enumerate().filter_map(edit).collect()
    }

    fn rewritten(&self) -> Vec<String> {
        let files = self.files.iter().filter(|file| file.deleted || file.text.is_some());
        files.map(|file| file.stored.document.path().into()).collect()
    }

    /// [`Self::views`] of lessons that an agent did not ask for.
    fn visible_views(&self, keys: &[usize], changes: &[Change]) -> Vec<EntryView> {
        let visible = |view: EntryView| {
            let mut lessons = keys.iter().map(|&key| self.lesson(key));
            match lessons.find(|lesson| lesson.entry.id() == view.id) {
                Some(lesson) => lesson.visible_view(view),
                None => view,
            }
        };
        self.views(keys, changes).into_iter().map(visible).collect()
    }

    /// These entries, once each, with the lines that they have after the changes.
    fn views(&self, keys: &[usize], changes: &[Change]) -> Vec<EntryView> {
        let mut new_lines = HashMap::default();
        for change in changes {
            for item in change.after.iter().flat_map(|document| document.items()) {
                new_lines.entry(fingerprint(&change.place.path, &item.entry)).or_insert(item.line);
            }
        }
        let mut listed = HashSet::default();
        let mut views = Vec::new();
        for &key in keys {
            if self.is_live(key) && listed.insert(key) {
                let lesson = self.lesson(key);
                let line = new_lines.get(&fingerprint(lesson.path, lesson.entry));
                views.push(self.view(Lesson { line: *line.unwrap_or(&lesson.line), ..lesson }));
            }
        }
        views
    }
}

impl DraftFile {
    /// How the file changes, if it does.
    fn change(&self) -> Result<Option<Change>, Error> {
        let stored = &self.stored.document;
        let change = |after| {
            let before = self.existed.then(|| stored.clone());
            Some(Change { place: self.stored.place(), before, after })
        };
        let is_rewritten = self.text.is_some();
        if let Some(obstacle) = stored.obstacle()
            && (self.deleted || is_rewritten)
        {
            return Err(obstacle.clone().into());
        }
        if self.deleted {
            return Ok(if self.existed { change(None) } else { None });
        }
        let written = self.text.clone().map(|text| stored.with_text(text));
        let after = match (&self.revision, written) {
            (Some(revision), written) => written.as_ref().unwrap_or(stored).revise(revision)?,
            (None, Some(written)) => written,
            (None, None) => return Ok(None),
        };
        let is_created = is_rewritten && !self.existed;
        if after.text() == stored.text() && !is_created {
            return Ok(None);
        }
        let is_emptied = !is_rewritten && after.text().trim().is_empty();
        let stays_when_empty = self.existed && is_list(stored.dialect());
        if is_emptied && !stays_when_empty {
            return Ok(change(None));
        }
        Ok(change(Some(Arc::new(after))))
    }
}

/// A list stays after its last entry is removed, so that its permissions and any link to it are
/// kept. An entry's own file is deleted with it.
fn is_list(dialect: Dialect) -> bool {
    let Dialect::Entries(format) = dialect else { return true };
    match format.spec().storage {
        Storage::List => true,
        Storage::FilePerEntry { .. } => false,
    }
}

/// Enough of an entry to find it again in its rewritten file.
fn fingerprint<'a>(
    path: &'a str,
    entry: &'a Entry,
) -> (&'a str, &'a str, Option<&'a str>, Option<Day>) {
    (path, &entry.text, entry.trigger.as_deref(), entry.last)
}
