//! Instincts with their fields between bars.

use instinct_core::Format;
use instinct_md::{Dialect, Revision};

use crate::{
    check::{PATH, adds, filed, parse, reads, removes, revise, track, updates},
    samples::instinct,
};

const PIPE: Dialect = Dialect::Entries(Format::Pipe);
const NEW: &str = "- New | confidence: 0.3 | seen: 1 | last: 2026-07-01\n";
const A: &str = "- A | confidence: 0.8\n";
const B: &str = "- B | confidence: 0.5\n";

#[test]
fn fields_come_in_any_order_and_text_may_hold_a_bar() {
    reads(
        PIPE,
        "## Shell [0.1]\n- Use a | b | Last: 2026-06-12 | source: s | seen: 4 | note: n \
         | because: y | when: w | confidence: 0.8 | NOTE: keep\n",
        &["Use a | b; in=Shell; when=w; why=y; score=0.8x4; last=2026-06-12; note=n; \
           decision=keep; source=s"],
    );
}

#[test]
fn confidence_has_many_spellings() {
    let check = |value, read: &str| reads(PIPE, &format!("- A | confidence: {value}\n"), &[read]);
    for value in ["0.7", ".7", "0.70", "0,7", "70%", "0.7 (tested)", "0.695"] {
        check(value, "A; score=0.7x1");
    }
    for (word, value) in [("low", "0.3"), ("medium", "0.5"), ("high", "0.8")] {
        check(word, &format!("A; score={value}x1"));
    }
    check("n.a.", "A");
    for value in ["1.4", "85", "nan"] {
        check(value, "1: error bad-confidence");
    }
}

#[test]
fn dates_have_many_spellings() {
    let check = |day, read| reads(PIPE, &format!("- A | confidence: n.a. | last: {day}"), &[read]);
    for day in ["2026/6/12", "12.06.2026", "June 12, 2026", "12 Jun 2026", "2026-06-12T08:00:00Z"] {
        check(day, "A; last=2026-06-12");
    }
    check("03/04/2026", "1: error bad-date");
}

#[test]
fn an_unreadable_line_is_named_and_kept() {
    for (line, code, cause) in [
        ("- X | confidence: 1.4", "bad-confidence", "above 1.0"),
        ("- X | confidence: 0.5 | seen: many", "bad-count", "many"),
        ("- X | confidence 0.5", "bad-entry", "`confidence:`"),
        ("- X | confidence: 0.5 | confidence: 0.6", "bad-entry", "twice"),
        ("\nX | confidence: 0.5", "bad-entry", "no list item"),
    ] {
        let text = format!("{A}{line}\n");
        let document = parse(PIPE, &text);
        let [problem] = document.diagnostics() else { panic!("{:?}", document.diagnostics()) };
        assert_eq!((problem.line, problem.code), (text.lines().count(), code));
        assert!(problem.message.contains(cause), "{problem}");
        assert_eq!(problem.path, PATH);
        assert!(!problem.help.is_empty(), "{problem}");
        removes(PIPE, &text, 0, &format!("{}\n", line.trim_start()));
    }
}

#[test]
fn another_tools_file_gets_one_notice() {
    reads(PIPE, "# Notes\n\n- One\n- Two | three\n", &["1: notice foreign-file"]);
}

#[test]
fn an_update_keeps_spellings_and_unknown_fields() {
    updates(
        PIPE,
        "- A | owner: web | Seen: 2 | Confidence: 50% | team: x\n",
        |entry| entry.score = Some(track("0.5", 3).into()),
        "- A | owner: web | Seen: 3 | Confidence: 50% | team: x\n",
    );
}

#[test]
fn only_a_changed_section_gets_its_mean_refreshed() {
    let other = "\n## Y [0.1]\n- C | confidence: 0.9\n";
    let before = format!("## X [0.2]\n- A | confidence: 0.3\n{B}{other}");
    let after = format!("## X [0.7]\n{A}{B}{other}");
    updates(PIPE, &before, |entry| entry.score = Some(track("0.8", 1).into()), &after);
    assert_eq!(revise(&parse(PIPE, &after), Revision::mend).text(), after.replace("0.1", "0.9"));
}

#[test]
fn an_addition_ends_its_section_or_starts_one() {
    adds(PIPE, "", instinct(), &format!("# Project Instincts\n\n## Testing [0.3]\n{NEW}"));
    let before = format!("## Testing [0.8]\n{A}\n## Y [0.5]\n{B}");
    adds(PIPE, &before, instinct(), &format!("## Testing [0.6]\n{A}{NEW}\n## Y [0.5]\n{B}"));
    adds(PIPE, &before, filed("Z", instinct()), &format!("{before}\n## Z [0.3]\n{NEW}"));
}

#[test]
fn a_new_category_moves_the_line_as_it_is() {
    updates(
        PIPE,
        &format!("## X [0.8]\n- A | Confidence: 80% | owner: web\n\n## Y [0.5]\n{B}"),
        |entry| *entry = filed("Y", entry.clone()),
        &format!("## Y [0.7]\n{B}- A | Confidence: 80% | owner: web\n"),
    );
}

#[test]
fn a_removal_leaves_one_gap_and_no_empty_section() {
    let sections = format!("## X [0.8]\n{A}\n## Y [0.5]\n{B}");
    removes(PIPE, &sections, 0, &format!("## Y [0.5]\n{B}"));
    removes(PIPE, &sections, 1, &format!("## X [0.8]\n{A}"));
    removes(PIPE, &format!("{A}\n{B}\n{A}"), 1, &format!("{A}\n{A}"));
}

#[test]
fn an_import_is_escaped_outside_code() {
    let change = |entry: &mut instinct_core::Entry| entry.text = "@a `@b` c@d".into();
    updates(PIPE, A, change, "- \\@a `@b` c@d | confidence: 0.8\n");
}

#[test]
fn a_remark_outlives_its_number() {
    updates(
        PIPE,
        "- A | confidence: 0.5 (tested on CI only) | seen: 2 (twice in CI) | streak: 1 (flaky)\n",
        |entry| entry.score = Some(track("0.7", 3).into()),
        "- A | confidence: 0.7 (tested on CI only) | seen: 3 (twice in CI) | streak: 0 (flaky)\n",
    );
}
