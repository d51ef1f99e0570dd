//! Rules, one a line.

use instinct_core::Format;
use instinct_md::Dialect;

use crate::{
    check::{adds, filed, parse, reads, removes, updates},
    samples::rule,
};

const MEMORY: Dialect = Dialect::Entries(Format::Memory);

#[test]
fn rules_come_in_many_shapes() {
    reads(MEMORY, "## X\n- A — b — c <!-- corrected 2 -->\n", &["A; in=X; why=b — c; repeats=1"]);
    reads(MEMORY, "# Memory\n1. A\n2) B\n", &["A", "B"]);
    reads(MEMORY, "- **Build:** run make\n", &["**Build:** run make"]);
    reads(MEMORY, "- A\n  - detail\n- B\n", &["A; body=- detail", "B"]);
}

#[test]
fn placeholders_and_links_are_no_rules() {
    reads(
        MEMORY,
        "| a | b |\n|---|---|\n\n_(none yet)_\n\n- _(none yet)_\n",
        &["1: notice foreign-file"],
    );
    let index = "- [Build](build.md) — how to build\n";
    reads(MEMORY, index, &[]);
    assert_eq!(parse(MEMORY, index).links().collect::<Vec<_>>(), ["build.md"]);
}

#[test]
fn a_repeat_is_counted_in_a_comment() {
    let repeat = |entry: &mut instinct_core::Entry| entry.details_mut().repeats += 1;
    updates(MEMORY, "- A — b\n", repeat, "- A — b <!-- corrected 2 -->\n");
    updates(MEMORY, "- A <!-- corrected 2 -->\n", repeat, "- A <!-- corrected 3 -->\n");
}

#[test]
fn an_addition_keeps_to_its_list() {
    let new = || filed("X", rule());
    adds(MEMORY, "", rule(), "# Project Memory\n\n## General\n- New\n");
    adds(MEMORY, "## X\n1. A\n\n## Y\n", new(), "## X\n1. A\n2. New\n\n## Y\n");
    adds(MEMORY, "## X\n- A\n\n- B\n", new(), "## X\n- A\n\n- B\n\n- New\n");
    adds(MEMORY, "## X\n- A\n  - a\n\nEnd.\n", new(), "## X\n- A\n  - a\n- New\n\nEnd.\n");
}

#[test]
fn what_hangs_below_a_rule_goes_with_it() {
    updates(MEMORY, "- A\n  - a\n", |entry| entry.text = "B".into(), "- B\n  - a\n");
    removes(MEMORY, "## X\n- A\n  - a\n- B\n", 0, "## X\n- B\n");
}
