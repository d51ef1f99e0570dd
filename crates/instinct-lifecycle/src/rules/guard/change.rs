//! What a call does to one file.

use std::collections::VecDeque;

use foldhash::HashMap;

/// A write to a file, or its deletion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FileChange<'a> {
    /// From the project's root, with `/` between its parts.
    pub(crate) path: &'a str,
    /// The lines that were not there before, without their line ends.
    pub(crate) added: Vec<&'a str>,
    /// Whether the path is removed, with all that is below it.
    pub(crate) is_deletion: bool,
}

impl<'a> FileChange<'a> {
    pub(crate) fn adding(path: &'a str, added: Vec<&'a str>) -> Self {
        Self { path, added, is_deletion: false }
    }

    pub(crate) fn deleting(path: &'a str) -> Self {
        Self { path, added: Vec::new(), is_deletion: true }
    }
}

/// The lines of `after` that `before` lacks. A line that only moves or changes its indentation is
/// not new, but a further copy of it is.
pub(crate) fn added_lines<'a>(before: &str, after: &'a str) -> Vec<&'a str> {
    numbered_added_lines(before, after).into_iter().map(|(_, line)| line).collect()
}

/// As [`added_lines`], each with its number from 1.
pub(crate) fn numbered_added_lines<'a>(before: &str, after: &'a str) -> Vec<(usize, &'a str)> {
    let mut old = before.trim_start_matches('\u{feff}').lines().collect::<VecDeque<_>>();
    let mut new = (1..).zip(after.trim_start_matches('\u{feff}').lines()).collect::<VecDeque<_>>();
    // Without the ends that both share, the copy of a line that is named is the one in the edit.
    while new.front().is_some_and(|(_, line)| old.front() == Some(line)) {
        old.pop_front();
        new.pop_front();
    }
    while new.back().is_some_and(|(_, line)| old.back() == Some(line)) {
        old.pop_back();
        new.pop_back();
    }
    let mut unused: HashMap<&str, usize> = HashMap::default();
    for line in old {
        *unused.entry(line.trim()).or_default() += 1;
    }
    let mut added = Vec::new();
    for (number, line) in new {
        match unused.get_mut(line.trim()) {
            Some(copies) if *copies > 0 => *copies -= 1,
            _ => added.push((number, line)),
        }
    }
    added
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_new_lines_and_further_copies_are_added() {
        assert_eq!(added_lines("\u{feff}a\r\nb\r\n", "  b\nc\na\na"), ["c", "a"]);
        assert_eq!(added_lines("a\nb\n", "a\n"), [""; 0]);
        assert_eq!(numbered_added_lines("a\nb\nx\n", "a\nx\nb\nx\n"), [(2, "x")]);
    }
}
