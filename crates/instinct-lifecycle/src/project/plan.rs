//! What a transaction would change.

use std::{sync::Arc, time::Duration};

use foldhash::HashMap;
use instinct_core::Entry;
use instinct_md::{Dialect, Document};
use similar::TextDiff;

use super::{
    File, Project,
    layout::{Place, STATE},
    ledger::{Extent, Ledger},
};
use crate::model::{
    error::{Error, STALE},
    outcome::{Notice, Op, Outcome},
};

/// One file before and after. `None` is no file.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub(crate) place: Place,
    pub(crate) before: Option<Arc<Document>>,
    pub(crate) after: Option<Arc<Document>>,
}

impl Change {
    pub(crate) fn texts(&self) -> (&str, &str) {
        (
            self.before.as_deref().map_or("", Document::text),
            self.after.as_deref().map_or("", Document::text),
        )
    }

    /// Whether the file is in one of the user's own folders.
    pub(crate) fn is_users(&self) -> bool {
        camino::Utf8Path::new(&self.place.path).is_absolute()
    }

    /// The local state is no concern of the user's, so it is neither listed nor shown.
    fn is_shown(&self) -> bool {
        let path = camino::Utf8Path::new(&self.place.path);
        let is_users_state = self.is_users() && path.ends_with(super::layout::RECEIPT);
        !path.starts_with(STATE) && !is_users_state
    }

    fn loses_entries(&self) -> bool {
        let count =
            |document: &Option<Arc<Document>>| document.as_ref().map_or(0, |d| d.items().len());
        count(&self.after) < count(&self.before)
    }
}

/// One entry before and after.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub(crate) place: Place,
    /// `None` if it is new.
    pub(crate) was: Option<Entry>,
    /// As it stands, or stood when it was removed.
    pub(crate) now: Entry,
    pub(crate) is_removed: bool,
}

/// A change to the merge driver's setting in git's configuration.
#[cfg(feature = "store")]
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum DriverChange {
    Add,
    Remove,
}

#[cfg(feature = "store")]
impl DriverChange {
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Add => Self::Remove,
            Self::Remove => Self::Add,
        }
    }
}

/// The changes that some commands come to. A dry run, a diff and a real run share it.
#[derive(Clone, Debug)]
#[must_use = "a plan changes nothing until it is applied"]
pub struct Plan {
    pub(crate) changes: Vec<Change>,
    /// In team mode, the entries that changed.
    pub(crate) edits: Vec<Edit>,
    /// In team mode, the paths of the files that were written or deleted as a whole.
    pub(crate) rewritten: Vec<String>,
    /// The ledger afterwards, if it changes.
    pub(crate) ledger: Option<Ledger>,
    /// How far the ledger had come when it was made, if it was drafted from a project.
    pub(crate) basis: Option<Extent>,
    /// Whether it is a transaction, with a number and a way back.
    pub(crate) is_op: bool,
    /// The transaction that it reverses.
    #[cfg_attr(not(feature = "store"), expect(dead_code))]
    pub(crate) undoes: Option<Op>,
    #[cfg(feature = "store")]
    pub(crate) driver: Option<DriverChange>,
    pub(crate) outcome: Outcome,
    /// Cited paths, each with what to say should it not exist.
    #[cfg_attr(not(feature = "store"), expect(dead_code))]
    pub(crate) doubts: Vec<(String, Notice)>,
}

impl Plan {
    pub(crate) fn new(
        mut changes: Vec<Change>,
        ledger: Option<Ledger>,
        recorded: bool,
        outcome: Outcome,
    ) -> Self {
        // An entry reaches its new file before it leaves the old one. Should the journal be lost
        // in mid-transaction, the worst result is a copy.
        changes.sort_by_key(|change| {
            (change.loses_entries(), change.place.dialect == Dialect::Archive)
        });
        let mut plan = Self {
            edits: Vec::new(),
            rewritten: Vec::new(),
            is_op: recorded || !changes.is_empty(),
            changes,
            ledger,
            basis: None,
            undoes: None,
            #[cfg(feature = "store")]
            driver: None,
            outcome,
            doubts: Vec::new(),
        };
        plan.list_changes();
        plan
    }

    /// Names the changed files in the outcome.
    pub(crate) fn list_changes(&mut self) {
        let shown = self.changes.iter().filter(|change| change.is_shown());
        self.outcome.changed = shown.map(|change| change.place.path.clone()).collect();
        self.outcome.changed.sort();
    }

    /// Whether applying it would change nothing at all.
    pub fn is_empty(&self) -> bool {
        !self.is_op && self.ledger.is_none()
    }

    /// What applying it would report.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// Each changed path with its new bytes, or `None` if the file is deleted.
    pub fn files(&self) -> impl Iterator<Item = (&str, Option<Vec<u8>>)> {
        self.changes
            .iter()
            .map(|c| (c.place.path.as_str(), c.after.as_deref().map(Document::to_bytes)))
    }

    /// The changes as a unified diff.
    pub fn diff(&self) -> String {
        let diff = |change: &Change| {
            let name = |side: &str, document: &Option<Arc<Document>>| match document {
                Some(_) => format!("{side}/{}", change.place.path.trim_start_matches('/')),
                None => "/dev/null".into(),
            };
            let (before, after) = change.texts();
            // Past the time-out the diff is coarser, but still right.
            let lines =
                TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(before, after);
            lines
                .unified_diff()
                .header(&name("a", &change.before), &name("b", &change.after))
                .to_string()
        };
        self.changes.iter().filter(|change| change.is_shown()).map(diff).collect()
    }
}

/// Applies, in memory, a plan that was made from this project.
pub(crate) fn apply(project: &mut Project, plan: Plan) -> Result<Outcome, Error> {
    if !is_basis_of(project, &plan) {
        let message = "the plan was not made from the snapshot as it now stands";
        return Err(Error::refused(STALE, message, "plan the commands again"));
    }
    write(project, plan.changes);
    if let Some(ledger) = plan.ledger {
        project.ledger = ledger;
    }
    let op = plan.is_op.then(|| Op(project.ledger.next_op()));
    project.ledger.last_op = op.map(|op| op.0).or(project.ledger.last_op);
    Ok(Outcome { op, ..plan.outcome })
}

/// Changes the files in memory.
pub(crate) fn write(project: &mut Project, changes: Vec<Change>) {
    for Change { place, after, .. } in changes {
        project.source.set(place.path.clone(), after.clone());
        let known = project.files.iter().position(|file| file.document.path() == place.path);
        let file = after.map(|document| File { document, scope: place.scope });
        match known {
            Some(index) => drop(project.files.splice(index..=index, file)),
            None => project.files.extend(file),
        }
    }
    project.hide();
}

fn is_basis_of(project: &Project, plan: &Plan) -> bool {
    let held: HashMap<_, _> = project.documents().map(|file| (file.path(), file)).collect();
    let is_as_found = |Change { place, before, .. }: &Change| {
        let now = match held.get(place.path.as_str()) {
            Some(file) => Some(file.to_bytes()),
            None => project.source.read(&place.path, place.dialect).map(|file| file.to_bytes()),
        };
        now == before.as_deref().map(Document::to_bytes)
    };
    plan.basis.is_none_or(|basis| basis == project.ledger.extent())
        && plan.changes.iter().all(is_as_found)
}
