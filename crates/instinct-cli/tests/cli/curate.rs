//! Several references at once, and the history of changes.

use serde_json::{Value, json};

use crate::terminal::Terminal;

const RULES: &str = "- Use pnpm\n- Pin the toolchain\n- Seal handlers\n";

fn each(list: &Value, field: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap().into()).collect()
}

fn texts(terminal: &Terminal, filter: &str) -> Vec<String> {
    each(&terminal.json(&format!("list {filter}"))["entries"], "text")
}

fn with_instincts(texts: &[&str]) -> Terminal {
    let terminal = Terminal::new();
    for text in texts {
        assert_eq!(terminal.run(&format!("observe '{text}'")).code, 0);
    }
    terminal
}

#[test]
fn several_are_forgotten_together_and_come_back_together() {
    let terminal = Terminal::new();
    terminal.write("MEMORY.md", RULES);
    let id = each(&terminal.json("list")["entries"], "id").remove(0);
    let done = terminal.json(&format!("forget 'Use pnpm' 'Seal handlers' {id} 'Use pnpm'"));
    assert_eq!(each(&done["actions"], "code"), ["forgotten"; 2]);
    assert_eq!(terminal.read("MEMORY.md"), "- Pin the toolchain\n");
    terminal.run("undo");
    assert_eq!(terminal.read("MEMORY.md"), RULES);
}

#[test]
fn one_bad_reference_refuses_them_all() {
    let terminal = Terminal::new();
    terminal.write("MEMORY.md", RULES);
    let error = &terminal.json("forget 'Use pnpm' missing")["error"];
    assert_eq!(error["code"], "not-found");
    assert!(error["message"].as_str().unwrap().contains("missing"));
    assert_eq!(terminal.read("MEMORY.md"), RULES);
    assert_eq!(terminal.json("history"), json!({"ops": []}));
}

#[test]
fn every_exact_copy_can_go_by_its_place() {
    let terminal = Terminal::new();
    terminal.write("MEMORY.md", "- Use pnpm\n- Use pnpm\n- Seal handlers\n");
    assert_eq!(terminal.run("forget MEMORY.md:1 MEMORY.md:2 MEMORY.md:1").code, 0);
    assert_eq!(terminal.read("MEMORY.md"), "- Seal handlers\n");
}

#[test]
fn a_reference_means_what_it_meant_before_the_first_change() {
    let other = "Never let a release script pin versions of internal crates by hand";
    let terminal = with_instincts(&["Pin versions", other]);
    let error = &terminal.json("promote 'Pin versions' pin --force")["error"];
    assert_eq!(error["candidates"].as_array().unwrap().len(), 2);
    assert_eq!(terminal.run("promote 'Pin versions' 'pin VERSIONS' --force").code, 0);
    assert_eq!(texts(&terminal, "--kind instinct"), [other]);
}

#[test]
fn several_are_promoted_and_restored() {
    let terminal = with_instincts(&["Seal handlers", "Pin the toolchain", "Use pnpm"]);
    assert_eq!(terminal.json("promote seal pnpm")["error"]["code"], "not-ready");
    assert_eq!(terminal.json("promote seal pnpm --force --as One")["error"]["code"], "invalid");
    terminal.run("promote seal pnpm --force");
    assert_eq!(texts(&terminal, "--kind rule"), ["Seal handlers", "Use pnpm"]);
    let done = terminal.json("restore seal pnpm handlers");
    assert_eq!(each(&done["actions"], "code"), ["restored"; 2]);
    assert_eq!(texts(&terminal, "--kind instinct").len(), 3);
    terminal.run("promote toolchain pin --global --force");
    assert_eq!(texts(&terminal, "--scope global"), ["Pin the toolchain"]);
}

#[test]
fn history_lists_what_stands_newest_first() {
    let terminal = with_instincts(&["Seal handlers", "Pin the toolchain"]);
    let rule = terminal.json("correct 'Use pnpm' --session s1");
    terminal.run("undo 2");
    let ops = &terminal.json("history")["ops"];
    assert_eq!(each(ops, "op"), ["3", "1"]);
    assert_eq!((&ops[0]["session"], &ops[0]["changed"]), (&json!("s1"), &rule["changed"]));
    assert!(terminal.run("history").stdout.lines().nth(1).unwrap().contains("Use pnpm"));
    for op in each(ops, "op") {
        assert_eq!(terminal.run(&format!("undo {op}")).code, 0);
    }
    assert_eq!(terminal.run("history").stdout, "There is nothing to undo.\n");
}
