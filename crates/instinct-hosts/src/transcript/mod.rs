//! Streams what the person typed, and what the agent did, out of a host's transcript.

mod calls;
pub(crate) mod claude;
mod codex;
mod cursor;
mod gemini;
mod history;
mod lines;
mod record;

use std::{
    io::{self, BufReader, Read},
    path::PathBuf,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use instinct_core::Timestamp;

pub use self::history::history;
use self::{calls::Calls, lines::Lines, record::Meaning};
use crate::{hook::failure::ends_in_error, tool::ToolCall};

/// What the person typed in one turn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    /// The line of the transcript, from 1.
    pub line: usize,
    /// Its blocks of text.
    pub texts: Vec<String>,
    /// The host's id for it. A resumed session repeats earlier turns under the same ids.
    pub id: Option<String>,
    /// The session that it belongs to.
    pub session: Option<String>,
}

/// A tool call that the agent made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastCall {
    /// The line of the transcript on which it starts, from 1.
    pub line: usize,
    /// The call, as a hook would have seen it.
    pub call: ToolCall,
    /// Where the agent worked, if the transcript says. Its relative paths start there.
    pub folder: Option<PathBuf>,
    /// The session that it belongs to.
    pub session: Option<String>,
    /// When it was made.
    pub time: Option<Timestamp>,
    /// What came of it.
    pub ending: Ending,
}

/// What came of a call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It ran, and the host reports no failure.
    Worked,
    /// The host reports no failure, yet the output ends in an error, as a pipe may have it.
    Doubtful {
        /// What it printed.
        output: String,
    },
    /// It ran and failed.
    Failed {
        /// What it printed.
        error: String,
    },
    /// The user, a hook or the host stopped it, which says nothing of whether it would work.
    Refused,
    /// The transcript has no result, as for a command that went on in the background.
    Unknown,
}

impl Ending {
    /// The ending of a call for which the host reports no failure.
    fn after(output: &str) -> Self {
        if ends_in_error(output) { Self::Doubtful { output: output.into() } } else { Self::Worked }
    }

    /// Whether the call failed or was refused.
    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Failed { .. } | Self::Refused)
    }
}

/// How much of a transcript was understood.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// How many lines a known host wrote.
    pub understood: usize,
    /// How many of those hold what the person typed.
    pub turns: usize,
    /// How many lines were broken, truncated or of no known shape.
    pub skipped: usize,
}

/// Streams the person's turns out of JSON lines, in bounded memory: UTF-8, or UTF-16 with a
/// byte-order mark. `progress` hears the total of bytes read so far.
///
/// ```
/// let file = r#"{"type":"user","message":{"content":"Use pnpm"}}"#;
/// let mut typed = Vec::new();
/// let on_turn = &mut |turn: instinct_hosts::transcript::Turn| typed.extend(turn.texts);
/// let summary = instinct_hosts::transcript::read(&mut file.as_bytes(), &mut |_| {}, on_turn)?;
/// assert_eq!((typed, summary.skipped), (vec!["Use pnpm".to_string()], 0));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If `file` cannot be read.
pub fn read(
    file: &mut dyn Read,
    progress: &mut dyn FnMut(u64),
    on_turn: &mut dyn FnMut(Turn),
) -> io::Result<Summary> {
    let mut speaker = Speaker::default();
    read_lines(file, progress, &mut |number, _, meaning| speaker.read(number, meaning, on_turn))
}

/// Streams the agent's tool calls in the same way. Each comes once, when its result is known.
///
/// # Errors
/// If `file` cannot be read.
pub fn read_calls(
    file: &mut dyn Read,
    progress: &mut dyn FnMut(u64),
    on_call: &mut dyn FnMut(PastCall),
) -> io::Result<Summary> {
    read_both(file, progress, &mut |_| {}, on_call)
}

/// Does the work of [`read`] and [`read_calls`] in one pass.
///
/// # Errors
/// If `file` cannot be read.
pub fn read_both(
    file: &mut dyn Read,
    progress: &mut dyn FnMut(u64),
    on_turn: &mut dyn FnMut(Turn),
    on_call: &mut dyn FnMut(PastCall),
) -> io::Result<Summary> {
    let mut calls = Calls::new(on_call);
    let mut speaker = Speaker::default();
    let summary = read_lines(file, progress, &mut |number, line, meaning| {
        if let Meaning::Session { id, .. } = &meaning
            && *id != speaker.session
        {
            calls.change_session(id.clone());
        }
        speaker.read(number, meaning, on_turn);
        if let Some(json) = record::parse(line) {
            calls.read(&json, number, line.len());
        }
    })?;
    calls.change_session(None);
    Ok(summary)
}

/// Whose prompts the lines hold, as the latest header tells.
#[derive(Default)]
struct Speaker {
    session: Option<String>,
    is_subagent: bool,
}

impl Speaker {
    fn read(&mut self, line: usize, meaning: Meaning, on_turn: &mut dyn FnMut(Turn)) {
        match meaning {
            Meaning::Session { id, is_subagent } => *self = Self { session: id, is_subagent },
            Meaning::Typed(turn) if !self.is_subagent => {
                let session = turn.session.or_else(|| self.session.clone());
                on_turn(Turn { line, session, ..turn });
            }
            Meaning::Typed(_) | Meaning::Machine | Meaning::Unknown => {}
        }
    }
}

/// Gives `on_line` the number, text and meaning of each line that is not blank.
fn read_lines(
    file: &mut dyn Read,
    progress: &mut dyn FnMut(u64),
    on_line: &mut dyn FnMut(usize, &str, Meaning),
) -> io::Result<Summary> {
    let bytes = Counted { file, total: 0, progress };
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    let mut lines = Lines::new(BufReader::new(text));
    let mut number = 0;
    let mut summary = Summary::default();
    while let Some(line) = lines.next()? {
        number += 1;
        let line = String::from_utf8_lossy(line);
        // A file that is still being written may end in half a character.
        let line = line.strip_suffix(char::REPLACEMENT_CHARACTER).unwrap_or(&line);
        // Files that were joined have a byte-order mark at each joint.
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.is_empty() {
            continue;
        }
        let meaning = record::meaning(line);
        match meaning {
            Meaning::Unknown => summary.skipped += 1,
            Meaning::Machine | Meaning::Session { .. } => summary.understood += 1,
            Meaning::Typed(_) => {
                summary.understood += 1;
                summary.turns += 1;
            }
        }
        on_line(number, line, meaning);
    }
    Ok(summary)
}

/// Reports how many bytes have been read, before they are decoded.
struct Counted<'a> {
    file: &'a mut dyn Read,
    total: u64,
    progress: &'a mut dyn FnMut(u64),
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.total += count as u64;
        (self.progress)(self.total);
        Ok(count)
    }
}
