//! Keeps the index and the folders of a store of learnings in step with its docs.

use foldhash::HashSet;
use instinct_core::{Entry, Format, Scope, spec::Index};
use instinct_md::{
    Diagnostic, Dialect, Severity,
    internal::{LearningFolder, LearningIndex, one_line},
};

use super::folder;
use crate::{
    model::{code::Code, command::DocIndex, error::Error},
    project::{Project, draft::Draft, layout::Place, lesson::Lesson},
};

pub(crate) fn rebuild(draft: &mut Draft<'_>, command: &DocIndex) -> Result<(), Error> {
    let store = folder(draft, Format::Learning, command.scope.unwrap_or(Scope::Project))?;
    let index = file(&store, LearningIndex::FILE);
    let old = draft.text(&index);
    let new = rebuilt(draft.project, &store, draft.lessons(), old.as_deref().unwrap_or_default())?;
    if old.as_ref() == Some(&new) {
        draft.notice(Code::Unchanged, format!("{} is up to date", index.path));
        return Ok(());
    }
    if old.is_none() {
        create_folders(draft, &store);
    }
    draft.did(Code::Indexed, format!("Rebuilt {}", index.path));
    draft.write(index, new);
    Ok(())
}

/// Updates the index file, if the entry's format has one, after the entry was added, changed from
/// `was`, or removed.
pub(crate) fn follow(draft: &mut Draft<'_>, key: usize, was: Option<&Entry>) -> Result<(), Error> {
    let (lesson, is_live) = (draft.lesson(key), draft.is_live(key));
    if lesson.entry.format.spec().index != Index::File {
        return Ok(());
    }
    let store = folder(draft, lesson.entry.format, lesson.scope)?;
    let index = file(&store, LearningIndex::FILE);
    let Some(name) = below(&store, lesson.path) else { return Ok(()) };
    let text = match draft.text(&index) {
        Some(text) => {
            let mut changes = LearningIndex::new(&store.path, store.scope);
            if is_live {
                changes.list(name, lesson.entry, was);
            }
            let name = one_line(name);
            changes.apply(&text, |listed| !is_live && listed == name)?
        }
        None if is_live => rebuilt(draft.project, &store, draft.lessons(), "")?,
        None => return Ok(()),
    };
    if is_live && draft.text(&index).is_none() {
        create_folders(draft, &store);
    }
    draft.write(index, text);
    Ok(())
}

/// Whether a file is the index of the project's learnings, or only keeps one of their folders.
pub(crate) fn is_upkeep(project: &Project, path: &str) -> bool {
    let mut stores = project.layout.paths(Format::Learning).into_iter();
    let name = stores.find_map(|store| path.strip_prefix(store)?.strip_prefix('/'));
    name.is_some_and(|name| name == LearningIndex::FILE || name.ends_with("/.gitkeep"))
}

/// Mends the project's index, if it has one that is `chosen`.
#[cfg(feature = "store")]
pub(crate) fn mend(draft: &mut Draft<'_>, chosen: impl Fn(&str) -> bool) {
    if let Some((index, text)) = mended_index(draft.project).filter(|(at, _)| chosen(&at.path)) {
        draft.write(index, text);
    }
}

pub(crate) fn stale_index(project: &Project) -> Option<Diagnostic> {
    let (index, _) = mended_index(project)?;
    let message = "this index does not list the learnings as they are";
    let help = project.layout.wording.pick("rebuild the index", "run `instinct doc index`");
    Some(Diagnostic::new(Severity::Notice, "stale-index", message, help).at(&index.path, 1))
}

/// What the project's index should say, if it says something else.
fn mended_index(project: &Project) -> Option<(Place, String)> {
    let store = project.layout.home(Format::Learning);
    let index = file(&store, LearningIndex::FILE);
    let old =
        project.documents().find(|old| old.path() == index.path && old.obstacle().is_none())?;
    let new = rebuilt(project, &store, project.lessons(), old.text()).ok()?;
    (new != old.text()).then_some((index, new))
}

fn rebuilt<'a>(
    project: &Project,
    store: &Place,
    lessons: impl Iterator<Item = Lesson<'a>>,
    text: &str,
) -> Result<String, Diagnostic> {
    let mut changes = LearningIndex::new(&store.path, store.scope);
    for lesson in lessons.filter(|lesson| store.dialect == lesson.entry.format.into()) {
        if let Some(name) = below(store, lesson.path) {
            changes.list(name, lesson.entry, None);
        }
    }
    // A file that cannot be read, or is empty so far, keeps its lines.
    let unread = project.documents().filter(|file| file.items().is_empty());
    let unread: HashSet<_> =
        unread.filter_map(|file| below(store, file.path())).map(one_line).collect();
    changes.apply(text, |listed| !unread.contains(listed))
}

/// Git keeps no empty folder, so each gets a file.
fn create_folders(draft: &mut Draft<'_>, store: &Place) {
    for folder in LearningFolder::ALL {
        let keep = file(store, &format!("{}/.gitkeep", folder.name()));
        if draft.text(&keep).is_none() {
            draft.write(keep, String::new());
        }
    }
}

fn file(store: &Place, name: &str) -> Place {
    Place { path: format!("{}/{name}", store.path), dialect: Dialect::Prose, scope: store.scope }
}

fn below<'a>(store: &Place, path: &'a str) -> Option<&'a str> {
    path.strip_prefix(&store.path)?.strip_prefix('/')
}
