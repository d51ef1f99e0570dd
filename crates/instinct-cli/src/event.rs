//! Reads a host's event. Some hosts hold the stream open until the hook has answered.

use std::io::{BufRead, ErrorKind};

use encoding_rs::{DecoderResult, UTF_8};
use instinct_lifecycle::MAX_REQUEST;

/// The JSON object that starts the stream, as soon as its last brace has come. `None` if the stream
/// starts with something else, ends early, is not text, or is past [`MAX_REQUEST`].
pub(crate) fn read(stream: impl BufRead) -> Option<String> {
    let mut stream = stream.take(MAX_REQUEST as u64);
    // It follows a byte-order mark, and so reads UTF-16 too.
    let mut decoder = UTF_8.new_decoder();
    let mut nesting = Nesting::default();
    let mut text = String::new();
    loop {
        let bytes = match stream.fill_buf() {
            Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
            Ok([]) | Err(_) => return None,
            Ok(bytes) => bytes,
        };
        let start = text.len();
        text.reserve(decoder.max_utf8_buffer_length_without_replacement(bytes.len())?);
        let (result, taken) = decoder.decode_to_string_without_replacement(bytes, &mut text, false);
        stream.consume(taken);
        for (at, character) in text[start..].char_indices() {
            match nesting.take(character) {
                Progress::Open => {}
                Progress::NoObject => return None,
                Progress::Closed => {
                    text.truncate(start + at + 1);
                    return Some(text);
                }
            }
        }
        if matches!(result, DecoderResult::Malformed(..)) {
            return None;
        }
    }
}

/// Follows strings and braces, which is all that it takes to find where an object ends.
#[derive(Default)]
struct Nesting {
    depth: usize,
    in_string: bool,
    after_backslash: bool,
}

enum Progress {
    Open,
    Closed,
    NoObject,
}

impl Nesting {
    fn take(&mut self, character: char) -> Progress {
        match character {
            _ if self.after_backslash => self.after_backslash = false,
            '\\' if self.in_string => self.after_backslash = true,
            _ if self.in_string => self.in_string = character != '"',
            '{' => self.depth += 1,
            _ if character.is_whitespace() || character == '\u{feff}' => {}
            _ if self.depth == 0 => return Progress::NoObject,
            '"' => self.in_string = true,
            '}' if self.depth == 1 => return Progress::Closed,
            '}' => self.depth -= 1,
            _ => {}
        }
        Progress::Open
    }
}
