//! The three-way merge of a file, entry by entry.
//!
//! `pairing` finds each entry's versions and `entry` decides between them, while `aside` merges
//! the other text in their lines. `weave` lays out the file from the `piece`s of the three, and
//! `settle` revises it until it reads as decided.
//!
//! Two things do not show in three versions, so the driver and `resolve` ask git's `history`:
//! whether a `squash` gave both sides the same evidence, and whether evidence is `stranded`.

mod align;
mod aside;
mod dialect;
#[cfg(feature = "store")]
pub(crate) mod driver;
mod entry;
#[cfg(feature = "store")]
mod history;
mod lines;
mod pairing;
mod piece;
#[cfg(feature = "store")]
pub(crate) mod resolve;
mod settle;
#[cfg(feature = "store")]
mod squash;
#[cfg(feature = "store")]
mod stopped;
#[cfg(feature = "store")]
mod stranded;
#[cfg(feature = "store")]
mod unmerged;
mod weave;
mod words;

use foldhash::HashSet;
use instinct_md::{Dialect, Document, Severity};
use instinct_text::lines::line_end;

use self::lines::Markers;

/// What a merge came to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Merged {
    /// The file.
    pub bytes: Vec<u8>,
    /// How many places in it have conflict markers.
    pub conflicts: usize,
}

/// Merges two versions of a file against their common `base`, which is empty if both added it.
///
/// `path` selects the format, and failing that the content does. Evidence adds up, and only two
/// different rewordings conflict. Other text merges by line, as does a file that cannot be read.
/// Markers are `marker_width` characters long; git's usual is 7.
///
/// ```
/// let base = "- Use pnpm | confidence: 0.3 | seen: 1 | last: 2026-06-01\n";
/// let ours = "- Use pnpm | confidence: 0.5 | seen: 2 | last: 2026-06-02\n";
/// let theirs = "- Use pnpm | confidence: 0.5 | seen: 2 | last: 2026-06-03\n";
/// let merged =
///     instinct_lifecycle::merge("instincts.md", base.as_ref(), ours.as_ref(), theirs.as_ref(), 7);
/// assert_eq!(merged.bytes, b"- Use pnpm | confidence: 0.7 | seen: 3 | last: 2026-06-03\n");
/// ```
pub fn merge(path: &str, base: &[u8], ours: &[u8], theirs: &[u8], marker_width: usize) -> Merged {
    merge_as(dialect::of_path(path), path, [base, ours, theirs], marker_width)
}

/// For a caller who may know the dialect from the project's settings.
fn merge_as(
    dialect: Option<Dialect>,
    path: &str,
    versions @ [base, ours, theirs]: [&[u8]; 3],
    marker_width: usize,
) -> Merged {
    if let Some(bytes) = pick(base, ours, theirs) {
        return Merged { bytes: bytes.into(), conflicts: 0 };
    }
    let dialect = dialect.unwrap_or_else(|| dialect::of_content(path, versions));
    let documents = versions.map(|bytes| Document::parse(dialect, path, bytes.into()));
    if dialect == Dialect::Archive
        && let Some(archive) = new_archive(path, versions, &documents)
    {
        return Merged { bytes: archive.into(), conflicts: 0 };
    }
    if documents.iter().any(|document| document.obstacle().is_some_and(|o| o.code == "not-text"))
        || versions.iter().any(|bytes| bytes.len() > Document::MAX_BYTES)
    {
        let end = line_end(&String::from_utf8_lossy(ours));
        return lines::merge(versions, Some(Markers::new(marker_width, end)));
    }
    let model = &documents[if ours.is_empty() { 2 } else { 1 }];
    let end = line_end(model.text());
    let markers = Markers::new(marker_width, end);
    let ended =
        documents.each_ref().map(|one| one.with_text(lines::with_line_ends(one.text(), end)));
    let by_entry = if is_readable(&ended) { settle::merge(&ended, markers) } else { None };
    // Two changes to one paragraph may well be to different lines of it.
    let has_prose = ended.iter().any(dialect::holds_prose);
    let (mut text, conflicts) = match by_entry {
        Some((text, conflicts)) if conflicts == 0 || !has_prose => (text, conflicts),
        _ => lines::merge_text(ended.each_ref().map(Document::text), Some(markers)),
    };
    if conflicts == 0 && !model.text().ends_with(['\n', '\r']) {
        text.truncate(text.trim_end_matches(['\n', '\r']).len());
    }
    Merged { bytes: model.with_text(text).to_bytes(), conflicts }
}

/// Git takes a new archive for a rename of the instinct's file that went into it, and hands over that
/// file as the other two versions. This is the archive, if the instinct's removal stands.
fn new_archive<'a>(
    path: &str,
    [base, ours, theirs]: [&'a [u8]; 3],
    as_archives: &[Document; 3],
) -> Option<&'a [u8]> {
    let (archive, kept) = match as_archives.each_ref().map(|one| !one.items().is_empty()) {
        [false, true, false] => (ours, theirs),
        [false, false, true] => (theirs, ours),
        _ => return None,
    };
    let dialect = Document::detect(path, base.into()).dialect();
    let left = merge_as(Some(dialect), path, [base, kept, b""], lines::MARKER_WIDTH);
    (left.conflicts == 0 && left.bytes.trim_ascii().is_empty()).then_some(archive)
}

/// An entry that a side has garbled would pass for a removed one, so no side may both have a new
/// error and miss an entry.
fn is_readable(documents @ [base, ours, theirs]: &[Document; 3]) -> bool {
    let names = |document: &Document| -> HashSet<_> {
        let names = document.items().iter().map(|item| pairing::name(&item.entry));
        pairing::numbered(names).into_iter().collect()
    };
    let known = errors(base);
    let is_sound = |side| errors(side).is_subset(&known) || names(base).is_subset(&names(side));
    documents.iter().all(|one| one.obstacle().is_none()) && is_sound(ours) && is_sound(theirs)
}

/// Each error by its kind and the words of its line, which stay the same when the line moves.
fn errors(document: &Document) -> HashSet<pairing::Key> {
    let lines: Vec<_> = lines::split(document.text().as_bytes()).collect();
    let errors = document.diagnostics().iter().filter(|d| d.severity == Severity::Error);
    let names = errors.map(|error| {
        let line = lines.get(error.line.saturating_sub(1)).copied().unwrap_or_default();
        format!("{} {}", error.code, String::from_utf8_lossy(line).trim_end())
    });
    pairing::numbered(names).into_iter().collect()
}

/// The change that one side made, or that both did. `None` if they differ.
fn pick<T: PartialEq>(base: T, ours: T, theirs: T) -> Option<T> {
    if ours == base {
        Some(theirs)
    } else if theirs == base || theirs == ours {
        Some(ours)
    } else {
        None
    }
}
