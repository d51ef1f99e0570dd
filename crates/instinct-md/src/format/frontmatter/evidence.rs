//! The bullets under Evidence, which are an instinct's notes.

use instinct_core::Day;

use crate::{
    edit::Span,
    escape::{self, BLOCK, Hazard},
};

/// Marks that would make a rule together with the bullet's own.
const MARKS: Hazard = Hazard::anywhere(|before, here| {
    before.is_empty() && here.starts_with(['-', '*']) && here.chars().all(|c| "-* ".contains(c))
});

const IN_NOTE: &[Hazard] = &[BLOCK, MARKS];

/// A bullet under Evidence.
pub(super) struct Bullet<'a> {
    pub(super) marker: &'a str,
    pub(super) content: &'a str,
    pub(super) indent: usize,
    pub(super) span: Span,
}

pub(super) fn read(bullet: &str) -> String {
    escape::read(bullet, IN_NOTE)
}

/// Bullets for `notes` that follow one with `marker`.
pub(super) fn bullets(notes: &[String], indent: usize, marker: &str) -> String {
    let (number, sign) = marker.split_at(marker.len().saturating_sub(1));
    let bullet = |(note, nth): (&String, u64)| {
        let number = number.parse::<u64>().map(|last| (last + nth).to_string()).unwrap_or_default();
        format!("{:indent$}{number}{sign} {}\n", "", escape::write(note, IN_NOTE))
    };
    notes.iter().zip(1..).map(bullet).collect()
}

/// A new section with the gap above it, or nothing for no notes.
pub(super) fn section(notes: &[String]) -> String {
    if notes.is_empty() {
        return String::new();
    }
    format!("\n## Evidence\n{}", bullets(notes, 0, "-"))
}

/// Whether the latest verdict among the notes, such as `2026-07-11: contradicted`, is against the
/// lesson. A merge may leave the lines out of order.
pub(super) fn ends_in_setback(notes: &[String]) -> bool {
    let verdict = |note: &String| {
        let (day, rest) = note.split_at_checked("2026-07-11".len())?;
        let against = match rest.strip_prefix(": ")?.split(|c: char| !c.is_alphabetic()).next()? {
            "contradicted" | "corrected" | "failed" => true,
            "confirmed" | "endorsed" | "narrowed" | "passed" => false,
            _ => return None,
        };
        Some((day.parse::<Day>().ok()?, against))
    };
    notes.iter().filter_map(verdict).max_by_key(|(day, _)| *day).is_some_and(|(_, against)| against)
}
