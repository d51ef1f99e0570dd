//! Applies pending changes to a project in memory. It uses no ledger, and writes no user's file.

use std::{collections::BTreeMap, sync::Arc};

use instinct_core::{Format, Id};
use instinct_md::{Diagnostic, Dialect, Document, Severity};

use super::{
    admit::Allowed,
    change::{ChangeFile, Step},
    lessons::{self, Lessons},
    patch,
    pending::Pending,
};
use crate::{
    model::{at::At, command::DocIndex, error::Error, kinds::Kinds},
    project::{
        Overlay, Project,
        draft::{Draft, blocks},
        files::is_below,
        layout::{ADAPTATIONS, DAILY_NOTES, Place, SESSIONS},
        ledger::Ledger,
        plan::{self, Change},
    },
    rules::doc::index,
};

/// Whether the index of the learnings is brought up to date. No lesson is read from it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Index {
    Rebuilt,
    #[cfg_attr(not(feature = "store"), expect(dead_code))]
    AsStored,
}

pub(crate) struct Replayed {
    /// The project afterwards, with an empty ledger.
    pub(crate) project: Project,
    pub(crate) unapplied: Vec<Unapplied>,
    /// What lessons have become, in these changes and in those that were folded.
    pub(crate) renamed: BTreeMap<Id, Id>,
    /// Where each file that was changed is.
    places: BTreeMap<String, Place>,
    /// Whether files have come that `project` has not read yet.
    is_stale: bool,
    allow_block: bool,
}

/// A step that can no longer apply.
#[derive(Debug)]
pub(crate) struct Unapplied {
    /// The path of its change file.
    pub(crate) path: String,
    pub(crate) step: Step,
    pub(crate) why: Error,
}

impl Unapplied {
    pub(super) fn diagnostic(&self) -> Diagnostic {
        let file = self.step.file().map(|file| format!(" to {file}")).unwrap_or_default();
        let message = format!("a change{file} no longer applies: {}", self.why);
        let help = "a fold archives it, below `folded/unapplied/`";
        Diagnostic::new(Severity::Warning, "unapplied-change", message, help).at(&self.path, 1)
    }
}

type Listed<'a> = (&'a str, &'a ChangeFile);

/// Applies every step, those for packages included. `stored` should hold all kinds and the archive.
#[cfg(feature = "store")]
pub(crate) fn replay(stored: &Project, pending: &Pending) -> Replayed {
    let mut wide = stored.clone();
    for step in pending.changes.iter().flat_map(|waiting| &waiting.change.steps) {
        let of_format = |format: &Format| super::admit::package(step.file()?, *format);
        wide.layout.packages.extend(Format::ALL.iter().filter_map(of_format).map(Into::into));
    }
    wide.layout.packages.sort();
    wide.layout.packages.dedup();
    for_reading(&wide.reloaded(Kinds::ALL | Kinds::ARCHIVE), pending, Index::Rebuilt)
}

/// Applies the steps that bear on the kinds that `stored` holds.
pub(super) fn for_reading(stored: &Project, pending: &Pending, index: Index) -> Replayed {
    let changes: Vec<_> =
        pending.changes.iter().map(|waiting| (waiting.path.as_str(), &waiting.change)).collect();
    let mut replayed = Replayed::new(stored, pending.renamed.clone());
    if changes.is_empty() {
        return replayed;
    }
    // Instincts become rules, so what becomes of either is known only with both.
    let advice = Kinds::INSTINCTS | Kinds::RULES;
    if stored.kinds.contains(Kinds::INSTINCTS) != stored.kinds.contains(Kinds::RULES)
        || (stored.kinds.contains(Kinds::ARCHIVE) && !stored.kinds.contains(advice))
    {
        replayed.project = replayed.project.reloaded(stored.kinds | advice);
    }
    // A draft cannot take lines and lessons for one file, so such a change is the last of its draft.
    let allowed = Allowed::new(stored);
    let writes_rules = |step: &Step| {
        step.is_about_lines() && step.file().is_some_and(|f| !is_log(f) && !allowed.is_doc(f))
    };
    let mut parts = changes.split_inclusive(|(_, change)| change.steps.iter().any(writes_rules));
    for part in &mut parts {
        replayed.refresh();
        replayed.apply(part);
    }
    let last_index = changes.iter().rfind(|(_, change)| change.steps.contains(&Step::Index));
    if let Some((path, change)) = last_index.filter(|_| index == Index::Rebuilt)
        && let Err(why) = replayed.rebuild_index(change)
    {
        replayed.unapplied.push(Unapplied { path: (*path).into(), step: Step::Index, why });
    }
    if replayed.is_stale || replayed.project.kinds != stored.kinds {
        replayed.project = replayed.project.reloaded(stored.kinds);
    }
    replayed
}

