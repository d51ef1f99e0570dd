//! Applies the steps that are about lessons to a draft.

mod find;
mod sources;

use std::{cell::OnceCell, collections::BTreeMap};

use foldhash::HashMap;
use instinct_core::{Entry, Event, Format, Id, Kind, Scope, Standing, spec::Storage};
use instinct_md::Dialect;

use super::{
    admit::{self, Allowed},
    carry,
    change::{ChangeFile, Counted, Step},
    saved::Saved,
};
use crate::{
    model::{error::Error, kinds::Kinds},
    project::{draft::Draft, layout::Place, lesson::Lesson},
};

pub(super) struct Lessons<'a> {
    pub(super) draft: Draft<'a>,
    /// What lessons have become: each old id with the new.
    pub(super) renamed: BTreeMap<Id, Id>,
    /// The keys of the shared lessons that have, or once had, each text.
    by_text: HashMap<String, Vec<usize>>,
    /// Likewise for each id, outside the archive. Few steps need it, and ids are slow to derive.
    by_id: OnceCell<HashMap<Id, Vec<usize>>>,
    /// The lessons that already hold what the present change would merge into them.
    merged: Vec<usize>,
}

fn is_shared(lesson: &Lesson<'_>) -> bool {
    lesson.scope == Scope::Project && !camino::Utf8Path::new(lesson.path).is_absolute()
}

impl<'a> Lessons<'a> {
    pub(super) fn new(draft: Draft<'a>, renamed: BTreeMap<Id, Id>) -> Self {
        let mut by_text = HashMap::<_, Vec<_>>::default();
        let all = draft.reachable().filter(|lesson| !lesson.is(Kind::Doc)).chain(draft.archived());
        for lesson in all.filter(is_shared) {
            by_text.entry(lesson.entry.text.clone()).or_default().push(lesson.key);
        }
        Self { draft, renamed, by_text, by_id: OnceCell::new(), merged: Vec::new() }
    }

    /// The position of each step that could not apply, and why.
    pub(super) fn apply(&mut self, change: &ChangeFile) -> Vec<(usize, Error)> {
        self.merged.clear();
        let mut failed = Vec::new();
        if let Err(why) = self.bear_out(change) {
            let again = || Error::refused(why.code(), why.to_string(), why.help());
            let steps = change.steps.iter().enumerate().filter(|(_, step)| step.lesson().is_some());
            return steps.map(|(position, _)| (position, again())).collect();
        }
        for (position, step) in change.steps.iter().enumerate() {
            if self.is_loaded(step)
                && let Err(error) = self.step(step, change)
            {
                failed.push((position, error));
            }
        }
        failed
    }

    /// A step about files that the project has not read changes none of its answers.
    fn is_loaded(&self, step: &Step) -> bool {
        let project = self.draft.project;
        let Some((file, lesson)) = step.file().zip(step.lesson()) else { return true };
        if self.is_archive(file) {
            return project.kinds.contains(Kinds::ARCHIVE);
        }
        let format = if let Step::Convert { was, .. } = step { was.format } else { lesson.format };
        let is_read = |package: &str| {
            project.layout.paths(format).contains(&file)
                || self.draft.has_file(file)
                || project.layout.packages.iter().any(|read| read == package)
        };
        project.kinds.contains(format.kind()) && admit::package(file, format).is_none_or(is_read)
    }

    fn is_archive(&self, file: &str) -> bool {
        file == self.draft.project.layout.archive().path
    }

