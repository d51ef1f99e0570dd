//! A guard is added, follows its lesson, and is safe from JSON if it blocks.

use serde_json::{Value, json};

use crate::terminal::Terminal;

const NPM: &str = "--command 'npm install|i'";

#[track_caller]
fn run(terminal: &Terminal, script: &str) {
    let said = terminal.transcript(script);
    assert!(!said.contains("[exit"), "{said}");
}

fn project(script: &str) -> Terminal {
    let terminal = Terminal::in_git();
    run(&terminal, script);
    terminal
}

/// Each guard of each lesson, after the lesson's path.
fn guards(terminal: &Terminal) -> Vec<(String, Value)> {
    let mut found = Vec::new();
    for entry in terminal.json("list")["entries"].as_array().unwrap() {
        for guard in entry["guards"].as_array().into_iter().flatten() {
            found.push((entry["path"].as_str().unwrap().to_owned(), guard.clone()));
        }
    }
    found
}

fn npm_in(path: &str) -> Vec<(String, Value)> {
    vec![(path.into(), json!({"command": "npm install|i"}))]
}

fn guarded_instinct() -> Terminal {
    project(&format!(
        "observe 'Use pnpm' --when 'adding a package' --because 'it is faster'\nguard add pnpm {NPM}"
    ))
}

#[test]
fn a_guard_keeps_the_id_is_not_doubled_and_can_be_removed_and_undone() {
    let terminal = project("correct 'Use pnpm, never npm'");
    let (plain, id) =
        (terminal.read("MEMORY.md"), terminal.json("list")["entries"][0]["id"].clone());
    assert_eq!(terminal.json(&format!("guard add pnpm {NPM}"))["entries"][0]["id"], id);
    run(&terminal, &format!("guard add pnpm {NPM}\nguard add pnpm --path package-lock.json"));
    run(&terminal, "guard remove pnpm --path package-lock.json");
    assert_eq!(guards(&terminal), npm_in("MEMORY.md"));
    assert!(terminal.run("show pnpm").stdout.contains("command \"npm install|i\""));
    run(&terminal, "guard remove pnpm");
    assert_eq!(terminal.read("MEMORY.md"), plain);
    run(&terminal, "correct 'Pin node' --session other\nundo 5");
    assert_eq!(guards(&terminal), npm_in("MEMORY.md"));
}

#[test]
fn an_unsound_guard_is_refused() {
    let terminal = project("correct 'Use pnpm'\nobserve 'Pin node'");
    for (arguments, cause) in [
        ("guard add pnpm", "nothing to match"),
        ("guard add pnpm --content '('", "not valid"),
        ("guard add pnpm --path '**'", "every"),
        ("guard add pnpm --command 'npm install' --catches 'npm i'", "does not match `npm i`"),
        ("guard add pnpm --path 'gen/**' --catches src/a.rs", "does not match"),
        ("guard add node --command nvm --level block", "only a rule"),
        ("correct 'No dbg' --content dbg! --catches println!", "does not match"),
    ] {
        let refusal = terminal.run(arguments);
        assert!(refusal.code != 0 && refusal.stderr.contains(cause), "{}", refusal.stderr);
    }
    assert_eq!(guards(&terminal), []);
    assert!(!terminal.read("MEMORY.md").contains("dbg"));
}

#[test]
fn a_guard_follows_its_lesson() {
    let pipe = ".claude/instincts.md";
    for (script, path) in [
        (
            "confirm pnpm\nrewrite pnpm 'Prefer pnpm'\nnarrow pnpm 'Prefer pnpm in the web app'",
            pipe,
        ),
        ("convert pnpm --to frontmatter\nconvert pnpm --to coach", ".claude/coach-lessons.md"),
        ("observe 'Lock versions'\nmerge 'Lock versions' pnpm", pipe),
        ("promote pnpm --force\nforget MEMORY\nrestore pnpm", pipe),
        ("promote pnpm --force", "MEMORY.md"),
        ("promote pnpm --force --to claude", "CLAUDE.md"),
        ("promote pnpm --force --to rule:tools", ".claude/rules/tools.md"),
        ("correct 'Use pnpm'\ncorrect 'Use pnpm'\ncorrect 'Use bun' --replace pnpm", "MEMORY.md"),
        ("correct 'Use pnpm'\ncorrect 'Use bun'\ncorrect 'Use bun' --replace pnpm", "MEMORY.md"),
    ] {
        let terminal = guarded_instinct();
        run(&terminal, &script.replace("MEMORY", "'When adding a package: Use pnpm'"));
        assert_eq!(guards(&terminal), npm_in(path), "{script}");
    }
}

