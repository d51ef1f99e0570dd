//! What `status`, `init` and `check` say of a project's files.

use serde_json::{Value, json};

use crate::terminal::Terminal;

/// The diagnostics of `check` that have a code.
pub(crate) fn findings(terminal: &Terminal, code: &str) -> Vec<Value> {
    let mut all = terminal.json("check")["diagnostics"].as_array().unwrap().clone();
    all.retain(|found| found["code"] == code);
    all
}

pub(crate) fn message(found: &Value) -> &str {
    found["message"].as_str().unwrap()
}

#[test]
fn status_counts_docs_as_list_does() {
    let terminal = Terminal::new();
    terminal.write("docs/solutions/builds/lock.md", "# Two builds share a lock\n");
    terminal.write("docs/solutions/builds/lock.png", "");
    let files = json!([{"path": "docs/solutions", "kind": "doc", "count": 1}]);
    assert_eq!(terminal.json("status")["files"], files);
    assert_eq!(terminal.json("list")["entries"].as_array().unwrap().len(), 1);
    assert!(terminal.run("status").stdout.contains("0 rules, 1 doc"));
}

#[test]
fn status_cuts_a_long_list_of_rules_short_but_not_in_json() {
    let terminal = Terminal::new();
    let rules: String = (0..150).map(|n| format!("- Pin package{n}\n")).collect();
    terminal.write("MEMORY.md", rules);
    let text = terminal.run("status").stdout;
    assert!(text.contains("Pin package0\n") && text.contains("and 130 more"), "{text}");
    assert!(text.contains("150 rules  MEMORY.md"), "{text}");
    assert_eq!(terminal.json("status")["rules"].as_array().unwrap().len(), 150);
}

#[test]
fn what_lies_past_a_limit_is_one_warning_with_a_count() {
    let terminal = Terminal::new();
    let past = "- Pin the linker\n- Date each release\n- [Logs](logs.md) — keep them a week\n";
    terminal.write("MEMORY.md", "\n".repeat(200) + past);
    let [found] = &findings(&terminal, "beyond-limit")[..] else { panic!() };
    assert!(message(found).contains("2 rules and 1 index line"), "{found}");
    assert_eq!(found["line"], 201);
}

#[test]
fn a_doc_that_no_longer_holds_is_marked_wherever_it_is_offered() {
    for (keys, mark) in [
        ("status: stale\nstale_reason: the proxy is gone", "stale: the proxy is gone"),
        ("status: Superseded by mesh.md", "superseded by mesh.md"),
    ] {
        let terminal = Terminal::new();
        let doc = format!("---\ntitle: Proxy drops websockets\n{keys}\n---\n");
        terminal.write("docs/solutions/net/proxy.md", doc);
        for command in ["context --for 'proxy drops websockets'", "search websockets", "list"] {
            assert!(terminal.run(command).stdout.contains(mark), "{command}");
        }
    }
}

#[test]
fn a_commit_is_bare_only_in_prose_and_with_no_pull_request_in_the_front_matter() {
    for (keys, body, expected) in [
        ("commits: [1a2b3c4, 5d6e7f8]", "", 0),
        ("commits:\n  - \"1a2b3c4\"\n  - 5d6e7f8", "", 0),
        ("related_pr: 7", "It broke in 1a2b3c4.", 0),
        ("module: net", "It broke in 1a2b3c4.", 1),
    ] {
        let terminal = Terminal::new();
        terminal.write("docs/solutions/net/a.md", format!("---\ntitle: A\n{keys}\n---\n{body}\n"));
        assert_eq!(findings(&terminal, "bare-commit").len(), expected, "{keys}");
    }
}

#[test]
fn a_password_in_a_fenced_example_fails_no_check_but_a_token_does() {
    let password = ["password", "\"proxy-pass\""].join("=");
    let token = ["ghp", "Zq3Lr8Xw1Tb6Nv4Kd9Hs2Mf7Gc5Jy0Pe3Ua8"].join("_");
    for (text, exit) in [
        (format!("```python\nconnect({password})\n```\n"), 0),
        (format!("```\n```\nconnect({password})\n"), 1),
        (format!("```sh\nlogin {token}\n```\n"), 1),
    ] {
        let terminal = Terminal::new();
        terminal.write("AGENTS.md", &text);
        let run = terminal.run("check");
        assert!(run.stdout.contains("[secret]"), "{text}");
        assert_eq!(run.code, exit, "{text}");
    }
}

#[test]
fn init_and_check_say_when_git_ignores_a_store() {
    let terminal = Terminal::in_git();
    let is_told = || terminal.run("init --host claude").stdout.contains("Git ignores");
    terminal.run("observe 'Name tests after behaviour'");
    assert!(!is_told() && findings(&terminal, "ignored").is_empty());

    terminal.write(".gitignore", ".claude/\n");
    assert!(is_told());
    let [found] = &findings(&terminal, "ignored")[..] else { panic!() };
    assert_eq!(found["path"], ".claude/instincts.md");

    terminal.git("add --force .claude/instincts.md");
    assert!(findings(&terminal, "ignored").is_empty());
}
