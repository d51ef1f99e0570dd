//! What a doc's path says, for a doc that does not say it itself.

use instinct_core::Day;

use crate::inline::one_line;

fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub(crate) fn title(path: &str) -> String {
    let words = one_line(&stem(path).replace(['-', '_'], " "));
    if words.is_empty() { one_line(path) } else { words }
}

/// The folder directly below `solutions`. If the path has no `solutions`, the doc's own folder.
pub(crate) fn folder(path: &str) -> Option<String> {
    let folders: Vec<_> = path.rsplit_once('/')?.0.split('/').collect();
    let folder = match folders.iter().position(|name| name.eq_ignore_ascii_case("solutions")) {
        Some(store) => folders.get(store + 1),
        None => folders.last(),
    };
    folder.map(|name| one_line(name)).filter(|name| !name.is_empty())
}

/// A date anywhere in the file's name, as `2026-02-03` or `20260203`.
pub(crate) fn date(path: &str) -> Option<Day> {
    let numbers: Vec<_> = stem(path).split(|c: char| !c.is_ascii_digit()).collect();
    (0..numbers.len()).find_map(|at| {
        let (year, month, day) = match numbers[at..] {
            [digits, ..] if digits.len() == 8 => (&digits[..4], &digits[4..6], &digits[6..]),
            [year, month, day, ..] if year.len() == 4 => (year, month, day),
            _ => return None,
        };
        let year = year.parse().ok().filter(|year| (1970..2200).contains(year))?;
        Day::new(year, month.parse().ok()?, day.parse().ok()?)
    })
}
