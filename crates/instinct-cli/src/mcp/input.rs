//! Reads JSON messages, one a line, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use instinct_lifecycle::{MAX_REQUEST, mend_surrogates};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// How far an oversized request is searched for its id, which some clients write last.
const SEARCHED: u64 = 16 * MAX_REQUEST as u64;

pub(super) struct Message {
    /// Of an oversized message, only its [`Outline`].
    pub(super) json: Value,
    pub(super) is_oversized: bool,
}

/// The fields that it takes to refuse a request.
#[derive(Deserialize, Serialize)]
struct Outline {
    jsonrpc: String,
    id: Value,
    method: String,
    params: Option<Params>,
}

#[derive(Deserialize, Serialize)]
struct Params {
    #[serde(default, rename = "_meta")]
    meta: Value,
}

/// The next message, or `None` at the end of the input. Lines that are not JSON are skipped.
pub(super) fn next_message(input: &mut impl BufRead) -> io::Result<Option<Message>> {
    loop {
        let mut line = Vec::new();
        if input.take(MAX_REQUEST as u64).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if line.len() == MAX_REQUEST && !line.ends_with(b"\n") {
            return Ok(Some(Message { json: outline(&line, input)?, is_oversized: true }));
        }
        if let Some(json) = parse(&line) {
            return Ok(Some(Message { json, is_oversized: false }));
        }
    }
}

fn parse(line: &[u8]) -> Option<Value> {
    let text = str::from_utf8(line).ok()?.trim_start_matches('\u{feff}');
    serde_json::from_str(&mend_surrogates(text)).ok()
}

/// Reads to the end of the line that begins with `start`. Gives null if that is no request.
fn outline(start: &[u8], input: &mut impl BufRead) -> io::Result<Value> {
    let mut rest = RestOfLine { input, ended: false };
    let line = BufReader::new(start.chain(&mut rest).take(SEARCHED));
    let outline = serde_json::from_reader::<_, Outline>(line).ok();
    io::copy(&mut rest, &mut io::sink())?;
    Ok(json!(outline))
}

struct RestOfLine<R> {
    input: R,
    ended: bool,
}

impl<R: BufRead> Read for RestOfLine<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ended {
            return Ok(0);
        }
        let mut piece = Vec::new();
        self.input.by_ref().take(buffer.len() as u64).read_until(b'\n', &mut piece)?;
        self.ended = piece.ends_with(b"\n");
        piece.as_slice().read(buffer)
    }
}
