//! One warning for each file and kind of fault, so that a long file does not bury the rest.

use std::collections::{BTreeMap, BTreeSet};

use instinct_md::Diagnostic;

const LINES_NAMED: usize = 10;

/// Keeps the first of each file and code, which also tells how many there are, and where.
pub(super) fn once_a_file(diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for diagnostic in diagnostics {
        groups.entry((diagnostic.path.clone(), diagnostic.code)).or_default().push(diagnostic);
    }
    groups.into_values().filter_map(sum_up).collect()
}

fn sum_up(group: Vec<Diagnostic>) -> Option<Diagnostic> {
    let count = group.len();
    let lines: BTreeSet<_> = group.iter().map(|found| found.line).collect();
    let mut first = group.into_iter().min_by_key(|found| found.line)?;
    if count > 1 {
        let named: Vec<_> = lines.iter().take(LINES_NAMED).map(usize::to_string).collect();
        let more = if lines.len() > LINES_NAMED { ", …" } else { "" };
        let label = if lines.len() == 1 { "line" } else { "lines" };
        first.message += &format!(" (first of {count} here: {label} {}{more})", named.join(", "));
    }
    Some(first)
}
