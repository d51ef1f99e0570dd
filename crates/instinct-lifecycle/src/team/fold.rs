//! Plans a fold: the stores become what readers already see, and the change files go.

use std::sync::Arc;

use instinct_md::{Dialect, Document};

use super::{
    change::{EXTENSION, VERSION},
    pending::{self, Pending},
    receipt::{self, Receipt},
    replay::{self, Replayed},
};
use crate::{
    model::{
        code::Code,
        error::Error,
        outcome::{Notice, Outcome},
        wording::plural,
    },
    project::{
        Project,
        layout::Place,
        plan::{Change, Plan},
    },
};

/// Readers open every receipt, so a fold joins them when there would be this many.
const RECEIPTS_TO_JOIN: usize = 16;
/// A receipt that lists this many changes is joined no more, so that it stays a small file.
const FULL_RECEIPT: usize = 10_000;

/// `stored` is the project as its files have it.
pub(crate) fn plan(stored: &Project) -> Result<Plan, Error> {
    if let Some(problem) = &stored.bad_settings {
        return Err(problem.clone().into());
    }
    if !stored.layout.settings.team {
        let how = stored.layout.wording.pick("", ": `instinct init --team` turns it on");
        return Ok(nothing(Outcome::default(), format!("Team mode is off{how}")));
    }
    let pending = pending::pending(stored);
    let mut outcome = Outcome::default();
    for problem in &pending.damaged {
        let message = format!("Left {} as it is: {}", problem.path, problem.message);
        outcome.notices.push(Notice::of_problem(problem, message));
    }
    if pending.changes.is_empty() && pending.spent.is_empty() {
        return Ok(nothing(outcome, "No change waits to be folded".into()));
    }
    let (mut stores, mut records) = (Vec::new(), Vec::new());
    if !pending.changes.is_empty() {
        let replayed = replay::replay(stored, &pending);
        stores = replayed.changes(stored);
        let message = format!("Folded {}", plural(pending.changes.len(), "change"));
        outcome.actions.push(Notice::new(Code::Folded, message));
        let mut receipt = receipt_for(&pending, &replayed);
        records = archive(stored, &pending, &replayed, &mut receipt, &mut outcome)?;
        records.extend(file_receipt(stored, &pending, receipt)?);
    }
    if !pending.spent.is_empty() {
        let spent = plural(pending.spent.len(), "change");
        let message = format!("Deleted {spent} that an earlier fold had counted");
        outcome.actions.push(Notice::new(Code::Removed, message));
    }
    // A change's file goes last, once all that it says is elsewhere.
    let mut plan = Plan::new(stores, None, true, outcome);
    plan.changes.extend(records);
    let copies = pending.changes.iter().flat_map(|waiting| &waiting.copies);
    let paths = pending.changes.iter().map(|waiting| &waiting.path).chain(copies);
    plan.changes.extend(paths.chain(&pending.spent).map(|path| deletion(stored, path)));
    plan.list_changes();
    Ok(plan)
}

fn nothing(mut outcome: Outcome, why: String) -> Plan {
    outcome.notices.push(Notice::new(Code::NothingToFold, why));
    Plan::new(Vec::new(), None, false, outcome)
}

fn receipt_for(pending: &Pending, replayed: &Replayed) -> Receipt {
    let mut renamed = replayed.renamed.clone();
    renamed.retain(|old, new| pending.renamed.get(old) != Some(new));
    Receipt {
        version: VERSION,
        fold: pending.receipts.last().map_or(0, |(_, last)| last.fold).saturating_add(1),
        changes: pending.changes.iter().map(|waiting| waiting.change.id.clone()).collect(),
        renamed,
        ..Receipt::default()
    }
}

/// Keeps a copy of each change that has a step which could not apply, and tells of it.
fn archive(
    stored: &Project,
    pending: &Pending,
    replayed: &Replayed,
    receipt: &mut Receipt,
    outcome: &mut Outcome,
) -> Result<Vec<Change>, Error> {
    let mut copies = Vec::new();
    for waiting in &pending.changes {
        let failed = replayed.unapplied.iter().filter(|failed| failed.path == waiting.path);
        let reasons: Vec<_> = failed.map(|failed| failed.diagnostic().message).collect();
        if reasons.is_empty() {
            continue;
        }
        let path = format!("{}/unapplied/{}{EXTENSION}", receipt::FOLDER, waiting.change.id);
        let message = format!("Archived {} as {path}: {}", waiting.path, reasons.join("; "));
        outcome.notices.push(Notice::new(Code::NotApplied, message));
        let text = read(stored, &waiting.path).map(|file| file.text().to_owned());
        copies.push(writing(stored, &path, text.unwrap_or_default())?);
        receipt.unapplied.insert(path, reasons);
    }
    Ok(copies)
}

/// Adds the receipt, which takes in the latest ones if they have become many.
fn file_receipt(
    stored: &Project,
    pending: &Pending,
    receipt: Receipt,
) -> Result<Vec<Change>, Error> {
    let is_full = |(_, receipt): &(String, Receipt)| receipt.changes.len() >= FULL_RECEIPT;
    let latest = pending.receipts.rsplit(is_full).next().unwrap_or_default();
    let joined = if latest.len() + 1 >= RECEIPTS_TO_JOIN { latest } else { &[] };
    let mut whole = Receipt { version: VERSION, fold: receipt.fold, ..Receipt::default() };
    for part in joined.iter().map(|(_, earlier)| earlier).chain([&receipt]) {
        whole.join(part);
    }
    let (path, text) = whole.file();
    let mut changes = vec![writing(stored, &path, text)?];
    changes.extend(joined.iter().map(|(path, _)| deletion(stored, path)));
    Ok(changes)
}

fn read(stored: &Project, path: &str) -> Option<Arc<Document>> {
    stored.source.read(path, Dialect::Prose).map(Arc::new)
}

fn deletion(stored: &Project, path: &str) -> Change {
    Change { place: Place::project(path, Dialect::Prose), before: read(stored, path), after: None }
}

/// Refuses a link in the way, through which a clone could have any file overwritten.
fn writing(stored: &Project, path: &str, text: String) -> Result<Change, Error> {
    let change = deletion(stored, path);
    if change.before.as_ref().is_some_and(|file| file.path() != path) {
        let message = format!("{path} is a link, and a fold writes through none");
        return Err(Error::refused("outside-project", message, "delete the link"));
    }
    let after = Document::parse(Dialect::Prose, path, text.into());
    match after.obstacle() {
        Some(obstacle) => Err(obstacle.clone().into()),
        None => Ok(Change { after: Some(Arc::new(after)), ..change }),
    }
}
