//! Finds the signals in what the person typed in transcripts, and the commands that the agent ran.

mod commands;
#[cfg(test)]
mod tests;

use std::io::{self, Read};

use foldhash::HashSet;
use instinct_core::Timestamp;
use instinct_hosts::transcript::{self, PastCall, Summary, Turn};

use self::commands::Commands;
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

/// An id of this length is random, so it means the same in every transcript.
const UNIQUE_ID: usize = 24;

/// Reads transcripts one after another. A resumed or forked session starts with a copy of the
/// earlier one, and what it copied counts once.
#[derive(Default)]
pub(crate) struct Reader {
    pub(crate) commands: Commands,
    turns: HashSet<String>,
    calls: HashSet<(String, Timestamp)>,
}

impl Reader {
    /// Streams a transcript. `progress` hears the total of bytes read so far.
    pub(crate) fn read(
        &mut self,
        path: &str,
        mut file: impl Read,
        progress: &mut dyn FnMut(u64),
    ) -> io::Result<Reading> {
        let mut found = Vec::new();
        // Only turns with signals are remembered, so this grows with the result and not the file.
        let mut on_turn = |turn: Turn| {
            let in_turn: Vec<_> = turn.texts.iter().flat_map(|text| signals(text)).collect();
            let key = |id: String| if id.len() < UNIQUE_ID { format!("{path}\n{id}") } else { id };
            if in_turn.is_empty() || turn.id.is_some_and(|id| !self.turns.insert(key(id))) {
                return;
            }
            for mut signal in in_turn {
                signal.path = path.into();
                signal.line = turn.line;
                signal.session.clone_from(&turn.session);
                found.push(signal);
            }
        };
        let mut on_call = |past: PastCall| {
            let id = past.call.id.clone().filter(|id| id.len() >= UNIQUE_ID);
            if id.zip(past.time).is_none_or(|key| self.calls.insert(key)) {
                self.commands.add(path, past);
            }
        };
        let summary = transcript::read_both(&mut file, progress, &mut on_turn, &mut on_call)?;
        Ok(Reading { signals: found, summary })
    }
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
