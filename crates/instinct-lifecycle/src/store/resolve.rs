//! Mends a merge, rebase or cherry-pick that has stopped.

use std::{collections::BTreeMap, sync::Arc};

use camino::Utf8Path;
use instinct_core::Format;
use instinct_md::{Dialect, Document};

use super::{Store, git::Git, merge_driver::MARKER_WIDTH};
use crate::{
    at::At,
    error::Error,
    kinds::Kinds,
    layout::{Layout, Place, Source},
    merge,
    outcome::{Notice, Outcome},
    plan::{Change, Plan},
    snapshot::Snapshot,
};

const UNRESOLVED: &str = "unresolved";

/// A file that git could not merge.
struct Unmerged {
    path: String,
    /// The base, ours and theirs, where they have the file.
    stages: [Option<Vec<u8>>; 3],
    /// What git left in the work tree, if it kept a record of that.
    as_left: Option<Vec<u8>>,
}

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
        let files = unmerged(git).map_err(git_failed)?;
        let done = std::cell::RefCell::new(Vec::new());
        let outcome = self.transact(Kinds::default(), at, |snapshot| {
            let (mut changes, mut outcome) = (Vec::new(), Outcome::default());
            done.borrow_mut().clear();
            for file in &files {
                let path = &file.path;
                let (change, rest) = file.mend(snapshot);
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

fn unmerged(git: Git<'_>) -> Result<Vec<Unmerged>, String> {
    let mut files: BTreeMap<String, [Option<String>; 3]> = BTreeMap::new();
    for record in git.paths(["ls-files", "-z", "--unmerged"])? {
        let Some((stat, path)) = record.split_once('\t') else { continue };
        let stages = files.entry(path.into()).or_default();
        // Links and submodules hold no text.
        if let ["100644" | "100755", _, stage] = stat.split(' ').collect::<Vec<_>>()[..] {
            let slot = ["1", "2", "3"].iter().position(|known| *known == stage);
            slot.into_iter().for_each(|slot| stages[slot] = Some(format!(":{stage}:./{path}")));
        }
    }
    let read = |name: &str| git.bytes(["cat-file", "--filters", name]);
    let load = |(path, names): (String, [Option<String>; 3])| {
        let [base, ours, theirs] = names.map(|name| name.as_deref().map(read).transpose());
        let as_left = read(&format!("AUTO_MERGE:./{path}")).ok();
        Ok(Unmerged { path, stages: [base?, ours?, theirs?], as_left })
    };
    files.into_iter().map(load).collect()
}

impl Unmerged {
    /// The change to make, and what is then left to do.
    fn mend(&self, snapshot: &Snapshot) -> (Option<Change>, Option<&'static str>) {
        const BY_HAND: &str =
            "was changed by hand and is left as it is: `git add` it when it is done";
        const MARKED: &str = "has wordings to choose between: edit it, then `git add` it";
        let [_, ours, theirs] = &self.stages;
        let dialect = dialect(&snapshot.layout, &self.path);
        let Some(dialect) = dialect.filter(|_| ours.is_some() || theirs.is_some()) else {
            return (None, Some("holds no lessons to merge: resolve it yourself"));
        };
        let versions = self.stages.each_ref().map(|stage| stage.as_deref().unwrap_or_default());
        let merged = merge::merge_as(Some(dialect), &self.path, versions, MARKER_WIDTH);
        let rest = (merged.conflicts > 0).then_some(MARKED);
        let after = Document::parse(dialect, &self.path, merged.bytes);
        let goes = (ours.is_none() || theirs.is_none()) && after.text().trim().is_empty();
        let after = (!goes).then_some(after);
        let before = snapshot.source.read(&self.path, dialect);
        if before.as_ref().map(Document::to_bytes) == after.as_ref().map(Document::to_bytes) {
            return (None, rest);
        }
        if !before.as_ref().is_some_and(|file| self.is_untouched(file)) {
            return (None, Some(BY_HAND));
        }
        let place = Place::project(&*self.path, dialect);
        (Some(Change { place, before: before.map(Arc::new), after: after.map(Arc::new) }), rest)
    }

    fn is_untouched(&self, file: &Document) -> bool {
        let bytes = file.to_bytes();
        if let Some(as_left) = &self.as_left {
            return *as_left == bytes;
        }
        let [_, Some(ours), Some(theirs)] = &self.stages else {
            return self.stages[1..].iter().flatten().any(|stage| *stage == bytes);
        };
        // With no record, it must still have markers, and no line of the user's own.
        let stages = [self.stages[0].as_deref().unwrap_or_default(), ours, theirs];
        let texts = stages.map(String::from_utf8_lossy);
        let known: foldhash::HashSet<_> = texts.iter().flat_map(|text| text.lines()).collect();
        let is_marker =
            |line: &str| ["<<<", "|||", "===", ">>>"].iter().any(|m| line.starts_with(m));
        let text = String::from_utf8_lossy(&bytes);
        text.lines().any(|line| line.starts_with("<<<"))
            && text.lines().all(|line| known.contains(line) || is_marker(line))
    }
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
