//! What a file holds, told without a project's settings.

use camino::Utf8Path;
use instinct_core::{Format, Kind, spec::Storage};
use instinct_md::{Dialect, Document, internal::LearningIndex};

use crate::project::layout::{AGENTS, ARCHIVE, CLAUDE};

/// The dialect of one of the usual paths, in any folder.
pub(super) fn of_path(path: &str) -> Option<Dialect> {
    let path = format!("/{}", path.replace('\\', "/").to_lowercase());
    let is_named = |usual: &str| {
        let name = Utf8Path::new(usual).file_name().unwrap_or(usual);
        path.ends_with(&format!("/{}", name.to_lowercase()))
    };
    let is_below = |folder: &&str| path.contains(&format!("/{folder}/"));
    let is_in_folder = |format: &Format| match format.spec().storage {
        Storage::List => false,
        Storage::FilePerEntry { .. } => format.spec().usual_paths.iter().any(is_below),
    };
    // Docs are prose, which git merges by line.
    if let Some(format) = Format::all_with(|spec| spec.kind != Kind::Doc).find(is_in_folder) {
        Some(format.into())
    } else if is_named(ARCHIVE) {
        Some(Dialect::Archive)
    } else if is_named(CLAUDE) || is_named(AGENTS) {
        Some(Dialect::Instructions)
    } else if is_named(LearningIndex::FILE) {
        Some(Dialect::Prose)
    } else {
        Format::all_with(|spec| spec.storage == Storage::List)
            .find(|format| format.spec().usual_paths.iter().any(|usual| is_named(usual)))
            .map(Into::into)
    }
}

/// The dialect that finds the most entries in any version.
pub(super) fn of_content(path: &str, versions: [&[u8]; 3]) -> Dialect {
    let readings = versions.into_iter().flat_map(|bytes| {
        let read = |dialect| Document::parse(dialect, path, bytes.into());
        [read(Dialect::Instructions), Document::detect(path, bytes.into()), read(Dialect::Archive)]
    });
    // An archive's headings also read as a log's.
    let found = readings.filter(|document| own_entries(document) > 0);
    let best = found.max_by_key(|one| (one.dialect() == Dialect::Archive, own_entries(one)));
    best.map_or(Dialect::Prose, |document| document.dialect())
}

/// Any prose reads as an outline, so those entries say nothing of what a file is.
fn own_entries(document: &Document) -> usize {
    document.items().iter().filter(|item| item.entry.format != Format::Outline).count()
}

/// Whether it holds lessons as people write them, which may be paragraphs or whole sections.
pub(super) fn holds_prose(document: &Document) -> bool {
    document.items().iter().any(|item| match item.entry.format {
        Format::Outline => true,
        Format::Memory => {
            let raw = document.text().get(item.span.clone()).unwrap_or_default();
            raw.lines().filter(|line| !line.trim_start().starts_with("<!--")).count() > 1
        }
        _ => false,
    })
}
