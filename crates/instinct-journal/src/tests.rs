//! A fault at every file operation of one transaction, which edits, creates and deletes files.

use std::{collections::BTreeMap, fs, time::Duration};

use camino::{Utf8Path, Utf8PathBuf};
use tempfile::TempDir;

use crate::{
    Change, Content, Edited, Error, Journal, Record, Touched,
    fault::{self, Fault},
    hash,
};

/// Each file before and after.
const FILES: [(&str, Option<&str>, Option<&str>); 3] = [
    ("edited", Some("old"), Some("new")),
    ("fresh/created", None, Some("born")),
    ("stale/deleted", Some("gone"), None),
];
const RECORD: &[u8] = b"the record";

/// The contents of `FILES`, and then the ledger.
type Seen = (Vec<Content>, Vec<u8>);

fn content(text: Option<&str>) -> Content {
    text.map(Vec::from)
}

fn none() -> Seen {
    (FILES.map(|(_, before, _)| content(before)).into(), Vec::new())
}

fn all() -> Seen {
    (FILES.map(|(_, _, after)| content(after)).into(), b"1\n".into())
}

/// The path of each of `FILES`, and its hash before.
#[derive(Clone)]
struct Example(Vec<(Utf8PathBuf, Option<String>)>);

impl Record for Example {
    fn number(&self) -> u64 {
        1
    }

    fn to_bytes(&self) -> Vec<u8> {
        RECORD.into()
    }

    fn files(&self) -> Vec<Touched<'_>> {
        let files = self.0.iter().zip(FILES);
        files
            .map(|((path, hash), (_, _, after))| Touched {
                path,
                hash_before: hash.as_deref(),
                is_deleted: after.is_none(),
            })
            .collect()
    }

    fn revert(&self, index: usize, now: Option<&[u8]>) -> Result<Content, Edited> {
        let (_, before, after) = FILES[index];
        if now == after.map(str::as_bytes) { Ok(content(before)) } else { Err(Edited) }
    }
}

struct Tree {
    folder: TempDir,
    state: Utf8PathBuf,
    record: Example,
}

impl Tree {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let root = Utf8Path::from_path(folder.path()).unwrap();
        let state = root.join("state");
        fs::create_dir(&state).unwrap();
        let mut files = Vec::new();
        for (name, before, _) in FILES {
            let before = content(before);
            crate::fs::replace(&root.join(name), before.as_deref()).unwrap();
            files.push((root.join(name), before.as_deref().map(hash)));
        }
        Self { folder, state, record: Example(files) }
    }

    fn journal(&self) -> Journal<'_> {
        let root = Utf8Path::from_path(self.folder.path()).unwrap();
        Journal { root, state: &self.state, max_file_bytes: 100 }
    }

    fn path(&self, index: usize) -> &Utf8Path {
        &self.record.0[index].0
    }

    fn commit(&self) -> Result<(), Error> {
        let changes = [0, 1, 2].map(|index| {
            let (_, before, after) = FILES[index];
            Change { path: self.path(index), before: content(before), after: content(after) }
        });
        self.journal().lock(Duration::ZERO)?.commit(&self.record, &changes, b"1\n")
    }

    fn recover(&self) -> Result<(), Error> {
        self.journal().lock(Duration::ZERO)?.recover(&|bytes| {
            if bytes == RECORD { Some(Box::new(self.record.clone())) } else { None }
        })
    }

    fn on_disk(&self) -> Seen {
        ([0, 1, 2].map(|index| fs::read(self.path(index)).ok()).into(), self.journal().ledger())
    }

    /// What a reader sees.
    fn seen(&self) -> Seen {
        let (mut files, ledger) = self.on_disk();
        if self.journal().position().pending.is_none() {
            return (files, ledger);
        }
        let settled = self.journal().settle(&self.record);
        for (index, content) in settled.files {
            files[index] = content.unwrap();
        }
        (files, settled.ledger.unwrap_or(ledger))
    }

    /// Recovers, after which the disk must hold what a reader saw before, and nothing else.
    #[track_caller]
    fn end(&self, case: &str) -> Seen {
        let seen = self.seen();
        self.recover().unwrap();
        assert_eq!(self.on_disk(), seen, "{case}");
        let is_stray = |name: &String| name.contains(".instinct-") || name.starts_with("state.");
        assert_eq!(self.everything().into_keys().find(is_stray), None, "{case}");
        seen
    }

    fn everything(&self) -> BTreeMap<String, Vec<u8>> {
        let root = self.journal().root;
        let mut files = BTreeMap::new();
        let mut unvisited = vec![root.to_owned()];
        while let Some(path) = unvisited.pop() {
            if let Ok(folder) = path.read_dir_utf8() {
                unvisited.extend(folder.map(|found| found.unwrap().into_path()));
            } else {
                let name = path.strip_prefix(root).unwrap().as_str().replace('\\', "/");
                files.insert(name, fs::read(path).unwrap());
            }
        }
        files
    }
}

