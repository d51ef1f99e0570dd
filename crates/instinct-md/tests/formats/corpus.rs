//! Other people's files, from the folder that `INSTINCT_CORPUS` names. Without it, none is checked.

use std::{collections::BTreeSet, env, fs, path::PathBuf};

use instinct_core::{Format, Kind};
use instinct_md::Severity;

use crate::{
    check::{add, dialects, only_inserts, parse, remove},
    frontmatter,
    samples::SAMPLES,
};

struct File {
    name: String,
    bytes: Vec<u8>,
    /// How many entries the manifest counts.
    count: Option<usize>,
}

fn root() -> Option<PathBuf> {
    env::var_os("INSTINCT_CORPUS").map(PathBuf::from)
}

fn files(folder: &str) -> Vec<File> {
    let Some(root) = root() else { return Vec::new() };
    let manifest = fs::read_to_string(root.join("MANIFEST.tsv")).unwrap();
    let file = |row: &str| {
        let name = row.split('\t').next().unwrap();
        let count = row.rsplit('\t').next().and_then(|count| count.parse().ok());
        File { name: name.into(), bytes: fs::read(root.join(name)).unwrap(), count }
    };
    let files: Vec<_> =
        manifest.lines().skip(1).filter(|row| row.starts_with(folder)).map(file).collect();
    assert!(!files.is_empty(), "the corpus has nothing in {folder}");
    files
}

#[test]
fn every_file_round_trips_in_every_dialect() {
    let mut paths = Vec::from_iter(root());
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let bytes = fs::read(&path).unwrap();
        for dialect in dialects() {
            assert!(parse(dialect, &bytes).to_bytes() == bytes, "{path:?} as {dialect:?}");
        }
    }
}

#[test]
fn a_foreign_file_yields_nothing_and_survives_an_addition() {
    for File { name, bytes, .. } in files("foreign/") {
        for sample in SAMPLES {
            let (document, entry) = (parse(sample.dialect, &bytes), (sample.new)());
            if matches!(entry.kind(), Kind::Instinct | Kind::Discovery) {
                assert!(document.items().is_empty(), "{name} as {:?}", sample.dialect);
                let found = document.diagnostics();
                assert!(found.len() <= 1, "{name}: {found:?}");
                assert!(found.iter().all(|d| d.severity == Severity::Notice), "{name}: {found:?}");
            }
            let added = add(&document, entry).to_bytes();
            assert!(only_inserts(&bytes, &added), "{name} as {:?}", sample.dialect);
        }
    }
}

#[test]
fn files_give_their_entry_counts() {
    for format in [Format::Pipe, Format::Coach, Format::Frontmatter, Format::Log] {
        for File { name, bytes, count } in files(&format!("{format}/")) {
            assert_eq!(Some(parse(format.into(), bytes).items().len()), count, "{name}");
        }
    }
}

#[test]
fn each_solution_doc_is_one_entry() {
    for File { name, bytes, .. } in files("solution/") {
        let document = parse(Format::Solution.into(), bytes);
        let [item] = document.items() else { panic!("{name} is not one entry") };
        assert!(document.text().contains(&item.entry.text), "{name}: {}", item.entry.text);
        assert!(item.entry.details().body.is_some(), "{name}");
        assert!(document.diagnostics().iter().all(|d| d.severity != Severity::Error), "{name}");
    }
}

#[test]
fn a_paraphrased_index_is_understood() {
    for File { name, bytes, .. } in files("coach/") {
        let document = parse(Format::Coach.into(), bytes);
        assert_eq!(document.diagnostics(), [], "{name}");
        let index = |text: &str| -> BTreeSet<String> {
            text.lines().filter(|line| line.starts_with("- [")).map(Into::into).collect()
        };
        let (all, mut taken) = (index(document.text()), BTreeSet::new());
        for item in 0..document.items().len() {
            let left = index(remove(&document, item).text());
            assert!(left.is_subset(&all) && left.len() + 1 == all.len(), "{name}: {item}");
            taken.extend(all.difference(&left).cloned());
        }
        assert_eq!(taken, all, "{name}");
    }
}

#[test]
fn an_event_changes_one_front_matter_instinct_and_a_move_loses_nothing() {
    for File { name, bytes, .. } in files("frontmatter/") {
        let document = parse(Format::Frontmatter.into(), bytes);
        assert_eq!(document.diagnostics(), [], "{name}");
        for (index, item) in document.items().iter().enumerate() {
            frontmatter::changes_alone(&document, index, frontmatter::confirm);
            frontmatter::survives_a_move(&item.entry);
        }
    }
}

#[test]
fn each_learning_is_one_entry_and_each_index_keeps_its_prose() {
    for File { name, bytes, count } in files("learnings/") {
        let document = parse(Format::Learning.into(), &bytes);
        if name.contains("_index") {
            let new = instinct_core::Entry::new(Format::Learning, "New");
            let mut index = instinct_md::internal::LearningIndex::new(
                "LEARNINGS",
                instinct_core::Scope::Project,
            );
            index.list("patterns/new.md", &new, None);
            let (old, asked) = (document.text(), std::cell::Cell::new(0));
            let grown = index.apply(old, |_| {
                asked.set(asked.get() + 1);
                false
            });
            let block = "### New\n\n- **File**: `patterns/new.md`\n- **Scope**: project\n\n";
            let expected = old
                .replace("<!-- No entries yet -->\n\n", "")
                .replace("\n---\n", &format!("\n{block}---\n"));
            assert_eq!((grown.unwrap(), Some(asked.get())), (expected, count), "{name}");
            continue;
        }
        let [item] = document.items() else { panic!("{name} is not one entry") };
        assert!(item.entry.category.is_some() && item.entry.details().stated.is_some(), "{name}");
        assert_eq!(document.diagnostics(), [], "{name}");
        let updated =
            crate::check::update(&document, 0, |doc| doc.details_mut().stated = "0.4".parse().ok());
        let changed = document.text().lines().zip(updated.text().lines()).filter(|(a, b)| a != b);
        assert_eq!(changed.count(), 1, "{name}");
    }
}
