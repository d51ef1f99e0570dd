//! `guard list`, `test` and `replay`.

use serde_json::{Value, json};

use crate::terminal::Terminal;

const RULES: &str = r#"# Memory

- Use pnpm, never npm <!-- guard command="npm install|i|add" -->
- Never edit generated code <!-- guard path="gen/**" level="block" -->
- Use the logger <!-- guard path="src/**" content="console\.log" level="remind" -->
"#;

fn guarded() -> Terminal {
    let terminal = Terminal::in_git();
    terminal.write("MEMORY.md", RULES);
    terminal
}

fn levels(terminal: &Terminal, arguments: &str) -> Vec<Value> {
    let answer = terminal.json(&format!("guard test {arguments}"));
    answer["hits"].as_array().unwrap().iter().map(|hit| hit["level"].clone()).collect()
}

#[test]
fn guards_are_listed_and_tried() {
    let terminal = guarded();
    insta::assert_snapshot!(terminal.transcript(
        "guard list
         guard test 'cd web && npm i x'
         guard test 'echo npm install'
         guard test --file src/a.js --text 'console.log(1)'
         guard test ' '"
    ));
}

#[test]
fn a_hit_has_the_id_of_its_lesson_and_leaves_no_trace() {
    let terminal = guarded();
    let before = terminal.git("status --porcelain --ignored");
    for _ in 0..2 {
        let hit = &terminal.json("--session s1 guard test 'npm i'")["hits"][0];
        assert_eq!(hit["id"], terminal.json("show pnpm")["entries"][0]["id"]);
        assert_eq!(hit["level"], "pause");
    }
    assert_eq!(terminal.git("status --porcelain --ignored"), before);
}

#[test]
fn a_write_is_tried_by_its_path_and_its_text() {
    let terminal = guarded();
    terminal.write("src/a.js", "console.log(1)\n");
    let none: [&str; 0] = [];
    assert_eq!(levels(&terminal, "--file gen/api.ts"), ["block"]);
    assert_eq!(levels(&terminal, "'echo x > gen/api.ts'"), ["block"]);
    assert_eq!(levels(&terminal, "-C src --file ../gen/api.ts"), ["block"]);
    assert_eq!(levels(&terminal, "-C src --file gen/api.ts"), none);
    assert_eq!(levels(&terminal, "--file src/a.js --text 'console.log(1)'"), ["remind"]);
    assert_eq!(levels(&terminal, "--file src/a.js"), none);
    assert_eq!(levels(&terminal, "--file lib/a.js --text 'console.log(1)'"), none);
}

#[test]
fn the_guard_of_a_weak_instinct_is_listed_but_meets_nothing() {
    let terminal = Terminal::in_git();
    terminal.run("observe 'Prefer rg to grep'");
    let path = ".claude/instincts.md";
    terminal.write(path, terminal.read(path) + "<!-- guard command=\"grep\" -->\n");
    let listed = terminal.json("guard list");
    assert_eq!(listed["guards"][0]["guard"]["command"], "grep");
    assert_eq!(listed["guards"][0]["level"], Value::Null);
    assert_eq!(terminal.json("guard test 'grep x'")["hits"], json!([]));
}

fn call(id: &str, tool: &str, input: &Value, failed: bool) -> String {
    let used = json!({"type": "tool_use", "id": id, "name": tool, "input": input});
    let result =
        json!({"type": "tool_result", "tool_use_id": id, "is_error": failed, "content": "x"});
    let line = |role: &str, part: Value| json!({"type": role, "message": {"role": role, "content": [part]}});
    format!("{}\n{}\n", line("assistant", used), line("user", result))
}

#[test]
fn a_replay_counts_calls_and_failures_and_hides_secrets() {
    let terminal = guarded();
    let token = ["ghp_", "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hJ3kL6"].concat();
    let generated = terminal.path("gen/api.ts");
    let calls = [
        call("1", "Bash", &json!({"command": "npm i a && npm i b"}), true),
        call("2", "Bash", &json!({"command": format!("TOKEN={token} npm install")}), false),
        call("3", "Bash", &json!({"command": "pnpm install"}), true),
        call("4", "Write", &json!({"file_path": generated, "content": "x"}), false),
    ];
    terminal.write("session.jsonl", calls.concat());

    let replay = terminal.json("guard replay session.jsonl ./session.jsonl");
    let guards = replay["guards"].as_array().unwrap();
    let counts: Value = guards.iter().map(|met| json!([met["hits"], met["failed"]])).collect();
    assert_eq!(counts, json!([[2, 1], [1, 0], [0, 0]]));
    assert!(!replay.to_string().contains(&token));
    insta::assert_snapshot!(terminal.transcript("guard replay session.jsonl"));
    assert_eq!(terminal.json("guard replay absent.jsonl")["error"]["code"], "io");
}

#[test]
fn a_session_in_another_clone_is_replayed_from_its_own_root() {
    let terminal = guarded();
    terminal.write("src/a.js", "console.log(1)\n");
    let write = |id, path| {
        call(id, "Write", &json!({"file_path": path, "content": "console.log(1)"}), false)
    };
    let calls = [
        write("1", "/clone/src/a.js"),
        write("2", "/unrelated/src/a.js"),
        call("3", "Bash", &json!({"command": "echo x > gen/api.ts"}), false),
    ];
    let in_clone = |line: &str| line.replacen('{', r#"{"cwd":"/clone","#, 1) + "\n";
    terminal.write("session.jsonl", calls.concat().lines().map(in_clone).collect::<String>());
    terminal.write("notes.txt", "No transcript\n");

    let replay = terminal.json("guard replay session.jsonl notes.txt");
    let hits: Value =
        replay["guards"].as_array().unwrap().iter().map(|met| met["hits"].clone()).collect();
    assert_eq!(hits, json!([0, 1, 1]));
    assert_eq!(replay["diagnostics"][0]["path"], "notes.txt");
}
