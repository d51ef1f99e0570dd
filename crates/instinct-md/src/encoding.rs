//! Bytes to text and back, in whichever encoding the file was saved.

use encoding_rs::{DecoderResult, UTF_8, UTF_16BE, UTF_16LE};
use memchr::{memchr, memchr_iter};

use crate::{Diagnostic, scan};

/// A stand-in is three times the size of a stray byte, so a binary file is not read to its end.
const MOST_STAND_INS: usize = 1 << 20;
/// How many bytes of text are decoded at a time.
const PIECE: usize = 4096;

/// How a file's text is stored: the encoding that its byte-order mark names, or UTF-8 with no mark.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Encoding(Option<&'static encoding_rs::Encoding>);

impl Encoding {
    /// `encoding_rs` reads UTF-16, but does not write it.
    pub(crate) fn encode(self, text: &str) -> Vec<u8> {
        let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16());
        match self.0 {
            None => text.into(),
            Some(marked) if marked == UTF_16LE => utf16.flat_map(u16::to_le_bytes).collect(),
            Some(marked) if marked == UTF_16BE => utf16.flat_map(u16::to_be_bytes).collect(),
            Some(_) => ["\u{feff}", text].concat().into(),
        }
    }
}

pub(crate) struct Decoded {
    /// U+FFFD stands in for bytes that are not text.
    pub(crate) text: String,
    pub(crate) encoding: Encoding,
    pub(crate) damage: Option<Damage>,
}

pub(crate) struct Damage {
    /// The place in the text of the first stand-in. A U+FFFD before it is the file's own.
    pub(crate) at: usize,
    /// All of the file, since its text cannot give it back.
    pub(crate) bytes: Vec<u8>,
}

/// A NUL counts as damage: it means a binary file, UTF-32, or UTF-16 with no byte-order mark.
pub(crate) fn decode(bytes: Vec<u8>) -> Decoded {
    // Plain UTF-8 keeps its buffer. A copy makes a 10 MB pipe file about a fifth slower to read.
    match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') && memchr(0, text.as_bytes()).is_none() => {
            Decoded { text, encoding: Encoding::default(), damage: None }
        }
        Ok(text) => transcode(text.into_bytes()),
        Err(error) => transcode(error.into_bytes()),
    }
}

fn transcode(bytes: Vec<u8>) -> Decoded {
    let mut decoder = UTF_8.new_decoder();
    let mut text = String::with_capacity(bytes.len());
    let mut piece = String::with_capacity(PIECE);
    let mut rest = bytes.as_slice();
    let mut stand_ins = 0;
    while stand_ins < MOST_STAND_INS {
        piece.clear();
        let (result, read) = decoder.decode_to_string_without_replacement(rest, &mut piece, true);
        rest = &rest[read..];
        text += &piece;
        stand_ins += memchr_iter(0, piece.as_bytes()).count();
        match result {
            DecoderResult::InputEmpty => break,
            DecoderResult::OutputFull => {}
            DecoderResult::Malformed(..) => {
                text.push('\0');
                stand_ins += 1;
            }
        }
    }
    let encoding = Encoding(encoding_rs::Encoding::for_bom(&bytes).map(|(marked, _)| marked));
    let damage = text.find('\0').map(|at| Damage { at, bytes });
    Decoded { text: text.replace('\0', "\u{fffd}"), encoding, damage }
}

/// The text of any file, in the encodings that a [`Document`](crate::Document) may have.
///
/// # Errors
/// If some of the bytes are not text.
pub fn text_of(bytes: Vec<u8>) -> Result<String, Diagnostic> {
    let Decoded { text, damage, .. } = decode(bytes);
    let Some(Damage { at, .. }) = damage else { return Ok(text) };
    let problem =
        Diagnostic::error("not-text", "these bytes are not valid text", "save it as UTF-8");
    Err(problem.at("", scan::line_number(&text, at)))
}
