//! A stream of UTF-16, read as UTF-8 a chunk at a time.

use std::{
    cell::Cell,
    collections::VecDeque,
    io::{self, Read},
};

/// Even, so that no unit is cut in two.
const CHUNK: u64 = 32 << 10;
const HIGH_SURROGATES: std::ops::Range<u16> = 0xD800..0xDC00;

pub(super) struct Utf16<'a, R> {
    reader: R,
    unit: fn([u8; 2]) -> u16,
    /// The first half of a pair, with which the last chunk ended.
    half: Option<u16>,
    decoded: VecDeque<u8>,
    consumed: &'a Cell<u64>,
}

impl<'a, R: Read> Utf16<'a, R> {
    /// `None` unless `mark` is a byte-order mark. What is read after it is added to `consumed`.
    pub(super) fn after(mark: &[u8], reader: R, consumed: &'a Cell<u64>) -> Option<Self> {
        let unit = match mark {
            [0xFF, 0xFE] => u16::from_le_bytes,
            [0xFE, 0xFF] => u16::from_be_bytes,
            _ => return None,
        };
        Some(Self { reader, unit, half: None, decoded: VecDeque::new(), consumed })
    }

    fn decode_chunk(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        let count = self.reader.by_ref().take(CHUNK).read_to_end(&mut bytes)? as u64;
        self.consumed.set(self.consumed.get() + count);
        let fresh = bytes.as_chunks().0.iter().copied().map(self.unit);
        let mut units: Vec<_> = self.half.into_iter().chain(fresh).collect();
        self.half = units.pop_if(|last| count == CHUNK && HIGH_SURROGATES.contains(last));
        self.decoded = String::from_utf16_lossy(&units).into_bytes().into();
        Ok(())
    }
}

impl<R: Read> Read for Utf16<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.decoded.is_empty() {
            self.decode_chunk()?;
        }
        self.decoded.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_survives_the_end_of_a_chunk_and_nothing_is_read_ahead() {
        let text = format!("a{}", "🎉".repeat(20_000));
        let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let (consumed, mut rest) = (Cell::new(0), String::new());
        let mut stream = Utf16::after(&[0xFF, 0xFE], bytes.as_slice(), &consumed).unwrap();
        stream.read_exact(&mut [0]).unwrap();
        assert_eq!(consumed.get(), CHUNK);
        stream.read_to_string(&mut rest).unwrap();
        assert_eq!(rest, text[1..]);
    }
}