/// What one change does to the files, or why a part of it cannot apply.
pub(super) fn alone(
    project: &Project,
    change: &ChangeFile,
    allow_block: bool,
) -> Result<Vec<Change>, Error> {
    let mut replayed = Replayed { allow_block, ..Replayed::new(project, BTreeMap::new()) };
    replayed.apply(&[("", change)]);
    match replayed.unapplied.pop() {
        Some(unapplied) => Err(unapplied.why),
        None => Ok(replayed.changes(project)),
    }
}

fn is_log(path: &str) -> bool {
    [ADAPTATIONS, SESSIONS].contains(&path) || is_below(path, DAILY_NOTES)
}

impl Replayed {
    fn new(stored: &Project, renamed: BTreeMap<Id, Id>) -> Self {
        let mut project = Project { ledger: Ledger::default(), team: None, ..stored.clone() };
        project.source = Overlay::new(Arc::new(stored.source.clone()));
        let (unapplied, places) = Default::default();
        Self { project, unapplied, renamed, places, is_stale: false, allow_block: false }
    }

    /// Each file that now differs from the one in `stored`.
    pub(crate) fn changes(&self, stored: &Project) -> Vec<Change> {
        let change = |place: &Place| {
            let read = |of: &Project| of.source.read(&place.path, place.dialect).map(Arc::new);
            Change { place: place.clone(), before: read(stored), after: read(&self.project) }
        };
        let differs = |change: &Change| {
            let (before, after) = change.texts();
            before != after || change.before.is_some() != change.after.is_some()
        };
        self.places.values().map(change).filter(differs).collect()
    }

