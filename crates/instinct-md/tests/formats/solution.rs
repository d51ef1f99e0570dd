use std::collections::BTreeMap;

use instinct_core::{Entry, Format, Id, Kind};
use instinct_md::{
    Dialect, Document,
    internal::{Outline, one_line, read_yaml},
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use crate::check::{add, filed, parse, reads, remove, removes, today, updates};

const SOLUTION: Dialect = Dialect::Entries(Format::Solution);
const DOC: &str = "---\ntitle: Builds hang\ndate: 2026-06-12\ncategory: build-errors\n\
                   tags:\n  - ci\n  - \"lock file\"\nseverity: high\n---\n\n# Builds hang\n\n\
                   ## Problem\nIt waits.\n\n## Prevention\nTest it.\n";

fn entry(path: &str, text: impl Into<Vec<u8>>) -> Entry {
    Document::parse(SOLUTION, path, text.into()).items()[0].entry.clone()
}

#[test]
fn a_doc_is_one_entry_however_it_was_saved() {
    let path = "docs/solutions/x/a.md";
    let clean = entry(path, DOC);
    assert_eq!(clean.id(), Id::derive(Kind::Doc, path, "Builds hang"));
    assert_eq!(clean.details().tags, ["ci", "lock file"]);
    assert_eq!(clean.details().fields, [("severity".into(), "high".into())]);
    let saved = [
        DOC.replace('\n', "\r\n"),
        DOC.replace('\n', "\r"),
        DOC.replace('\n', "  \n"),
        DOC.replace(": ", ":\u{a0}"),
        DOC.replace("title", "Title").replace("2026-06-12", "'June 12, 2026'"),
        DOC.replace("\n  - ci\n  - \"lock file\"", " [ci, 'lock file']"),
        DOC.replace("\n  - ci\n  - \"lock file\"", " ci, lock file"),
        DOC.replace("title: Builds hang", "title: >-\n  Builds\n  hang"),
        format!("# Builds hang\n\n{}", DOC.replace("# Builds hang\n", "")),
        format!("\u{feff}\n{}", DOC.trim_end()),
    ];
    for text in saved {
        assert_eq!(entry(path, text.as_str()), clean, "{text:?}");
        assert_eq!(parse(SOLUTION, &text).diagnostics(), [], "{text:?}");
    }
}

#[test]
fn what_is_missing_comes_from_the_heading_and_the_path() {
    let read = |path: &str, text: &str| {
        let entry = entry(&format!("docs/solutions/{path}"), text);
        let (category, day) = (entry.category.map(|c| c.to_string()), entry.last);
        (entry.text, category.unwrap_or_default(), day.map(|d| d.to_string()).unwrap_or_default())
    };
    let is = |title: &str, category: &str, day: &str| (title.into(), category.into(), day.into());
    assert_eq!(
        read("ui-bugs/old/a-20260203.md", "### Flicker"),
        is("Flicker", "ui-bugs", "2026-02-03")
    );
    assert_eq!(read("2026-02-26-a.md", "```\n# no\n```\n# Yes"), is("Yes", "", "2026-02-26"));
    let untitled = "---\ncreated: 2026-01-05\n---\n## Problem\n";
    assert_eq!(read("slow-start.md", untitled), is("slow start", "", "2026-01-05"));
}

#[test]
fn faults_in_the_front_matter_warn_and_the_doc_stays() {
    let front =
        |keys: &str, expected: &[&str]| reads(SOLUTION, &format!("---\n{keys}\n---\n"), expected);
    front(
        "category: ci\ntitle: Error: no table",
        &["Error: no table; in=ci", "3: warning bad-yaml"],
    );
    front("title: [CI] Builds hang", &["[CI] Builds hang", "2: warning bad-yaml"]);
    front("title: \"a\\u0062\"\nx: `y`", &["ab", "3: warning bad-yaml"]);
    front("title: Fix for #12", &["Fix for", "2: warning yaml-comment"]);
    front("title: A\nsymptoms:\n- since #12", &["A", "4: warning yaml-comment"]);
    front("title: \"Fix for #12\" # why\nx: C#\ny: |\n  a #b", &["Fix for #12"]);
    front("title: A\ndate: 03/04/2026", &["A", "3: warning bad-date"]);
    front("title: A\ntitle: B", &["A", "2: warning bad-yaml"]);
    front(&format!("title: A\nx: {}", "[".repeat(40)), &["A", "2: error limit"]);
    front(&format!("title: A\nx: {}", "y".repeat(70_000)), &["A", "2: error limit"]);
    reads(SOLUTION, "---\nx: y\n# A", &["A; body=---\nx: y\n# A", "1: warning bad-yaml"]);
    let conflicted = "---\ntitle: A\n<<<<<<< HEAD\nx: 1\n=======\nx: 2\n>>>>>>> b\n---\n";
    assert_eq!(parse(SOLUTION, conflicted).obstacle().unwrap().code, "conflict-markers");
}

#[test]
fn an_update_touches_only_what_changed() {
    let change = |entry: &mut Entry| {
        let details = entry.details_mut();
        let mut outline = Outline::parse(details.body.as_deref().unwrap());
        outline.set("problem", "It spins.", &[]);
        outline.set("Solution", "Unlock.", &["Prevention"]);
        outline.set("Context", "CI only.", &[]);
        details.body = Some(outline.to_string());
        details.tags = vec!["ci".into(), "no".into()];
        details.fields = vec![("module".into(), "a: b".into())];
    };
    let after = "---\ntitle: Builds hang\ndate: 2026-06-12\ncategory: build-errors\n\
                 tags:\n  - ci\n  - \"no\"\nmodule: \"a: b\"\n---\n\n# Builds hang\n\n\
                 ## Problem\nIt spins.\n\n## Solution\n\nUnlock.\n\n## Prevention\nTest it.\n\n\
                 ## Context\n\nCI only.\n";
    updates(SOLUTION, DOC, change, after);
    updates(SOLUTION, &DOC.replace('\n', "\r\n"), change, &after.replace('\n', "\r\n"));
    updates(SOLUTION, "# A\n", |e| e.text = "B".into(), "---\ntitle: B\n---\n\n# B\n");
    removes(SOLUTION, DOC, 0, "");
    assert_eq!(remove(&parse(SOLUTION, "\n# A"), 0).text(), "");
}

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "a", "é", "日本", " ", ": ", ":", " #", "#", "\"", "'", "\\", "[", "]", "{", "}", ",", "- ", "? ", "&a",
    "*a", "!", "|", ">", "%", "@", "`", "null", "No", "~", "0x1f", "1e3", "2026-01-01", "\n", "\n  ",
    "\n- ", "\n---\n", "\u{1b}", "\u{feff}", "\u{2028}", "\t",
];

