//! Citations that a later reader could not follow.

use camino::Utf8Path;
use foldhash::HashSet;
use instinct_core::{Entry, Format};
use instinct_md::{Diagnostic, Dialect, Document, Item, Severity};
use instinct_text::{
    citation::{self, Citation, Cited},
    lines::lines_in,
};

use super::summary;
use crate::{
    model::code::Code,
    project::{Project, citation::fault, inventory, lesson::Lesson, sources::notes},
};

/// `exists` is asked about a cited path and the file that cites it.
pub(super) fn warnings(project: &Project, exists: &dyn Fn(&str, &str) -> bool) -> Vec<Diagnostic> {
    let (mut warnings, mut summed_up) = (Vec::new(), Vec::new());
    for document in project.documents().filter(|file| file.dialect() != Dialect::Archive) {
        let is_only_read = inventory::is_only_read(project, document);
        if is_of_any_project(project, document) {
            continue;
        }
        if document.path().to_lowercase().ends_with("memory.md") {
            summed_up.extend(dead_links(document, exists));
        }
        for item in document.items() {
            let is_found = is_only_read || item.entry.format == Format::Outline;
            let list = if is_found { &mut summed_up } else { &mut warnings };
            for (found, line) in citations(document, item) {
                let Some((code, message, help)) = fault(&found) else { continue };
                let is_sound = match found.what {
                    Cited::Path => exists(citation::without_line(found.text), document.path()),
                    // How other people's files cite is their own affair, while it leads somewhere.
                    _ if is_found => true,
                    Cited::BareCommit => is_accounted_for(&item.entry, found.text),
                    Cited::FormerPath | Cited::InternalUrl => false,
                };
                if !is_sound {
                    let warning = Diagnostic::new(Severity::Warning, code.as_str(), message, help);
                    list.push(warning.at(document.path(), line));
                }
            }
        }
    }
    warnings.extend(summary::once_a_file(summed_up));
    warnings
}

/// A file in the user's own folder may cite paths of any project.
fn is_of_any_project(project: &Project, document: &Document) -> bool {
    Utf8Path::new(document.path()).is_absolute() && inventory::is_only_read(project, document)
}

/// The paths that one lesson cites, and that [`warnings`] would call missing.
pub(crate) fn missing_paths(
    project: &Project,
    lesson: Lesson<'_>,
    exists: &dyn Fn(&str, &str) -> bool,
) -> Vec<String> {
    let written = lesson.written.filter(|(document, _)| !is_of_any_project(project, document));
    let cited = written.into_iter().flat_map(|(document, item)| citations(document, item));
    let paths = cited.filter(|(found, _)| matches!(found.what, Cited::Path));
    let paths = paths.map(|(found, _)| citation::without_line(found.text));
    paths.filter(|path| !exists(path, lesson.path)).map(Into::into).collect()
}

/// The lines of a memory index whose notes are gone.
fn dead_links(index: &Document, exists: &dyn Fn(&str, &str) -> bool) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (line, link) in index.links_with_lines() {
        if let Some(note) = notes::resolve(index.path(), link)
            && !exists(&note, index.path())
        {
            let message = format!("the note `{note}` does not exist");
            let help = "correct the link, or remove the line";
            let warning =
                Diagnostic::new(Severity::Warning, Code::MissingPath.as_str(), message, help);
            warnings.push(warning.at(index.path(), line));
        }
    }
    warnings
}

/// Whether the front matter names a pull request or an issue, or has the hash as data: a field's
/// value, or an item of its list.
fn is_accounted_for(entry: &Entry, hash: &str) -> bool {
    const LASTING: [&str; 6] = ["pr", "prs", "pull", "issue", "issues", "ticket"];
    entry.details().fields.iter().any(|(key, value)| {
        let key = key.to_lowercase();
        let is_lasting = key.split(['_', '-']).any(|word| LASTING.contains(&word))
            && value.contains(|c: char| c.is_ascii_digit());
        let mut items = value.split([',', '[', ']', '\n']);
        is_lasting || items.any(|item| item.trim_matches(['-', ' ', '"', '\'']) == hash)
    })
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
