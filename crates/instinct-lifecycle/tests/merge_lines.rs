//! The merge of text that holds no lessons.

use instinct_lifecycle::merge;

fn check([base, ours, theirs]: [&str; 3]) -> (String, usize) {
    let merged = merge("notes.txt", base.as_ref(), ours.as_ref(), theirs.as_ref(), 7);
    (String::from_utf8_lossy(&merged.bytes).into(), merged.conflicts)
}

#[test]
fn changes_merge_only_if_a_line_stands_between_them() {
    assert_eq!(check(["a\nb\nc\n", "A\nb\nc\n", "a\nb\nC\n"]), ("A\nb\nC\n".into(), 0));
    let marked = "<<<<<<< ours\nA\nb\n=======\na\nB\n>>>>>>> theirs\nc\n";
    assert_eq!(check(["a\nb\nc\n", "A\nb\nc\n", "a\nB\nc\n"]), (marked.into(), 1));
}

#[test]
fn a_long_file_that_one_side_reversed_keeps_the_other_sides_addition() {
    let lines: Vec<_> = (0..2000).map(|n| format!("line {n}\n")).collect();
    let (base, reversed) = (lines.concat(), lines.into_iter().rev().collect::<String>());
    let merged =
        check([&format!("{base}end\n"), &format!("{reversed}end\n"), &format!("{base}end\nnew\n")]);
    assert_eq!(merged, (format!("{reversed}end\nnew\n"), 0));
}

#[test]
fn a_paragraph_of_instructions_merges_by_line() {
    let base = "# Rules\n\nAlways run the tests\nbefore you commit,\nand then the linter.\n";
    let (ours, theirs) = (base.replace("tests", "checks"), base.replace("linter", "formatter"));
    for path in ["AGENTS.md", "MEMORY.md"] {
        let merged = merge(path, base.as_ref(), ours.as_ref(), theirs.as_ref(), 7);
        assert_eq!(String::from_utf8_lossy(&merged.bytes), ours.replace("linter", "formatter"));
    }
}
