//! The way in: a file that the user names, or `-` for standard input.

use std::{
    fs::File,
    io::{self, Read},
};

use instinct_lifecycle::{MAX_REQUEST, decode_request};

use crate::failure::Failure;

pub(crate) fn read(source: &str) -> Result<String, Failure> {
    let take = |stream: &mut dyn Read| {
        let mut bytes = Vec::new();
        stream.take(MAX_REQUEST as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = match source {
        "-" => take(&mut io::stdin()),
        path => File::open(path).and_then(|mut file| take(&mut file)),
    };
    let unreadable = |cause| {
        Failure::new("io", format!("{source}: {cause}"), "name a file, or `-` for standard input")
    };
    Ok(decode_request(bytes.map_err(unreadable)?)?)
}
