//! Inputs so large that quadratic work would take minutes, where linear work takes moments.

use instinct_core::Format;

use crate::{
    check::{add, dialects, entries, filed, parse, revise, update},
    samples::{SAMPLES, rule},
};

const BYTES: usize = 100_000;
const ENTRIES: usize = 10_000;

/// What makes a reader look ahead or back.
#[rustfmt::skip]
const RUNS: &[&str] = &[
    "*", "1", "[", "[a](", "` ``", "\\", "| a:", " ", "<!--", "<!-- -->", "NOTE:", " — ", "@",
    "\u{301}", "**do", "a\n", "```a\n", "a <!--\n", "**Files:**\n",
];

fn runs() -> impl Iterator<Item = String> {
    RUNS.iter().map(|run| run.repeat(BYTES / run.len()))
}

#[test]
fn a_long_run_of_any_mark_is_read() {
    for run in runs() {
        let text = format!(
            "## Proven Instincts\n- {run} | confidence: 0.5\n## 2026-01-01 | A | B\n**Files:** {run}"
        );
        for dialect in dialects() {
            assert!(parse(dialect, &text).to_bytes() == text.as_bytes(), "{run:.9}");
        }
        assert!(!parse(Format::Memory.into(), &text).statements().is_empty(), "{run:.9}");
    }
}

#[test]
fn a_long_run_of_any_mark_is_written() {
    for run in runs() {
        for sample in SAMPLES.iter().filter(|sample| sample.editable) {
            let mut entry = (sample.new)();
            entry.text = format!("a{run}z");
            entry.details_mut().body = Some(format!("{run}z"));
            let added = add(&parse(sample.dialect, ""), entry.clone());
            sample.dialect.fit(&mut entry);
            assert!(added.items()[0].entry.text == entry.text, "{run:.9}");
        }
    }
}

#[test]
fn every_entry_of_a_large_file_changes_at_once() {
    for sample in SAMPLES {
        let document = parse(sample.dialect, format!("{}\n", sample.text).repeat(ENTRIES / 3));
        let revised = revise(&document, |revision| {
            for (i, mut entry) in entries(&document).into_iter().enumerate() {
                if sample.editable && i % 2 == 0 {
                    entry.text = format!("Text {i}");
                    revision.update(i, entry);
                } else {
                    revision.remove(i);
                    revision.add(entry);
                }
            }
        });
        assert_eq!(revised.items().len(), ENTRIES / 3 * 3);
    }
}

#[test]
fn many_sections_are_added_below_a_long_entry() {
    let document = parse(Format::Memory.into(), format!("- A\n{}", "  a\n".repeat(ENTRIES)));
    let revised = revise(&document, |revision| {
        (0..ENTRIES).for_each(|i| revision.add(filed(&format!("Section {i}"), rule())));
    });
    assert_eq!(revised.items().len(), ENTRIES + 1);
}

#[test]
fn a_line_of_many_unknown_fields_is_updated() {
    let fields: String = (0..BYTES / 2).map(|i| format!(" | k{i}: v")).collect();
    let document = parse(Format::Pipe.into(), format!("- A | confidence: 0.5{fields}\n"));
    let revised = update(&document, 0, |entry| entry.text = "B".into());
    assert!(revised.text() == document.text().replace('A', "B"));
}
