//! Columns fitted to a terminal. The last one wraps, and optional ones are dropped to make room.

use std::{borrow::Cow, mem};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::text::{BOLD, DIM, Text};

const GAP: usize = 2;
/// Optional columns are dropped until the last column has this much room.
const WANTED_ROOM: usize = 32;
const LEAST_ROOM: usize = 12;
/// No column grows past this: a longer cell gets a line of its own.
const WIDEST: usize = 26;
/// A pipe has room to keep a row on one line, but one absurd cell must not pad all the others.
const WIDEST_IN_PIPE: usize = 128;

pub(crate) type Cell<'a> = (Style, Cow<'a, str>);

enum Row<'a, const N: usize> {
    Heading(String),
    Cells([Cell<'a>; N]),
}

pub(crate) struct Table<'a, const N: usize> {
    rows: Vec<Row<'a, N>>,
    /// The columns that may be left out, the first to go first.
    optional: &'static [usize],
    indent: usize,
}

impl<'a, const N: usize> Table<'a, N> {
    pub(crate) fn new(indent: usize, optional: &'static [usize]) -> Self {
        Self { rows: Vec::new(), optional, indent }
    }

    pub(crate) fn titles(&mut self, titles: [&'a str; N]) {
        self.row(titles.map(|title| (DIM, title.into())));
    }

    pub(crate) fn heading(&mut self, heading: String) {
        self.rows.push(Row::Heading(heading));
    }

    pub(crate) fn row(&mut self, cells: [Cell<'a>; N]) {
        self.rows.push(Row::Cells(cells));
    }

    /// The width of each column but the last, or 0 if it is dropped, and the room for the last.
    fn fit(&self, width: Option<usize>) -> ([usize; N], Option<usize>) {
        let mut widths = [0; N];
        let widest = if width.is_some() { WIDEST } else { WIDEST_IN_PIPE };
        for row in &self.rows {
            let Row::Cells(cells) = row else { continue };
            for (width, (_, cell)) in widths.iter_mut().zip(&cells[..N - 1]) {
                *width = columns(cell).min(widest).max(*width);
            }
        }
        let Some(width) = width else { return (widths, None) };
        let room = |widths: &[usize]| {
            let taken: usize =
                widths.iter().filter(|width| **width > 0).map(|width| width + GAP).sum();
            width.saturating_sub(self.indent + taken)
        };
        for column in self.optional {
            if room(&widths) < WANTED_ROOM {
                widths[*column] = 0;
            }
        }
        (widths, Some(room(&widths).max(LEAST_ROOM)))
    }

    pub(crate) fn write(&self, text: &mut Text, width: Option<usize>) {
        let (widths, room) = self.fit(width);
        for row in &self.rows {
            match row {
                Row::Heading(heading) => {
                    text.end_line().line(BOLD, heading);
                }
                Row::Cells(cells) => write_row(text, cells, self.indent, &widths, room),
            }
        }
    }
}

fn write_row(
    text: &mut Text,
    cells: &[Cell],
    indent: usize,
    widths: &[usize],
    room: Option<usize>,
) {
    let mut column = indent;
    // Padding is only written before a cell, so that no line ends in spaces.
    let mut padding = indent;
    for ((style, cell), &width) in cells.iter().zip(widths) {
        if width == 0 {
            continue;
        }
        if !cell.is_empty() {
            text.spaces(mem::take(&mut padding)).add(*style, cell);
        }
        column += width + GAP;
        if let Some(spare) = width.checked_sub(columns(cell)) {
            padding += spare + GAP;
        } else {
            text.end_line();
            padding = column;
        }
    }
    let Some((style, last)) = cells.last() else { return };
    if last.is_empty() {
        text.end_line();
    } else if let Some(room) = room {
        for line in textwrap::wrap(last, room) {
            text.spaces(padding).line(*style, &line);
            padding = column;
        }
    } else {
        text.spaces(padding).line(*style, last);
    }
}

/// How wide a cell is in a terminal.
fn columns(cell: &str) -> usize {
    if cell.is_ascii() {
        return cell.len();
    }
    // Nearly every other cell is a bar, which needs no lookup either.
    let is_bar = cell.chars().all(|c| matches!(c, '█' | '░'));
    if is_bar { cell.chars().count() } else { cell.width() }
}
