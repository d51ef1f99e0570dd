//! What a project's files hide from their reviewers.

use instinct_md::{
    Diagnostic, Document, Severity,
    internal::{Hidden, hidden_in},
};
use instinct_text::lines::lines_in;

use super::summary;

/// Past so many in a file, the rest are summed up.
const NAMED: usize = 100;

/// A warning for each kind of hidden thing on each line.
pub(super) fn find(document: &Document) -> Vec<Diagnostic> {
    let text = document.text();
    let (mut line, mut counted) = (1, 0);
    let mut places = Vec::new();
    for (start, hidden) in hidden_in(text) {
        line += lines_in(text.get(counted..start).unwrap_or_default());
        counted = start;
        places.push((line, hidden));
    }
    places.sort_unstable();
    places.dedup();
    let mut warnings = places.into_iter().map(|(line, hidden)| {
        let help = match hidden {
            Hidden::Wrapper => "take it out, unless it is an example: agents get it in other brackets",
            _ => "take it out, or write it in the open: only a host that loads this file passes it on",
        };
        Diagnostic::new(Severity::Warning, "hidden-text", format!("this line holds {hidden}"), help)
            .at(document.path(), line)
    });
    let mut named: Vec<_> = warnings.by_ref().take(NAMED).collect();
    named.extend(summary::once_a_file(warnings.collect()));
    named
}
