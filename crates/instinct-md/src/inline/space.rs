//! White space, in which a stray byte-order mark counts too.

#[inline]
pub(crate) fn is_space(c: char) -> bool {
    !c.is_ascii_graphic() && (c.is_whitespace() || c == '\u{feff}')
}

pub(crate) fn trim(text: &str) -> &str {
    trim_end(trim_start(text))
}

/// Spaces are nearly always plain ones, which can be passed over without decoding.
#[inline]
pub(crate) fn trim_start(text: &str) -> &str {
    let text = text.trim_ascii_start();
    match text.as_bytes().first() {
        Some(first) if !first.is_ascii_graphic() => text.trim_start_matches(is_space),
        _ => text,
    }
}

#[inline]
pub(crate) fn trim_end(text: &str) -> &str {
    let text = text.trim_ascii_end();
    match text.as_bytes().last() {
        Some(last) if !last.is_ascii_graphic() => text.trim_end_matches(is_space),
        _ => text,
    }
}

/// A quick test, which may miss a trimmed text but never passes another.
#[inline]
pub(crate) fn is_trimmed(text: &str) -> bool {
    let bytes = text.as_bytes();
    bytes.first().is_none_or(u8::is_ascii_graphic) && bytes.last().is_none_or(u8::is_ascii_graphic)
}
