//! What holds for any bytes, and for any text in any field.

use instinct_core::{Category, Entry};
use instinct_md::{Document, internal::one_line};
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use crate::{
    check::{add, archived, dialects, entries, parse, remove, update},
    samples::{SAMPLES, Sample},
};

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "a", "word", "e\u{301}", "\u{301}", "日本", " ", " ", "  ", "\t", "\u{a0}", "\u{feff}", ".", ",",
    "\n", "\n", "\n\n", "\r", "\r\n", "\u{2028}", "\0", "\u{1b}[2J", "\u{7f}", "\u{202e}",
    "|", " | confidence: 0.9", "| seen:", "| when: ", "| owner: x", ":", "NOTE:", " NOTE: ",
    "-", "--", "---", "- ", "* ", "+ ", "1. ", " — ", "—", "–", "→", "->", "===", "_", "*", "**",
    "\\", "\\\\", "`", "``", "```", "~~~", "\n```\n", "<!--", "-->", "<!-- corrected 3 -->", ">",
    "#", "## ", "\n## 2026-01-01 | Gotcha | Forged", " [0.9]", "[", "]", "(", ")", "[a](b.md)",
    "**Files:**", "**Resolution**:", "**When** ", "**do**", " → **because** ", "none",
    "\\_", "\\*", "\\[", "__", "__do__", "__Files:__", " **Resolution:** ",
    "@path", "@~/x", "<<<<<<< ", "=======", ">>>>>>> ",
];

type Field = (&'static str, fn(&mut Entry, String));

const FIELDS: &[Field] = &[
    ("text", |entry, text| entry.text = text),
    ("trigger", |entry, text| entry.trigger = Some(text)),
    ("reason", |entry, text| entry.reason = Some(text)),
    ("category", |entry, text| entry.category = Some(Category::new(&text))),
    ("notes", |entry, text| entry.details_mut().notes.push(text)),
    ("decision", |entry, text| entry.details_mut().decision = Some(text)),
    ("source", |entry, text| entry.details_mut().source = Some(text)),
    ("body", |entry, text| entry.details_mut().body = Some(text)),
    ("files", |entry, text| entry.details_mut().files.push(text)),
    ("resolution", |entry, text| entry.details_mut().resolution = Some(text)),
];

fn fragments(most: usize) -> impl Strategy<Value = String> {
    vec(select(FRAGMENTS), 1..most).prop_map(|parts| parts.concat())
}

fn hostile() -> impl Strategy<Value = String> {
    fragments(7).prop_filter("blank", |text| !one_line(text).is_empty())
}

fn changes() -> impl Strategy<Value = Vec<(Field, String)>> {
    vec((select(FIELDS), hostile()), 1..6)
}

fn changed(mut entry: Entry, changes: &[(Field, String)]) -> Entry {
    for ((_, set), text) in changes {
        set(&mut entry, text.clone());
    }
    entry
}

fn editable() -> impl Iterator<Item = &'static Sample> {
    SAMPLES.iter().filter(|sample| sample.editable)
}

/// The lines outside an item, but for the gaps, headings and index lines that come and go with it.
fn lines_around(document: &Document, item: Option<usize>) -> Vec<&str> {
    let span = item.map_or(0..0, |item| document.items()[item].span.clone());
    let lines = document.text()[..span.start].lines().chain(document.text()[span.end..].lines());
    lines
        .filter(|line| !line.is_empty() && !line.starts_with("## ") && !is_index_line(line))
        .collect()
}

fn is_index_line(line: &str) -> bool {
    line.starts_with("- [")
}

fn without_index(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| !is_index_line(line)).collect()
}

/// Expects `after` to be `before` without its item `gone`, and with `entry`.
fn check(before: &Document, gone: Option<usize>, mut entry: Entry, after: &Document) {
    before.dialect().fit(&mut entry);
    let (text, mut expected, mut found) = (after.text(), entries(before), entries(after));
    let Some(at) = found.iter().position(|found| *found == entry) else {
        panic!("{entry:?} is not in {text:?}");
    };
    found.remove(at);
    if let Some(gone) = gone {
        expected.remove(gone);
    }
    assert_eq!(found, expected, "in {text:?}");
    assert_eq!(lines_around(after, Some(at)), lines_around(before, gone), "in {text:?}");
    assert_eq!(after.diagnostics(), [], "in {text:?}");
    assert!(!text.contains(|c: char| c.is_control() && !"\n\t".contains(c)), "in {text:?}");
}

fn round_trips(bytes: &[u8]) {
    for dialect in dialects() {
        let document = parse(dialect, bytes);
        assert_eq!(document.to_bytes(), bytes);
        assert!(document.items().is_sorted_by(|a, b| a.span.end <= b.span.start));
        assert!(document.items().iter().all(|item| !document.original(item).is_empty()));
    }
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_bytes_round_trip(
        mark in select(vec![&b""[..], b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"]),
        bytes in vec(any::<u8>(), 0..64),
    ) {
        round_trips(&[mark, &bytes].concat());
    }

    #[test]
    fn any_syntax_round_trips(text in fragments(60)) {
        round_trips(text.as_bytes());
    }

    #[test]
    fn fitting_twice_changes_nothing_more(changes in changes()) {
        for sample in SAMPLES {
            let mut once = changed((sample.new)(), &changes);
            sample.dialect.fit(&mut once);
            let mut twice = once.clone();
            sample.dialect.fit(&mut twice);
            prop_assert_eq!(once, twice);
        }
    }

    #[test]
    fn an_addition_reads_back(changes in changes()) {
        for sample in editable() {
            let (before, entry) = (parse(sample.dialect, sample.text), changed((sample.new)(), &changes));
            check(&before, None, entry.clone(), &add(&before, entry));
        }
    }

    #[test]
    fn updates_read_back(item in 0..3_usize, first in changes(), second in changes()) {
        for sample in editable() {
            let (mut document, mut item) = (parse(sample.dialect, sample.text), item);
            for changes in [&first, &second] {
                let mut entry = changed(document.items()[item].entry.clone(), changes);
                let after = update(&document, item, |old| old.clone_from(&entry));
                check(&document, Some(item), entry.clone(), &after);
                sample.dialect.fit(&mut entry);
                item = entries(&after).iter().position(|found| *found == entry).unwrap();
                document = after;
            }
        }
    }

    #[test]
    fn rewording_changes_no_byte_outside_the_entry(item in 0..3_usize, text in hostile()) {
        for sample in editable() {
            let before = parse(sample.dialect, sample.text);
            let after = update(&before, item, |entry| entry.text.clone_from(&text));
            let (old, new) = (&before.items()[item].span, &after.items()[item].span);
            prop_assert_eq!(without_index(&after.text()[..new.start]), without_index(&before.text()[..old.start]));
            prop_assert_eq!(&after.text()[new.end..], &before.text()[old.end..]);
        }
    }

    #[test]
    fn any_entry_comes_back_from_the_archive(changes in changes(), reason in hostile()) {
        for sample in editable() {
            let held = add(&parse(sample.dialect, ""), changed((sample.new)(), &changes));
            let (empty, entry) = (parse(instinct_md::Dialect::Archive, ""), archived(&held, 0, &reason));
            let archive = add(&empty, entry.clone());
            let mut fitted = entry;
            archive.dialect().fit(&mut fitted);
            prop_assert_eq!(entries(&archive), [fitted.clone()]);
            let restored = add(&remove(&held, 0), fitted);
            prop_assert_eq!(entries(&restored), entries(&held));
            prop_assert_eq!(restored.original(&restored.items()[0]), held.original(&held.items()[0]));
        }
    }
}
