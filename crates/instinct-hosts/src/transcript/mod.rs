//! Streams what the person typed out of a host's transcript.

mod lines;
pub(crate) mod record;

use std::io::{self, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use self::{lines::Lines, record::Meaning};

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

/// Reads JSON lines in bounded memory: UTF-8, or UTF-16 with a byte-order mark. `progress` hears
/// the total of bytes read so far.
///
/// Returns how many lines were skipped for being broken, truncated or of no known shape.
///
/// ```
/// let file = r#"{"type":"user","message":{"content":"Use pnpm"}}"#;
/// let mut typed = Vec::new();
/// let on_turn = &mut |turn: instinct_hosts::transcript::Turn| typed.extend(turn.texts);
/// let skipped = instinct_hosts::transcript::read(&mut file.as_bytes(), &mut |_| {}, on_turn)?;
/// assert_eq!((typed, skipped), (vec!["Use pnpm".to_string()], 0));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If `file` cannot be read.
pub fn read(
    file: &mut dyn Read,
    progress: &mut dyn FnMut(u64),
    on_turn: &mut dyn FnMut(Turn),
) -> io::Result<usize> {
    let bytes = Counted { file, total: 0, progress };
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    let mut lines = Lines::new(BufReader::new(text));
    let mut session = None;
    let mut number = 0;
    let mut skipped = 0;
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
        match record::meaning(line) {
            Meaning::Unknown => skipped += 1,
            Meaning::Machine => {}
            Meaning::Session(id) => session = id,
            Meaning::Typed(turn) => {
                let session = turn.session.or_else(|| session.clone());
                on_turn(Turn { line: number, session, ..turn });
            }
        }
    }
    Ok(skipped)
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
