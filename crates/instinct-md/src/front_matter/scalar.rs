//! One YAML scalar on one line: writing it so that it stays text, and reading the usual spellings.

use std::{borrow::Cow, fmt::Write};

use memchr::{memchr_iter, memchr2};

use crate::inline::{is_space, trim};

/// Words that YAML 1.1 or 1.2 takes for something other than text.
const RESERVED: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];

/// `text` as a scalar that any YAML reader gives back as this same text, in a list too.
pub(crate) fn quote(text: &str) -> Cow<'_, str> {
    let is_harmless = |c: char| {
        matches!(c, ' ' | '-' | '_' | '.' | '/' | '+' | '(' | ')' | '\'') || c.is_alphanumeric()
    };
    let plain = text.starts_with(char::is_alphabetic)
        && !text.ends_with(' ')
        && text.chars().all(is_harmless)
        && !RESERVED.iter().any(|word| word.eq_ignore_ascii_case(text));
    if plain { text.into() } else { in_quotes(text).into() }
}

pub(super) fn in_quotes(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\n' => quoted.push_str("\\n"),
            _ if needs_escape(c) => _ = write!(quoted, "\\u{:04X}", u32::from(c)),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

pub(super) fn needs_escape(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

pub(super) struct Scalar {
    pub(super) text: String,
    /// Whether it is valid, and a YAML parser would read the same.
    pub(super) certain: bool,
    /// Whether a comment ends it, with no quotes to show that this is meant.
    pub(super) cut: bool,
}

/// Reads a scalar that has the rest of its line to itself. A number stays as it is spelled.
pub(super) fn read(line: &str) -> Scalar {
    let line = trim(line);
    if line.starts_with(['"', '\'']) {
        return match quoted(line).filter(|(_, rest)| is_only_comment(rest)) {
            Some((text, _)) => Scalar { text, certain: true, cut: false },
            None => {
                let inside = line[1..].strip_suffix(&line[..1]).unwrap_or(line);
                Scalar { text: inside.into(), certain: false, cut: false }
            }
        };
    }
    let starts_word = |at: &usize| *at == 0 || line[..*at].ends_with(is_space);
    let comment = memchr_iter(b'#', line.as_bytes()).find(starts_word);
    let text = trim(&line[..comment.unwrap_or(line.len())]);
    let certain = is_plain(text);
    let text = if matches!(text, "~" | "null" | "Null" | "NULL") { "" } else { text };
    // Within brackets the sign may be quoted. If it is not, the parser misses their end.
    Scalar { text: text.into(), certain, cut: comment.is_some() && !line.starts_with(['[', '{']) }
}

pub(super) fn is_plain(text: &str) -> bool {
    let is_indicator = |c: char| !c.is_ascii_alphanumeric() && "-?:,[]{}#&*!|>'\"%@`".contains(c);
    let ends_key = |colon: usize| text.as_bytes().get(colon + 1).is_none_or(|next| *next == b' ');
    !text.starts_with(is_indicator) && !memchr_iter(b':', text.as_bytes()).any(ends_key)
}

/// Whether the rest of a line is at most a comment.
pub(super) fn is_only_comment(rest: &str) -> bool {
    trim(rest).is_empty() || (rest.starts_with(is_space) && trim(rest).starts_with('#'))
}

/// The quoted text that `line` starts with, and what follows. Rare escapes are left to the parser.
pub(super) fn quoted(line: &str) -> Option<(String, &str)> {
    let mark = line.bytes().next().filter(|mark| matches!(mark, b'"' | b'\''))?;
    let escape = if mark == b'"' { b'\\' } else { mark };
    let mut text = String::new();
    let mut rest = &line[1..];
    loop {
        let at = memchr2(mark, escape, rest.as_bytes())?;
        text += &rest[..at];
        match rest.as_bytes()[at..] {
            [first, second, ..] if first == escape && [mark, escape].contains(&second) => {
                text.push(second.into());
                rest = &rest[at + 2..];
            }
            [first, ..] if first == mark => return Some((text, &rest[at + 1..])),
            _ => return None,
        }
    }
}