/// The transaction, killed at each of its operations in turn.
fn kills() -> impl Iterator<Item = (String, Tree)> {
    (0..).map_while(|after| {
        let tree = Tree::new();
        let (_, struck) = fault::during(Fault::Kill, after, || tree.commit());
        struck.then_some((format!("killed after {after}"), tree))
    })
}

#[test]
fn a_kill_leaves_all_or_none() {
    let mut ends: Vec<_> = kills().map(|(case, tree)| tree.end(&case)).collect();
    assert!(ends.len() > 20, "only {} operations", ends.len());
    ends.dedup();
    assert_eq!(ends, [none(), all()], "none up to one operation, and all from then on");
}

#[test]
fn a_full_disk_or_a_refusal_is_an_error_exactly_when_nothing_changed() {
    for fault in [Fault::FullDisk, Fault::Denied] {
        for after in 0.. {
            let tree = Tree::new();
            let (result, true) = fault::during(fault, after, || tree.commit()) else { break };
            let case = format!("{fault:?} after {after}");
            assert_eq!(tree.end(&case), if result.is_ok() { all() } else { none() }, "{case}");
        }
    }
}

#[test]
fn recovery_keeps_an_edit_and_can_itself_be_killed() {
    for edited in 0..FILES.len() {
        for (case, tree) in kills() {
            crate::fs::replace(tree.path(edited), Some(b"by hand")).unwrap();
            let seen = tree.seen();
            for again in 0.. {
                let (_, true) = fault::during(Fault::Kill, again, || tree.recover()) else { break };
                assert_eq!(tree.seen(), seen, "{case}, then {again}");
            }
            let expected = [none(), all()].map(|(mut files, _)| {
                files[edited] = content(Some("by hand"));
                files
            });
            let (files, _) = tree.end(&case);
            assert!(expected.contains(&files), "file {edited}, {case}");
        }
    }
}

#[test]
fn a_file_that_changed_after_it_was_read_stops_the_transaction() {
    let tree = Tree::new();
    fs::write(tree.path(2), "by hand").unwrap();
    let before = tree.on_disk();
    assert!(matches!(tree.commit(), Err(Error::Stale { path }) if path == tree.path(2)));
    assert_eq!(tree.end("stale"), before);
}

#[test]
fn a_reader_notices_a_transaction() {
    let tree = Tree::new();
    let position = tree.journal().position();
    assert!(tree.journal().is_at(&position));
    tree.commit().unwrap();
    assert!(!tree.journal().is_at(&position));
}

#[test]
fn there_is_one_writer_at_a_time() {
    let tree = Tree::new();
    let writer = tree.journal().lock(Duration::ZERO).unwrap();
    assert!(matches!(tree.commit(), Err(Error::Locked { .. })));
    drop(writer);
    tree.commit().unwrap();
}

/// Other releases must find what this one leaves.
#[test]
fn the_stored_names_are_fixed() {
    let names = |tree: &Tree| tree.everything().into_keys().collect::<Vec<_>>();
    let (_, pending) = kills().find(|(_, tree)| tree.seen() == all()).unwrap();
    let expected = [
        ".1fb9f4097256db2d7b1e13aff79cee44.instinct-new",
        "edited",
        "fresh/.406effb1e9c59672c66a598c2b21e331.instinct-new",
        "stale/deleted",
        "state.pending",
        "state/.fe14010b4fe83303852f0467c919ef9a.instinct-new",
        "state/lock",
    ];
    assert_eq!(names(&pending), expected);
    pending.recover().unwrap();
    let expected = ["edited", "fresh/created", "state/ledger", "state/lock", "state/ops/1.json"];
    assert_eq!(names(&pending), expected);
}
