//! JSON lines of any length, in bounded memory.

use std::io::{self, BufRead, Read};

/// A line up to this many bytes is read whole.
const CHUNK: u64 = 1 << 20;
/// In a longer line, strings are clipped to this, so the words beside an image are still read.
const MAX_STRING: usize = 64 << 10;
/// A line that is longer still after clipping is cut here, and so is no longer JSON.
const MAX_LINE: usize = 4 << 20;

pub(super) struct Lines<R> {
    reader: R,
    chunk: Vec<u8>,
    clipped: Clipped,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(reader: R) -> Self {
        Self { reader, chunk: Vec::new(), clipped: Clipped::default() }
    }

    pub(super) fn next(&mut self) -> io::Result<Option<&[u8]>> {
        if self.read_chunk()? {
            return Ok(if self.chunk.is_empty() { None } else { Some(&self.chunk) });
        }
        self.clipped = Clipped::default();
        self.clipped.extend(&self.chunk);
        let mut ended = false;
        while !ended {
            ended = self.read_chunk()?;
            self.clipped.extend(&self.chunk);
        }
        Ok(Some(&self.clipped.json))
    }

    /// Reads on, and tells whether the line has ended.
    fn read_chunk(&mut self) -> io::Result<bool> {
        self.chunk.clear();
        let count = self.reader.by_ref().take(CHUNK).read_until(b'\n', &mut self.chunk)? as u64;
        Ok(count < CHUNK || self.chunk.ends_with(b"\n"))
    }
}

/// JSON whose long strings have lost their ends.
#[derive(Default)]
struct Clipped {
    json: Vec<u8>,
    string: Option<OpenString>,
}

struct OpenString {
    length: usize,
    escaped: bool,
    /// The last place in the JSON that is inside neither an escape nor a character.
    safe_end: usize,
}

impl Clipped {
    fn extend(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            if self.json.len() >= MAX_LINE {
                return;
            }
            self.push(byte);
        }
    }

    fn push(&mut self, byte: u8) {
        let end = self.json.len() + 1;
        match &mut self.string {
            None if byte == b'"' => {
                self.string = Some(OpenString { length: 0, escaped: false, safe_end: end });
            }
            None => {}
            Some(string) if byte == b'"' && !string.escaped => {
                if string.length > MAX_STRING {
                    self.json.truncate(string.safe_end);
                }
                self.string = None;
            }
            Some(string) => {
                let ends_word = byte == b' ' || byte == b'n' && string.escaped;
                string.escaped = byte == b'\\' && !string.escaped;
                string.length += 1;
                if string.length > MAX_STRING {
                    return;
                }
                if ends_word {
                    string.safe_end = end;
                }
            }
        }
        self.json.push(byte);
    }
}
