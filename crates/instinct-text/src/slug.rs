//! File names that are safe on every system, in any script.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Well below the 255 that file systems allow, even once a name is decomposed.
const MAX_BYTES: usize = 80;

/// The words of `text` in lower case, between hyphens. Empty if it has none.
pub fn slug(text: &str) -> String {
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

/// Whether `name` can be a file's name, as it is, on every system.
pub fn is_safe(name: &str) -> bool {
    name.len() <= 2 * MAX_BYTES
        && name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || is_combining_mark(c) || "-_.".contains(c))
        && !name.contains("..")
        && !name.ends_with('.')
        && !is_device(&name.split('.').next().unwrap_or_default().to_lowercase())
        && !name.eq_ignore_ascii_case("readme")
}
