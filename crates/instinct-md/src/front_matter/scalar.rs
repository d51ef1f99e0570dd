//! One YAML scalar on one line: writing it so that it stays text, and reading the usual spellings.

use std::{borrow::Cow, fmt::Write};

use crate::inline::{is_space, trim};

/// Words that YAML 1.1 or 1.2 takes for something other than text.
const RESERVED: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];

/// `text` as a scalar that any YAML reader gives back as this same text, in a list too.
pub(crate) fn quote(text: &str) -> Cow<'_, str> {
    let plain = text.starts_with(char::is_alphabetic)
        && !text.ends_with(' ')
        && text.chars().all(|c| c.is_alphanumeric() || " -_./+()'".contains(c))
        && !RESERVED.iter().any(|word| word.eq_ignore_ascii_case(text));
    if plain {
        return text.into();
    }
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\n' => quoted.push_str("\\n"),
            _ if needs_escape(c) => _ = write!(quoted, "\\u{:04X}", u32::from(c)),
            _ => quoted.push(c),
        }
    }
    (quoted + "\"").into()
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
        return match quoted(line).filter(|(_, rest)| is_nothing(rest)) {
            Some((text, _)) => Scalar { text, certain: true, cut: false },
            None => {
                let inside = line[1..].strip_suffix(&line[..1]).unwrap_or(line);
                Scalar { text: inside.into(), certain: false, cut: false }
            }
        };
    }
    let starts_word = |at: &usize| *at == 0 || line[..*at].ends_with(is_space);
    let comment = line.match_indices('#').map(|(at, _)| at).find(starts_word);
    let text = trim(&line[..comment.unwrap_or(line.len())]);
    let certain = is_plain(text);
    let text = if matches!(text, "~" | "null" | "Null" | "NULL") { "" } else { text };
    // Within brackets the sign may be quoted. If it is not, the parser misses their end.
    Scalar { text: text.into(), certain, cut: comment.is_some() && !line.starts_with(['[', '{']) }
}

pub(super) fn is_plain(text: &str) -> bool {
    !text.starts_with(|c| "-?:,[]{}#&*!|>'\"%@`".contains(c))
        && !text.contains(": ")
        && !text.ends_with(':')
}

/// Whether the rest of a line is at most a comment.
pub(super) fn is_nothing(rest: &str) -> bool {
    trim(rest).is_empty() || (rest.starts_with(is_space) && trim(rest).starts_with('#'))
}

/// The quoted text that `line` starts with, and what follows. Rare escapes are left to the parser.
pub(super) fn quoted(line: &str) -> Option<(String, &str)> {
    let mut chars = line.chars();
    let mark = chars.next().filter(|mark| matches!(mark, '"' | '\''))?;
    let mut text = String::new();
    loop {
        text.push(match (mark, chars.next()?) {
            ('"', '\\') => chars.next().filter(|c| matches!(c, '"' | '\\'))?,
            ('\'', '\'') if chars.as_str().starts_with('\'') => chars.next()?,
            (_, c) if c == mark => return Some((text, chars.as_str())),
            (_, c) => c,
        });
    }
}
