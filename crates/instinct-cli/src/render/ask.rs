//! What stands before the cursor while an answer is awaited.

use super::text::{ACCENT, BOLD, PLAIN, Text};

/// Each key and what it does, on as many lines as it takes.
pub(crate) fn menu<'a>(keys: impl Iterator<Item = (char, &'a str)>, width: Option<usize>) -> Text {
    let mut text = Text::default();
    let mut column = 0;
    for (key, label) in keys {
        let key = format!("[{key}] ");
        let length = key.len() + label.len() + 2;
        if column > 0 && width.is_some_and(|width| column + length > width) {
            text.end_line();
            column = 0;
        }
        text.add(ACCENT, &key).add(PLAIN, label).spaces(2);
        column += length;
    }
    text.end_line().add(PLAIN, "> ");
    text
}

pub(crate) fn prompt(words: &str) -> Text {
    let mut text = Text::default();
    text.add(BOLD, words).add(PLAIN, ": ");
    text
}

/// A line of its own, or the end of the one on which a key was awaited.
pub(crate) fn echo(words: &str) -> Text {
    let mut text = Text::default();
    text.line(PLAIN, words);
    text
}
