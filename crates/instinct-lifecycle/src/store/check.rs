//! Gathers what a check needs from the disk and from git.

use std::sync::Arc;

use camino::Utf8Path;
use instinct_core::Scope;
use instinct_md::{Dialect, Document};

use super::{Store, read::read_document};
use crate::{
    at::At,
    draft::Draft,
    error::Error,
    kinds::Kinds,
    plan::Plan,
    query::CheckReport,
    snapshot::{File, Snapshot},
};

/// What to check. The default is the whole project, with nothing mended.
#[derive(Clone, Debug, Default, PartialEq, Eq, derive_setters::Setters)]
#[setters(into)]
#[non_exhaustive]
pub struct Check {
    /// Only these files and folders. A file that is no store is read as whichever format fits it.
    pub paths: Vec<String>,
    /// First mends what follows from the entries: indexes, and the means in headings.
    pub fix: bool,
}

/// The paths that were asked for, from the root. None is all.
struct Chosen(Vec<String>);

impl Chosen {
    fn has(&self, path: &str) -> bool {
        self.0.is_empty() || self.0.iter().any(|chosen| Utf8Path::new(path).starts_with(chosen))
    }
}

impl Store {
    /// Does all that [`Snapshot::check`] does, and also looks for each cited path.
    ///
    /// # Errors
    /// If a path to check does not exist, or a mended file cannot be written.
    pub fn check(&self, check: &Check, at: &At) -> Result<CheckReport, Error> {
        let kinds = Kinds::ALL | Kinds::ARCHIVE;
        let mut snapshot = self.read(kinds)?;
        let chosen = check.paths.iter().map(|path| self.choose(&snapshot, path));
        let chosen = Chosen(chosen.collect::<Result<_, _>>()?);
        let fixed = (check.fix && snapshot.bad_settings.is_none())
            .then(|| self.transact(kinds, at, |snapshot| mend(snapshot, &chosen, at)))
            .transpose()?;
        if fixed.is_some() {
            snapshot = self.read(kinds)?;
        }
        chosen.0.iter().for_each(|path| self.include(&mut snapshot, path));
        let exists = |path: &str, citing: &str| {
            let beside = self.top().join(citing).with_file_name(path);
            self.top().join(path).exists() || beside.exists()
        };
        let mut findings = snapshot.check_against(&exists, self.commits_since_sweep(&snapshot));
        findings.diagnostics.retain(|finding| chosen.has(&finding.path));
        Ok(CheckReport { fixed, ..findings })
    }

    fn choose(&self, snapshot: &Snapshot, given: &str) -> Result<String, Error> {
        let path = self.cite(given);
        match self.top().join(&path).canonicalize_utf8() {
            Ok(real) if real == self.top() => Ok(String::new()),
            Ok(_) => Ok(snapshot.aliases.get(&path).cloned().unwrap_or(path)),
            Err(_) => Err(Error::refused(
                "not-found",
                format!("there is no {given}"),
                "name a file or a folder",
            )),
        }
    }

    /// Adds a file that is no store.
    fn include(&self, snapshot: &mut Snapshot, path: &str) {
        let real = self.top().join(path);
        if real.is_file() && snapshot.documents().all(|known| known.path() != path) {
            let typed = |file: Document| match file.obstacle() {
                Some(_) => file,
                None => Document::detect(path, file.to_bytes()),
            };
            let document = read_document(&real, path, Dialect::Prose).map(typed).map(Arc::new);
            snapshot
                .files
                .extend(document.map(|document| File { document, scope: Scope::Project }));
        }
    }
}

fn mend(snapshot: &Snapshot, chosen: &Chosen, at: &At) -> Result<Plan, Error> {
    let mut draft = Draft::open(snapshot, Kinds::ALL, at)?;
    let mendable =
        |file: &&File| file.document.obstacle().is_none() && !file.document.items().is_empty();
    for place in snapshot
        .files
        .iter()
        .filter(mendable)
        .map(File::place)
        .filter(|place| chosen.has(&place.path))
    {
        draft.revision(place).mend();
    }
    crate::rules::doc::index::mend(&mut draft, |path| chosen.has(path));
    draft.finish()
}
