//! Applies pending changes to a project in memory. It uses no ledger, and writes no user's file.

mod lines;

use std::{collections::BTreeMap, sync::Arc};

#[cfg(feature = "store")]
use instinct_core::Format;
use instinct_core::Id;
use instinct_md::{Diagnostic, Severity};

use super::{
    admit::Allowed,
    change::{ChangeFile, Step},
    earned,
    lessons::Lessons,
    pending::{Pending, Waiting},
};
use crate::{
    model::{at::At, command::DocIndex, error::Error, kinds::Kinds},
    project::{
        Overlay, Project,
        draft::Draft,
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
    let mut replayed = Replayed::new(stored, pending.renamed.clone());
    let changes = standing(pending, &mut replayed);
    if changes.is_empty() {
        return replayed;
    }
    // Instincts become rules, so what becomes of either is known only with both.
    let advice = Kinds::INSTINCTS | Kinds::RULES;
    let inherits = |(_, change): &Listed<'_>| earned::inherits(stored, change);
    let has_advice = stored.kinds.contains(Kinds::INSTINCTS) || stored.kinds.contains(Kinds::RULES);
    if has_advice && !stored.kinds.contains(Kinds::ARCHIVE) && changes.iter().any(inherits) {
        // The archive bears out what a change says of a lesson that has gone.
        replayed.project = replayed.project.reloaded(stored.kinds | advice | Kinds::ARCHIVE);
    } else if stored.kinds.contains(Kinds::INSTINCTS) != stored.kinds.contains(Kinds::RULES)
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

/// The changes that no later one has undone.
fn standing<'a>(pending: &'a Pending, replayed: &mut Replayed) -> Vec<Listed<'a>> {
    let (mut changes, mut undone) = (Vec::new(), Vec::new());
    for Waiting { change, path, .. } in pending.changes.iter().rev() {
        if undone.contains(&&change.id) {
            continue;
        }
        changes.push((path.as_str(), change));
        for step in &change.steps {
            let Step::Undo { change: id } = step else { continue };
            undone.push(id);
            if pending.changes.iter().all(|waiting| waiting.change.id != *id) {
                let why = "the change that it undoes is folded, or is not here";
                replayed.fail(path, step, Error::refused("gone", why, "reverse it by a command"));
            }
        }
    }
    changes.reverse();
    changes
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
