//! Gathers what a check needs from the disk and from git.

use serde::{Deserialize, Serialize};
use std::sync::Arc;

use camino::Utf8Path;
use instinct_core::Scope;
use instinct_md::{Dialect, Document};

use super::{CheckReport, check_against};
use crate::{
    model::{at::At, error::Error, kinds::Kinds},
    project::{File, Project, draft::Draft, inventory, plan::Plan},
    rules::doc::index,
    store::{Checkout, cite, driver, ignored, load, publish, read::read_document, transact},
};

/// What to check. The default is the whole project, with nothing mended.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Check {
    /// Only these files and folders. A file that is no store is read as whichever format fits it.
    #[serde(skip)]
    pub paths: Vec<String>,
    /// First mends what follows from the entries: indexes, and the means in headings.
    pub fix: bool,
}

setters!(Check {
    paths: impl Into<Vec<String>>,
    fix: impl Into<bool>,
});

/// The paths that were asked for, from the root. An empty list means every path.
struct Chosen(Vec<String>);

impl Chosen {
    fn has(&self, path: &str) -> bool {
        self.0.is_empty() || self.0.iter().any(|chosen| Utf8Path::new(path).starts_with(chosen))
    }
}

/// Mends the project if asked to, then checks it and looks for each cited path.
pub(crate) fn check(store: &Checkout, check: &Check, at: &At) -> Result<CheckReport, Error> {
    let kinds = Kinds::ALL | Kinds::ARCHIVE;
    let mut project = load::read(store, kinds)?;
    let chosen = check.paths.iter().map(|path| choose(store, &project, path));
    let chosen = Chosen(chosen.collect::<Result<_, _>>()?);
    let mut fixed = None;
    if check.fix && project.bad_settings.is_none() {
        fixed = Some(transact::transact(&store.as_stored(), kinds, at, |project| {
            mend(project, &chosen, at)
        })?);
        project = load::read(store, kinds)?;
    }
    let mut ignored = ignored::warnings(store, &project, &[]);
    ignored.extend(crate::store::state::warning(&store.area));
    for path in &chosen.0 {
        include(store, &mut project, path);
    }
    let exists = |path: &str, citing: &str| cite::exists(store, path, citing);
    let mut findings =
        check_against(&project, &exists, publish::commits_since_sweep(store, &project));
    findings.diagnostics.extend(ignored);
    findings.diagnostics.extend(driver::missing(store, &project));
    findings.diagnostics.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
    findings.diagnostics.retain(|finding| chosen.has(&finding.path));
    Ok(CheckReport { fixed, ..findings })
}

fn choose(store: &Checkout, project: &Project, given: &str) -> Result<String, Error> {
    let path = cite::cite(store, given);
    match store.top().join(&path).canonicalize_utf8() {
        Ok(real) if real == store.top() => Ok(String::new()),
        Ok(_) => Ok(project.aliases.get(&path).cloned().unwrap_or(path)),
        Err(_) => Err(Error::refused(
            "not-found",
            format!("there is no {given}"),
            "name a file or a folder",
        )),
    }
}

/// Adds a file that is no store.
fn include(store: &Checkout, project: &mut Project, path: &str) {
    let real = store.top().join(path);
    if real.is_file() && project.documents().all(|known| known.path() != path) {
        let typed = |file: Document| match file.obstacle() {
            Some(_) => file,
            None => Document::detect(path, file.to_bytes()),
        };
        let document = read_document(&real, path, Dialect::Prose).map(typed).map(Arc::new);
        project.files.extend(document.map(|document| File { document, scope: Scope::Project }));
    }
}

fn mend(project: &Project, chosen: &Chosen, at: &At) -> Result<Plan, Error> {
    let mut draft = Draft::open(project, Kinds::ALL, at)?;
    for file in &project.files {
        let is_mendable = file.document.obstacle().is_none() && !file.document.items().is_empty();
        let is_ours = !inventory::is_only_read(project, &file.document);
        if is_mendable && is_ours && chosen.has(file.document.path()) {
            draft.revision(file.place()).mend();
        }
    }
    index::mend(&mut draft, |path| chosen.has(path));
    draft.finish()
}
