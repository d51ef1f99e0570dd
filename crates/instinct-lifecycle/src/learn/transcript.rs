//! Finds the signals in what the person typed in a transcript.

#[cfg(test)]
mod tests;

use std::io::{self, Read};

use foldhash::HashSet;
use instinct_hosts::transcript::{self, Summary, Turn};

use crate::model::{
    code::Code,
    outcome::Notice,
    signal::{Signal, signals},
};

#[derive(Debug, Default)]
pub(crate) struct Reading {
    pub(crate) signals: Vec<Signal>,
    pub(crate) summary: Summary,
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
    let summary = transcript::read(&mut file, progress, &mut |turn: Turn| {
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
    Ok(Reading { signals: found, summary })
}

/// Says so if no prompt was found in the transcript at `path`, since a host may have changed its
/// format.
pub(crate) fn not_understood(path: &str, summary: Summary) -> Option<Notice> {
    if summary.turns > 0 {
        return None;
    }
    let found = if summary.understood == 0 {
        format!("Nothing in {path} was understood")
    } else {
        format!("No prompt of the user's was recognised in {path}")
    };
    let help =
        "give the .jsonl transcript of a session in Claude Code, Codex, Cursor or Gemini CLI";
    Some(Notice::new(Code::NotUnderstood, format!("{found}; {help}")))
}
