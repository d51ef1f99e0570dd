//! Text with styles kept apart from it, so that a lesson cannot send escape codes to the terminal.

use std::{fmt::Write, iter, ops::Range};

use anstyle::{AnsiColor, Style};
use instinct_lifecycle::printable;

pub(crate) const PLAIN: Style = Style::new();
pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default();
pub(crate) const ACCENT: Style = AnsiColor::Cyan.on_default();

#[derive(Debug, Default)]
pub(crate) struct Text {
    plain: String,
    styles: Vec<(Range<usize>, Style)>,
}

impl Text {
    pub(crate) fn add(&mut self, style: Style, words: &str) -> &mut Self {
        let start = self.plain.len();
        self.plain += &printable(words);
        if style != PLAIN && !words.is_empty() {
            self.styles.push((start..self.plain.len(), style));
        }
        self
    }

    pub(crate) fn line(&mut self, style: Style, words: &str) -> &mut Self {
        self.add(style, words).end_line()
    }

    pub(crate) fn end_line(&mut self) -> &mut Self {
        self.plain.push('\n');
        self
    }

    pub(crate) fn spaces(&mut self, count: usize) -> &mut Self {
        self.plain.extend(iter::repeat_n(' ', count));
        self
    }

    pub(crate) fn append(&mut self, other: &Self) {
        let start = self.plain.len();
        self.plain += &other.plain;
        for (span, style) in &other.styles {
            self.styles.push((span.start + start..span.end + start, *style));
        }
    }

    pub(crate) fn plain(&self) -> &str {
        &self.plain
    }

    pub(crate) fn coloured(&self) -> String {
        let mut coloured = String::new();
        let mut done = 0;
        for (span, style) in &self.styles {
            let before = &self.plain[done..span.start];
            let within = &self.plain[span.clone()];
            _ = write!(coloured, "{before}{style}{within}{style:#}");
            done = span.end;
        }
        coloured + &self.plain[done..]
    }
}

/// `1 rule`, `2 rules`.
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
