//! Changes to the lines of a file that is more than a list of lessons.

use std::time::Duration;

use instinct_text::lines::git_line_end;
use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag};

use super::saved::is_default;

/// How many of the lines before it tell where a hunk goes.
const CONTEXT: usize = 2;

/// Lines that take the place of others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Hunk {
    /// How many lines were before it. Of several places that fit, the nearest is taken.
    line: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    below: Vec<String>,
    /// Whether it was added at the end, where it also goes if the file has grown.
    #[serde(default, skip_serializing_if = "is_default")]
    last: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) remove: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) add: Vec<String>,
}

pub(super) fn lines(text: &str) -> Vec<String> {
    text.lines().map(Into::into).collect()
}

/// The same for all line ends, since git may change those.
pub(super) fn digest(text: &str) -> String {
    instinct_text::digest::hex(lines(text).join("\n"), 8)
}

pub(super) fn hunks(before: &str, after: &str) -> Vec<Hunk> {
    let (old, new) = (lines(before), lines(after));
    let mut differ = similar::TextDiff::configure();
    differ.algorithm(Algorithm::Patience).timeout(Duration::from_secs(2));
    let (old_text, new_text) = (joined(&old, "\n"), joined(&new, "\n"));
    let diff = differ.diff_lines(&old_text, &new_text);
    let changed = diff.ops().iter().filter(|op| op.tag() != DiffTag::Equal);
    let part =
        |lines: &[String], range| lines.get(range).map(<[String]>::to_vec).unwrap_or_default();
    changed
        .map(|op| {
            // Hunks apply from the top, so what is above one is already new.
            let (gone, come) = (op.old_range(), op.new_range());
            Hunk {
                line: come.start,
                below: part(&new, come.start.saturating_sub(CONTEXT)..come.start),
                last: gone.start == old.len(),
                remove: part(&old, gone),
                add: part(&new, come),
            }
        })
        .collect()
}

/// `None` if lines that are to go have been changed in another way.
pub(super) fn apply(text: &str, hunks: &[Hunk]) -> Option<String> {
    let mut now = lines(text);
    for hunk in hunks {
        let places = |wanted: &[String]| {
            let fits = |at: &usize| now[*at..].starts_with(wanted);
            let rank = |at: &usize| (!now[..*at].ends_with(&hunk.below), at.abs_diff(hunk.line));
            (0..=now.len()).filter(fits).min_by_key(rank)
        };
        let at = match places(&hunk.remove) {
            Some(at) if !hunk.remove.is_empty() => at,
            Some(at) if !hunk.last && now[..at].ends_with(&hunk.below) => at,
            Some(_) => now.len(),
            // Another change has done the same.
            None if places(&hunk.add).is_some() => continue,
            None => return None,
        };
        now.splice(at..at + hunk.remove.len(), hunk.add.iter().cloned());
    }
    Some(joined(&now, git_line_end(text)))
}

/// A file that two changes each began: the first's text, then the second's after what they share.
pub(super) fn continued(text: &str, others: &[String]) -> String {
    let mut now = lines(text);
    let shared = now.iter().zip(others).take_while(|(ours, theirs)| ours == theirs).count();
    now.extend_from_slice(&others[shared..]);
    joined(&now, git_line_end(text))
}

pub(super) fn joined(lines: &[String], end: &str) -> String {
    lines.iter().flat_map(|line| [line, end]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hunks_give_the_text_that_they_were_taken_from() {
        let texts = ["", "a\n", "a\n\nb\n\nc\n", "x\na\n\nb\nb\n\n", "c\n\n\n\na\n", "b\nb\nb\n"];
        for before in texts {
            for after in texts {
                assert_eq!(apply(before, &hunks(before, after)).as_deref(), Some(after));
            }
        }
    }

    #[test]
    fn a_hunk_finds_its_place_in_a_file_that_has_changed() {
        let patch = hunks("# A\n- a\n# B\n", "# A\n- a\n- new\n# B\n- last\n");
        let patched = apply("top\r\n# A\r\n- a\r\n# B\r\n- b\r\n", &patch).unwrap();
        assert_eq!(patched, "top\r\n# A\r\n- a\r\n- new\r\n# B\r\n- b\r\n- last\r\n");
        assert_eq!(apply("other\n", &hunks("old\n", "new\n")), None);
    }
}
