//! The stretch of an entry that shows why it was found.

use instinct_md::internal::one_line;
use instinct_text::{Finder, Found};

use super::fields;
use crate::project::lesson::Lesson;

/// A passage's length in bytes, and how many of them may come before its first term.
const LENGTH: usize = 240;
const LEAD: usize = 60;

/// The stretch with the weightiest terms. The head is shown anyway, so the prose comes first.
pub(super) fn best(finder: &mut Finder, rarity: &[f64], lesson: &Lesson<'_>) -> String {
    let entry = lesson.entry;
    let mut best_of = |texts: &mut dyn Iterator<Item = &str>| {
        let stretches = texts.filter_map(|text| {
            let text = &*lesson.visible(text);
            let (weight, at) = densest(&finder.find(text), LENGTH - LEAD, rarity)?;
            Some((weight, excerpt(text, at)))
        });
        stretches.reduce(|best, next| if outweighs(next.0, best.0) { next } else { best })
    };
    let best = best_of(&mut fields::prose(entry)).or_else(|| best_of(&mut fields::head(entry)));
    best.map_or_else(|| excerpt(&lesson.visible(&entry.text), 0), |(_, passage)| passage)
}

/// The greatest weight of distinct terms within `span` bytes, and where the first such run starts.
pub(super) fn densest(found: &[Found], span: usize, weights: &[f64]) -> Option<(f64, usize)> {
    if found.is_empty() {
        return None;
    }
    let mut counts = vec![0_u32; weights.len()];
    let mut first = 0;
    let mut weight = 0.0;
    let mut best: Option<(f64, usize)> = None;
    for &Found { term, at } in found {
        counts[term] += 1;
        weight += if counts[term] == 1 { weights[term] } else { 0.0 };
        while found[first].at + span < at {
            let left = found[first].term;
            counts[left] -= 1;
            weight -= if counts[left] == 0 { weights[left] } else { 0.0 };
            first += 1;
        }
        if best.is_none_or(|(most, _)| outweighs(weight, most)) {
            best = Some((weight, found[first].at));
        }
    }
    best
}

/// The margin keeps rounding from deciding a tie.
fn outweighs(weight: f64, other: f64) -> bool {
    weight > other + 1e-9
}

/// The text around the byte `at`, from the start of a line or a word to the end of one.
fn excerpt(text: &str, at: usize) -> String {
    let boundary = |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at));
    let boundary = |at| boundary(at).unwrap_or(0);
    let (at, earliest) = (boundary(at), boundary(at.saturating_sub(LEAD)));
    let lead = &text[earliest..at];
    let (start, before) = match lead.rfind('\n') {
        Some(line_end) => (earliest + line_end + 1, ""),
        None if earliest == 0 => (0, ""),
        None => (earliest + lead.find(' ').unwrap_or(0), "…"),
    };
    let latest = boundary(start + LENGTH);
    let (end, after) = if latest == text.len() {
        (latest, "")
    } else {
        (text[at..latest].rfind([' ', '\n']).map_or(latest, |space| at + space), "…")
    };
    format!("{before}{}{after}", one_line(&text[start..end]))
}
