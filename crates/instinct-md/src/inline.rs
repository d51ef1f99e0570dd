//! The text within a block: cleaning it, and the small pieces of syntax that formats share.

use std::borrow::Cow;

use foldhash::HashMap;
use memchr::{memchr, memrchr};
use unicode_normalization::{
    IsNormalized, UnicodeNormalization, char::canonical_combining_class, is_nfc, is_nfc_quick,
};

use crate::edit::{Span, span_of};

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

fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Text as a one-line format keeps it: trimmed, in NFC, [`printable`], with a plain space for each
/// line break, tab and no-break space.
///
/// ```
/// assert_eq!(instinct_md::internal::one_line(" Use pnpm\r\n  over\u{a0}npm "), "Use pnpm over npm");
/// ```
pub fn one_line(text: &str) -> String {
    as_one_line(text).into()
}

/// [`one_line`], with no copy of a text that is one already.
pub(crate) fn as_one_line(text: &str) -> Cow<'_, str> {
    let text = trim(text);
    if is_tidy(text) {
        return text.into();
    }
    let parts: Vec<_> =
        text.split(is_line_break).map(trim).filter(|part| !part.is_empty()).collect();
    tidy(&parts.join(" ")).replace('\t', " ").into()
}

/// Text as a format with paragraphs keeps it: like [`one_line`], but with its line breaks.
pub(crate) fn paragraphs(text: &str) -> String {
    let mut rest = trim(text);
    let mut kept = String::with_capacity(rest.len());
    // Most lines are kept as they are, and are copied many at a time.
    while let Some(at) = first_oddity(rest.as_bytes()) {
        let start = memrchr(b'\n', &rest.as_bytes()[..at]).map_or(0, |end| end + 1);
        let end = memchr(b'\n', &rest.as_bytes()[at..]).map_or(rest.len(), |end| at + end);
        kept += &rest[..start];
        let line = rest[start..end].strip_suffix('\r').unwrap_or(&rest[start..end]);
        if is_tidy(line) {
            kept += line.trim_ascii_end();
        } else {
            let parts = line.split(is_line_break).map(|part| tidy(trim_end(part)));
            kept += &parts.collect::<Vec<_>>().join("\n");
        }
        rest = &rest[end..];
    }
    kept + rest
}

/// The first byte that is neither printable ASCII nor a line feed, or is a space that ends a line.
fn first_oddity(text: &[u8]) -> Option<usize> {
    const BLOCK: usize = 32;
    let is_odd = |byte, next| !is_plain(byte) & (byte != b'\n') | (byte == b' ') & (next == b'\n');
    // With no early exit, this compiles to vector code.
    let is_clear = |block: &&[u8; BLOCK + 1]| {
        !(0..BLOCK).fold(false, |any, at| any | is_odd(block[at], block[at + 1]))
    };
    let mut start = 0;
    while text[start..].first_chunk().filter(is_clear).is_some() {
        start += BLOCK;
    }
    (start..text.len()).find(|&at| is_odd(text[at], text.get(at + 1).copied().unwrap_or(0)))
}

fn is_plain(byte: u8) -> bool {
    (b' '..=b'~').contains(&byte)
}

/// The characters that are not printable ASCII. Most texts have none, which is quick to see.
pub(crate) fn unusual(text: &str) -> impl Iterator<Item = char> {
    let is_all_plain = text.bytes().fold(true, |plain, byte| plain & is_plain(byte));
    let mut rest = if is_all_plain { "" } else { text };
    std::iter::from_fn(move || {
        let mut chars = rest[rest.bytes().position(|byte| !is_plain(byte))?..].chars();
        let next = chars.next();
        rest = chars.as_str();
        next
    })
}

/// Whether it is one line, which [`tidy`] would leave as it is.
fn is_tidy(text: &str) -> bool {
    unusual(text).all(|c| {
        !is_space(c)
            && sign(c).is_none()
            && canonical_combining_class(c) == 0
            && is_nfc_quick([c].into_iter()) == IsNormalized::Yes
    })
}

fn tidy(text: &str) -> String {
    let text = printable(text);
    if text.is_ascii() {
        return text.into();
    }
    let text = text.replace(['\u{a0}', '\u{202f}', '\u{2007}'], " ");
    if is_nfc(&text) { text } else { text.nfc().collect() }
}

/// Replaces what a terminal would obey, rather than show, with a visible sign. Line feeds and tabs
/// stay.
///
/// ```
/// assert_eq!(instinct_md::printable("\u{1b}[2J"), "␛[2J");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    match unusual(text).any(|c| sign(c).is_some()) {
        true => text.chars().map(|c| sign(c).unwrap_or(c)).collect(),
        false => text.into(),
    }
}

fn sign(c: char) -> Option<char> {
    match c {
        '\n' | '\t' => None,
        '\0'..='\u{1f}' => char::from_u32(0x2400 + u32::from(c)),
        '\u{7f}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Some('␦'),
        '\u{fffe}' | '\u{ffff}' => Some('␦'),
        _ => None,
    }
}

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

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_shortcuts_give_what_tidying_every_line_does(
            text in "([a-z ]{0,40}[\n\n\n\r\t é—数\u{301}\u{a0}\u{85}\u{1b}\u{202e}\u{2028}\u{212b}\u{feff}]{0,2}){0,8}"
        ) {
            let unified = trim(&text).replace("\r\n", "\n");
            let lines = || unified.split(is_line_break);
            let kept: Vec<_> = lines().map(|line| tidy(trim_end(line))).collect();
            prop_assert_eq!(paragraphs(&text), kept.join("\n"));
            let joined: Vec<_> = lines().map(trim).filter(|line| !line.is_empty()).collect();
            prop_assert_eq!(one_line(&text), tidy(&joined.join(" ")).replace('\t', " "));
        }
    }
}
