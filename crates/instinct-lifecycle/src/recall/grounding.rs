//! The citations of every stored entry, each with its place.

use foldhash::HashSet;
use instinct_md::{Diagnostic, Dialect, Document, Item, Severity};

use crate::project::Project;
use instinct_text::citation::{self, Cited};

/// A warning, and the path whose existence would clear it, if there is one.
pub(crate) type Doubt<'a> = (Option<&'a str>, Diagnostic);

pub(crate) fn doubts(project: &Project) -> impl Iterator<Item = Doubt<'_>> {
    let live = project.documents().filter(|document| document.dialect() != Dialect::Archive);
    live.flat_map(|document| {
        document.items().iter().flat_map(move |item| doubts_in(document, item))
    })
}

fn doubts_in<'a>(document: &'a Document, item: &'a Item) -> Vec<Doubt<'a>> {
    let raw = document.text().get(item.span.clone()).unwrap_or_default();
    let (mut line, mut counted) = (item.line, 0);
    let in_prose = citation::within(raw).into_iter().map(|found| {
        line += instinct_text::lines::lines_in(&raw[counted..found.span.start]);
        counted = found.span.start;
        (found, line)
    });
    let listed = item.entry.details().files.iter().filter_map(|file| citation::of_file(file));
    let mut seen = HashSet::default();
    let found = in_prose.chain(listed.map(|found| (found, item.line)));
    let doubt = |(found, line): (citation::Citation<'a>, usize)| {
        let path = citation::without_line(found.text);
        // The value of a key, such as a project's id, is no citation.
        let is_own = item.entry.details().fields.iter().any(|(_, value)| value == found.text)
            && found.what == Cited::BareCommit;
        let (code, fault, cure) = seen
            .insert(path)
            .then(|| crate::project::citation::fault(&found))?
            .filter(|_| !is_own)?;
        let warning = Diagnostic::new(Severity::Warning, code.as_str(), fault, cure)
            .at(document.path(), line);
        Some(((found.what == Cited::Path).then_some(path), warning))
    };
    found.filter_map(doubt).collect()
}
