//! Gathers what a check needs from the disk.

use std::sync::Arc;

use instinct_core::Scope;
use instinct_md::{Dialect, Document};

use super::{Store, area};
use crate::{at::At, error::Error, kinds::Kinds, query::Findings, snapshot::File};

impl Store {
    /// Checks the project, or only the given files and folders. A file that is no store is read as
    /// whichever format fits it.
    ///
    /// # Errors
    /// If one of `paths` does not exist.
    pub fn check(&self, paths: &[String], at: &At) -> Result<Findings, Error> {
        let mut snapshot = self.read(Kinds::ALL | Kinds::ARCHIVE)?;
        let mut chosen = Vec::new();
        for given in paths {
            let path = self.cite(given);
            let real = self.root().join(&path).canonicalize_utf8().map_err(|_| {
                Error::refused(
                    "not-found",
                    format!("there is no {given}"),
                    "name a file or a folder",
                )
            })?;
            let path = snapshot.aliases.get(&path).cloned().unwrap_or(path);
            if real.is_file() && snapshot.documents().all(|known| known.path() != path) {
                let typed = |file: Document| {
                    if file.obstacle().is_some() {
                        file
                    } else {
                        Document::detect(&path, file.to_bytes())
                    }
                };
                let document = area::read_document(&real, &path, Dialect::Prose).map(typed);
                snapshot.files.extend(
                    document.map(|file| File { document: Arc::new(file), scope: Scope::Project }),
                );
            }
            chosen.push(if real == self.root() { String::new() } else { path });
        }
        let mut findings = snapshot.check(at);
        let is_chosen = |path: &str| {
            chosen.iter().any(|chosen| camino::Utf8Path::new(path).starts_with(chosen))
        };
        findings.diagnostics.retain(|finding| chosen.is_empty() || is_chosen(&finding.path));
        Ok(findings)
    }
}
