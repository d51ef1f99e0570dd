//! Streams a host's transcript, and finds the signals in what the person typed.

mod lines;
mod record;
#[cfg(test)]
mod tests;
mod utf16;

use std::{
    cell::Cell,
    io::{self, BufRead, BufReader, Read},
};

use foldhash::HashSet;

use super::signal::{Signal, signals};
use lines::Lines;
use record::{Meaning, Record};
use utf16::Utf16;

#[derive(Debug, Default)]
pub(crate) struct Reading {
    pub(crate) signals: Vec<Signal>,
    /// How many lines were broken, truncated or of no known shape.
    pub(crate) skipped: usize,
}

/// Reads JSON lines in bounded memory: UTF-8, or UTF-16 with a byte-order mark. `progress` hears
/// the total of bytes read so far.
pub(crate) fn read(
    path: &str,
    mut reader: impl BufRead,
    progress: &mut dyn FnMut(u64),
) -> io::Result<Reading> {
    let mut mark = Vec::new();
    let consumed = Cell::new(reader.by_ref().take(2).read_to_end(&mut mark)? as u64);
    match Utf16::after(&mark, &mut reader, &consumed) {
        Some(text) => read_utf8(path, BufReader::new(text), &mut |_| progress(consumed.get())),
        None => read_utf8(path, mark.as_slice().chain(reader), progress),
    }
}

fn read_utf8(
    path: &str,
    reader: impl BufRead,
    progress: &mut dyn FnMut(u64),
) -> io::Result<Reading> {
    let mut reading = Reading::default();
    let mut lines = Lines::new(reader);
    let mut session = None;
    // Only turns with signals are remembered, so this grows with the result and not the file.
    let mut heard = HashSet::default();
    let mut number = 0;
    while let Some(line) = lines.next(progress)? {
        number += 1;
        let line = String::from_utf8_lossy(line);
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.is_empty() {
            continue;
        }
        match Record::meaning(line) {
            Meaning::Unknown => reading.skipped += 1,
            Meaning::Machine => {}
            Meaning::Session(id) => session = id,
            Meaning::Typed(turn) => {
                let found: Vec<_> = turn.texts.iter().flat_map(|text| signals(text)).collect();
                if found.is_empty() || turn.uuid.is_some_and(|uuid| !heard.insert(uuid)) {
                    continue;
                }
                let session = turn.session.or_else(|| session.clone());
                reading.signals.extend(found.into_iter().map(|signal| Signal {
                    path: path.into(),
                    line: number,
                    session: session.clone(),
                    ..signal
                }));
            }
        }
    }
    Ok(reading)
}
