//! Characters that draw nothing, unless they shape an emoji or the letters of a script.

use super::Hidden;
use crate::edit::Span;

const BLACK_FLAG: char = '\u{1f3f4}';
const CANCEL_TAG: char = '\u{e007f}';

/// The runs of them, in order.
pub(super) fn find(text: &str) -> Vec<(Span, Hidden)> {
    let mut runs: Vec<(Span, Hidden)> = Vec::new();
    if text.is_ascii() {
        return runs;
    }
    let (mut previous, mut flag_end) = (' ', 0);
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        if c == BLACK_FLAG {
            flag_end = end + region_length(&text[end..]);
        }
        let next = || text[end..].chars().next().unwrap_or(' ');
        if !is_invisible(c) || at < flag_end || is_needed(previous, c, next()) {
            previous = c;
            continue;
        }
        previous = ' ';
        match runs.last_mut() {
            Some((run, _)) if run.end == at => run.end = end,
            _ => runs.push((at..end, Hidden::Characters(c))),
        }
    }
    runs
}

/// Unicode's default-ignorable code points, and the marks of an annotation.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(u32::from(c),
        0xad | 0x34f | 0x61c | 0x115f | 0x1160 | 0x17b4 | 0x17b5 | 0x180b..=0x180f
        | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f | 0xfeff
        | 0xffa0 | 0xfff0..=0xfffb | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}

pub(super) fn name(c: char) -> &'static str {
    match u32::from(c) {
        0xe0000..=0xe007f => "invisible tag characters",
        0xfe00..=0xfe0f | 0xe0100..=0xe01ef => "stray variation selectors",
        0x61c | 0x200e | 0x200f | 0x202a..=0x202e | 0x2066..=0x2069 => "bidirectional controls",
        _ => "zero-width characters",
    }
}

/// Whether `c` changes how its neighbours are drawn. The second of a run never does.
fn is_needed(previous: char, c: char, next: char) -> bool {
    let before = u32::from(previous);
    match u32::from(c) {
        0x200d if is_symbol(previous) || previous == '\u{fe0f}' => is_symbol(next),
        0x200c | 0x200d => joins(previous) || joins(next) && !is_invisible(previous),
        0x200b => has_no_spaces(previous) && has_no_spaces(next),
        0xfe0e | 0xfe0f => is_symbol(previous) || next == '\u{20e3}' && previous.is_ascii_graphic(),
        0xfe00..=0xfe02 => {
            is_ideograph(previous) || matches!(before, 0x1000..=0x109f | 0x2200..=0x22ff)
        }
        0xe0100..=0xe011f => is_ideograph(previous),
        0x180b..=0x180f => matches!(before, 0x1820..=0x18aa),
        _ => false,
    }
}

/// The blocks that emoji come from.
fn is_symbol(c: char) -> bool {
    matches!(u32::from(c),
        0xa9 | 0xae | 0x203c | 0x2049 | 0x2122 | 0x2139 | 0x2190..=0x2bff | 0x3030 | 0x303d
        | 0x3297 | 0x3299 | 0x1f000..=0x1faff)
}

/// Hebrew, Arabic, the scripts of South Asia and their relatives.
fn joins(c: char) -> bool {
    !is_invisible(c)
        && matches!(u32::from(c),
            0x590..=0xdff | 0xf00..=0x109f | 0x1780..=0x18af | 0x1b00..=0x1bff | 0x2d30..=0x2d7f
            | 0xa840..=0xabff | 0xfb1d..=0xfdff | 0xfe70..=0xfefc | 0x11000..=0x11fff
            | 0x1e900..=0x1e95f)
}

/// Thai, Lao, Burmese and Khmer part their words with a zero-width space.
fn has_no_spaces(c: char) -> bool {
    matches!(u32::from(c), 0xe00..=0xeff | 0x1000..=0x109f | 0x1780..=0x17ff)
}

fn is_ideograph(c: char) -> bool {
    matches!(u32::from(c), 0x3400..=0x9fff | 0xf900..=0xfaff | 0x20000..=0x323af)
}

/// The bytes of the tags that make a black flag a region's. Only flags that fonts draw count, or a
/// row of flags could spell anything.
fn region_length(text: &str) -> usize {
    let letter = |c: char| char::from_u32(u32::from(c).checked_sub(0xe0000)?);
    let region: String =
        text.chars().take(6).map_while(letter).take_while(char::is_ascii_lowercase).collect();
    let is_drawn = matches!(region.as_str(), "gbeng" | "gbsct" | "gbwls" | "usca" | "ustx");
    let is_closed = text.chars().nth(region.len()) == Some(CANCEL_TAG);
    if is_drawn && is_closed { (region.len() + 1) * CANCEL_TAG.len_utf8() } else { 0 }
}
