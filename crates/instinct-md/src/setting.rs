//! Edits one top-level key of a YAML file, by span.

use crate::{
    edit::{self, Edit},
    front_matter::FrontMatter,
    scan,
};

/// `text` with a plain word as the value of a key, or with `None` without the key. The key is the
/// first of `names` that the text has, else the first of all. Comments stay.
///
/// ```
/// let text = instinct_md::internal::with_setting("format: pipe # ours\r\n", &["format"], Some("coach"));
/// assert_eq!(text, "format: coach # ours\r\n");
/// ```
pub fn with_setting(text: &str, names: &[&str], word: Option<&str>) -> String {
    let keys = FrontMatter::bare(text, 0..text.len(), 1);
    let present = names.iter().find(|name| keys.get(name).is_some());
    let Some(name) = present.or(names.first()) else { return text.into() };
    let Some(word) = word else {
        return edit::apply(text, keys.remove(name).into_iter().collect());
    };
    let set = keys.set(name, &format!(" {word}"));
    let edit = if present.is_some() {
        set
    } else {
        let end = scan::lines(text).find(|line| line.content == "...");
        let at = end.map_or(text.len(), |line| line.span.start);
        let gap = if at == 0 || text[..at].ends_with(['\n', '\r']) { "" } else { "\n" };
        Edit::insert(at, format!("{gap}{}", set.text))
    };
    edit::apply(text, vec![edit])
}
