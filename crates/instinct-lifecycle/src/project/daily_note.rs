//! How a daily note, `context/memory/YYYY-MM-DD.md`, and our lines in it are known.

use instinct_core::Day;

use super::layout::DAILY_NOTES;

/// Starts the line that tells of a lesson which was put somewhere for good.
pub(crate) const EXTRACTED: &str = "Extracted pattern:";

/// The day of the note at `path`, if that is one.
pub(crate) fn day_of(path: &str) -> Option<Day> {
    let (name, extension) = path.strip_prefix(DAILY_NOTES)?.strip_prefix('/')?.rsplit_once('.')?;
    let day: Day = name.parse().ok()?;
    (extension.eq_ignore_ascii_case("md") && day.to_string() == name).then_some(day)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_note_is_named_after_its_day_alone() {
        let day = |name| super::day_of(&format!("context/memory/{name}"));
        for name in ["2026-06-12.md", "2026-06-12.MD"] {
            assert_eq!(day(name), "2026-06-12".parse().ok());
        }
        for name in
            ["2026-06-12-old.md", "2026-06-12T09:30:00Z.md", "a/2026-06-12.md", "2026-06-12.txt"]
        {
            assert_eq!(day(name), None, "{name}");
        }
    }
}
