//! Merges the three files that git hands to a merge driver.

use std::path::{Path, PathBuf};

use camino::Utf8Path;
use instinct_md::{Dialect, Document};
use instinct_text::lines::line_end;

use super::{
    Merged,
    dialect::{of_content, of_path},
    history::History,
    lines::{self, MARKER_WIDTH, Markers},
    merge,
    squash::Squashes,
    stranded::Stranded,
};
use crate::{
    model::error::Error,
    project::{
        layout::ARCHIVE,
        settings::{self, Settings},
    },
    store::{fs, git::Git},
};

/// The work of git's merge driver: a [`merge`](crate::merge()) of three files into ours. It takes no
/// lock and needs no project.
#[derive(Clone, Debug)]
pub struct MergeDriver {
    versions: [PathBuf; 3],
    /// Sets the file's path in the repository, which tells its format.
    path: String,
    /// Sets the length of conflict markers.
    marker_width: usize,
    /// Leaves our file as it is.
    dry_run: bool,
    work_tree: Option<PathBuf>,
}

setters!(MergeDriver {
    path: impl Into<String>,
    marker_width: usize,
    dry_run: bool,
});

impl MergeDriver {
    /// A merge of the common ancestor, our version and theirs.
    pub fn new(base: impl AsRef<Path>, ours: impl AsRef<Path>, theirs: impl AsRef<Path>) -> Self {
        Self {
            versions: [base.as_ref(), ours.as_ref(), theirs.as_ref()].map(Path::to_owned),
            path: ours.as_ref().to_string_lossy().into(),
            marker_width: MARKER_WIDTH,
            dry_run: false,
            work_tree: None,
        }
    }

    /// Sets the top of the work tree in which git is merging, so that its history is asked too.
    /// Evidence that a squash gave to both sides then counts once, and evidence for a lesson that
    /// the other side archived is a conflict, which [`Store::resolve`](crate::Store::resolve) mends.
    #[must_use]
    pub fn work_tree(mut self, top: impl AsRef<Path>) -> Self {
        self.work_tree = Some(top.as_ref().into());
        self
    }

    /// Merges, and writes the result.
    ///
    /// # Errors
    /// If one of the files cannot be read, or ours cannot be written.
    pub fn run(&self) -> Result<Merged, Error> {
        let Self { versions: [base, ours, theirs], path, marker_width, dry_run, .. } = self;
        let failed = |file: &Path, cause| Error::Io { path: file.display().to_string(), cause };
        let read = |file: &Path| std::fs::read(file).map_err(|cause| failed(file, cause));
        let versions = [read(base)?, read(ours)?, read(theirs)?];
        let versions @ [base, own, other] = versions.each_ref().map(Vec::as_slice);
        let merged = self
            .with_history(versions)
            .unwrap_or_else(|| merge(path, base, own, other, *marker_width));
        if !dry_run {
            let real = ours.canonicalize().map_err(|cause| failed(ours, cause))?;
            let unnamed = || Error::invalid("the path is not UTF-8", "rename the file or folder");
            fs::replace(Utf8Path::from_path(&real).ok_or_else(unnamed)?, Some(&merged.bytes))?;
        }
        Ok(merged)
    }

    /// `None` outside a repository.
    fn with_history(&self, versions @ [base, ours, theirs]: [&[u8]; 3]) -> Option<Merged> {
        let (git, path) = (Git(Utf8Path::from_path(self.work_tree.as_ref()?)?), &*self.path);
        git.run(["rev-parse", "--verify", "HEAD"]).ok()?;
        let file = std::path::absolute(&self.versions[2]).ok()?;
        let blob = git.run(["hash-object", "--no-filters", "--", file.to_str()?]).ok()?;
        let history = History::new(git, path);
        let dialect = of_path(path).unwrap_or_else(|| of_content(path, versions));
        let tips = history.writers_of(&blob);
        let squashes = Squashes::new(&history, dialect);
        let mut bases = Vec::from_iter(tips.iter().map(|tip| squashes.base(tip, versions)));
        bases.dedup();
        let markers = Markers::new(self.marker_width, line_end(&String::from_utf8_lossy(ours)));
        let base = match &bases[..] {
            [] => base,
            [base] => base,
            // It depends on which commit this is, and `resolve` will know.
            _ => {
                let merged = lines::merge(versions, Some(markers));
                return Some(Merged { conflicts: merged.conflicts.max(1), ..merged });
            }
        };
        let mut merged = merge(path, base, ours, theirs, self.marker_width);
        let mut stranded = Stranded::all(dialect, path, [base, ours, theirs]);
        if dialect != Dialect::Archive && !stranded.is_empty() {
            let our_archives = archives(&history, "HEAD");
            let their_archives = Vec::from_iter(tips.iter().flat_map(|t| archives(&history, t)));
            stranded.retain(|one| {
                let archives = if one.is_ours { &their_archives } else { &our_archives };
                let is_unknown = one.is_ours && tips.is_empty();
                is_unknown || archives.iter().any(|archive| one.removal(archive).is_some())
            });
        }
        if !stranded.is_empty() {
            let document = Document::parse(Dialect::Prose, path, merged.bytes);
            let mut text = lines::with_line_ends(document.text(), markers.end);
            text.extend(stranded.iter().map(|one| marked(one, markers)));
            merged.bytes = document.with_text(text).to_bytes();
            merged.conflicts += stranded.len();
        }
        Some(merged)
    }
}

/// A commit's archives in the folders above the file, since the project may begin at any of them.
fn archives(history: &History<'_>, commit: &str) -> Vec<Document> {
    let archive = |folder: &Utf8Path| {
        let read = |path: &str| {
            history.read(&format!("{commit}:{}", folder.join(path).as_str().replace('\\', "/")))
        };
        let settings = Settings::parse(&String::from_utf8_lossy(&read(settings::PATH))).ok();
        let path = settings.as_ref().and_then(|found| found.path("archive")).unwrap_or(ARCHIVE);
        Document::parse(Dialect::Archive, path, read(path).to_vec())
    };
    Utf8Path::new(history.path).ancestors().skip(1).map(archive).collect()
}

fn marked(stranded: &Stranded, markers: Markers) -> String {
    const ADVICE: &str = "<!-- archived on this side: `instinct resolve` keeps the evidence -->";
    let kept = lines::with_line_ends(&stranded.original, markers.end);
    if stranded.is_ours { markers.around(&kept, ADVICE) } else { markers.around(ADVICE, &kept) }
}
