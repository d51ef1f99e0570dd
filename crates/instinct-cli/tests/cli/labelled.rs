use serde_json::json;

use crate::{mcp::answers, terminal::Terminal};

const DECISION: &str = "Decision: SQLite for the cache\nScope: project\nConfidence: 0.8\n\
    Trigger: when caching\nAction: Keep it in one file\nWhy: no server\nRationale: one writer\n\
    Evidence: the benchmark\nFiles: a.rs, b.rs";

#[test]
fn memory_reads_the_fields() {
    let terminal = Terminal::new();
    let added =
        answers(&terminal, "mcp", &[("memory", json!({"mode": "add", "content": DECISION}))]);
    let entry = &added[0]["entries"][0];
    assert_eq!(entry["text"], "Keep it in one file");
    assert_eq!(entry["trigger"], "when caching");
    assert_eq!(entry["reason"], "no server; one writer");
    assert_eq!(entry["confidence"], 0.8);
    assert_eq!(entry["scope"], "project");
    let file = terminal.read(entry["path"].as_str().unwrap());
    for kept in ["SQLite for the cache", "the benchmark", "a.rs, b.rs"] {
        assert!(file.contains(kept), "{file}");
    }
}

#[test]
fn memory_follows_the_scope_and_keeps_a_warning_a_warning() {
    let add = |content: &str| ("memory", json!({"mode": "add", "content": content}));
    let decision = ("memory", json!({"mode": "add", "type": "decision", "content": DECISION}));
    let calls = [add("Anti-pattern: Mocking time\nScope: global\nConfidence: 100%"), decision];
    let added = answers(&Terminal::new(), "mcp", &calls);
    let entry = &added[0]["entries"][0];
    assert_eq!(entry["text"], "Avoid: Mocking time");
    assert_eq!((&entry["scope"], &entry["confidence"]), (&json!("global"), &json!(0.9)));
    assert_eq!(added[1]["entries"][0]["text"], "SQLite for the cache");
}

#[test]
fn a_learning_takes_the_same_fields_and_states_the_scope_as_asked() {
    for (flag, label, stated) in [
        ("", "project", "project"),
        ("", "global", "global"),
        ("--scope global", "project", "global"),
        ("--scope user", "global", "user"),
        ("--scope project", "global", "project"),
    ] {
        let terminal = Terminal::new();
        let input = DECISION.replace("project", label);
        let run = terminal.run_with_input(&format!("doc add learning --json {flag}"), input);
        let outcome: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
        let path = outcome["entries"][0]["path"].as_str().unwrap();
        assert!(path.ends_with("decisions/sqlite-for-the-cache.md"), "{path}");
        let file = terminal.read(&path.replace('~', ".."));
        let scope = format!("**Scope**: {stated}\n");
        for part in [
            &scope,
            "**Confidence**: 0.8",
            "**Pattern**: Keep it in one file",
            "**Context**: when caching",
            "one writer",
            "the benchmark",
            "b.rs",
        ] {
            assert!(file.contains(part), "{part} in {file}");
        }
    }
}

#[test]
fn a_scope_in_json_beats_one_in_the_body() {
    let terminal = Terminal::new();
    let doc = json!({"title": "Cache", "scope": "project", "body": DECISION.replace("project", "global")});
    let run = terminal.run_with_input("doc add learning --json", doc.to_string());
    let outcome: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let file = terminal.read(outcome["entries"][0]["path"].as_str().unwrap());
    assert!(file.contains("**Scope**: project"), "{file}");
}