    fn refresh(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            self.project = self.project.reloaded(self.project.kinds);
        }
    }

    /// All in one draft. If the files refuse that, by halves, so that a change costs only itself.
    fn apply(&mut self, changes: &[Listed<'_>]) {
        match (self.lessons(changes), changes) {
            (Ok(()), _) => {
                for (path, change) in changes {
                    for step in change.steps.iter().filter(|step| step.is_about_lines()) {
                        if let Err(why) = self.lines(step, change) {
                            self.fail(path, step, why);
                        }
                    }
                }
            }
            (Err(why), [(path, change)]) => {
                let again = || Error::refused(why.code(), why.to_string(), why.help());
                change.steps.iter().for_each(|step| self.fail(path, step, again()));
            }
            (Err(_), _) => {
                let (first, second) = changes.split_at(changes.len() / 2);
                self.apply(first);
                self.refresh();
                self.apply(second);
            }
        }
    }

    fn fail(&mut self, path: &str, step: &Step, why: Error) {
        self.unapplied.push(Unapplied { path: path.into(), step: step.clone(), why });
    }

    fn lessons(&mut self, changes: &[Listed<'_>]) -> Result<(), Error> {
        let at =
            |(_, change): &Listed<'_>| At::new(change.day.into()).allow_block(self.allow_block);
        let times: Vec<_> = changes.iter().map(at).collect();
        let Some(first) = times.first() else { return Ok(()) };
        let draft = Draft::open(&self.project, Kinds::default(), first)?;
        let mut lessons = Lessons::new(draft, self.renamed.clone());
        let mut failed = Vec::new();
        for ((path, change), at) in changes.iter().zip(&times) {
            lessons.draft.at = at;
            let steps = lessons.apply(change).into_iter();
            failed.extend(steps.map(|(step, why)| (*path, &change.steps[step], why)));
        }
        let written = lessons.draft.finish()?.changes;
        self.renamed = lessons.renamed;
        self.write(written);
        failed.into_iter().for_each(|(path, step, why)| self.fail(path, step, why));
        Ok(())
    }

    fn write(&mut self, changes: Vec<Change>) {
        self.is_stale |= changes.iter().any(|change| change.before.is_none());
        let places = changes.iter().map(|change| (change.place.path.clone(), change.place.clone()));
        self.places.extend(places);
        plan::write(&mut self.project, changes);
    }

    fn lines(&mut self, step: &Step, change: &ChangeFile) -> Result<(), Error> {
        let allowed = Allowed::new(&self.project);
        let refuse = |why: &str| Error::refused("changed", why, "make the change again");
        let named = step.file().unwrap_or_default();
        let mut before = self.project.source.read(named, Dialect::Prose);
        let mut path = before.as_ref().map_or(named, Document::path).to_owned();
        if let Some(obstacle) = before.as_ref().and_then(Document::obstacle) {
            return Err(obstacle.clone().into());
        }
        if !allowed.has_lines(&path) {
            return Err(refuse("a link leads to a file that a change may not write"));
        }
        let text = match (step, before.as_ref().map(Document::text)) {
            (Step::Create { lines, .. }, None) => Some(patch::joined(lines, "\n")),
            (Step::Create { lines, .. }, Some(text)) if patch::lines(text) == *lines => {
                return Ok(());
            }
            (Step::Create { lines, .. }, Some(_)) if allowed.is_doc(&path) => {
                (path, before) = (lessons::beside(&path, change), None);
                if self.project.source.read(&path, Dialect::Prose).is_some() {
                    return Err(refuse("its name is taken"));
                }
                Some(patch::joined(lines, "\n"))
            }
            (Step::Create { lines, .. }, Some(text)) => Some(patch::continued(text, lines)),
            (Step::Patch { hunks, .. }, Some(text)) => {
                Some(patch::apply(text, hunks).ok_or_else(|| refuse("the lines have changed"))?)
            }
            (Step::Delete { digest, .. }, Some(text)) if patch::digest(text) == *digest => None,
            (Step::Delete { .. }, Some(_)) => return Err(refuse("the file has changed")),
            (Step::Delete { .. }, None) => return Ok(()),
            _ => return Err(refuse("the file is gone")),
        };
        let after = text.map(|text| match &before {
            Some(before) => before.with_text(text),
            None => Document::parse(Dialect::Prose, &path, text.into()),
        });
        let is_doc = allowed.is_doc(&path);
        if !self.allow_block {
            refuse_blocks(&self.project, &path, [before.as_ref(), after.as_ref()])?;
        }
        let is_read = || self.project.documents().any(|file| file.path() == path);
        self.is_stale |= match (is_doc, is_log(&path)) {
            (true, _) => self.project.kinds.contains(Kinds::DOCS),
            (_, true) => is_read(),
            _ => self.project.kinds.contains(Kinds::RULES),
        };
        self.project.source.set(path.clone(), after.map(Arc::new));
        self.places.insert(path.clone(), Place::project(path, Dialect::Prose));
        Ok(())
    }

    fn rebuild_index(&mut self, change: &ChangeFile) -> Result<(), Error> {
        if !self.project.kinds.contains(Kinds::DOCS) {
            return Ok(());
        }
        self.refresh();
        let at = At::new(change.day.into());
        let mut draft = Draft::open(&self.project, Kinds::DOCS, &at)?;
        index::rebuild(&mut draft, &DocIndex { scope: None })?;
        let changes = draft.finish()?.changes;
        self.write(changes);
        self.is_stale = true;
        Ok(())
    }
}

/// Lines may hold rules, whichever way their file is read.
fn refuse_blocks(
    project: &Project,
    path: &str,
    files: [Option<&Document>; 2],
) -> Result<(), Error> {
    if !files.iter().flatten().any(|file| file.text().contains("<!--")) {
        return Ok(());
    }
    let read_as = |dialect: Dialect| {
        let parse = |file: &Document| Arc::new(Document::parse(dialect, path, file.to_bytes()));
        let [before, after] = files.map(|file| file.map(parse));
        Change { place: Place::project(path, dialect), before, after }
    };
    let readings = [Format::Memory.into(), Format::Outline.into(), Dialect::Instructions];
    blocks::refuse_changes(&readings.map(read_as), project.layout.wording)
}
