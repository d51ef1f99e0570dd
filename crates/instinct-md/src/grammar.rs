//! The pieces of line grammar that formats share.
//!
//! Every parser returns slices of its input, so that an edit can find a value's place in the file.

use nom::{
    IResult, Parser,
    branch::alt,
    bytes::complete::{tag, take_until},
    character::complete::{char, one_of},
    combinator::rest,
    sequence::{preceded, terminated},
};

use crate::inline::{strip_prefix_ci, trim, trim_start};

/// What is left of the input, and what was read. Formats word their own errors.
pub(crate) type Parsed<'a, T> = IResult<&'a str, T, ()>;

const NO_MATCH: nom::Err<()> = nom::Err::Error(());

/// Any white space, or none.
#[inline]
pub(crate) fn space(input: &str) -> Parsed<'_, ()> {
    Ok((trim_start(input), ()))
}

/// An ASCII word in any letter case. nom's `tag_no_case` would take the Kelvin sign for a `k`.
pub(crate) fn keyword<'a>(word: &'static str) -> impl Fn(&'a str) -> Parsed<'a, ()> {
    move |input| Ok((strip_prefix_ci(input, word).ok_or(NO_MATCH)?, ()))
}

/// The text between `open` and the next `close`.
pub(crate) fn between<'a>(
    open: &'static str,
    close: &'static str,
) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    move |input| preceded(tag(open), terminated(take_until(close), tag(close))).parse(input)
}

/// The text before the first match of `end`, and what `end` read. `end` is tried at each `mark`
/// that no backslash escapes.
pub(crate) fn text_until<'a, T>(
    mark: u8,
    end: impl Fn(&'a str) -> Parsed<'a, T>,
) -> impl Fn(&'a str) -> Parsed<'a, (&'a str, T)> {
    move |input| {
        for at in memchr::memchr_iter(mark, input.as_bytes()) {
            let (text, here) = input.split_at(at);
            if !text.ends_with('\\')
                && let Ok((rest, found)) = end(here)
            {
                return Ok((rest, (text, found)));
            }
        }
        Err(NO_MATCH)
    }
}

/// `key:`
#[inline]
pub(crate) fn key(input: &str) -> Parsed<'_, &str> {
    terminated(word, (space, char(':'))).parse(input)
}

/// An ASCII letter, then letters, digits, `_` and `-`. It counts bytes, because `take_while`,
/// which decodes characters, was the costliest step in reading a pipe file.
fn word(input: &str) -> Parsed<'_, &str> {
    if !input.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Err(NO_MATCH);
    }
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    let (word, rest) = input.split_at(input.bytes().take_while(in_word).count());
    Ok((rest, word))
}

/// The two ways to mark bold text. We write the first; a linter may change it to the second.
pub(crate) const BOLD: [&str; 2] = ["**", "__"];

pub(crate) fn starts_bold(text: &str) -> bool {
    BOLD.iter().any(|mark| text.starts_with(mark))
}

/// Each place in `text` at which bold text may start.
pub(crate) fn bold_starts(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    memchr::memchr2_iter(b'*', b'_', text.as_bytes()).filter(|at| starts_bold(&text[*at..]))
}

/// The name and value of `**Label:** value` or `**Label**: value`, or of the same in underscores.
pub(crate) fn label(text: &str) -> Option<(&str, &str)> {
    let mark = match text.as_bytes() {
        [b'*', b'*', ..] => "**",
        // `__init__:` is a name from code.
        [b'_', b'_', first, ..] if !first.is_ascii_lowercase() => "__",
        _ => return None,
    };
    let bold = || between(mark, mark).map(trim);
    let colon_inside = bold().map_opt(|name| name.strip_suffix([':', '：']));
    let colon_outside = terminated(bold(), (space, one_of(":：")));
    let (_, (name, value)) = (alt((colon_inside, colon_outside)), rest).parse(text).ok()?;
    Some((trim(name), trim(value)))
}
