//! Applies the path and content guards to changed files, for commit hooks and CI.

mod change;
mod contents;
mod diff;
mod named;

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use instinct_md::{Diagnostic, Severity};
use serde::Serialize;

use self::{change::Change, contents::Reader, diff::WorkTree};
use super::{
    active,
    active::Guards,
    list::{GuardView, diagnostics, excerpt},
};
use crate::{
    model::{at::At, error::Error, kinds::Kinds},
    project::Project,
    rules::guard::change::{FileChange, numbered_added_lines},
    store::{Checkout, git::Git, load},
};

/// Which changes to check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Changes {
    /// What the work tree has changed since the last commit, with untracked files.
    Uncommitted,
    /// What the next commit would change.
    Staged {
        /// An index to read in place of the usual one. A git hook should pass `GIT_INDEX_FILE`.
        index: Option<PathBuf>,
    },
    /// What the work tree has changed since it parted from this revision, with untracked files.
    Since(String),
    /// These files and folders, as if they were new. This needs no git.
    Files(Vec<PathBuf>),
}

/// What the guards found in some [`Changes`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GuardReport {
    /// In order of path and line.
    pub hits: Vec<GuardHit>,
    /// How many files were checked.
    pub checked: usize,
    /// What could not be read, and the guards that do less than they say.
    pub diagnostics: Vec<Diagnostic>,
}

impl GuardReport {
    /// Whether a guard that pauses or blocks was met.
    pub fn is_refused(&self) -> bool {
        self.hits.iter().any(|hit| hit.guard.refuses())
    }
}

/// A file or an added line that a guard matches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GuardHit {
    /// The guard and its lesson.
    #[serde(flatten)]
    pub guard: GuardView,
    /// The file, from the project's root.
    pub path: String,
    /// The line, from 1. `None` if the guard matches the path alone.
    pub line: Option<usize>,
    /// The start of that line, with credentials redacted.
    pub excerpt: Option<String>,
}

pub(crate) fn check(store: &Checkout, changes: &Changes, at: &At) -> Result<GuardReport, Error> {
    let changes = gather(store, changes)?;
    let project = load::read(store, Kinds::ALL)?;
    let guards = active(&project, at);
    let mut reader = Reader::new(Git(&store.folder));
    let mut report =
        GuardReport { hits: Vec::new(), checked: 0, diagnostics: diagnostics(&project) };
    for change in &changes {
        let Some(path) = name(store, &change.path) else { continue };
        report.checked += 1;
        let mut texts = Texts::default();
        if guards.watch_content() {
            match Texts::read(change, &mut reader) {
                Ok(read) => texts = read,
                Err(cause) => report.diagnostics.push(not_read(&path, &cause)),
            }
        }
        let added = numbered_added_lines(&texts.before, &texts.after);
        let file = match change.after {
            Some(_) => FileChange::adding(&path, added.iter().map(|(_, line)| *line).collect()),
            None => FileChange::deleting(&path),
        };
        report.hits.extend(hits(&project, &guards, &file, &added));
    }
    report.hits.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
    Ok(report)
}

/// Each changed file once, as it was first reported, in order of path.
fn gather(store: &Checkout, changes: &Changes) -> Result<Vec<Change>, Error> {
    // The working folder may be in a submodule, whose commit is then the one to check.
    let work_tree = || WorkTree::around(&store.folder);
    let mut files = match changes {
        Changes::Uncommitted => work_tree()?.uncommitted()?,
        Changes::Staged { index } => work_tree()?.staged(index.as_deref())?,
        Changes::Since(base) => work_tree()?.since_base(base)?,
        Changes::Files(paths) => named::new_files(store, paths)?,
    };
    files.sort_by(|a, b| a.path.cmp(&b.path));
    files.dedup_by(|a, b| a.path == b.path);
    Ok(files)
}

/// The path from the project's root, if it is inside the project.
fn name(store: &Checkout, path: &Path) -> Option<String> {
    let parts = path.strip_prefix(store.top()).ok()?.iter();
    Some(parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
}

#[derive(Default)]
struct Texts {
    before: String,
    after: String,
}

impl Texts {
    fn read(change: &Change, reader: &mut Reader<'_>) -> io::Result<Self> {
        let Some(after) = &change.after else { return Ok(Self::default()) };
        let before: io::Result<Vec<_>> = change.before.iter().map(|old| reader.text(old)).collect();
        Ok(Self { before: before?.join("\n"), after: reader.text(after)? })
    }
}

/// One hit for each guard of the path alone, and one for each line that another guard matches.
fn hits(
    project: &Project,
    guards: &Guards,
    file: &FileChange<'_>,
    added: &[(usize, &str)],
) -> Vec<GuardHit> {
    let mut hits = Vec::new();
    for met in guards.on_change(file) {
        let guard = GuardView::of(met.guard, project);
        let on_path = GuardHit { guard, path: file.path.into(), line: None, excerpt: None };
        let matcher = &met.guard.matcher;
        if !matcher.watches_content() {
            hits.push(on_path);
            continue;
        }
        for &(number, line) in added {
            if matcher.hits_change(&FileChange::adding(file.path, vec![line])).is_some() {
                let excerpt = Some(excerpt(line));
                hits.push(GuardHit { line: Some(number), excerpt, ..on_path.clone() });
            }
        }
    }
    hits
}

fn not_read(path: &str, cause: &io::Error) -> Diagnostic {
    let (code, cause, help) = match cause.kind() {
        ErrorKind::FileTooLarge => {
            ("limit", "it is over 16 MiB".into(), "review it in another way")
        }
        _ => ("unreadable", cause.to_string(), "check its permissions"),
    };
    let message = format!("this file's lines were not checked: {cause}");
    Diagnostic::new(Severity::Warning, code, message, help).at(path, 1)
}
