use std::{
    fs::{self, File},
    os::unix::fs::PermissionsExt,
};

use camino::Utf8PathBuf;
use instinct_core::{Entry, Format};
use instinct_md::Severity;

use super::*;

const FOLDER: &str = "docs/solutions";

struct Docs {
    _folder: tempfile::TempDir,
    area: Area,
    dialect: Dialect,
}

impl Docs {
    fn new() -> Self {
        Self::of(Format::Solution)
    }

    fn of(format: Format) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let area = Area::project(crate::store::fs::real_folder(folder.path()).unwrap());
        fs::create_dir_all(area.root.join(FOLDER)).unwrap();
        let docs = Self { _folder: folder, area, dialect: format.into() };
        for n in 0..2 * FEWEST_FILES {
            docs.write(n, "slow");
        }
        docs
    }

    fn path(&self, n: usize) -> Utf8PathBuf {
        self.area.root.join(format!("{FOLDER}/{n}.md"))
    }

    fn write(&self, n: usize, word: &str) {
        if self.dialect == Format::Frontmatter.into() {
            let keys = "trigger: when testing\nconfidence: 0.7\ndomain: testing\nsource: review";
            let body =
                format!("## Action\nMock what is {word}.\n\n## Evidence\n- 2026-06-01: seen");
            let text = format!("---\nid: mock-{n}\n{keys}\n---\n\n# Mock\n\n{body}\n");
            return fs::write(self.path(n), text).unwrap();
        }
        let keys = "date: 2026-06-01\ncategory: ui-bugs\ntags: [a, b]\nsymptoms:\n  - It hangs";
        fs::write(self.path(n), format!("---\n{keys}\n---\n# Doc {n}\n\nIt is {word} — why?\n"))
            .unwrap();
    }

    fn cache(&self) -> Utf8PathBuf {
        slot(&self.area, FOLDER, self.dialect).path
    }

    /// Checks a reading against one without the cache, and gives how many docs it had to parse.
    #[track_caller]
    fn parsed(&self) -> usize {
        let tree = || Tree::list(&self.area, FOLDER, self.dialect, &|_| true);
        let said = |documents: &[Arc<Document>]| -> Vec<(String, Vec<Entry>, bool)> {
            let entries = |d: &Document| d.items().iter().map(|item| item.entry.clone()).collect();
            let has_error =
                |d: &Document| d.diagnostics().iter().any(|d| d.severity == Severity::Error);
            documents.iter().map(|d| (d.path().into(), entries(d), has_error(d))).collect()
        };
        let cached = read(&self.area, FOLDER, self.dialect, &|_| true);
        assert_eq!(said(&cached), said(&tree().read(|files| read_all(&files, self.dialect))));
        let is_recalled = |d: &&Arc<Document>| d.obstacle().is_some_and(|why| why.code == "stale");
        cached.len() - cached.iter().filter(is_recalled).count()
    }

    /// A doc is kept only once the disk's clock has moved on.
    #[track_caller]
    fn settle(&self, unsound: usize) {
        let pause = || std::thread::sleep(std::time::Duration::from_millis(5));
        assert!((0..1000).any(|_| self.parsed() == unsound || {
            pause();
            false
        }));
    }
}

#[test]
fn a_doc_is_parsed_again_when_it_changes_even_in_the_same_size_and_time() {
    let docs = Docs::new();
    for word in ["fast", "late", "gone"] {
        docs.settle(0);
        let modified = docs.path(3).metadata().unwrap().modified().unwrap();
        docs.write(3, word);
        File::options().write(true).open(docs.path(3)).unwrap().set_modified(modified).unwrap();
        assert_eq!(docs.parsed(), 1);
        docs.write(3, "slow");
        assert_eq!(docs.parsed(), 1);
    }
}

#[test]
fn instincts_come_back_whole_and_one_with_a_comment_keeps_its_source() {
    let instincts = Docs::of(Format::Frontmatter);
    instincts.settle(0);
    instincts.write(3, "fast");
    assert_eq!(instincts.parsed(), 1);
    instincts.write(4, "in `<!-- this -->`");
    instincts.settle(0);
    let cached = read(&instincts.area, FOLDER, instincts.dialect, &|_| true);
    let sources = cached.iter().map(|file| file.original(&file.items()[0]));
    let sources: Vec<_> = sources.filter(|source| !source.is_empty()).collect();
    assert!(matches!(&sources[..], [one] if one.contains("Mock what is in `<!-- this -->`.")));
}

#[test]
fn a_folder_that_is_listed_in_a_thread_shows_an_edit_too() {
    let docs = Docs::new();
    (0..400).for_each(|n| docs.write(n, &"one of many ".repeat(40)));
    docs.settle(0);
    assert!(docs.cache().metadata().unwrap().len() > BYTES_FOR_A_THREAD as u64);
    docs.write(399, "the last");
    assert_eq!(docs.parsed(), 1);
}

#[test]
fn docs_may_come_go_move_and_break() {
    let docs = Docs::new();
    docs.settle(0);
    fs::remove_file(docs.path(1)).unwrap();
    assert_eq!(docs.parsed(), 0);
    let kept = slot(&docs.area, FOLDER, docs.dialect).read().unwrap();
    assert!(rows(&kept).all(|(path, ..)| path != "docs/solutions/1.md"));
    fs::rename(docs.path(2), docs.path(4)).unwrap();
    docs.write(100, "new");
    assert_eq!(docs.parsed(), 2);
    docs.write(5, "\n<<<<<<< ours\n");
    docs.settle(1);
    assert_eq!(docs.parsed(), 1);
}

#[test]
fn a_cache_that_is_cut_short_overwritten_or_deleted_is_made_again() {
    let docs = Docs::new();
    docs.settle(0);
    let whole = fs::read(docs.cache()).unwrap();
    let cuts = (0..whole.len()).step_by(397).map(|end| whole[..end].to_vec());
    let flips = (0..whole.len()).step_by(101).map(|at| {
        let mut bytes = whole.clone();
        bytes[at] ^= 1;
        bytes
    });
    for damaged in cuts.chain(flips).chain([vec![0xff; 64]]) {
        fs::write(docs.cache(), damaged).unwrap();
        assert!(docs.parsed() > 0);
        assert_eq!(docs.parsed(), 0);
    }
    fs::remove_dir_all(&docs.area.state).unwrap();
    assert_eq!((docs.parsed(), docs.parsed()), (2 * FEWEST_FILES, 0));
}

#[test]
fn only_its_owner_can_read_the_cache() {
    let docs = Docs::new();
    docs.settle(0);
    assert_eq!(docs.cache().metadata().unwrap().permissions().mode() & 0o077, 0);
}
