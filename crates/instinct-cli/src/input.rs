//! Reads a file that the user names, or `-` for standard input.

use std::{
    fs::File,
    io::{self, Read},
};

use instinct_lifecycle::{MAX_REQUEST, decode_request};

use crate::failure::Failure;

pub(crate) fn read(source: &str) -> Result<String, Failure> {
    let bytes = match source {
        "-" => read_bounded(io::stdin()),
        path => File::open(path).and_then(read_bounded),
    };
    let unreadable = |cause| {
        Failure::new("io", format!("{source}: {cause}"), "name a file, or `-` for standard input")
    };
    Ok(decode_request(bytes.map_err(unreadable)?)?)
}

/// Stops one byte past the limit, which is enough for `decode_request` to refuse the input.
fn read_bounded(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(MAX_REQUEST as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
