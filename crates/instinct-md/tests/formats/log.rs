//! Discoveries under dated headings.

use instinct_core::Format;
use instinct_md::Dialect;

use crate::{
    check::{adds, reads, removes, updates},
    samples::discovery,
};

const LOG: Dialect = Dialect::Entries(Format::Log);
const A: &str = "## 2026-06-10 | Gotcha | A\n";
const B: &str = "## 2026-06-12 | Gotcha | B\n";
const NEW: &str = "## 2026-07-01 | Gotcha | New\n";

#[track_caller]
fn check(below: &str, parts: &str) {
    reads(LOG, &format!("{A}{below}"), &[&format!("A; in=Gotcha; last=2026-06-10; {parts}")]);
}

#[test]
fn files_are_listed_in_many_ways() {
    for list in [" `a`, `b`", " a, b", " `a`,\n  `b`", "\n- a\n- `b`", " [x](a), [y](b)"] {
        check(&format!("**Files:**{list}\n"), "files=a,b");
    }
}

#[test]
fn labels_may_be_renamed_translated_or_wrapped() {
    check("**Fix**: one\ntwo\n**Dateien:** a\n", "files=a; fix=one two");
    check("- **Fix:** one\n  two\n", "fix=one two");
    check("**Lösung:** x\n**Impact:** y\n", "body=**Impact:** y; fix=x");
}

#[test]
fn a_body_holds_paragraphs_and_fences() {
    let body = format!("One.\n\n```\n{B}**Files:** a\n```\n\n### More\nTwo.");
    check(&body, &format!("body={body}"));
}

#[test]
fn an_unreadable_heading_is_named() {
    let text = "## 03/04/2026 | Gotcha | A\n\n## 2026-06-12 | Gotcha |\n";
    reads(LOG, text, &["1: error bad-date", "3: error bad-entry"]);
    reads(LOG, "## Session 4\n- Did things\n", &["1: notice foreign-file"]);
}

#[test]
fn an_addition_goes_to_the_newest_end() {
    adds(LOG, "", discovery(), &format!("# Learning Log\n\n{NEW}"));
    adds(LOG, &format!("{A}\n{A}\n{B}"), discovery(), &format!("{A}\n{A}\n{B}\n{NEW}"));
    adds(LOG, &format!("# Log\n\n{B}\n{A}"), discovery(), &format!("# Log\n\n{NEW}\n{B}\n{A}"));
}

#[test]
fn an_update_rewrites_only_the_part_that_changed() {
    let text = format!("{A}\nOld.\n\n**Dateien:** [x](a)\n\n**Fix**: wait\n");
    let body = |entry: &mut instinct_core::Entry| entry.details_mut().body = Some("New.".into());
    updates(LOG, &text, body, &text.replace("Old", "New"));
    let retry = text.replace("wait", "retry");
    updates(LOG, &text, |entry| entry.details_mut().resolution = Some("retry".into()), &retry);
    updates(LOG, &text, |entry| entry.last = discovery().last, &text.replace("06-10", "07-01"));
}

#[test]
fn a_removal_leaves_one_gap() {
    let text = format!("{A}\n{B}Body.\n\n{NEW}");
    removes(LOG, &text, 1, &format!("{A}\n{NEW}"));
    removes(LOG, &text, 2, &format!("{A}\n{B}Body.\n"));
}

#[test]
fn a_rule_ends_an_entry_only_if_no_field_follows() {
    let below = "text\n\n---\n\nSecond part.\n**Resolution:** Extend the lease.\n";
    check(below, "body=text\n\n---\n\nSecond part.; fix=Extend the lease.");
    adds(LOG, &format!("{A}{below}"), discovery(), &format!("{A}{below}\n{NEW}"));
    for footer in [
        "Ask us.\n",
        "**Last updated:** 2026-06-10\n",
        "**Total entries:** 1\n",
        "- **Gotcha:** something surprising\n",
        "### Help\n**Fix:** ask\n",
    ] {
        let after = format!("{A}text\n\n{NEW}\n---\n{footer}");
        adds(LOG, &format!("{A}text\n\n---\n{footer}"), discovery(), &after);
    }
}

#[test]
fn a_near_miss_is_named_and_keeps_its_place() {
    let a = "A; in=Gotcha; last=2026-06-10";
    for heading in [
        "2026-06-13 - Gotcha - Other",
        "2026-06-14: Third",
        "[2026-06-14] Third",
        "June 14, 2026 — Third",
        "03/04/2026 Third",
        "Gotcha | 2026-06-14 | Third",
    ] {
        let miss = format!("## {heading}\nBody.\n### More\nText.\n");
        reads(LOG, &format!("{A}\n{miss}"), &[a, "3: warning bad-entry"]);
        adds(LOG, &format!("{A}\n{miss}"), discovery(), &format!("{A}\n{miss}\n{NEW}"));
        adds(LOG, &format!("{miss}\n{B}\n{A}"), discovery(), &format!("{NEW}\n{miss}\n{B}\n{A}"));
        reads(LOG, &miss.repeat(2), &["1: notice foreign-file"]);
    }
    reads(LOG, &format!("# 2026-06-01 onwards\n{A}## Plans for 2027\n"), &[a]);
    check("### 2026-06-14: again\n", "body=### 2026-06-14: again");
}
