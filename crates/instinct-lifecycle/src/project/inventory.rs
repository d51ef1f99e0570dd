//! Which files hold a project's lessons, and which of them are ours to write.

use std::{
    collections::BTreeSet,
    sync::{Mutex, PoisonError},
};

use instinct_core::{Format, Kind, spec::Storage};
use instinct_md::{Dialect, Document, internal::LearningFolder};

use super::{
    Project,
    files::is_below,
    layout::{AGENTS, CLAUDE, Place, RULE_FILES, SOUL},
    reach::real_path,
};
use crate::model::view::FileSummary;

/// Each file with the number of its entries. Files of one entry each count under their folder.
pub(crate) fn files(project: &Project) -> Vec<FileSummary> {
    let (mut files, mut in_folders) = (Vec::new(), Vec::new());
    for document in project.documents() {
        let count = document.items().len();
        let kind = match document.dialect() {
            Dialect::Archive | Dialect::Prose => continue,
            Dialect::Entries(format) if is_folder(format) => {
                in_folders.push((document.dialect(), document.path(), count));
                continue;
            }
            Dialect::Entries(format) => format.kind(),
            _ => Kind::Rule,
        };
        files.push(FileSummary { path: document.path().into(), kind, count });
    }
    for &format in Format::ALL.iter().filter(|format| is_folder(**format)) {
        for folder in folders(project, format) {
            let count = if project.kinds.contains(format.kind()) {
                let own = in_folders.iter().filter(|(dialect, ..)| *dialect == folder.dialect);
                let inside = own.filter(|(_, path, _)| is_below(path, &folder.path));
                inside.map(|(.., count)| count).sum()
            } else if format.kind() == Kind::Doc {
                unread_docs(project, format, &folder.path).len()
            } else {
                0
            };
            if count > 0 {
                files.push(FileSummary { path: folder.path, kind: format.kind(), count });
            }
        }
    }
    files
}

fn is_folder(format: Format) -> bool {
    matches!(format.spec().storage, Storage::FilePerEntry { .. })
}

fn folders(project: &Project, format: Format) -> Vec<Place> {
    let own = project.layout.paths(format).into_iter().map(|path| Place::project(path, format));
    own.chain(project.layout.user_folders(format)).collect()
}

/// The paths of the docs below a folder. None is opened: there may be thousands.
fn unread_docs(project: &Project, format: Format, folder: &str) -> BTreeSet<String> {
    let Storage::FilePerEntry { extensions } = format.spec().storage else {
        return BTreeSet::new();
    };
    let stores = Format::ALL.iter().flat_map(|format| project.layout.paths(*format));
    let inner_stores: Vec<_> = stores.filter(|store| is_below(store, folder)).collect();
    let paths = Mutex::new(BTreeSet::new());
    project.source.read_tree(folder, Dialect::Prose, &|path| {
        let extension = path.rsplit_once('.').map_or("", |(_, end)| end);
        let is_doc = extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
            && (format != Format::Learning || LearningFolder::is_doc(path))
            && !inner_stores.iter().any(|store| path == *store || is_below(path, store));
        if is_doc {
            paths.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
        }
        false
    });
    paths.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// Whether a file belongs to people or to another tool, so that no new lesson ever goes to it.
pub(crate) fn is_only_read(project: &Project, file: &Document) -> bool {
    let path = file.path();
    let is_destination = [CLAUDE, AGENTS, SOUL].iter().any(|own| real_path(project, own) == path)
        || is_below(path, RULE_FILES);
    match file.dialect() {
        Dialect::Entries(Format::Memory) => {
            project.own_memory() != Some(path)
                && project.layout.personal_rules().is_none_or(|personal| personal.path != path)
        }
        Dialect::Entries(Format::Outline) | Dialect::Instructions | Dialect::Note => {
            !is_destination
        }
        _ => false,
    }
}
