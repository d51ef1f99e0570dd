//! Citations that a later reader could not follow.

use foldhash::HashSet;
use instinct_md::{Diagnostic, Dialect, Document, Item, Severity};
use instinct_text::{
    citation::{self, Citation, Cited},
    lines::lines_in,
};

use crate::project::{Project, citation::fault};

/// `exists` is asked about a cited path and the file that cites it.
pub(super) fn warnings(project: &Project, exists: &dyn Fn(&str, &str) -> bool) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for document in project.documents().filter(|file| file.dialect() != Dialect::Archive) {
        for item in document.items() {
            for (found, line) in citations(document, item) {
                let Some((code, message, help)) = fault(&found) else { continue };
                let is_sound = match found.what {
                    Cited::Path => exists(citation::without_line(found.text), document.path()),
                    // A field's value, such as a project's id, only looks like a commit.
                    Cited::BareCommit => {
                        item.entry.details().fields.iter().any(|(_, value)| value == found.text)
                    }
                    Cited::FormerPath | Cited::InternalUrl => false,
                };
                if !is_sound {
                    let warning = Diagnostic::new(Severity::Warning, code.as_str(), message, help);
                    warnings.push(warning.at(document.path(), line));
                }
            }
        }
    }
    warnings
}

/// Each thing that an entry cites, with the line on which it first does.
fn citations<'a>(document: &'a Document, item: &'a Item) -> Vec<(Citation<'a>, usize)> {
    let raw = document.text().get(item.span.clone()).unwrap_or_default();
    let (mut line, mut counted) = (item.line, 0);
    let in_prose = citation::within(raw).into_iter().map(|found| {
        line += lines_in(&raw[counted..found.span.start]);
        counted = found.span.start;
        (found, line)
    });
    let listed = item.entry.details().files.iter().filter_map(|file| citation::of_file(file));
    let all = in_prose.chain(listed.map(|found| (found, item.line)));
    let mut seen = HashSet::default();
    all.filter(|(found, _)| seen.insert(citation::without_line(found.text))).collect()
}
