use insta::assert_snapshot;

use crate::terminal::Terminal;

#[test]
fn a_solution_is_written_and_then_updated() {
    assert_snapshot!(Terminal::new().transcript(
        "doc add solution 'Builds hang: lock #2' --problem-type build_error --tags ci,cargo --problem 'Two jobs wait'
         doc add solution --title 'Builds hang: lock #2' --solution 'Split the folder'
         doc add solution 'Builds hang: lock #2' --update --symptoms 'No output' --symptoms 'No load' --dry-run
         show hang
         doc add solution"
    ));
}

#[test]
fn piped_input_is_json_or_markdown() {
    let terminal = Terminal::new();
    let json = r#"{"title": "Name queues", "category": "conventions", "guidance": "By event"}"#;
    assert_eq!(terminal.run_with_input("doc add solution --module bus", json).code, 0);
    let doc = terminal.read("docs/solutions/conventions/name-queues.md");
    assert!(doc.contains("module: bus\n") && doc.ends_with("## Guidance\n\nBy event\n"), "{doc}");

    let markdown = "\u{feff}# Menus flicker\r\n\r\n## Problem\r\nTwo repaints\r\n";
    assert_eq!(terminal.run_with_input("doc add solution --problem-type ui_bug", markdown).code, 0);
    let doc = terminal.read("docs/solutions/ui-bugs/menus-flicker.md");
    assert!(doc.ends_with("---\n\n# Menus flicker\n\n## Problem\n\nTwo repaints\n"), "{doc}");

    let broken = terminal.run_with_input("doc add solution Other", r#"{"problem": "x",}"#);
    assert!(broken.code == 1 && broken.stderr.contains("line 1"), "{}", broken.stderr);
}

#[test]
fn a_learning_is_written_and_then_updated() {
    assert_snapshot!(Terminal::new().transcript(
        "doc add learning 'Use SQLite' --category decisions --context 'A cache' --pattern 'One file' --rationale 'No server' --confidence 80%
         doc add learning 'Use SQLite' --update --confidence 0.9 --trade-offs 'One writer' --dry-run
         doc add learning Other --category ideas
         doc index"
    ));
}

#[test]
fn a_learning_can_be_the_users_own() {
    for flag in ["--scope user", "--scope global", "--global"] {
        let terminal = Terminal::new();
        let told = terminal.transcript(&format!(
            "doc add learning Pin --pattern 'By digest' {flag}\ndoc index {flag}\nlist"
        ));
        let store = "~/.config/opencode/learnings";
        assert!(told.contains(&format!("to {store}/patterns/pin.md")), "{told}");
        assert!(told.contains(&format!("{store}/_index.md is up to date")), "{told}");
        assert!(told.contains("Pin [global]"), "{told}");
    }
}
