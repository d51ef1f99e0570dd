//! Paths in prose.

/// A cited path without its `:15-30` or `#L15`.
pub fn without_line(mut path: &str) -> &str {
    while let Some((file, place)) = path.rsplit_once([':', '#'])
        && place.contains(|c: char| c.is_ascii_digit())
        && place.chars().all(|c| c.is_ascii_digit() || "L-–,".contains(c))
    {
        path = file;
    }
    path
}

/// Whether it names one file, and is no pattern or placeholder.
pub(super) fn is_concrete(path: &str) -> bool {
    !path.is_empty()
        && !path.contains(['*', '?', '<', '>', '{', '}', '$', '…'])
        && !path.contains("...")
}

/// Whether a word is a path in the project. It errs towards no, since `and/or` is more common.
pub(super) fn looks_like_one(word: &str, in_code: bool) -> bool {
    let Some((folders, name)) = without_line(word).rsplit_once('/') else { return false };
    let first = folders.split('/').next().unwrap_or_default();
    let is_extension = |end: &str| {
        end.len() <= 10
            && end.starts_with(|c: char| c.is_ascii_lowercase())
            && end.bytes().all(|b| b.is_ascii_alphanumeric())
    };
    let is_file = name.rsplit_once('.').is_some_and(|(_, end)| is_extension(end));
    // A dot inside the first part makes it a host or a product.
    let is_relative = !first.is_empty() && !first.trim_start_matches('.').contains('.');
    (is_file || name.is_empty() && in_code)
        && is_relative
        && is_concrete(word)
        && folders.chars().chain(name.chars()).all(|c| c.is_alphanumeric() || "/._-+".contains(c))
}
