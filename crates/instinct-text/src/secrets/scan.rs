//! The small string steps that the scanners share.

/// The longest start of `text` whose characters all pass `test`.
pub(super) fn leading(text: &str, test: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c| !test(c)).unwrap_or(text.len())]
}

/// `text` after `prefix`, in any ASCII case.
pub(super) fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

pub(super) fn is_identifier(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub(super) fn is_base64(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '+' | '/' | '=')
}

pub(super) fn is_base64_url(c: char) -> bool {
    is_identifier(c) || c == '-'
}

/// The runs of ASCII letters and digits in `text`.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// The stretches of `text` between white space, each with the byte at which it starts.
pub(super) fn spaced_words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = 0;
    text.split_inclusive(char::is_whitespace).filter_map(move |piece| {
        let at = next;
        next += piece.len();
        let word = piece.trim_end();
        (!word.is_empty()).then_some((at, word))
    })
}
