//! The dates, numbers and tags that people put before a lesson's words.

use crate::inline::{is_space, trim};

const NUMBERED: [&str; 6] = ["lesson", "learning", "rule", "entry", "mistake", "bug"];

/// `title` without a start such as `2026-03-21 -`, `[hits: 2]`, `L-001:` or `Lesson 3:`.
pub(super) fn without_tags(title: &str) -> &str {
    let mut rest = trim(title);
    while let Some(after) = after_tag(rest) {
        rest = after.trim_start_matches(|c| ":：.-–—|·".contains(c) || is_space(c));
    }
    rest
}

/// Whether a date or a serial number marks `title` as that of one entry among many.
pub(super) fn is_tagged(title: &str) -> bool {
    after_tag(title).is_some() || title.rsplit('(').next().is_some_and(starts_with_date)
}

/// A bullet's words without a tag in brackets, such as `[hits: 2]`.
pub(super) fn without_brackets(words: &str) -> &str {
    after_brackets(words).map_or(words, trim)
}

fn after_brackets(text: &str) -> Option<&str> {
    let (tag, rest) = text.strip_prefix('[')?.split_once(']')?;
    let is_tag = tag.contains(|c: char| c.is_ascii_digit()) && !rest.starts_with(['(', '[']);
    if is_tag { Some(rest) } else { None }
}

fn after_tag(text: &str) -> Option<&str> {
    if text.starts_with('[') {
        return after_brackets(text);
    }
    let (first, rest) = first_word(text);
    if starts_with_date(first) || is_serial(first) {
        return Some(rest);
    }
    let (number, rest) = first_word(rest.trim_start_matches([' ', '#']));
    let is_numbered = NUMBERED.iter().any(|word| word.eq_ignore_ascii_case(first));
    if is_numbered && number.parse::<u32>().is_ok() { Some(rest) } else { None }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '-').unwrap_or(text.len()))
}

fn starts_with_date(text: &str) -> bool {
    matches!(text.as_bytes(), [b'1' | b'2', b'0' | b'9', _, _, b'-', b'0' | b'1', ..])
}

/// `L-001` or `L12`, but not `UTF-8` or `SHA-256`.
fn is_serial(word: &str) -> bool {
    let number = word.trim_start_matches(|c: char| c.is_ascii_uppercase()).trim_start_matches('-');
    let is_number = number.len() < word.len() && number.parse::<u32>().is_ok();
    is_number && (number.starts_with('0') || word.starts_with('L'))
}
