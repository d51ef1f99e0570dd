//! Cleans a text for keeping and for showing.

use std::borrow::Cow;

use memchr::{memchr, memrchr};
use unicode_normalization::{
    IsNormalized, UnicodeNormalization, char::canonical_combining_class, is_nfc, is_nfc_quick,
};

use super::{is_space, trim, trim_end};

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
    // Most lines are kept as they are, and are copied many at a time. Going line by line instead
    // takes about a sixth more instructions to read a solution doc.
    while let Some(at) = first_untidy_byte(rest.as_bytes()) {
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
fn first_untidy_byte(text: &[u8]) -> Option<usize> {
    const BLOCK: usize = 32;
    let is_untidy =
        |byte, next| !is_plain(byte) & (byte != b'\n') | (byte == b' ') & (next == b'\n');
    // With no early exit, this compiles to vector code.
    let is_clear = |block: &&[u8; BLOCK + 1]| {
        !(0..BLOCK).fold(false, |any, at| any | is_untidy(block[at], block[at + 1]))
    };
    let mut start = 0;
    while text[start..].first_chunk().filter(is_clear).is_some() {
        start += BLOCK;
    }
    (start..text.len()).find(|&at| is_untidy(text[at], text.get(at + 1).copied().unwrap_or(0)))
}

fn is_plain(byte: u8) -> bool {
    (b' '..=b'~').contains(&byte)
}

/// The characters that are not printable ASCII.
pub(crate) fn unusual(text: &str) -> impl Iterator<Item = char> {
    // Most texts have none. With no early exit, this test compiles to vector code.
    let is_all_plain = text.bytes().fold(true, |plain, byte| plain & is_plain(byte));
    let rest = if is_all_plain { "" } else { text };
    rest.chars().filter(|c| !matches!(c, ' '..='~'))
}

/// Whether it is one line, which [`tidy`] would leave as it is.
fn is_tidy(text: &str) -> bool {
    unusual(text).all(|c| {
        !is_space(c)
            && visible_sign(c).is_none()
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
    if unusual(text).all(|c| visible_sign(c).is_none()) {
        return text.into();
    }
    text.chars().map(|c| visible_sign(c).unwrap_or(c)).collect()
}

fn visible_sign(c: char) -> Option<char> {
    match c {
        '\n' | '\t' => None,
        '\0'..='\u{1f}' => char::from_u32(0x2400 + u32::from(c)),
        '\u{7f}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Some('␦'),
        '\u{fffe}' | '\u{ffff}' => Some('␦'),
        _ => None,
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
