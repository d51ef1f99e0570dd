//! Daily notes, `context/memory/YYYY-MM-DD.md`, in a project that has a `context` folder.

use instinct_core::{Category, Entry, Format, Removal};
use instinct_md::Dialect;

use crate::{
    model::code::Code,
    project::{
        daily_note::day_of,
        draft::Draft,
        layout::{DAILY_NOTES, Place},
    },
};

const KEPT_FOR_DAYS: u32 = 30;

/// Today's note, and the line to add to it, if the project keeps notes.
pub(crate) fn today(draft: &Draft<'_>, line: &str) -> Option<(String, Entry)> {
    let mut bullet = Entry::new(Format::Memory, line);
    bullet.category = Some(Category::new("Extracted Patterns"));
    draft
        .project
        .source
        .has_folder("context")
        .then(|| (format!("{DAILY_NOTES}/{}.md", draft.at.today()), bullet))
}

/// Moves the old notes to the archive, each as one doc.
pub(crate) fn sweep(draft: &mut Draft<'_>) {
    let today = draft.at.today();
    let is_old = |path: &str| day_of(path).is_some_and(|day| today.days_since(day) > KEPT_FOR_DAYS);
    for note in draft.project.source.read_tree(DAILY_NOTES, Format::Solution.into(), &is_old) {
        let Some(item) =
            note.items().first().filter(|_| note.obstacle().is_none() && is_old(note.path()))
        else {
            continue;
        };
        let (mut entry, reason) =
            (item.entry.clone(), format!("a daily note older than {KEPT_FOR_DAYS} days"));
        draft.did(Code::Pruned, format!("Archived {}: {reason}", note.path()));
        entry.details_mut().removal =
            Some(Removal::new(today, reason, note.path().into(), note.original(item)));
        draft.add(draft.project.layout.archive(), entry);
        draft.delete(Place::project(note.path(), Dialect::Prose));
    }
}