fn text() -> impl Strategy<Value = String> {
    vec(select(FRAGMENTS), 1..7).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(Config {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn any_text_is_written_as_valid_yaml_and_reads_back(text in text()) {
        #[derive(serde::Deserialize)]
        struct Keys { title: String, module: String, tags: Vec<String> }
        let line = one_line(&text);
        prop_assume!(!line.is_empty());
        let mut new = filed("ui-bugs", Entry::new(Format::Solution, &text));
        new.last = Some(today());
        new.details_mut().tags = vec![text.clone(), "b".into()];
        new.details_mut().fields = vec![("module".into(), line.clone())];
        let document = add(&parse(SOLUTION, ""), new.clone());
        prop_assert_eq!(document.diagnostics(), []);
        let read = &document.items()[0].entry;
        SOLUTION.fit(&mut new);
        new.details_mut().id = Some(read.id());
        prop_assert_eq!(read, &new);
        let front = document.text()[4..].split("\n---\n").next().unwrap();
        let keys: Keys = read_yaml("", front.into()).unwrap();
        prop_assert_eq!([&keys.title, &keys.module, &keys.tags[0]], [&line; 3]);
    }

    #[test]
    fn a_warning_comes_exactly_when_the_yaml_parser_objects(value in text()) {
        let keys = format!("key: {}\n", value.replace("---", "b: c"));
        let parsed = read_yaml::<BTreeMap<String, serde::de::IgnoredAny>>("", keys.clone().into());
        let document = parse(SOLUTION, format!("---\n{keys}---\n"));
        let warned = document.diagnostics().iter().any(|d| d.code == "bad-yaml");
        prop_assert!(!warned || parsed.is_err(), "{keys:?}");
        prop_assert!(warned || !parsed.is_err_and(|e| !e.message.contains("invalid type")), "{keys:?}");
    }
}

#[test]
fn comments_among_the_tags_stay() {
    let retag = |entry: &mut Entry| entry.details_mut().tags = vec!["ci".into(), "new".into()];
    for (before, after) in [
        ("[ci, old] # few", "[ci, new] # few"),
        (
            "# few\n  # where\n  - \"ci\" # ours\n  - old # going",
            "# few\n  # where\n  - \"ci\" # ours\n  - new\n# going",
        ),
    ] {
        let [before, after] = [before, after]
            .map(|tags| format!("---\ntitle: A\ntags: {tags}\n---\n").replace('\n', "\r\n"));
        updates(SOLUTION, &before, retag, &after);
    }
}
