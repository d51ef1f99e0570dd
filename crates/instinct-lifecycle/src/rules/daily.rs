//! Daily notes, `context/memory/YYYY-MM-DD.md`, in a project that has a `context` folder.

use instinct_core::{Category, Entry, Kind, Removal};
use instinct_md::Dialect;

use crate::{
    model::{code::Code, wording::plural},
    project::{
        daily_note::day_of,
        draft::Draft,
        layout::{DAILY_NOTES, Place},
    },
};

/// Today's note, and the line to add to it, if the project keeps notes.
pub(crate) fn today(draft: &Draft<'_>, line: &str) -> Option<(String, Entry)> {
    if !draft.project.source.has_folder("context") {
        return None;
    }
    let mut bullet = Entry::new(Kind::Rule.default_format(), line);
    bullet.category = Some(Category::new("Extracted Patterns"));
    Some((format!("{DAILY_NOTES}/{}.md", draft.at.today()), bullet))
}

/// Moves the old notes to the archive, each as one doc.
pub(crate) fn sweep(draft: &mut Draft<'_>) {
    let today = draft.at.today();
    let kept_days = draft.policy().archive_notes_after_days;
    let is_old = |path: &str| day_of(path).is_some_and(|day| today.days_since(day) > kept_days);
    let as_doc = Kind::Doc.default_format().into();
    for note in draft.project.source.read_tree(DAILY_NOTES, as_doc, &is_old) {
        // A link is read under its target's path, which may be no old note.
        if note.obstacle().is_some() || !is_old(note.path()) {
            continue;
        }
        let Some(item) = note.items().first() else { continue };
        let mut entry = item.entry.clone();
        let reason = format!("a daily note older than {}", plural(kept_days as usize, "day"));
        draft.did(Code::Pruned, format!("Archived {}: {reason}", note.path()));
        entry.details_mut().removal =
            Some(Removal::new(today, reason, note.path().into(), note.original(item)));
        draft.add(draft.project.layout.archive(), entry);
        draft.delete(Place::project(note.path(), Dialect::Prose));
    }
}
