//! Plans the reversal of a transaction, which is then a transaction like any other.

use std::sync::Arc;

use camino::Utf8Path;
use foldhash::HashSet;
use instinct_journal::{Edited, RECORDS_KEPT};
use instinct_md::{Dialect, Document};

use super::{
    Checkout,
    area::Area,
    driver,
    history::standing,
    journal::history,
    record::{FileRecord, Transaction},
    remit,
};
use crate::{
    model::{
        at::At,
        code::Code,
        error::Error,
        outcome::{Notice, Op, Outcome},
        wording::Wording,
    },
    project::{
        File, Project,
        layout::{Place, RECEIPT, STATE},
        plan::{Change, DriverChange, Plan},
    },
};

pub(crate) fn undo(store: &Checkout, op: Option<Op>, at: &At) -> Result<Outcome, Error> {
    driver::transact_with_driver(store, at, |project| {
        super::retract::spare_committed(
            store,
            project,
            plan(&store.refreshed(), project, op, at)?,
            at,
        )
    })
}

fn plan(store: &Checkout, project: &Project, op: Option<Op>, at: &At) -> Result<Plan, Error> {
    let area = if project.layout.is_outside_project { store.main_area() } else { &store.area };
    let wording = project.layout.wording;
    let mut outcome = Outcome::default();
    let Some(Transaction { stamp, files, elsewhere, .. }) = choose(area, op, at, wording)? else {
        let whose = if at.session.is_some() { "This session has" } else { "There is" };
        outcome
            .notices
            .push(Notice::new(Code::NothingToUndo, format!("{whose} nothing left to undo")));
        return Ok(Plan::new(Vec::new(), None, false, outcome));
    };
    let mut changes = Vec::new();
    for file in files.iter().chain(&elsewhere) {
        let now = project.source.read(&file.path, file.dialect);
        let reverted = file.revert(now.as_ref(), at.today()).map_err(|Edited| {
            let message =
                format!("undoing op {} would discard a later edit to {}", stamp.op, file.path);
            let how = unasked_edit(area, stamp.op, &file.path)
                .map(|op| wording.pick(format!("op {op}"), format!("with `instinct undo {op}`")))
                .map(|which| format!(" (the hook's proposal, {which})"))
                .unwrap_or_default();
            let help = format!("undo the later change first{how}, or mend the file by hand");
            Error::refused("later-edit", message, help)
        })?;
        if !is_ours(store, area, file, &[now.as_ref(), reverted.as_ref()]) {
            let message =
                format!("op {} names {}, which no command here wrote", stamp.op, file.path);
            return Err(Error::refused("foreign-record", message, "mend the files by hand"));
        }
        if now.as_ref().map(Document::to_bytes) == reverted.as_ref().map(Document::to_bytes) {
            // The user's half of an undo goes first, so a kill may have left just that done.
            let is_excused = file.path == format!("{STATE}/{RECEIPT}")
                || (!files.is_empty() && elsewhere.iter().any(|other| other.is_same(file)));
            if file.is_changed() && !is_excused {
                return Err(not_here(stamp.op, &file.path));
            }
        } else {
            let place = Place { path: file.path.clone(), dialect: file.dialect, scope: file.scope };
            changes.push(Change {
                place,
                before: now.map(Arc::new),
                after: reverted.map(Arc::new),
            });
        }
    }
    let restored = Project {
        files: changes.iter().filter_map(file_after).collect(),
        hidden: HashSet::default(),
        ledger: project.ledger.without(stamp.op),
        ..project.clone()
    };
    let before =
        changes.iter().filter_map(|change| change.before.as_deref()).flat_map(|file| file.items());
    let unchanged: HashSet<_> =
        before.map(|item| (&item.entry.text, item.entry.standing())).collect();
    let back =
        restored.lessons().filter(|l| !unchanged.contains(&(&l.entry.text, l.entry.standing())));
    outcome.entries = back.map(|lesson| restored.view(lesson, at)).collect();
    outcome
        .actions
        .push(Notice::new(Code::Undone, format!("Undid op {}: {}", stamp.op, stamp.summary)));
    Ok(Plan {
        undoes: Some(Op(stamp.op)),
        driver: stamp.driver.map(DriverChange::reversed),
        ..Plan::new(changes, Some(restored.ledger), true, outcome)
    })
}

/// Git may bring the change back, so to reverse only the rest could leave a lesson nowhere.
fn not_here(op: u64, path: &str) -> Error {
    let message = format!("{path} does not hold what op {op} did to it, so nothing is undone");
    let help = "if git has put it aside, pop the stash or check out that branch first; if it is \
                gone for good, an earlier op can still be undone by its number";
    Error::refused("not-applied", message, help)
}

/// Whether a command could have made this change. For one of the user's own files, the user's
/// journal must tell of it too.
fn is_ours(
    store: &Checkout,
    area: &Area,
    file: &FileRecord,
    contents: &[Option<&Document>],
) -> bool {
    if area.is_project() && Utf8Path::new(&file.path).is_absolute() {
        let mut known = store.user_area().into_iter().flat_map(history);
        return known.any(|part| part.files.iter().any(|other| other.is_same(file)));
    }
    area.resolve(&file.path).is_ok_and(|real| remit::covers(area, &real, contents))
}

/// The latest unasked change to `path` since op `since` that stands. Its number was never shown.
fn unasked_edit(area: &Area, since: u64, path: &str) -> Option<u64> {
    let mut later = standing(area).take_while(|later| later.stamp.op > since);
    let found = later.find(|Transaction { stamp, files, .. }| {
        stamp.is_unasked && files.iter().any(|file| file.path == path)
    });
    found.map(|edit| edit.stamp.op)
}

fn file_after(change: &Change) -> Option<File> {
    if change.place.dialect == Dialect::Archive {
        return None;
    }
    Some(File { document: change.after.clone()?, scope: change.place.scope })
}

/// The transaction that `op` names, or else the session's latest that is not undone yet.
fn choose(
    area: &Area,
    op: Option<Op>,
    at: &At,
    wording: Wording,
) -> Result<Option<Transaction>, Error> {
    let Some(op) = op else {
        return Ok(standing(area).find(|Transaction { stamp, .. }| {
            !stamp.is_unasked && (at.session.is_none() || at.session == stamp.session)
        }));
    };
    let is_named = |Transaction { stamp, .. }: &Transaction| stamp.op == op.0 && !stamp.is_part;
    if let Some(transaction) = standing(area).find(is_named) {
        return Ok(Some(transaction));
    }
    if let Some(Transaction { stamp, .. }) = history(area).find(is_named) {
        let what = if stamp.undoes.is_some() { "is itself an undo" } else { "is already undone" };
        let help = "to have a change back, run its command again";
        return Err(Error::refused("undone", format!("op {op} {what}"), help));
    }
    let bare = wording.pick("an undo with no op", "bare `instinct undo`");
    let help = format!("the last {RECORDS_KEPT} are kept; {bare} takes the latest");
    Err(Error::refused("not-found", format!("the journal has no op {op}"), help))
}
