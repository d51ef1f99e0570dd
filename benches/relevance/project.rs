//! One project made of the corpus's files.

use std::{
    fs,
    path::{Path, PathBuf},
};

use instinct_lifecycle::Store;
use tempfile::TempDir;

/// A piece of a corpus path, and where such files go. A project has one file of some formats, and
/// the corpus has several revisions of some files, so not every file is taken.
const PLACES: [(&str, &str); 8] = [
    ("solution/", "docs/solutions/"),
    ("learnings/darellchua2__opencode-config-template__", "LEARNINGS/solutions/"),
    ("frontmatter/MattDevy", ".claude/instincts/"),
    ("frontmatter/lodado", ".claude/instincts/"),
    ("coach/", ".claude/coach-lessons.md"),
    ("log/", ".claude/learning-log.md"),
    ("instincts@fa784df", ".claude/instincts.md"),
    ("__workbuddy--memory", "MEMORY.md"),
];

pub(crate) struct Project {
    pub(crate) store: Store,
    /// Each file's path in the corpus, and in the project.
    pub(crate) files: Vec<(PathBuf, String)>,
    _folder: TempDir,
}

impl Project {
    pub(crate) fn new(corpus: &Path) -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let manifest = fs::read_to_string(corpus.join("MANIFEST.tsv")).expect("a manifest");
        let names = manifest.lines().filter_map(|line| line.split('\t').next());
        let mut files = Vec::new();
        for name in names.filter(|name| !name.contains("_index") && !name.starts_with("foreign/")) {
            let Some((_, place)) = PLACES.iter().find(|(piece, _)| name.contains(piece)) else {
                continue;
            };
            let file_name = name.rsplit('/').next().filter(|_| place.ends_with('/'));
            let path = format!("{place}{}", file_name.unwrap_or_default());
            let copy = folder.path().join(&path);
            fs::create_dir_all(copy.parent().expect("a folder")).expect("a new folder");
            fs::copy(corpus.join(name), copy).expect("a copy");
            files.push((corpus.join(name), path));
        }
        Self { store: Store::open(folder.path()).expect("a store"), files, _folder: folder }
    }

    /// The position of the one file whose path in the corpus has this piece.
    pub(crate) fn labelled(&self, piece: &str) -> usize {
        let has_piece = |&at: &usize| self.files[at].0.to_string_lossy().contains(piece);
        let found: Vec<_> = (0..self.files.len()).filter(has_piece).collect();
        assert_eq!(found.len(), 1, "`{piece}` must name one file");
        found[0]
    }

    /// The position of the file at this path in the project.
    pub(crate) fn position(&self, path: &str) -> usize {
        self.files.iter().position(|(_, own)| own == path).expect("a file of the project")
    }
}
