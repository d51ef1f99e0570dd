//! The lines that a transaction changed: all that the journal keeps of a file.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

/// `old` became `new`, which starts at byte `at` of the new text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hunk {
    at: usize,
    old: String,
    new: String,
}

/// Where each line occurs in a text.
struct Occurrences<'a>(HashMap<&'a str, Vec<usize>>);

impl<'a> Occurrences<'a> {
    fn new(lines: &[&'a str]) -> Self {
        let mut places: HashMap<_, Vec<_>> = HashMap::default();
        lines.iter().enumerate().for_each(|(n, line)| places.entry(*line).or_default().push(n));
        Self(places)
    }

    /// How many lines past `from` the next such line is.
    fn distance(&self, line: &str, from: usize) -> usize {
        let next = |places: &Vec<usize>| places.get(places.partition_point(|n| *n < from)).copied();
        self.0.get(line).and_then(next).map_or(usize::MAX, |next| next - from)
    }
}

/// A greedy diff. It is not always the shortest, but a sweep of any size costs one pass.
pub(crate) fn between(before: &str, after: &str) -> Vec<Hunk> {
    let [old, new] =
        [before, after].map(|text| text.split_inclusive(['\n', '\r']).collect::<Vec<_>>());
    let (in_old, in_new) = (Occurrences::new(&old), Occurrences::new(&new));
    let (mut hunks, mut open) = (Vec::new(), None);
    let (mut i, mut j, mut at) = (0, 0, 0);
    loop {
        let (was, is) = (old.get(i).copied(), new.get(j).copied());
        if was == is {
            hunks.extend(open.take());
            let Some(line) = is else { return hunks };
            (i, j, at) = (i + 1, j + 1, at + line.len());
            continue;
        }
        let hunk = open.get_or_insert_with(|| Hunk { at, old: String::new(), new: String::new() });
        let comes_back_sooner =
            |is| was.is_none_or(|was| in_new.distance(was, j) < in_old.distance(is, i));
        if let Some(line) = is.filter(|is| comes_back_sooner(is)) {
            hunk.new += line;
            (j, at) = (j + 1, at + line.len());
        } else {
            hunk.old += was.unwrap_or_default();
            i += 1;
        }
    }
}

/// The text before `hunks`, from the very text that they left.
pub(crate) fn reverse(after: &str, hunks: &[Hunk]) -> Option<String> {
    let (mut before, mut done) = (String::new(), 0);
    for Hunk { at, old, new } in hunks {
        before.extend([after.get(done..*at)?, old]);
        done = at.checked_add(new.len())?;
    }
    Some(before + after.get(done..)?)
}

/// The same for a text that was edited since, if each hunk still stands in it exactly once.
pub(crate) fn reverse_moved(edited: &str, hunks: &[Hunk]) -> Option<String> {
    let starts_line = |at: &usize| *at == 0 || edited[..*at].ends_with(['\n', '\r']);
    let find = |hunk: &Hunk| {
        let mut places = edited.match_indices(&hunk.new).map(|(at, _)| at).filter(starts_line);
        let at = places.next().filter(|_| !hunk.new.is_empty() && places.next().is_none())?;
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
