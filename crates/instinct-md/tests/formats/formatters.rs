//! Files as Prettier, mdformat and markdownlint leave them.

use instinct_core::{Entry, Format};
use instinct_md::{Document, internal::PatternsFile};

use crate::check::{add, entries, parse, update};

fn read(format: Format, text: &str) -> Document {
    Document::parse(format.into(), "LEARNINGS/patterns/a.md", text.as_bytes().to_vec())
}

fn only(format: Format, text: &str) -> Entry {
    let [entry] = entries(&read(format, text)).try_into().unwrap();
    entry
}

#[test]
fn escapes_are_read_but_backslashes_that_mean_themselves_stay() {
    for (raw, text) in [
        (r"Name test\_\*.py", "Name test_*.py"),
        (r"Keep a\<5 in C:\\tmp\\\*", r"Keep a<5 in C:\tmp\*"),
        ("Go\n  \\- on\n  1\\. and on", "Go - on 1. and on"),
        (r"Match \d+\.\*", r"Match \d+\.\*"),
        (r"Write \\ for one", r"Write \\ for one"),
        (r"Run `ls \*`", r"Run `ls \*`"),
    ] {
        assert_eq!(only(Format::Pipe, &format!("- {raw} | confidence: 0.5\n")).text, text);
    }
}

#[test]
fn marks_that_a_formatter_would_respell_are_escaped() {
    for (text, raw) in [
        ("Keep __init__.py in src/**/*", r"Keep \_\_init\_\_.py in src/\*\*/\*"),
        ("Take a * b * c", r"Take a \* b \* c"),
        (r"Pass \* on", r"Pass \\\* on"),
        ("**Never** use snake_case or `*_`", "**Never** use snake_case or `*_`"),
    ] {
        let file = add(&parse(Format::Memory.into(), ""), Entry::new(Format::Memory, text));
        assert!(file.text().contains(raw), "{}", file.text());
        assert_eq!(entries(&file)[0].text, text);
    }
}

#[test]
fn a_wrapped_prompt_is_one_line() {
    let text = "### 2026-06-12 - Bug\n\n**Original Prompt:** Fix the\nbuild\n";
    let records = PatternsFile::parse(text).records();
    assert_eq!(records[0].value("Original Prompt"), Some("Fix the build"));
}

#[test]
fn underscores_are_bold_too() {
    for (format, text) in [
        (Format::Coach, "- [✓1 ✗0 · 2026-06-12] **When** a → **do** b → **because** c\n"),
        (Format::Log, "## 2026-06-12 | Gotcha | A\nB\n**Files:** `c`\n**Resolution:** D\n"),
        (Format::Learning, "## Pattern: A\n\n**Context**: b\n**Confidence**: 0.8\n"),
    ] {
        assert_eq!(only(format, &text.replace("**", "__")), only(format, text));
    }
}

#[test]
fn fields_are_read_and_edited_wherever_the_lines_break() {
    let log = ["Late.", "**Files:** `a`, `b`", "**Resolution:** Sort them"];
    let learning = [
        "**Context**: b",
        "**Code Example**: c",
        "**Confidence**: 0.8",
        "**Date**: 2026-06-12",
        "**Tags**: d, e",
    ];
    for (format, heading, lines) in [
        (Format::Log, "## 2026-06-12 | Gotcha | A", &log[..]),
        (Format::Learning, "## Pattern: A", &learning[..]),
    ] {
        let file = |fields: &str| read(format, &format!("{heading}\n\n{fields}\n"));
        let change = |entry: &mut Entry| {
            entry.last = "2026-07-01".parse().ok();
            entry.details_mut().files.push("f".into());
        };
        let (clean, joined) = (file(&lines.join("\n")), lines.join(" "));
        for (at, _) in joined.match_indices(' ') {
            let wrapped = file(&format!("{}\n{}", &joined[..at], &joined[at + 1..]));
            assert_eq!(entries(&wrapped), entries(&clean), "{}", wrapped.text());
            assert_eq!(entries(&update(&wrapped, 0, change)), entries(&update(&clean, 0, change)));
        }
    }
}