#[test]
fn a_sweep_hands_a_copys_guard_to_the_rule() {
    let terminal = guarded_instinct();
    terminal.write("MEMORY.md", "- Use pnpm\n");
    run(&terminal, "sweep");
    assert_eq!(guards(&terminal), npm_in("MEMORY.md"));
}

#[test]
fn an_imported_guard_has_no_level_of_its_own() {
    let terminal = Terminal::in_git();
    let guard = "<!-- guard command=\"npm install|i\" level=\"block\" -->";
    terminal.write("theirs.txt", format!("- Use pnpm | confidence: 0.9\n  {guard}\n"));
    run(&terminal, "import theirs.txt");
    assert_eq!(guards(&terminal), npm_in(".claude/instincts.md"));
}

#[test]
fn json_neither_sets_nor_lifts_a_block() {
    let terminal = project(&format!("correct 'Use pnpm' {NPM} --level block\ncorrect 'Pin node'"));
    let before = terminal.read("MEMORY.md");
    for command in [
        json!({"op": "add-guard", "ref": "node", "command": "nvm", "level": "block"}),
        json!({"op": "correct", "rule": "No yarn", "guard": {"command": "yarn", "level": "block"}}),
        json!({"op": "add-guard", "ref": "pnpm", "command": "npm install|i", "level": "remind"}),
        json!({"op": "add-guard", "ref": "pnpm", "command": "npm install|i", "except": ["npm i"]}),
        json!({"op": "remove-guard", "ref": "pnpm"}),
        json!({"op": "forget", "ref": "Use pnpm"}),
        json!({"op": "rewrite", "ref": "pnpm", "text": "Use anything"}),
        json!({"op": "correct", "rule": "Use npm", "replace": "pnpm"}),
    ] {
        let refusal = terminal.run_with_input("debrief -", json!([command]).to_string());
        assert!(refusal.stderr.contains("lift a block"), "{command}: {}", refusal.stderr);
        assert_eq!(terminal.read("MEMORY.md"), before);
    }
    let repeat = terminal.run_with_input("debrief -", r#"[{"op": "correct", "rule": "Use pnpm"}]"#);
    assert_eq!(repeat.code, 0);
    run(&terminal, "guard remove pnpm");
    assert_eq!(guards(&terminal), []);
}

#[cfg(feature = "mcp")]
#[test]
fn an_agent_adds_and_tests_guards() {
    let calls = [
        (
            "correct",
            json!({"rule": "Use pnpm", "guard": {"command": "npm i"}, "catches": "npm i x"}),
        ),
        (
            "guard",
            json!({"mode": "add", "ref": "pnpm", "path": "package-lock.json", "level": "remind"}),
        ),
        ("guard", json!({"mode": "test", "command": "cd web && npm i x"})),
        ("guard", json!({"mode": "test", "file": "package-lock.json"})),
    ];
    let answers = crate::mcp::answers(&Terminal::new(), "mcp", &calls);
    assert_eq!(answers[2]["hits"][0]["level"], "pause");
    assert_eq!(answers[3]["hits"][0]["level"], "remind");
}

#[test]
fn branches_keep_the_guards_of_both() {
    let line = |seen| format!("- Use pnpm | confidence: 0.7 | seen: {seen}\n");
    let guard = |program| format!("  <!-- guard command=\"{program}\" -->\n");
    let base = line(3) + &guard("bower");
    let (ours, theirs) = (line(4) + &guard("bower") + &guard("npm"), line(3) + &guard("yarn"));
    let merged =
        instinct_lifecycle::merge("instincts.md", base.as_ref(), ours.as_ref(), theirs.as_ref(), 7);
    assert_eq!(String::from_utf8(merged.bytes).unwrap(), line(4) + &guard("npm") + &guard("yarn"));
}
