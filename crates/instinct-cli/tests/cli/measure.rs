use serde_json::json;

use crate::terminal::Terminal;

fn sealed(holding: usize, failing: usize) -> Terminal {
    let terminal = Terminal::new();
    terminal.run("observe 'Handlers are sealed' --format frontmatter --confidence 0.5");
    for n in 0..holding + failing {
        terminal.write(&format!("src/{n}.cs"), if n < holding { "sealed class" } else { "class" });
    }
    terminal
}

#[test]
fn seek_confirms_contradicts_or_is_mixed() {
    for (holding, failing, confidence) in [(2, 0, 0.7), (1, 1, 0.5), (1, 2, 0.3)] {
        let outcome = sealed(holding, failing).json("seek sealed --glob '*.cs' --expect ^sealed");
        assert_eq!(outcome["entries"][0]["confidence"], confidence, "{outcome}");
    }
}

#[test]
fn seek_reads_only_the_projects_own_text() {
    let terminal = sealed(1, 0);
    terminal.write(".gitignore", "out/\n");
    terminal.write("out/a.cs", "class");
    terminal.write("a.dll", "class\0");
    terminal.write("b.cs", "\u{feff}sealed class");
    let run = terminal.run("seek sealed --glob '**' --among 'class|Handlers' --expect ^sealed");
    assert!(run.stdout.starts_with("2 of 2 files"), "{}{}", run.stdout, run.stderr);
    for (flags, code) in [
        ("'[' --expect a", "bad-glob"),
        ("a --expect '('", "bad-regex"),
        ("a --expect a", "no-files"),
    ] {
        assert_eq!(terminal.json(&format!("seek sealed --glob {flags}"))["error"]["code"], code);
    }
}

#[test]
fn a_finding_in_three_files_is_learned_once_and_redacted() {
    let terminal = Terminal::new();
    let token = format!("ghp_{}", "aB3dE6gH9".repeat(4));
    let leaks = ["a.rs", "b.rs", "c.rs"]
        .map(|file| json!({"text": format!("Inline {token}"), "file": file}));
    let rare =
        ["a.rs:1", "./a.rs:2", "b.rs"].map(|file| json!({"text": "Long function", "file": file}));
    terminal.write(
        "review",
        leaks.iter().chain(&rare).map(|line| format!("{line}\r\n")).collect::<String>(),
    );
    let entries = terminal.json("findings review")["entries"].clone();
    assert_eq!(entries.as_array().unwrap().len(), 1);
    assert_eq!(entries[0]["text"], "Avoid: Inline [REDACTED]");
    assert_eq!(entries[0]["scope"], "project");
    assert!(terminal.read(entries[0]["path"].as_str().unwrap()).contains("`c.rs`"));
    std::fs::remove_dir_all(terminal.path(".claude/.instinct")).unwrap();
    assert_eq!(terminal.json("findings review")["changed"], json!([]));
    let run = terminal.run_with_input("findings -", format!("{}\n{{", rare[0]));
    assert!(run.code == 1 && run.stderr.contains("line 2"), "{}", run.stderr);
}

#[test]
fn sarif_results_count_unless_they_passed() {
    let terminal = Terminal::new();
    let places = ["a%20b.rs", "c.rs", "d.rs"]
        .map(|uri| json!({"physicalLocation": {"artifactLocation": {"uri": uri}}}));
    let results = [("fail", "unwrap"), ("pass", "expect")].map(|(kind, name)| {
        json!({"kind": kind, "message": {"text": "Calling {0}", "arguments": [name]}, "locations": places})
    });
    terminal
        .write("log", format!("{:#}", json!({"version": "2.1.0", "runs": [{"results": results}]})));
    let entries = terminal.json("findings log")["entries"].clone();
    assert_eq!(entries.as_array().unwrap().len(), 1);
    assert_eq!(entries[0]["text"], "Avoid: Calling unwrap");
    assert!(terminal.read(entries[0]["path"].as_str().unwrap()).contains("`a b.rs`"));
}

#[test]
fn sarif_bases_and_shared_messages_are_resolved() {
    let terminal = Terminal::new();
    let places = ["A", "B", "C"].map(|base| {
        json!({"physicalLocation": {"artifactLocation": {"uri": "lib.rs", "uriBaseId": base}}})
    });
    let pack = json!({
        "rules": [{"id": "r", "messageStrings": {"own": {"text": "Empty {{}} after [{0}](1)"}}}],
        "globalMessageStrings": {"shared": {"text": "Sleeping in a test"}},
    });
    let results = ["own", "shared"].map(|id| {
        json!({"rule": {"index": 0, "toolComponent": {"index": 0}}, "locations": places,
            "message": {"id": id, "arguments": ["catch"]}})
    });
    let bases = json!({
        "ROOT": {"uri": "file:///runner/work/"},
        "A": {"uri": "a/", "uriBaseId": "ROOT"},
        "B": {"uri": "b%20b/", "uriBaseId": "A"},
        "C": {"uriBaseId": "C"},
    });
    let run =
        json!({"tool": {"extensions": [pack]}, "originalUriBaseIds": bases, "results": results});
    terminal.write("log", json!({"runs": [run]}).to_string());
    let entries = terminal.json("findings log")["entries"].clone();
    assert_eq!(entries[0]["text"], "Avoid: Empty {} after catch");
    assert_eq!(entries[1]["text"], "Avoid: Sleeping in a test");
    let written = terminal.read(entries[0]["path"].as_str().unwrap());
    for file in ["`a/lib.rs`", "`a/b b/lib.rs`", "`lib.rs`"] {
        assert!(written.contains(file), "{written}");
    }
}

#[test]
fn findings_that_teach_nothing_say_why() {
    let finding = |file| format!("{}\n", json!({"text": "Unwrap in a handler", "file": file}));
    let cases = [
        (["a.rs:1", "a.rs:9", "b.rs"].map(finding).concat(), "none is in more than 2"),
        (finding(""), "none has both a text and a file"),
        ("[]".into(), "the review has none"),
    ];
    for (review, why) in cases {
        assert_eq!(
            Terminal::new().run_with_input("findings -", review).stdout,
            format!("note: A finding becomes an instinct when it is in 3 files, and {why}\n")
        );
    }
}
