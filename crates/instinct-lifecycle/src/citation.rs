//! What a lesson points at.

/// A cited path without its `:15-30` or `#L15`.
pub(crate) fn without_line(mut path: &str) -> &str {
    while let Some((file, place)) = path.rsplit_once([':', '#'])
        && place.contains(|c: char| c.is_ascii_digit())
        && place.chars().all(|c| c.is_ascii_digit() || "L-–,".contains(c))
    {
        path = file;
    }
    path
}
