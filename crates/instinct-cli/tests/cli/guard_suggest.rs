//! `guard suggest`.

use serde_json::json;

use crate::terminal::Terminal;

const RULES: &str = "\
# Rules

- Use `pnpm`, not npm or yarn.
- Don't forget to run `make check`.

## Never

- `git reset --hard`
";

#[test]
fn suggestions_name_their_lesson_and_change_nothing() {
    let terminal = Terminal::in_git();
    terminal.write("AGENTS.md", RULES);
    let answer = terminal.json("guard suggest");
    let found = answer["suggestions"].as_array().unwrap().iter();
    let found: Vec<_> = found.map(|it| json!([it["path"], it["line"], it["guard"]])).collect();
    let expected = json!([
        ["AGENTS.md", 3, { "command": "npm" }],
        ["AGENTS.md", 3, { "command": "yarn" }],
        ["AGENTS.md", 8, { "command": "git reset --hard" }],
    ]);
    assert_eq!(json!(found), expected);
    assert_eq!(terminal.read("AGENTS.md"), RULES);
}

#[test]
fn applying_is_one_transaction_that_adds_each_guard_once() {
    let terminal = Terminal::in_git();
    terminal.write("AGENTS.md", RULES);
    // The same lessons in a second file have the same ids.
    terminal.write("CLAUDE.md", format!("{RULES}- `git clean -x`\n"));
    let applied = terminal.json("guard suggest --apply");
    let hits = terminal.json("guard test 'cd web && yarn add x'");
    assert_eq!(hits["hits"][0]["id"], applied["suggestions"][0]["id"]);
    assert_eq!(terminal.json("guard suggest --apply")["suggestions"], json!([]));

    terminal.json("undo");
    assert_eq!(terminal.read("AGENTS.md"), RULES);
}
