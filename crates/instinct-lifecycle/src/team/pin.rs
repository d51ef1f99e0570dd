//! Turns what a draft did into steps that need nothing of this checkout.

use instinct_core::{Entry, Event, Format, Id, Kind, Reason};
use instinct_md::{Dialect, Document};

use super::{
    carry,
    change::{Counted, Step},
    earned, patch,
    saved::Saved,
};
use crate::{
    model::at::At,
    project::{
        Project,
        ledger::{Happening, Record},
        plan::{Change, Edit},
    },
};

/// A transaction's edits to the shared lessons, with the history that it added.
pub(super) struct Pinning<'a> {
    pub(super) project: &'a Project,
    pub(super) at: &'a At,
    pub(super) records: Vec<(Id, Record)>,
}

impl Pinning<'_> {
    /// What goes comes first, so that nothing new is taken for its twin.
    pub(super) fn lessons(&self, edits: Vec<&Edit>) -> Vec<Step> {
        let (old, mut new): (Vec<_>, Vec<_>) = edits.into_iter().partition(|e| e.was.is_some());
        new.retain(|edit| !edit.is_removed);
        let (mut steps, mut kept) = (Vec::new(), Vec::new());
        for edit in old {
            let Some(was) = &edit.was else { continue };
            let step = self.edit(edit, was);
            if edit.is_removed {
                steps.extend(step);
                steps.push(self.removal(edit, &mut new));
            } else {
                kept.extend(step);
            }
        }
        steps.extend(kept);
        steps.extend(new.into_iter().map(|edit| Step::Add {
            file: edit.place.path.clone(),
            lesson: Saved::of(&edit.now).into(),
            captured: edit.place.dialect != Dialect::Archive
                && self.of(&edit.now.id()).any(|record| record.what == Happening::Captured),
        }));
        steps.extend(self.given(&steps));
        steps
    }

    /// The transaction's events, if a step states a score or a count in place of replaying them.
    fn given(&self, steps: &[Step]) -> Option<Step> {
        let states_a_score = |step: &Step| match step {
            Step::Edit { events, was, now, .. } => {
                events.is_empty() && was.standing() != now.standing()
            }
            _ => step.lesson().is_some_and(|lesson| lesson.standing().is_some()),
        };
        let records = self.records.iter().filter_map(|(_, record)| match record.what {
            Happening::Event(event) => Some(event),
            _ => None,
        });
        let mut events: Vec<_> =
            if steps.iter().any(states_a_score) { records.collect() } else { Vec::new() };
        let repeats = steps.iter().map(earned::repeats).max().unwrap_or_default();
        events.extend((0..repeats.min(carry::MOST_STEPS)).map(|_| Event::Corrected));
        (!events.is_empty()).then_some(Step::Given { events })
    }

    fn of(&self, lesson: &Id) -> impl Iterator<Item = &Record> {
        let lesson = lesson.clone();
        self.records.iter().filter(move |(id, _)| *id == lesson).map(|(_, record)| record)
    }

    fn edit(&self, edit: &Edit, was: &Entry) -> Option<Step> {
        let ids = [was.id(), edit.now.id()];
        let records = self.records.iter().filter(|(id, _)| ids.contains(id));
        let counted = |(_, record): &(Id, Record)| match (record.what, record.reason?) {
            (Happening::Event(event), reason) => {
                Some(Counted { event, replaces: reason == Reason::Replaced })
            }
            _ => None,
        };
        let mut events: Vec<_> = records.filter_map(counted).collect();
        let mut stepped = was.clone();
        carry::count(events.iter().copied(), &mut stepped, self.project.as_of(self.at));
        if was.kind() != Kind::Instinct || stepped.standing() != edit.now.standing() {
            events.clear();
        }
        // An event that moves nothing here may well move the lesson that another branch leaves.
        let is_evidence = |counted: &Counted| counted.event != Event::Rewritten;
        if *was == edit.now && !events.iter().any(is_evidence) {
            return None;
        }
        let (was, now) = Saved::differences(was, &edit.now);
        Some(Step::Edit { file: edit.place.path.clone(), events, was: was.into(), now: now.into() })
    }

    /// Takes from `new` the lesson's copy in the archive, and the instinct that it was converted to.
    fn removal(&self, edit: &Edit, new: &mut Vec<&Edit>) -> Step {
        let (file, gone, id) = (edit.place.path.clone(), &edit.now, edit.now.id());
        let mut take = |wanted: &dyn Fn(&Edit) -> bool| {
            new.iter().position(|edit| wanted(edit)).map(|position| new.remove(position))
        };
        let archived = take(&|copy| {
            let removal = copy.now.details().removal.as_ref();
            copy.place.dialect == Dialect::Archive
                && removal.is_some_and(|removal| removal.origin == file)
                && (copy.now.text == gone.text || copy.now.id() == id)
        });
        let follows = |(heir, record): &&(Id, Record)| {
            matches!(record.what, Happening::Converted | Happening::Merged)
                && *record.was.as_ref().unwrap_or(heir) == id
        };
        let heir = self.records.iter().find(follows).map(|(heir, _)| heir.clone());
        let was = Box::new(Saved::of(gone));
        let converted = take(&|new| {
            new.place.dialect != Dialect::Archive
                && [new.now.kind(), gone.kind()] == [Kind::Instinct; 2]
                && new.now.format != gone.format
                && heir == Some(new.now.id())
        });
        if let Some(new) = converted {
            let (to, now) = (new.place.path.clone(), Saved::of(&new.now).into());
            return Step::Convert { file, was, to, now };
        }
        let removal = archived.and_then(|copy| copy.now.details().removal.as_ref());
        let reason = removal.map(|removal| removal.reason.clone());
        // What it was converted to has gone in turn, and that id may once have been its own.
        let is_merged = |(_, record): &(Id, Record)| record.what == Happening::Merged;
        let heir = self.records.iter().find(follows).filter(|found| is_merged(found)).and(heir);
        let heir = heir.or_else(|| rule_from(gone, reason.as_deref()?, new));
        Step::Remove { file, was, reason, heir }
    }
}

/// The new rule that an instinct has become: the one with its words, else the only one.
fn rule_from(instinct: &Entry, reason: &str, new: &[&Edit]) -> Option<Id> {
    let is_its_rule = |edit: &&&Edit| {
        edit.now.kind() == Kind::Rule && reason.ends_with(&format!(" {}", edit.place.path))
    };
    let rules: Vec<_> = new.iter().filter(is_its_rule).map(|edit| &edit.now).collect();
    let alike = rules.iter().find(|rule| rule.text == instinct.text);
    alike.or(rules.first().filter(|_| rules.len() == 1)).map(|rule| rule.id())
}

pub(super) fn lines(change: &Change) -> Step {
    let (file, (before, after)) = (change.place.path.clone(), change.texts());
    match (&change.before, &change.after) {
        (None, _) => Step::Create { file, lines: patch::lines(after) },
        (_, None) => Step::Delete { file, digest: patch::digest(before) },
        _ => Step::Patch { file, hunks: patch::hunks(before, after) },
    }
}

pub(super) fn stamp(change: &Change) -> Option<Step> {
    let before = change.before.as_deref().and_then(Document::swept_at);
    let time = change.after.as_ref()?.swept_at().filter(|time| Some(*time) != before)?;
    (change.place.dialect == Format::Coach.into()).then_some(Step::Stamp { time })
}
