//! File names that are safe on every system, in any script.

use foldhash::HashSet;
use instinct_core::{Category, Format};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::draft::Draft;

/// Well below the 255 that file systems allow, even once a name is decomposed.
const MAX_BYTES: usize = 80;

/// The words of `text` in lower case, between hyphens. Empty if it has none.
pub(super) fn slug(text: &str) -> String {
    let text: String = text.to_lowercase().nfc().filter(|c| !matches!(c, '\'' | '’')).collect();
    let words = text.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
    let mut slug =
        words.filter(|w| w.contains(char::is_alphanumeric)).collect::<Vec<_>>().join("-");
    if slug.len() > MAX_BYTES {
        let end = (0..=MAX_BYTES).rfind(|at| slug.is_char_boundary(*at)).unwrap_or(0);
        let word_end = slug[..end].rfind('-').filter(|at| *at > MAX_BYTES / 2);
        slug.truncate(word_end.unwrap_or(end));
    }
    if is_device(&slug) { slug + "-doc" } else { slug }
}

/// Windows keeps these names for itself, whatever the extension.
fn is_device(name: &str) -> bool {
    let port = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    matches!(name, "con" | "prn" | "aux" | "nul")
        || port.is_some_and(|number| number.len() == 1 && number.starts_with(char::is_numeric))
}

/// A path that no file has, not even on a system that ignores case.
pub(super) fn free_path(draft: &Draft<'_>, format: Format, category: &str, title: &str) -> String {
    let store = draft.snapshot.layout.home(format).path;
    let paths = || {
        let files = draft.snapshot.documents().map(|file| file.path());
        files.chain(draft.lessons().map(|lesson| lesson.path))
    };
    // The project may have this folder already, in a spelling of its own.
    let wanted = Category::new(category);
    let folders = paths().filter_map(|path| path.strip_prefix(&store)?.strip_prefix('/'));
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
