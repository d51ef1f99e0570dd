//! The files that an import reads and an export writes. The user names them, so they may lie anywhere.

use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use instinct_core::Format;
use instinct_md::{Dialect, Document};

use super::{Store, area, fs, read::read_document};
use crate::{
    at::At,
    command::{Command, Export},
    error::Error,
    kinds::Kinds,
    layout::{Place, STATE},
    outcome::{Notice, Outcome},
    plan::{Change, Plan},
    rules::share::{EXPORT, is_export},
    snapshot::Snapshot,
};

impl Store {
    /// Writes the project's instincts to a file that another project can import. Inside the project
    /// that is a transaction; a file elsewhere is replaced in one step, and `undo` does not reach it.
    ///
    /// # Errors
    /// If the file holds anything but an earlier export, or cannot be written.
    pub fn export(&self, export: &Export, at: &At) -> Result<Outcome, Error> {
        let (path, real) = match export.output.as_deref() {
            Some("-") => return self.read(Kinds::INSTINCTS)?.export(export, at),
            Some(path) => (path, area::real_path(&self.folder.join(path))),
            None => (EXPORT, self.project.resolve(EXPORT)?),
        };
        let inside = self.project.name(&real);
        let path = inside.as_deref().unwrap_or(path);
        let plan = |snapshot: &Snapshot| {
            if inside.is_some() {
                refuse_a_store(snapshot, path)?;
            }
            plan_export(snapshot.export(export, at)?, &real, path)
        };
        if inside.is_some() {
            return self.transact(Kinds::INSTINCTS, at, plan);
        }
        let plan = plan(&self.read(Kinds::INSTINCTS)?)?;
        if self.dry_run {
            return Ok(Outcome { diff: Some(plan.diff()), ..plan.outcome });
        }
        plan.files().try_for_each(|(_, bytes)| fs::replace(&real, bytes.as_deref()))?;
        Ok(plan.outcome)
    }

    /// Reads the file that an import names.
    pub(super) fn fetch_import(&self, command: &mut Command) -> Result<(), Error> {
        let Command::Import(import) = command else { return Ok(()) };
        if import.content.is_some() {
            return Ok(());
        }
        let (path, real): (_, Utf8PathBuf) = match import.path.as_deref() {
            Some(path) => (path, self.folder.join(path)),
            None => (EXPORT, self.project.resolve(EXPORT)?),
        };
        let file = read_document(&real, path, Dialect::Prose).ok_or_else(|| {
            let help = "name a file of instincts, such as one that `instinct export` wrote";
            Error::refused("no-file", format!("{path} does not exist"), help)
        })?;
        match file.obstacle() {
            Some(problem) if file.text().is_empty() => return Err(problem.clone().into()),
            _ => import.content = Some(file.to_bytes()),
        }
        Ok(())
    }
}

/// An export in a store's place would be read as lessons, and be overwritten along with any new ones.
fn refuse_a_store(snapshot: &Snapshot, path: &str) -> Result<(), Error> {
    let archive = snapshot.layout.archive().path;
    let stores = Format::ALL.iter().flat_map(|format| snapshot.layout.paths(*format));
    match stores.chain([&archive, STATE]).find(|store| Utf8Path::new(path).starts_with(store)) {
        Some(store) => {
            let message = format!("{store} is one of this project's own stores");
            Err(Error::refused("exists", message, "name another file with -o"))
        }
        None => Ok(()),
    }
}

fn plan_export(mut outcome: Outcome, real: &Utf8Path, path: &str) -> Result<Plan, Error> {
    let before = read_document(real, path, Dialect::Prose);
    if let Some(file) = before.as_ref().filter(|file| !is_export(file)) {
        if let Some(problem) = file.obstacle().filter(|_| file.text().is_empty()) {
            return Err(problem.clone().into());
        } else if !file.text().trim().is_empty() {
            let message = format!("{path} exists, and is no export");
            return Err(Error::refused("exists", message, "name another file with -o"));
        }
    }
    let (text, count) = (outcome.text.take().unwrap_or_default(), outcome.entries.len());
    if count == 0 && before.is_none() {
        let message = format!("No instinct qualifies, so {path} is not written");
        outcome.notices.push(Notice::new("nothing-to-export", message));
        return Ok(Plan::new(Vec::new(), None, false, outcome));
    }
    let total = count + outcome.left_behind.len();
    let message = format!("Exported {count} of {total} instincts to {path}");
    outcome.actions.push(Notice::new("exported", message));
    let change = before.as_ref().is_none_or(|file| file.text() != text).then(|| Change {
        place: Place::project(path, Dialect::Prose),
        before: before.map(Arc::new),
        after: Some(Arc::new(Document::parse(Dialect::Prose, path, text.into()))),
    });
    Ok(Plan::new(change.into_iter().collect(), None, false, outcome))
}
