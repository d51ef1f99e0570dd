//! What becomes of each file of a merge that has stopped.
//!
//! Git guesses renames from likeness, and the files of instincts are all alike, as is an archive
//! that holds one. Where it has guessed, the branches' own commits are asked.

use std::sync::Arc;

use camino::Utf8Path;
use instinct_core::{Format, Kind};
use instinct_md::{Dialect, Document};

use super::{
    Merged, dialect::of_path, history::History, lines::MARKER_WIDTH, merge_as, squash::Squashes,
    stranded::Stranded, unmerged::Unmerged,
};
use crate::{
    model::kinds::Kinds,
    project::{
        Project,
        layout::{Layout, Place, Source},
        plan::Change,
    },
    store::git::Git,
};

const FOREIGN: &str = "holds no lessons to merge: resolve it yourself";
const BY_HAND: &str = "was changed by hand and is left as it is: `git add` it when it is done";
const MARKED: &str = "has wordings to choose between: edit it, then `git add` it";
const MOVED: &str = "may have been moved to two places: keep one, and `git add` it";

pub(super) struct Stopped<'a> {
    pub(super) git: Git<'a>,
    pub(super) files: &'a [Unmerged],
    pub(super) project: &'a Project,
}

pub(super) struct Mended {
    /// Where the file belongs, which may not be where git put it.
    pub(super) path: String,
    pub(super) changes: Vec<Change>,
    /// What is left for the user to do.
    pub(super) rest: Option<&'static str>,
    /// Evidence that the changes take out of the file.
    pub(super) stranded: Vec<Stranded>,
}

/// A file's merge, before it is compared with the work tree.
struct Joined {
    place: Place,
    merged: Merged,
    stranded: Vec<Stranded>,
}

impl Stopped<'_> {
    pub(super) fn mend(&self, file: &Unmerged) -> Mended {
        let mended = self.merge(file).and_then(|joined| self.write(file, joined));
        mended.unwrap_or_else(|why| Mended {
            path: file.path.clone(),
            changes: Vec::new(),
            rest: Some(why),
            stranded: Vec::new(),
        })
    }

    fn merge(&self, file: &Unmerged) -> Result<Joined, &'static str> {
        let by_entry = |path: &str, dialect, versions: [&[u8]; 3]| {
            let merged = merge_as(Some(dialect), path, versions, MARKER_WIDTH);
            let stranded = Stranded::all(dialect, path, versions);
            Joined { place: Place::project(path, dialect), merged, stranded }
        };
        let stages = file.stages.each_ref().map(|stage| stage.as_deref().unwrap_or_default());
        if !file.holds_text() {
            return Err(FOREIGN);
        }
        let own;
        Ok(match dialect(&self.project.layout, &file.path) {
            None => {
                let home;
                (home, own) = self.stray(file).ok_or(FOREIGN)?;
                by_entry(&home, Format::Frontmatter.into(), [stages[0], &own, b""])
            }
            Some(dialect) if file.is_one_sided() && self.vacated().next().is_some() => {
                own = self.newcomer(file, dialect).ok_or(MOVED)?;
                by_entry(&file.path, dialect, [b"", &own, b""])
            }
            Some(dialect) => {
                let history = History::new(self.git, &file.path);
                let squashes = Squashes::new(&history, dialect);
                let base = file.their_tip(&history).map(|tip| squashes.base(&tip, stages));
                by_entry(
                    &file.path,
                    dialect,
                    [base.as_deref().unwrap_or(stages[0]), stages[1], stages[2]],
                )
            }
        })
    }

    fn write(&self, file: &Unmerged, joined: Joined) -> Result<Mended, &'static str> {
        let Joined { place, merged, stranded } = joined;
        let ([_, ours, theirs], path) = (&file.stages, place.path.to_string());
        let after = Document::parse(place.dialect, &path, merged.bytes);
        // Git may have merged into a stage already, and left markers of its own there.
        let has_markers = after.obstacle().is_some_and(|found| found.code == "conflict-markers");
        let rest = (merged.conflicts > 0 || has_markers).then_some(MARKED);
        let is_removed = (ours.is_none() || theirs.is_none()) && after.text().trim().is_empty();
        let mut after = if is_removed { None } else { Some(Arc::new(after)) };
        let before = self.project.source.read(&file.path, place.dialect).map(Arc::new);
        let in_place = Place::project(&*file.path, place.dialect);
        let mut changes = Vec::new();
        if path != file.path && after.is_some() {
            changes.push(Change { place, before: None, after: after.take() });
        }
        let [found, wanted] = [&before, &after].map(|one| one.as_deref().map(Document::to_bytes));
        if found != wanted {
            if !found.is_some_and(|bytes| file.is_untouched(&bytes)) {
                return Err(BY_HAND);
            }
            changes.push(Change { place: in_place, before, after });
        }
        Ok(Mended { path, changes, rest, stranded })
    }

    /// The bases of the files that git takes each side to have moved to a place of its own.
    fn vacated(&self) -> impl Iterator<Item = &[u8]> {
        self.files.iter().filter_map(|file| match &file.stages {
            [Some(base), None, None] => Some(base.as_slice()),
            _ => None,
        })
    }

    /// Where each side removed one instinct and added another, git blends the two new files. This
    /// is the file as its side wrote it, unless it truly was moved.
    fn newcomer(&self, file: &Unmerged, dialect: Dialect) -> Option<Vec<u8>> {
        let ids = |bytes: &[u8]| -> Vec<_> {
            let document = Document::parse(dialect, &file.path, bytes.into());
            document.items().iter().map(|item| item.entry.id()).collect()
        };
        let committed = file.only_side(self.git)?.read(&file.path)?;
        let own = ids(&committed);
        let is_moved = self.vacated().flat_map(ids).any(|id| own.contains(&id));
        (!own.is_empty() && !is_moved).then_some(committed)
    }

    /// When a folder's last instinct goes into a new archive, git moves the other side's new ones
    /// beside that archive. This is the path and content that such a file came with.
    fn stray(&self, file: &Unmerged) -> Option<(String, Vec<u8>)> {
        let (layout, instincts) = (&self.project.layout, Format::Frontmatter.into());
        let path = Utf8Path::new(&file.path);
        if path.parent() != Utf8Path::new(&layout.archive().path).parent() {
            return None;
        }
        let side = file.only_side(self.git).filter(|side| side.read(&file.path).is_none())?;
        let home = side.paths().into_iter().find(|home| {
            Utf8Path::new(home).file_name() == path.file_name()
                && dialect(layout, home) == Some(instincts)
                && self.project.source.read(home, instincts).is_none()
        })?;
        side.read(&home).map(|bytes| (home, bytes))
    }
}

/// How one of the project's stores is merged. A doc is prose.
fn dialect(layout: &Layout, path: &str) -> Option<Dialect> {
    let holding = |source: Source| match source {
        Source::File(place) => (place.path == path).then_some(place),
        Source::Tree(place, _) => Utf8Path::new(path).starts_with(&place.path).then_some(place),
    };
    let place = layout.sources(Kinds::ALL | Kinds::ARCHIVE).into_iter().find_map(holding);
    match place.map(|place| place.dialect).or_else(|| of_path(path))? {
        Dialect::Entries(format) if format.kind() == Kind::Doc => Some(Dialect::Prose),
        dialect => Some(dialect),
    }
}
