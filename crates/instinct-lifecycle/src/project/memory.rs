//! A project whose files its embedder keeps. The ledger is then one more file among them.

use std::{collections::BTreeMap, sync::Arc};

use instinct_md::{Dialect, Document};

use super::{
    Project,
    layout::{Layout, STATE},
    ledger::Ledger,
};
use crate::model::{error::Error, kinds::Kinds};

/// The same path as on disk, so that a project can move between the two.
fn ledger_path() -> String {
    format!("{STATE}/ledger")
}

pub(crate) fn load(files: BTreeMap<String, Vec<u8>>) -> Project {
    let ledger =
        files.get(&ledger_path()).map(|bytes| Ledger::parse(&String::from_utf8_lossy(bytes)));
    let project = Project::load(Arc::new(files), Layout::default(), Kinds::ALL | Kinds::ARCHIVE);
    Project { ledger: ledger.unwrap_or_default(), ..project }
}

/// Refuses to add to a history that only a later release can read.
pub(crate) fn check_version(project: &Project) -> Result<(), Error> {
    if project.ledger.too_new {
        let message = format!("a later release wrote {}", ledger_path());
        return Err(Error::refused("too-new", message, "upgrade instinct"));
    }
    Ok(())
}

/// Each file that applied plans have changed, the ledger included. `None` is a deleted file.
pub(crate) fn changes(project: &Project) -> Vec<(String, Option<Vec<u8>>)> {
    let owned =
        |(path, file): (&str, Option<&Document>)| (path.into(), file.map(Document::to_bytes));
    let mut changes: Vec<_> = project.source.changed().map(owned).collect();
    let stored = project.source.read(&ledger_path(), Dialect::Prose);
    let stored = stored.map(|file| Ledger::parse(file.text())).unwrap_or_default();
    if stored.extent() != project.ledger.extent() {
        changes.push((ledger_path(), Some(project.ledger.render().into_bytes())));
    }
    changes
}
