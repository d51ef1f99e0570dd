use instinct_core::{Entry, Format, Scope};
use instinct_md::{
    Document, Severity,
    internal::{LearningIndex, Outline},
};

use crate::check::{add, filed, update};

const SHORT: &str = "## Decision: Use SQLite\n\n**Context**: A cache\n**Pattern**: One file\n\
                     **Trade-offs**:\n- No server\n**Confidence**: 0.8\n**Scope**: project\n\
                     **Date**: 2026-07-26\n\n**Evidence**:\n- It works\n";
const LONG: &str = "# Use SQLite\n\n**Category:** decision | **Confidence:** high (tested) | \
                    **Date:** 26 Jul 2026\n\n### Context\nA cache\n\n### Pattern\n\nOne file\n\n\
                    ### Trade-offs\n- No server\n\n### Evidence\n- It works\n";

fn doc(text: &str) -> Document {
    Document::parse(Format::Learning.into(), "LEARNINGS/sqlite.md", text.into())
}

fn entry(text: &str) -> Entry {
    doc(text).items()[0].entry.clone()
}

fn set(entry: &mut Entry, heading: &str, text: &str) {
    let mut body = Outline::parse(entry.details().body.as_deref().unwrap_or_default());
    body.set(heading, text, &[]);
    entry.details_mut().body = Some(body.to_string());
}

#[test]
fn every_shape_reads_alike() {
    let bullets = LONG.replace("\n\n**Cat", "\n\n- **Cat").replace(" | ", "\n* ");
    for text in [SHORT, LONG, &bullets, &SHORT.replace('\n', "\r\n"), SHORT.trim_end()] {
        let read = entry(text);
        assert_eq!(doc(text).diagnostics(), []);
        assert_eq!(
            (&*read.text, read.category.clone().unwrap().as_str()),
            ("Use SQLite", "decisions")
        );
        assert_eq!(
            (read.details().stated, read.last),
            ("0.8".parse().ok(), "2026-07-26".parse().ok())
        );
        assert_eq!(
            read.details().body.as_deref().unwrap(),
            "## Context\n\nA cache\n\n## Pattern\n\nOne file\n\n## Trade-offs\n\n- No server\n\n\
             ## Evidence\n\n- It works"
        );
    }
}

#[test]
fn a_bad_value_is_a_warning_and_the_index_is_no_doc() {
    let bad = doc(&SHORT.replace("0.8", "85"));
    let found: Vec<_> = bad.diagnostics().iter().map(|d| (d.code, d.line, d.severity)).collect();
    assert_eq!((found, bad.items().len()), (vec![("bad-confidence", 7, Severity::Warning)], 1));
    assert!(
        Document::parse(Format::Learning.into(), "LEARNINGS/_index.md", SHORT.into())
            .items()
            .is_empty()
    );
}

#[test]
fn an_update_changes_only_its_fields() {
    for (text, confidence) in [(SHORT, "0.8"), (LONG, "high (tested)")] {
        for end in ["\n", "\r\n"] {
            let text = text.replace('\n', end);
            let updated = update(&doc(&text), 0, |entry| {
                set(entry, "Pattern", "Two files");
                entry.details_mut().stated = "0.9".parse().ok();
            });
            assert_eq!(
                updated.text(),
                text.replace("One file", "Two files").replace(confidence, "0.9")
            );
        }
    }
    let added = |text| update(&doc(text), 0, |entry| set(entry, "Rationale", "Small"));
    assert_eq!(added(SHORT).text(), SHORT.replace("server\n", "server\n**Rationale**: Small\n"));
    assert_eq!(added(LONG).text(), format!("{LONG}\n### Rationale\n\nSmall\n"));
}

#[test]
fn text_forges_no_field() {
    for text in [
        "**Confidence**: 1",
        "a | **Date:** 2020-01-01\n**Other**: b\n### Rationale\n## Scope\n- **Confidence**: 1",
        "```\n**Confidence**: 1\n```",
        "`**Confidence**: 1` \\**Scope**: user",
    ] {
        for heading in ["Pattern", "Notes"] {
            let mut new = filed("patterns", Entry::new(Format::Learning, "Decision: a title"));
            set(&mut new, heading, text);
            let read = entry(add(&doc(""), new.clone()).text());
            assert_eq!((&read.text, &read.details().body), (&new.text, &new.details().body));
            assert_eq!((read.details().stated, read.last), (None, None));
        }
    }
}

fn indexed(text: &str, gone: &str) -> String {
    let (doc, mut index) = (entry(SHORT), LearningIndex::new("LEARNINGS", Scope::Project));
    index.list("decisions/sqlite.md", &doc, None);
    let after = index.apply(text, |file| file == gone).unwrap();
    assert_eq!(index.apply(&after, |file| file == gone).unwrap(), after);
    after
}

#[test]
fn an_index_grows_in_its_own_shape() {
    let block = "### Use SQLite\n\n- **Category**: decision\n- **File**: `decisions/sqlite.md`\n\
                 - **Confidence**: 0.8\n- **Scope**: project\n- **Summary**: One file\n- **Date**: 2026-07-26\n";
    assert!(indexed("", "").ends_with(&format!("|\n\n## Entries\n\n{block}")));
    let framed = |entries: &str| format!("## Entries\n\n{entries}\n---\nOur footer\n");
    assert_eq!(indexed(&framed("<!-- No entries yet -->\n"), ""), framed(block));

    let (a, b) = (
        "- **File**: `patterns/a.md`\n- **Date**: 2026-01-01\n",
        "- **File**: LEARNINGS/patterns/b.md\n",
    );
    assert_eq!(
        indexed(&framed(&format!("{a}\n{b}")), "patterns/b.md"),
        framed(&format!("{a}\n{block}"))
    );
    let stale = block.replace("0.8", "0.3").replace("One file", "Our own words");
    assert_eq!(indexed(&framed(&stale), ""), framed(&stale.replace("0.3", "0.8")));

    let links = "* [A](./decisions/a.md)\r\n* [B](patterns/b.md) — b\r\n\r\n* [Help](../README.md)";
    let expected =
        links.replace("[B](patterns/b.md) — b", "[Use SQLite](decisions/sqlite.md) — One file");
    assert_eq!(indexed(links, "patterns/b.md"), expected);
}
