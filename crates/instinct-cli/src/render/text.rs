//! Text with styles kept apart from it, so that no word of a lesson can act as an escape.

use std::{fmt::Write, ops::Range};

use anstyle::{AnsiColor, Style};
use instinct_lifecycle::printable;

pub(crate) const PLAIN: Style = Style::new();
pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const WARY: Style = AnsiColor::Yellow.on_default();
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
        for _ in 0..count {
            self.plain.push(' ');
        }
        self
    }

    pub(crate) fn append(&mut self, other: &Self) {
        let start = self.plain.len();
        self.plain += &other.plain;
        let moved =
            |(span, style): &(Range<usize>, _)| (span.start + start..span.end + start, *style);
        self.styles.extend(other.styles.iter().map(moved));
    }

    pub(crate) fn plain(&self) -> &str {
        &self.plain
    }

    pub(crate) fn coloured(&self) -> String {
        let (mut coloured, mut done) = (String::new(), 0);
        for (span, style) in &self.styles {
            let (before, within) = (&self.plain[done..span.start], &self.plain[span.clone()]);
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
