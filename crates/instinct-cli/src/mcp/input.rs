//! Standard input, a line at a time and in bounded memory.

use std::{
    borrow::Cow,
    io::{self, BufRead, BufReader, Read},
    thread,
};

use instinct_lifecycle::{MAX_REQUEST, mend_surrogates};
use rmcp::model::RequestId;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncWriteExt, DuplexStream},
    runtime::Handle,
};

/// The tool that a call past the limit is sent to, so that it is refused as any bad call is.
pub(super) const OVERSIZED: &str = "(oversized)";
/// How far such a call is searched for its id, which some clients write last.
const SEARCHED: u64 = 16 * MAX_REQUEST as u64;
const BUFFER: usize = 64 << 10;

/// All of a request but its bulk.
#[derive(Deserialize)]
struct Outline {
    id: RequestId,
    method: String,
    params: Params,
}

#[derive(Deserialize)]
struct Params {
    #[serde(default, rename = "_meta")]
    meta: serde_json::Map<String, Value>,
}

/// The lines, each with its line feed. The stream ends when standard input does.
pub(super) fn lines() -> DuplexStream {
    let ((mut near, far), runtime) = (tokio::io::duplex(BUFFER), Handle::current());
    thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Ok(Some(line)) = next(&mut stdin)
            && runtime.block_on(near.write_all(&mended(&line))).is_ok()
        {}
    });
    far
}

fn mended(line: &[u8]) -> Cow<'_, [u8]> {
    match str::from_utf8(line).map(mend_surrogates) {
        Ok(Cow::Owned(text)) => text.into_bytes().into(),
        _ => line.into(),
    }
}

fn next(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    if input.take(MAX_REQUEST as u64).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.ends_with(b"\n") {
        return Ok(Some(line));
    }
    if line.len() == MAX_REQUEST {
        let mut rest = RestOfLine { input, ended: false };
        let whole = BufReader::new(line.as_slice().chain(&mut rest).take(SEARCHED));
        let outline = serde_json::from_reader::<_, Outline>(whole).ok();
        io::copy(&mut rest, &mut io::sink())?;
        // Anything but a call stays too long, and the protocol's own error answers it.
        if let Some(Outline { id, method, params }) = outline.filter(|o| o.method == "tools/call") {
            let params = json!({"name": OVERSIZED, "_meta": params.meta});
            let call = json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params});
            line = call.to_string().into();
        }
    }
    line.push(b'\n');
    Ok(Some(line))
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
