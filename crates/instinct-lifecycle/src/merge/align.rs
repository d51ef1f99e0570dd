//! Lines up the base, ours and theirs: the lines of a text, or the pieces of a file.

use std::{hash::Hash, ops::Range};

use foldhash::HashMap;
use similar::{Algorithm, MergeResolution, TextMerge};

/// A stretch of the base, ours and theirs.
pub(super) enum Run {
    /// One element that all three have.
    Shared([usize; 3]),
    Changed([Range<usize>; 3]),
}

/// Like git, `similar` settles for a longer diff where the shortest is costly to find, so a file
/// that was sorted or rewritten does not take quadratic time.
pub(super) fn runs<T: Hash + Eq>(versions: [&[T]; 3]) -> Vec<Run> {
    // `similar` merges only text, so each distinct element becomes a line that holds its number.
    let mut numbers = HashMap::default();
    let [base, ours, theirs] = versions.map(|elements| {
        let lines = elements.iter().map(|element| {
            let next = numbers.len();
            format!("{}\n", numbers.entry(element).or_insert(next))
        });
        lines.collect::<String>()
    });
    let merge =
        TextMerge::configure().algorithm(Algorithm::Patience).merge_lines(&base, &ours, &theirs);
    let mut runs = Vec::new();
    for region in merge.regions() {
        let spans = [region.base_range(), region.ours_range(), region.theirs_range()];
        if region.resolution() == MergeResolution::Unchanged {
            let places = |n| spans.each_ref().map(|span| span.start + n);
            runs.extend((0..spans[0].len()).map(places).map(Run::Shared));
        } else {
            runs.push(Run::Changed(spans));
        }
    }
    runs
}
