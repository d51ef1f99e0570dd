//! The text within a block: its white space, code spans and comments.

mod tidy;

use foldhash::HashMap;

pub(crate) use self::tidy::{as_one_line, paragraphs, unusual};
pub use self::tidy::{one_line, printable};
use crate::edit::{Span, span_of};

/// White space, in which a stray byte-order mark counts too.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

pub(crate) fn trim(text: &str) -> &str {
    trim_end(trim_start(text))
}

/// Trims bytes first, and decodes characters only if it must. Decoding every time took a tenth of
/// the instructions of reading pipe and front-matter files.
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

/// Like [`str::split_once`] at a colon, whose set-up costs more than the search of a short key.
pub(crate) fn split_at_colon(text: &str) -> Option<(&str, &str)> {
    let at = text.bytes().position(|byte| byte == b':')?;
    Some((&text[..at], &text[at + 1..]))
}

pub(crate) fn non_empty(text: String) -> Option<String> {
    if text.is_empty() { None } else { Some(text) }
}

/// The slice of `text` from the start of `first` to the end of `last`.
pub(crate) fn through<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    text.get(span_of(text, first).start..span_of(text, last).end).unwrap_or_default()
}

/// The code spans of a text, in order, backticks included.
pub(crate) fn code_spans(text: &str) -> Vec<Span> {
    let runs: Vec<Span> = text
        .split(|c| c != '`')
        .filter(|run| !run.is_empty())
        .map(|run| span_of(text, run))
        .collect();
    // A run of backticks is closed by the next run of the same length.
    let mut next_of_length = HashMap::default();
    let mut partners: Vec<_> =
        runs.iter().enumerate().rev().map(|(i, run)| next_of_length.insert(run.len(), i)).collect();
    partners.reverse();
    let mut spans = Vec::new();
    let mut i = 0;
    while let Some(partner) = partners.get(i) {
        spans.extend(partner.map(|close| runs[i].start..runs[close].end));
        i = partner.unwrap_or(i) + 1;
    }
    spans
}

pub(crate) fn within(spans: &[Span], at: usize) -> bool {
    spans.get(spans.partition_point(|span| span.end <= at)).is_some_and(|span| span.contains(&at))
}

pub(crate) fn leaves_comment_open(line: &str) -> bool {
    line.contains('<')
        && line.rfind("<!--").is_some_and(|at| {
            !line[at..].contains("-->")
                && !line[..at].ends_with('\\')
                && !within(&code_spans(line), at)
        })
}

/// Splits the comments at the end of `content` from the rest. Each keeps its delimiters.
pub(crate) fn trailing_comments(mut content: &str) -> (&str, Vec<&str>) {
    let mut comments = Vec::new();
    while let Some(inside) = content.strip_suffix("-->")
        && let Some(at) = inside.rfind("<!--")
        && !inside[..at].ends_with('\\')
        && !inside[at..].contains("-->")
    {
        comments.push(&content[at..]);
        content = content[..at].trim_end_matches(is_space);
    }
    (content, comments)
}

/// The value of a comment such as `<!-- corrected 2 -->`, if its first word is `name`.
pub(crate) fn comment_value<'a>(comment: &'a str, name: &str) -> Option<&'a str> {
    let inside = trim(comment.strip_prefix("<!--")?.strip_suffix("-->")?);
    strip_prefix_ci(inside, name).map(|value| trim(value.trim_start_matches(':')))
}

pub(crate) fn strip_prefix_ci<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    if start.eq_ignore_ascii_case(prefix) { Some(rest) } else { None }
}

/// Splits a trailing `NOTE: ...` from the end of `text`.
pub(crate) fn decision(text: &str) -> (&str, Option<&str>) {
    if !text.contains("NOTE:") {
        return (text, None);
    }
    let code = code_spans(text);
    let starts_word = |at: usize| !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '\\');
    match text.match_indices("NOTE:").find(|(at, _)| starts_word(*at) && !within(&code, *at)) {
        Some((at, _)) => (trim_end(&text[..at]), Some(&text[at..])),
        None => (text, None),
    }
}