    fn step(&mut self, step: &Step, change: &ChangeFile) -> Result<(), Error> {
        match step {
            Step::Add { file, lesson, captured } => self.add(file, lesson, *captured, change),
            Step::Edit { file, events, was, now } => {
                let key = self.find(file, was).ok_or_else(|| gone(was))?;
                if !self.merged.contains(&key) {
                    self.edit(key, [was, now], events)?;
                }
                let is_promoted = self.draft.lesson(key).entry.kind() != was.format.kind();
                if is_promoted && events.iter().any(Counted::is_doubt) {
                    let message = "it doubts an instinct that is now a rule, which has no score";
                    return Err(Error::refused("promoted", message, "review the rule"));
                }
                Ok(())
            }
            Step::Convert { file, was, to, now } => {
                let key = self.find(file, was).ok_or_else(|| gone(was))?;
                self.convert(key, was, (to, now), change)
            }
            Step::Remove { file, was, reason, heir } => match self.find(file, was) {
                Some(key) => self.remove(key, was, reason.as_deref(), heir.as_ref()),
                None => Ok(()),
            },
            Step::Stamp { time } => {
                let home = self.draft.home(Format::Coach);
                if self.draft.has_file(&home.path) {
                    self.draft.revision(home).sweep(*time);
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Notes that the lesson at `key` is what has become of `old`.
    fn succeeds(&mut self, key: usize, old: Id) {
        let entry = self.draft.lesson(key).entry;
        let keys = self.by_text.entry(entry.text.clone()).or_default();
        if !keys.contains(&key) {
            keys.push(key);
        }
        let new = entry.id();
        if let Some(by_id) = self.by_id.get_mut() {
            by_id.entry(new.clone()).or_default().push(key);
        }
        if new != old {
            self.renamed.insert(old, new);
        }
    }

    fn edit(&mut self, key: usize, states: [&Saved; 2], events: &[Counted]) -> Result<(), Error> {
        let mut entry = self.draft.lesson(key).entry.clone();
        let old = entry.id();
        let retired = carry::carry(states, events, &mut entry, self.draft.as_of());
        self.draft.update(key, |known| *known = entry);
        self.succeeds(key, old);
        // Its author's later changes know it by the id that it had on their branch.
        self.succeeds(key, states[1].id.clone());
        retired.map_or(Ok(()), |reason| self.retire(key, Some(&reason.to_string())))
    }

    fn retire(&mut self, key: usize, reason: Option<&str>) -> Result<(), Error> {
        match reason.filter(|_| self.draft.project.kinds.contains(Kinds::ARCHIVE)) {
            Some(reason) => self.draft.archive(key, reason)?,
            None => self.draft.remove(key),
        }
        Ok(())
    }

    fn remove(
        &mut self,
        key: usize,
        was: &Saved,
        reason: Option<&str>,
        heir: Option<&Id>,
    ) -> Result<(), Error> {
        let present = self.draft.lesson(key).entry.clone();
        let heir_key = heir.and_then(|heir| self.follow(heir, Some(key)));
        let is_own_heir =
            heir_key.is_none() && heir.is_some_and(|heir| self.follow(heir, None) == Some(key));
        // Another branch has merged or promoted it already.
        if is_own_heir || present.kind() != was.format.kind() {
            self.merged.push(key);
            return Ok(());
        }
        self.retire(key, reason)?;
        if let Some(heir) = heir.filter(|heir| **heir != present.id()) {
            self.renamed.insert(present.id(), heir.clone());
        }
        // The heir gains the evidence that the change's author had not seen.
        if let Some(heir) = heir_key.filter(|heir| self.draft.lesson(*heir).is(Kind::Instinct))
            && present.format == was.format
        {
            let today = self.draft.as_of();
            let states = [was.standing(), present.standing()];
            self.draft.update(heir, |heir| _ = carry::score(states, heir, today));
        }
        Ok(())
    }

    fn convert(
        &mut self,
        key: usize,
        was: &Saved,
        (to, now): (&str, &Saved),
        change: &ChangeFile,
    ) -> Result<(), Error> {
        let present = Saved::of(self.draft.lesson(key).entry);
        if present.format == now.format || present.format.kind() != Kind::Instinct {
            self.succeeds(key, now.id.clone());
            return Ok(());
        }
        let mut entry = now.entry_for(to);
        if present.format == was.format {
            carry::carry([was, &present], &[], &mut entry, self.draft.as_of());
        } else {
            // A third format's score tells only how often the lesson has held or failed since.
            entry.text = present.text.clone();
            carry::score([was.standing(), present.standing()], &mut entry, self.draft.as_of());
        }
        let place = self.place(to, &mut entry, change)?;
        self.retire(key, Some(&format!("converted to {}", now.format)))?;
        let key = self.draft.add(place, entry);
        self.succeeds(key, present.id);
        self.succeeds(key, now.id.clone());
        Ok(())
    }

    fn add(
        &mut self,
        file: &str,
        lesson: &Saved,
        captured: bool,
        change: &ChangeFile,
    ) -> Result<(), Error> {
        let mut entry = if self.is_archive(file) { lesson.entry() } else { lesson.entry_for(file) };
        let Some(twin) = self.twin(file, &entry, captured) else {
            let place = self.place(file, &mut entry, change)?;
            let key = self.draft.add(place, entry);
            self.succeeds(key, lesson.id.clone());
            return Ok(());
        };
        self.succeeds(twin, lesson.id.clone());
        if !captured || !self.draft.lesson(twin).is(entry.kind()) {
            return Ok(());
        }
        // Had its author seen the twin, this would have been a confirmation or a repeat.
        let mut first = Entry::new(entry.format, entry.text.clone());
        let machine = entry.format.spec().machine.filter(|_| entry.kind() == Kind::Instinct);
        first.score = machine.map(|machine| machine.first_score());
        let counts = |standing: Option<Standing>| standing.map_or((0, 0), |s| s.score.counts());
        let (start, end) = (counts(first.standing()), counts(entry.standing()));
        let times = |event, times: u32| {
            (0..times.min(carry::MOST_STEPS)).map(move |_| Counted { event, replaces: false })
        };
        let held = times(Event::Confirmed, end.0.saturating_sub(start.0).saturating_add(1));
        let events: Vec<_> = held.chain(times(Event::Contradicted, end.1)).collect();
        let known = self.draft.lesson(twin).entry;
        let (was, mut now) = (Saved::of(&first), Saved::of(&first));
        now.guards.clone_from(&lesson.guards);
        if entry.kind() == Kind::Rule {
            now.repeats = lesson.repeats.saturating_add(1);
        }
        if entry.kind() == Kind::Rule || known.reason.is_none() {
            now.because.clone_from(&lesson.because);
        }
        now.id = lesson.id.clone();
        self.edit(twin, [&was, &now], &events)
    }

    /// Where a new lesson goes. If another has taken its file, it is named after its change.
    fn place(&self, file: &str, entry: &mut Entry, change: &ChangeFile) -> Result<Place, Error> {
        let store = Allowed::new(self.draft.project).store(file, entry.format);
        let mut place =
            store.ok_or_else(|| Error::invalid("its store has moved", "add it again"))?;
        let has_own_file = place.dialect != Dialect::Archive
            && matches!(entry.format.spec().storage, Storage::FilePerEntry { .. });
        let is_taken = || self.draft.reachable().any(|lesson| lesson.path == place.path);
        if has_own_file && self.draft.text(&place).is_some() && is_taken() {
            place.path = beside(&place.path, change);
            if let Some(id) = &mut entry.details_mut().id {
                *id = Id::named(&format!("{id}-{:.6}", change.id));
            }
        }
        Ok(place)
    }
}

/// A name for a change's file beside the one that has its own.
pub(super) fn beside(path: &str, change: &ChangeFile) -> String {
    format!("{}-{:.6}.md", path.rsplit_once('.').map_or(path, |(stem, _)| stem), change.id)
}

fn gone(was: &Saved) -> Error {
    let message = format!("the {} that it is about is gone", was.format.kind());
    Error::refused("gone", message, "restore the lesson")
}
