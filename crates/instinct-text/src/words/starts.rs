//! The bytes at which a word may start, found many at a time.

const BLOCK: usize = 64;

/// Every place but those that plainly start no word: ASCII punctuation and space, the inside of a
/// character, and a small letter that follows a letter or a digit.
pub(super) fn starts(text: &[u8]) -> impl Iterator<Item = usize> {
    (0..text.len()).step_by(BLOCK).flat_map(|block| {
        let mut bits = starts_in_block(text, block);
        std::iter::from_fn(move || {
            let at = (bits != 0).then(|| block + bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(at)
        })
    })
}

/// A bit for each byte from `block` on. With no branches, this compiles to vector code.
fn starts_in_block(text: &[u8], block: usize) -> u64 {
    let mut padded = [b' '; BLOCK + 1];
    let window = block.checked_sub(1).and_then(|before| text[before..].first_chunk());
    let window: &[u8; BLOCK + 1] = window.unwrap_or_else(|| {
        let rest = &text[block..text.len().min(block + BLOCK)];
        padded[0] = text[..block].last().copied().unwrap_or(b' ');
        padded[1..=rest.len()].copy_from_slice(rest);
        &padded
    });
    let mut flags = [0; BLOCK];
    for (at, flag) in flags.iter_mut().enumerate() {
        *flag = u8::from(may_start(window[at], window[at + 1]));
    }
    // The product gathers the low bit of each of eight bytes in its top byte.
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080);
    flags.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gather(eight) >> 56)
}

fn may_start(before: u8, byte: u8) -> bool {
    let is_alphanumeric = |byte: u8| (byte | 32).is_ascii_lowercase() | byte.is_ascii_digit();
    let opens_character = byte >= 0xc0;
    opens_character | is_alphanumeric(byte) & !(byte.is_ascii_lowercase() & is_alphanumeric(before))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_humps_and_other_scripts_start_at_any_offset() {
        for margin in 0..3 * BLOCK {
            let text = format!("{}useHttp, é_x", " ".repeat(margin));
            let found: Vec<_> = starts(text.as_bytes()).map(|at| at - margin).collect();
            assert_eq!(found, [0, 3, 9, 12], "{margin}");
        }
    }
}
