//! Bytes to text and back, in whichever encoding the file was saved.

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
    /// The bytes, if some were not text and so cannot be had back from `text`.
    pub(crate) invalid: Option<Vec<u8>>,
}

const UTF8_BOM: &[u8] = "\u{feff}".as_bytes();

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
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if memchr::memchr(0, text.as_bytes()).is_none() => {
            return Decoded { text, encoding, invalid: None };
        }
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    let text = String::from_utf8_lossy(&bytes).replace('\0', "\u{fffd}");
    Decoded { text, encoding, invalid: Some([encoding.encode(""), bytes].concat()) }
}

fn decode_utf16(bytes: Vec<u8>, encoding: Encoding, unit: fn([u8; 2]) -> u16) -> Decoded {
    let (pairs, odd) = bytes.as_chunks();
    let units: Vec<_> = pairs.iter().skip(1).copied().map(unit).collect();
    match String::from_utf16(&units) {
        Ok(text) if odd.is_empty() => Decoded { text, encoding, invalid: None },
        _ => Decoded { text: String::from_utf16_lossy(&units), encoding, invalid: Some(bytes) },
    }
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
