//! Finds the signals in what the person typed in a transcript.

#[cfg(test)]
mod tests;

use std::io::{self, Read};

use foldhash::HashSet;
use instinct_hosts::transcript::{self, Turn};

use crate::model::signal::{Signal, signals};

#[derive(Debug, Default)]
pub(crate) struct Reading {
    pub(crate) signals: Vec<Signal>,
    /// How many lines were broken, truncated or of no known shape.
    pub(crate) skipped: usize,
}

/// Streams a transcript. `progress` hears the total of bytes read so far.
pub(crate) fn read(
    path: &str,
    mut file: impl Read,
    progress: &mut dyn FnMut(u64),
) -> io::Result<Reading> {
    let mut found = Vec::new();
    // Only turns with signals are remembered, so this grows with the result and not the file.
    let mut seen = HashSet::default();
    let skipped = transcript::read(&mut file, progress, &mut |turn: Turn| {
        let in_turn: Vec<_> = turn.texts.iter().flat_map(|text| signals(text)).collect();
        if in_turn.is_empty() || turn.id.is_some_and(|id| !seen.insert(id)) {
            return;
        }
        for mut signal in in_turn {
            signal.path = path.into();
            signal.line = turn.line;
            signal.session.clone_from(&turn.session);
            found.push(signal);
        }
    })?;
    Ok(Reading { signals: found, skipped })
}
