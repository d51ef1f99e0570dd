//! Mends a merge, rebase or cherry-pick that has stopped.

use std::sync::Arc;

use camino::Utf8Path;
use instinct_core::Format;
use instinct_md::{Dialect, Document};

use super::{Store, git::Git, merge_driver::MARKER_WIDTH, unmerged::Unmerged};
use crate::{
    at::At,
    error::Error,
    kinds::Kinds,
    layout::{Layout, Place, Source},
    merge::{self, Merged},
    outcome::{Notice, Outcome},
    plan::{Change, Plan},
    snapshot::Snapshot,
};

const UNRESOLVED: &str = "unresolved";

fn git_failed(cause: String) -> Error {
    Error::refused("git", cause, "run it in a git work tree where a merge or rebase has stopped")
}

impl Outcome {
    /// Whether [`Store::resolve`] left a file to the user.
    pub fn is_unresolved(&self) -> bool {
        self.notices.iter().any(|notice| notice.code == UNRESOLVED)
    }
}

impl Store {
    /// Merges the stores that git has left in conflict, as one transaction, and stages those that
    /// are done. Each file that is left to the user earns a notice with the code `unresolved`.
    ///
    /// # Errors
    /// If git cannot be run here, or a file cannot be written.
    pub fn resolve(&self, at: &At) -> Result<Outcome, Error> {
        let git = Git(self.top());
        let files = Unmerged::all(git).map_err(git_failed)?;
        let done = std::cell::RefCell::new(Vec::new());
        let outcome = self.transact(Kinds::default(), at, |snapshot| {
            let (mut changes, mut outcome) = (Vec::new(), Outcome::default());
            done.borrow_mut().clear();
            for file in &files {
                let path = &file.path;
                let (change, rest) = mend(file, &files, snapshot);
                if change.is_some() && rest.is_some() {
                    outcome.actions.push(Notice::new("marked", format!("Merged part of {path}")));
                }
                changes.extend(change);
                match rest {
                    Some(why) => {
                        outcome.notices.push(Notice::new(UNRESOLVED, format!("{path} {why}")))
                    }
                    None => {
                        outcome
                            .actions
                            .push(Notice::new("resolved", format!("Merged and staged {path}")));
                        done.borrow_mut().push(path.as_str());
                    }
                }
            }
            if files.is_empty() {
                outcome.notices.push(Notice::new("no-conflict", "No file is in conflict"));
            }
            Ok(Plan::new(changes, None, false, outcome))
        })?;
        for paths in done.take().chunks(100).filter(|_| !self.dry_run) {
            let stage = ["update-index", "--add", "--remove", "--"];
            git.run(stage.into_iter().chain(paths.iter().copied())).map_err(git_failed)?;
        }
        Ok(outcome)
    }
}

/// The change to make to one of the unmerged `files`, and what is then left to do.
fn mend(
    file: &Unmerged,
    files: &[Unmerged],
    snapshot: &Snapshot,
) -> (Option<Change>, Option<&'static str>) {
    const BY_HAND: &str = "was changed by hand and is left as it is: `git add` it when it is done";
    const MARKED: &str = "has wordings to choose between: edit it, then `git add` it";
    const MOVED: &str = "may have been moved to two places: keep one, and `git add` it";
    let Unmerged { path, stages: stages @ [_, ours, theirs], .. } = file;
    let Some(dialect) = dialect(&snapshot.layout, path).filter(|_| file.holds_text()) else {
        return (None, Some("holds no lessons to merge: resolve it yourself"));
    };
    let merged = match file.is_one_sided() && files.iter().any(Unmerged::is_vacated) {
        true => match newcomer(file, files, dialect) {
            Some(bytes) => Merged { bytes: bytes.into(), conflicts: 0 },
            None => return (None, Some(MOVED)),
        },
        false => {
            let versions = stages.each_ref().map(|stage| stage.as_deref().unwrap_or_default());
            merge::merge_as(Some(dialect), path, versions, MARKER_WIDTH)
        }
    };
    let after = Document::parse(dialect, path, merged.bytes);
    // Git may have merged into a stage already, and left markers of its own there.
    let has_markers = after.obstacle().is_some_and(|found| found.code == "conflict-markers");
    let rest = (merged.conflicts > 0 || has_markers).then_some(MARKED);
    let goes = (ours.is_none() || theirs.is_none()) && after.text().trim().is_empty();
    let after = (!goes).then_some(after);
    let before = snapshot.source.read(path, dialect);
    if before.as_ref().map(Document::to_bytes) == after.as_ref().map(Document::to_bytes) {
        return (None, rest);
    }
    if !before.as_ref().is_some_and(|found| file.is_untouched(&found.to_bytes())) {
        return (None, Some(BY_HAND));
    }
    let place = Place::project(&**path, dialect);
    (Some(Change { place, before: before.map(Arc::new), after: after.map(Arc::new) }), rest)
}

/// The file as its branch committed it, unless it holds an entry of a file that both sides vacated.
///
/// Files of one instinct look alike, so where each side removed one and added another, git sees two
/// renames and blends the new files.
fn newcomer<'a>(file: &'a Unmerged, files: &[Unmerged], dialect: Dialect) -> Option<&'a [u8]> {
    let ids = |bytes: &[u8]| -> Vec<_> {
        let document = Document::parse(dialect, &file.path, bytes.into());
        document.items().iter().map(|item| item.entry.id()).collect()
    };
    let committed = file.as_committed.as_deref()?;
    let own = ids(committed);
    let vacated = files.iter().filter(|file| file.is_vacated());
    let mut left = vacated.filter_map(|file| file.stages[0].as_deref()).flat_map(ids);
    (!own.is_empty() && !left.any(|id| own.contains(&id))).then_some(committed)
}

/// How one of the project's stores is merged. A doc is prose.
fn dialect(layout: &Layout, path: &str) -> Option<Dialect> {
    let holding = |source: Source| match source {
        Source::File(places) => places.into_iter().find(|place| place.path == path),
        Source::Tree(place, _) => Utf8Path::new(path).starts_with(&place.path).then_some(place),
    };
    let sources = layout.sources(Kinds::ALL).into_iter();
    let place = sources.chain([Source::File(vec![layout.archive()])]).find_map(holding);
    let is_doc = |format: Format| matches!(format, Format::Solution | Format::Learning);
    match place.map(|place| place.dialect).or_else(|| merge::dialect::of_path(path))? {
        Dialect::Entries(format) if is_doc(format) => Some(Dialect::Prose),
        dialect => Some(dialect),
    }
}
