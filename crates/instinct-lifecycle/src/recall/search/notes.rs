//! The notes that go with a memory file. They hold no entries, so only a search reads them.

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
use foldhash::HashSet;
use instinct_core::{Entry, Format, Id, Kind, Scope};
use instinct_md::{Diagnostic, Dialect, Document};
use percent_encoding::percent_decode_str;

use crate::{
    model::kinds::Kinds,
    project::{Project, lesson::Lesson},
};

const USUAL: &[&str] = &[".claude/memory/sessions.md", ".claude/memory/project-knowledge.md"];

/// A note, read as a doc.
pub(super) struct Note {
    path: String,
    entry: Entry,
}

impl Note {
    pub(super) fn lesson(&self) -> Lesson<'_> {
        Lesson {
            key: usize::MAX,
            entry: &self.entry,
            path: &self.path,
            line: 1,
            scope: Scope::Project,
            hidden: false,
            dialect: Dialect::Prose,
        }
    }

    fn new(document: &Document) -> Option<Self> {
        let mut entry = document.items().first()?.entry.clone();
        // A doc's folder is its category; a note's says nothing.
        entry.category = None;
        entry.details_mut().id = Some(Id::derive(Kind::Doc, document.path(), &entry.text));
        Some(Self { path: document.path().into(), entry })
    }
}

/// The notes, and why some could not be read.
pub(super) fn read(project: &Project) -> (Vec<Note>, Vec<Diagnostic>) {
    let indexes = project.documents().filter(|file| file.dialect() == Format::Memory.into());
    let linked =
        indexes.flat_map(|index| index.links().filter_map(|link| resolve(index.path(), link)));
    let usual = if project.kinds.contains(Kinds::RULES) { USUAL } else { &[] };
    let has_entries = project.documents().filter(|file| !file.items().is_empty());
    let mut known: HashSet<String> = has_entries.map(|file| file.path().into()).collect();
    let mut notes = Vec::new();
    let mut unreadable = Vec::new();
    for path in linked.chain(usual.iter().copied().map(String::from)) {
        if !known.insert(path.clone()) {
            continue;
        }
        let Some(document) = project.source.read(&path, Format::Solution.into()) else { continue };
        // A symbolic link gives a file a second name.
        if document.path() == path || known.insert(document.path().into()) {
            match Note::new(&document) {
                Some(note) => notes.push(note),
                None => {
                    let problem = document.obstacle().cloned();
                    unreadable
                        .extend(problem.map(|problem| project.layout.wording.diagnostic(problem)));
                }
            }
        }
    }
    (notes, unreadable)
}

/// The path from the project's root of what `index` links to, if that is Markdown in the project.
fn resolve(index: &str, link: &str) -> Option<String> {
    let target = link.split(['#', '?']).next()?.trim_matches(['<', '>']);
    let target = percent_decode_str(target).decode_utf8().ok()?;
    let target = Utf8PathBuf::from(target.replace('\\', "/"));
    let extension = target.extension()?.to_ascii_lowercase();
    if target.as_str().contains(':') || !matches!(&*extension, "md" | "markdown" | "mdx" | "txt") {
        return None;
    }
    let mut parts = Vec::new();
    for part in Utf8Path::new(index).parent()?.components().chain(target.components()) {
        match part {
            Utf8Component::Normal(name) => parts.push(name),
            Utf8Component::ParentDir => _ = parts.pop()?,
            Utf8Component::CurDir => {}
            Utf8Component::RootDir | Utf8Component::Prefix(_) => return None,
        }
    }
    Some(parts.join("/"))
}
