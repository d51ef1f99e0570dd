//! The files that an import reads and an export writes. The user names them, so they may lie anywhere.

use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use instinct_core::Format;
use instinct_md::{Dialect, Document};

use super::{Checkout, area, fs, load, read::read_document, transact};
use crate::{
    model::{
        at::At,
        code::Code,
        command::{Command, Export},
        error::Error,
        kinds::Kinds,
        outcome::{Notice, Outcome},
        wording::Wording,
    },
    project::{
        Project,
        layout::{Place, STATE},
        plan::{Change, Plan},
    },
    rules::share::{EXPORT, export, is_export},
};

/// Writes the project's instincts to a file that another project can import. Inside the project
/// that is a transaction; a file elsewhere is replaced in one step, and `undo` does not reach it.
pub(crate) fn export(store: &Checkout, export: &Export, at: &At) -> Result<Outcome, Error> {
    let (path, real) = match export.output.as_deref() {
        Some("-") => return export::export(&load::read(store, Kinds::INSTINCTS)?, export, at),
        Some(path) => (path, area::real_path(&store.folder.join(path))),
        None => (EXPORT, store.area.resolve(EXPORT)?),
    };
    let inside = store.area.name(&real);
    let path = inside.as_deref().unwrap_or(path);
    let plan = |project: &Project| {
        if inside.is_some() {
            refuse_a_store(project, path)?;
        }
        plan_export(export::export(project, export, at)?, &real, path, store.wording)
    };
    if inside.is_some() {
        return transact::transact(store, Kinds::INSTINCTS, at, plan);
    }
    let plan = plan(&load::read(store, Kinds::INSTINCTS)?)?;
    if store.dry_run {
        return Ok(Outcome { diff: Some(plan.diff()), ..plan.outcome });
    }
    for (_, bytes) in plan.files() {
        fs::replace(&real, bytes.as_deref())?;
    }
    Ok(plan.outcome)
}

/// Reads the file that an import names.
pub(crate) fn fetch_import(store: &Checkout, command: &mut Command) -> Result<(), Error> {
    let Command::Import(import) = command else { return Ok(()) };
    if import.content.is_some() {
        return Ok(());
    }
    let (path, real): (_, Utf8PathBuf) = match import.path.as_deref() {
        Some(path) => (path, store.folder.join(path)),
        None => (EXPORT, store.area.resolve(EXPORT)?),
    };
    let file = read_document(&real, path, Dialect::Prose).ok_or_else(|| {
        let writer = store.wording.pick("an export", "`instinct export`");
        let help = format!("name a file of instincts, such as one that {writer} wrote");
        Error::refused("no-file", format!("{path} does not exist"), help)
    })?;
    match file.obstacle() {
        Some(problem) if file.text().is_empty() => return Err(problem.clone().into()),
        _ => import.content = Some(file.to_bytes()),
    }
    Ok(())
}

/// An export in a store's place would be read as lessons, and be overwritten along with any new ones.
fn refuse_a_store(project: &Project, path: &str) -> Result<(), Error> {
    let wording = project.layout.wording;
    let archive = project.layout.archive().path;
    let stores = Format::ALL.iter().flat_map(|format| project.layout.paths(*format));
    match stores.chain([&archive, STATE]).find(|store| Utf8Path::new(path).starts_with(store)) {
        Some(store) => {
            let message = format!("{store} is one of this project's own stores");
            Err(occupied(message, wording))
        }
        None => Ok(()),
    }
}

fn occupied(message: String, wording: Wording) -> Error {
    Error::refused(
        "exists",
        message,
        wording.pick("name another file", "name another file with -o"),
    )
}

fn plan_export(
    mut outcome: Outcome,
    real: &Utf8Path,
    path: &str,
    wording: Wording,
) -> Result<Plan, Error> {
    let before = read_document(real, path, Dialect::Prose);
    if let Some(file) = before.as_ref().filter(|file| !is_export(file)) {
        if file.text().is_empty()
            && let Some(problem) = file.obstacle()
        {
            return Err(problem.clone().into());
        } else if !file.text().trim().is_empty() {
            let message = format!("{path} exists, and is no export");
            return Err(occupied(message, wording));
        }
    }
    let text = outcome.text.take().unwrap_or_default();
    let count = outcome.entries.len();
    if count == 0 && before.is_none() {
        let message = format!("No instinct qualifies, so {path} is not written");
        outcome.notices.push(Notice::new(Code::NothingToExport, message));
        return Ok(Plan::new(Vec::new(), None, false, outcome));
    }
    let total = count + outcome.left_behind.len();
    let message = format!("Exported {count} of {total} instincts to {path}");
    outcome.actions.push(Notice::new(Code::Exported, message));
    if before.as_ref().is_some_and(|file| file.text() == text) {
        return Ok(Plan::new(Vec::new(), None, false, outcome));
    }
    let change = Change {
        place: Place::project(path, Dialect::Prose),
        before: before.map(Arc::new),
        after: Some(Arc::new(Document::parse(Dialect::Prose, path, text.into()))),
    };
    Ok(Plan::new(vec![change], None, false, outcome))
}
