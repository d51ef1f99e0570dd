//! Where a new doc goes.

use foldhash::HashSet;
use instinct_core::Category;
use instinct_text::slug::slug;
use unicode_normalization::UnicodeNormalization;

use crate::project::draft::Draft;

/// A path that no file has, not even on a system that ignores case.
pub(super) fn free_path(draft: &Draft<'_>, store: &str, category: &str, title: &str) -> String {
    let paths = || {
        let files = draft.project.documents().map(|file| file.path());
        files.chain(draft.lessons().map(|lesson| lesson.path))
    };
    // The project may have this folder already, in a spelling of its own.
    let wanted = Category::new(category);
    let folders = paths().filter_map(|path| path.strip_prefix(store)?.strip_prefix('/'));
    let folder = folders
        .filter_map(|path| Some(path.rsplit_once('/')?.0))
        .filter(|folder| Category::new(folder) == wanted)
        .min_by_key(|folder| *folder != category)
        .unwrap_or(category);

    let fold = |path: &str| path.to_lowercase().nfc().collect::<String>();
    let taken: HashSet<_> = paths().map(fold).collect();
    let name = Some(slug(title)).filter(|name| !name.is_empty()).unwrap_or_else(|| "doc".into());
    let (mut path, mut copy) = (format!("{store}/{folder}/{name}.md"), 1);
    while taken.contains(&fold(&path)) || draft.has_file(&path) {
        copy += 1;
        path = format!("{store}/{folder}/{name}-{copy}.md");
    }
    path
}
