//! The text within a block: the small pieces of syntax that formats share.

mod space;
mod tidy;

use foldhash::HashMap;

pub use self::tidy::{one_line, printable};
pub(crate) use self::{
    space::{is_space, is_trimmed, trim, trim_end, trim_start},
    tidy::{as_one_line, paragraphs, unusual},
};
use crate::edit::{Span, span_of};

/// Like [`str::split_once`] at a colon, which is slow to start when the colon is near.
pub(crate) fn split_at_colon(text: &str) -> Option<(&str, &str)> {
    let at = text.bytes().position(|byte| byte == b':')?;
    Some((&text[..at], &text[at + 1..]))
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
    let mut next_of_length = HashMap::default();
    let mut partners: Vec<_> =
        runs.iter().enumerate().rev().map(|(i, run)| next_of_length.insert(run.len(), i)).collect();
    partners.reverse();
    let (mut spans, mut i) = (Vec::new(), 0);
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
    line.rfind("<!--").is_some_and(|at| {
        !line[at..].contains("-->") && !line[..at].ends_with('\\') && !within(&code_spans(line), at)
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
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Splits `key: value`, where the key is one word. The value is not trimmed.
pub(crate) fn key_value(text: &str) -> Option<(&str, &str)> {
    let in_key = |b: &u8| b.is_ascii_alphanumeric() || matches!(b, b'_' | b'-');
    let (key, rest) = text.split_at(text.bytes().take_while(in_key).count());
    let value = trim_start(rest).strip_prefix(':')?;
    key.starts_with(|c: char| c.is_ascii_alphabetic()).then_some((key, value))
}

/// Splits `**Label:** value` or `**Label**: value`.
pub(crate) fn label(text: &str) -> Option<(&str, &str)> {
    const COLONS: [char; 2] = [':', '：'];
    let (name, rest) = text.strip_prefix("**")?.split_once("**")?;
    match trim(name).strip_suffix(COLONS) {
        Some(name) => Some((trim(name), trim(rest))),
        None => Some((trim(name), trim(trim(rest).strip_prefix(COLONS)?))),
    }
}

/// Splits `[text](target)` from the start of `text`: the link's text, its target and the rest.
pub(crate) fn link(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = text.strip_prefix('[')?.split_once(']')?;
    let (target, rest) = rest.strip_prefix('(')?.split_once(')')?;
    Some((name, target, rest))
}

/// Splits a trailing `NOTE: ...` from the end of `text`.
pub(crate) fn decision(text: &str) -> (&str, Option<&str>) {
    let starts_word = |at: usize| !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '\\');
    let mut marks = memchr::memchr_iter(b':', text.as_bytes())
        .filter_map(|colon| text[..colon].strip_suffix("NOTE").map(str::len))
        .filter(|at| starts_word(*at))
        .peekable();
    let code = if marks.peek().is_some() { code_spans(text) } else { Vec::new() };
    match marks.find(|at| !within(&code, *at)) {
        Some(at) => (text[..at].trim_end_matches(is_space), Some(&text[at..])),
        None => (text, None),
    }
}
