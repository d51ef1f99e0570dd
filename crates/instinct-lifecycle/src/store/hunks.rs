//! The lines that a transaction changed: all that the journal keeps of a file.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use similar::{ChangeTag, TextDiff};

/// Past this, the hunks hold more lines than they need to, but are still right.
const DIFF_TIMEOUT: Duration = Duration::from_millis(250);

/// `old` became `new`, which starts at byte `at` of the new text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Hunk {
    at: usize,
    old: String,
    new: String,
}

pub(super) fn between(before: &str, after: &str) -> Vec<Hunk> {
    let diff = TextDiff::configure().timeout(DIFF_TIMEOUT).diff_lines(before, after);
    let mut hunks = Vec::new();
    let mut open = None;
    let mut at = 0;
    for line in diff.iter_all_changes() {
        let empty = || Hunk { at, old: String::new(), new: String::new() };
        match line.tag() {
            ChangeTag::Equal => hunks.extend(open.take()),
            ChangeTag::Delete => open.get_or_insert_with(empty).old += line.value(),
            ChangeTag::Insert => open.get_or_insert_with(empty).new += line.value(),
        }
        if line.tag() != ChangeTag::Delete {
            at += line.value().len();
        }
    }
    hunks.extend(open);
    hunks
}

/// The text before `hunks`, from the very text that they left.
pub(super) fn reverse(after: &str, hunks: &[Hunk]) -> Option<String> {
    let mut before = String::new();
    let mut done = 0;
    for Hunk { at, old, new } in hunks {
        before.extend([after.get(done..*at)?, old]);
        done = at.checked_add(new.len())?;
    }
    Some(before + after.get(done..)?)
}

/// The same for a text that was edited since, if each hunk still stands in it exactly once.
pub(super) fn reverse_moved(edited: &str, hunks: &[Hunk]) -> Option<String> {
    let starts_line = |at: &usize| *at == 0 || edited[..*at].ends_with(['\n', '\r']);
    let find = |hunk: &Hunk| {
        let mut places = edited.match_indices(&hunk.new).map(|(at, _)| at).filter(starts_line);
        let at = places.next()?;
        if hunk.new.is_empty() || places.next().is_some() {
            return None;
        }
        Some(Hunk { at, ..hunk.clone() })
    };
    reverse(edited, &hunks.iter().map(find).collect::<Option<Vec<_>>>()?)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), ..ProptestConfig::default() })]

        #[test]
        fn hunks_lead_back_to_any_text(before in "[abé\r\n]{0,40}", after in "[abé\r\n]{0,40}") {
            prop_assert_eq!(reverse(&after, &between(&before, &after)), Some(before));
        }
    }

    #[test]
    fn only_changed_lines_are_kept() {
        let hunk = Hunk { at: 2, old: "b\n".into(), new: "x\ny\n".into() };
        assert_eq!(between("a\nb\n\nc\n", "a\nx\ny\n\nc\n"), [hunk]);
    }

    #[test]
    fn a_hunk_is_found_where_it_moved_to_but_not_once_it_is_edited() {
        let hunks = between("a\n", "a\nb\n");
        assert_eq!(reverse_moved("z\na\nb\nc\n", &hunks).as_deref(), Some("z\na\nc\n"));
        assert_eq!(reverse_moved("a\nbb\n", &hunks), None);
    }
}
