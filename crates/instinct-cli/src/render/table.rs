//! Columns fitted to a terminal: the last one wraps, and the least needed give way to it.

use std::{array, borrow::Cow};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::text::{BOLD, DIM, Text};

const GAP: usize = 2;
/// The last column keeps this much room for as long as another can give way.
const ROOM: usize = 32;
const LEAST_ROOM: usize = 12;
/// No column grows past this: a longer cell gets a line of its own.
const WIDEST: usize = 26;
/// A pipe has room to keep a row on one line, but one absurd cell must not pad all the others.
const WIDEST_IN_PIPE: usize = 128;

pub(crate) type Cell<'a> = (Style, Cow<'a, str>);

enum Row<'a, const N: usize> {
    Heading(String),
    /// With the width of each cell but the last.
    Cells([Cell<'a>; N], [u8; N]),
}

pub(crate) struct Table<'a, const N: usize> {
    rows: Vec<Row<'a, N>>,
    /// The columns that may be left out, the first to go first.
    expendable: &'static [usize],
    indent: usize,
}

impl<'a, const N: usize> Table<'a, N> {
    pub(crate) fn new(indent: usize, expendable: &'static [usize]) -> Self {
        Self { rows: Vec::new(), expendable, indent }
    }

    pub(crate) fn titles(&mut self, titles: [&'a str; N]) {
        self.row(titles.map(|title| (DIM, title.into())));
    }

    pub(crate) fn heading(&mut self, heading: String) {
        self.rows.push(Row::Heading(heading));
    }

    pub(crate) fn row(&mut self, cells: [Cell<'a>; N]) {
        let width = |column: usize| match &*cells[column].1 {
            _ if column == N - 1 => 0,
            cell if cell.is_ascii() => cell.len(),
            cell => cell.width(),
        };
        let widths = array::from_fn(|column| width(column).try_into().unwrap_or(u8::MAX));
        self.rows.push(Row::Cells(cells, widths));
    }

    /// The width of each column but the last, 0 for one that is left out, and the room that remains.
    fn fit(&self, width: Option<usize>) -> ([usize; N], usize) {
        let mut widths = [0; N];
        let widest = if width.is_some() { WIDEST } else { WIDEST_IN_PIPE };
        for row in &self.rows {
            let Row::Cells(_, needed) = row else { continue };
            for (width, needed) in widths.iter_mut().zip(needed) {
                *width = usize::from(*needed).min(widest).max(*width);
            }
        }
        let Some(width) = width else { return (widths, usize::MAX) };
        let room = |widths: &[usize]| {
            let taken: usize =
                widths.iter().filter(|width| **width > 0).map(|width| width + GAP).sum();
            width.saturating_sub(self.indent + taken)
        };
        for column in self.expendable {
            if room(&widths) < ROOM {
                widths[*column] = 0;
            }
        }
        (widths, room(&widths).max(LEAST_ROOM))
    }

    pub(crate) fn write(&self, text: &mut Text, width: Option<usize>) {
        let (widths, room) = self.fit(width);
        for row in &self.rows {
            let (cells, needed) = match row {
                Row::Heading(heading) => {
                    text.end_line().line(BOLD, heading);
                    continue;
                }
                Row::Cells(cells, needed) => (cells, needed),
            };
            // Padding is owed until something follows it, so that no line ends in spaces.
            let (mut column, mut owed) = (self.indent, self.indent);
            let columns = cells.iter().zip(needed).zip(widths).filter(|(_, wide)| *wide > 0);
            for (((style, cell), needed), wide) in columns {
                if !cell.is_empty() {
                    text.spaces(std::mem::take(&mut owed)).add(*style, cell);
                }
                column += wide + GAP;
                owed += match wide.checked_sub(usize::from(*needed)) {
                    Some(spare) => spare + GAP,
                    None => {
                        text.end_line();
                        column
                    }
                };
            }
            match cells.last().filter(|(_, last)| !last.is_empty()) {
                None => _ = text.end_line(),
                Some((style, last)) if width.is_none() => _ = text.spaces(owed).line(*style, last),
                Some((style, last)) => {
                    for line in textwrap::wrap(last, room) {
                        text.spaces(std::mem::replace(&mut owed, column)).line(*style, &line);
                    }
                }
            }
        }
    }
}
