//! Bytes to text and back, in whichever encoding the file was saved.

use crate::{Diagnostic, scan};

/// How a file's text is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Encoding {
    #[default]
    Utf8,
    Utf8Bom,
    Utf16Le,
    Utf16Be,
}

pub(crate) struct Decoded {
    pub(crate) text: String,
    pub(crate) encoding: Encoding,
    pub(crate) invalid: Option<Invalid>,
}

/// A file with bytes that are not text, for which U+FFFD stands in.
pub(crate) struct Invalid {
    /// All of the file, since its text cannot give it back.
    pub(crate) bytes: Vec<u8>,
    /// The place in the text of the first stand-in. A U+FFFD before it is the file's own.
    pub(crate) at: usize,
}

const UTF8_BOM: &[u8] = "\u{feff}".as_bytes();
/// A stand-in is three times the size of a stray byte, so a binary file is not read to its end.
const MOST_STAND_INS: usize = 1 << 20;

pub(crate) fn decode(mut bytes: Vec<u8>) -> Decoded {
    let encoding = match bytes.as_slice() {
        [0xFF, 0xFE, ..] => return decode_utf16(bytes, Encoding::Utf16Le, u16::from_le_bytes),
        [0xFE, 0xFF, ..] => return decode_utf16(bytes, Encoding::Utf16Be, u16::from_be_bytes),
        start if start.starts_with(UTF8_BOM) => {
            bytes.drain(..UTF8_BOM.len());
            Encoding::Utf8Bom
        }
        _ => Encoding::Utf8,
    };
    // NUL is valid UTF-8, but here it means a binary file, or UTF-16 with no byte-order mark.
    let mut bytes = match String::from_utf8(bytes) {
        Ok(text) if memchr::memchr(0, text.as_bytes()).is_none() => {
            return Decoded { text, encoding, invalid: None };
        }
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    let chars = bytes.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().map(Some).chain(chunk.invalid().first().map(|_| None))
    });
    let (text, first) = with_stand_ins(chars, bytes.len() + 2 * bytes.len().min(MOST_STAND_INS));
    bytes.splice(..0, encoding.encode(""));
    Decoded { text, encoding, invalid: first.map(|at| Invalid { bytes, at }) }
}

/// The text, with U+FFFD for each NUL and each `None`, and the place of the first of them.
fn with_stand_ins(
    chars: impl Iterator<Item = Option<char>>,
    size: usize,
) -> (String, Option<usize>) {
    let (mut text, mut first, mut stand_ins) = (String::with_capacity(size), None, 0);
    for c in chars {
        if let Some(c) = c.filter(|c| *c != '\0') {
            text.push(c);
            continue;
        }
        first.get_or_insert(text.len());
        text.push(char::REPLACEMENT_CHARACTER);
        stand_ins += 1;
        if stand_ins == MOST_STAND_INS {
            break;
        }
    }
    (text, first)
}

/// The text of any file, in the encodings that a [`Document`](crate::Document) may have.
///
/// # Errors
/// If some of the bytes are not text.
pub fn text_of(bytes: Vec<u8>) -> Result<String, Diagnostic> {
    let Decoded { text, invalid, .. } = decode(bytes);
    let Some(Invalid { at, .. }) = invalid else { return Ok(text) };
    let line = scan::lines(&text).take_while(|line| line.span.end <= at).count() + 1;
    Err(Diagnostic::error("not-text", "these bytes are not valid text", "save it as UTF-8")
        .at("", line))
}

fn decode_utf16(bytes: Vec<u8>, encoding: Encoding, unit: fn([u8; 2]) -> u16) -> Decoded {
    let (pairs, odd) = bytes.as_chunks();
    let chars = char::decode_utf16(pairs.iter().skip(1).copied().map(unit));
    // NUL here means a binary file, or UTF-32, whose mark begins in the same way.
    let chars = chars.map(Result::ok).chain(odd.iter().map(|_| None));
    let (text, first) = with_stand_ins(chars, pairs.len());
    Decoded { text, encoding, invalid: first.map(|at| Invalid { bytes, at }) }
}

impl Encoding {
    pub(crate) fn encode(self, text: &str) -> Vec<u8> {
        let utf16 = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8Bom => [UTF8_BOM, text.as_bytes()].concat(),
            Self::Utf16Le => utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
