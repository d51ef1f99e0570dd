//! `guard check`, with real git.

use serde_json::Value;

use crate::terminal::Terminal;

const RULES: &str = r#"# Memory

- Never leave dbg! behind <!-- guard content="dbg!" -->
- Never edit generated code <!-- guard path="gen/**" level="block" -->
- End no line with a comma <!-- guard content=",$" path="*.txt" level="remind" -->
"#;

const NONE: [&str; 0] = [];

fn commit(terminal: &Terminal) {
    terminal.git("add --all");
    terminal.git("commit --quiet --message Work");
}

fn guarded(files: &[(&str, &str)]) -> Terminal {
    let terminal = Terminal::in_git();
    terminal.write("MEMORY.md", RULES);
    for (path, text) in files {
        terminal.write(path, text);
    }
    commit(&terminal);
    terminal
}

/// Each hit as `PATH` or `PATH:LINE`.
#[track_caller]
fn places(terminal: &Terminal, arguments: &str) -> Vec<String> {
    let report = terminal.json(&format!("guard check {arguments}"));
    let place = |hit: &Value| match (hit["path"].as_str().unwrap(), hit["line"].as_u64()) {
        (path, Some(line)) => format!("{path}:{line}"),
        (path, None) => path.into(),
    };
    assert!(report["error"].is_null(), "{report}");
    report["hits"].as_array().unwrap().iter().map(place).collect()
}

#[test]
fn each_mode_sees_its_own_lines() {
    let terminal = guarded(&[("a.rs", "dbg!(old)\n"), (".gitignore", "target\n")]);
    let mut text = String::from("dbg!(old)\ndbg!(committed)\n");
    terminal.write("a.rs", &text);
    commit(&terminal);
    text += "dbg!(staged)\n";
    terminal.write("a.rs", &text);
    terminal.git("add a.rs");
    terminal.write("a.rs", text + "dbg!(unstaged)\n");
    terminal.write("src/new.rs", "dbg!(untracked)\n");
    terminal.write("target/b.rs", "dbg!(ignored)\n");

    assert_eq!(places(&terminal, "--staged"), ["a.rs:3"]);
    assert_eq!(places(&terminal, ""), ["a.rs:3", "a.rs:4", "src/new.rs:1"]);
    let branch = ["a.rs:2", "a.rs:3", "a.rs:4", "src/new.rs:1"];
    assert_eq!(places(&terminal, "--base HEAD~"), branch);
    assert_eq!(places(&terminal, "--base HEAD~ -C src"), branch);
    assert_eq!(places(&terminal, "-C src new.rs ."), ["src/new.rs:1"]);
    assert_eq!(places(&terminal, "."), ["a.rs:1", "a.rs:2", "a.rs:3", "a.rs:4", "src/new.rs:1"]);
}

#[test]
fn only_a_pause_or_a_block_fails() {
    let terminal = guarded(&[]);
    terminal.write("a.txt", "one,\n");
    terminal.write("a.rs", "fn main() {\n    dbg!(1);\n}\n");
    terminal.write("gen/api.rs", "");
    insta::assert_snapshot!(terminal.transcript(
        "guard check --staged
         guard check a.txt
         guard check gen
         guard check
         guard check --format github
         guard check absent.rs
         guard check --base=--output=x"
    ));
}

#[test]
fn a_rename_adds_no_line_but_touches_both_paths() {
    let body = "dbg!(old)\nfn one() {}\nfn two() {}\nfn three() {}\n";
    let terminal = guarded(&[("a.rs", body), ("gen/b", "b"), ("gen/c", "c"), ("d", "d")]);
    terminal.git("config diff.renames false");
    terminal.git("mv a.rs moved.rs");
    terminal.write("moved.rs", format!("{body}dbg!(new)\n"));
    terminal.git("mv gen/b b");
    terminal.git("mv d gen/d");
    terminal.git("rm --quiet gen/c");
    terminal.git("add --all");
    for mode in ["--staged", "--base HEAD"] {
        assert_eq!(places(&terminal, mode), ["gen/b", "gen/c", "gen/d", "moved.rs:5"]);
    }
}

#[test]
fn a_move_that_git_was_not_told_of_is_a_rename_too() {
    let body = "dbg!(old)\nfn one() {}\nfn two() {}\nfn three() {}\n";
    let terminal = guarded(&[("a.rs", body)]);
    std::fs::remove_file(terminal.path("a.rs")).unwrap();
    terminal.write("src/moved.rs", format!("{body}dbg!(new)\n"));
    terminal.write("other.rs", "dbg!(old)\n");
    let status = terminal.git("status --porcelain");
    assert_eq!(places(&terminal, "--base HEAD"), ["other.rs:1", "src/moved.rs:5"]);
    assert_eq!(terminal.git("status --porcelain"), status);
}

#[test]
fn line_ends_and_encodings_change_nothing() {
    let terminal = guarded(&[("crlf.rs", "dbg!(1)\n"), ("end.rs", "dbg!(1)"), ("gen/same", "x")]);
    terminal.write("crlf.rs", "\u{feff}dbg!(1)\r\ndbg!(2)\r\n");
    terminal.write("end.rs", "dbg!(1)\nfine\n");
    terminal.write("comma.txt", "one,\r\n");
    terminal.write("latin.rs", b"// caf\xe9\ndbg!(1)\n");
    let wide: Vec<_> = "\u{feff}a\ndbg!(1)\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    terminal.write("wide.rs", wide);
    terminal.write("image.png", b"\0\ndbg!(1)\n");
    terminal.write("gen/image.png", b"\0");
    terminal.write("gen/same", "x");
    terminal.write(".gitattributes", "*.rs -diff\n");
    let expected = ["comma.txt:1", "crlf.rs:2", "gen/image.png", "latin.rs:2", "wide.rs:2"];
    assert_eq!(places(&terminal, ""), expected);
    terminal.git("add --all");
    assert_eq!(places(&terminal, "--staged"), expected);
}

#[test]
fn a_file_past_the_limit_is_named_and_the_rest_is_checked() {
    let terminal = guarded(&[]);
    terminal.write("big.rs", vec![b'x'; (16 << 20) + 1]);
    terminal.write("small.rs", "dbg!(1)\n");
    terminal.git("add --all");
    for mode in ["--staged", ""] {
        let report = terminal.json(&format!("guard check {mode}"));
        assert_eq!(report["diagnostics"][0]["path"], "big.rs");
        assert_eq!(report["hits"][0]["path"], "small.rs");
    }
}

#[test]
fn it_needs_no_commit_and_for_named_files_no_git() {
    let terminal = Terminal::new();
    terminal.write("MEMORY.md", RULES);
    terminal.write("a.rs", "dbg!(1)\n");
    assert_eq!(places(&terminal, "a.rs MEMORY.md"), ["a.rs:1"]);
    assert_eq!(terminal.json("guard check --staged")["error"]["code"], "git");
    terminal.git("init --quiet");
    assert_eq!(places(&terminal, "--staged"), NONE);
    terminal.git("add --all");
    assert_eq!(places(&terminal, "--staged"), ["a.rs:1"]);
    assert_eq!(places(&terminal, ""), ["a.rs:1"]);
}

#[test]
fn a_branch_does_not_answer_for_its_base() {
    let terminal = guarded(&[("a.rs", "dbg!(old)\n")]);
    terminal.git("branch side");
    terminal.write("a.rs", "dbg!(theirs)\n");
    terminal.write("gen/api.rs", "");
    commit(&terminal);
    terminal.git("checkout --quiet side");
    terminal.write("b.rs", "fine\n");
    commit(&terminal);
    assert_eq!(places(&terminal, "--base main"), NONE);

    terminal.git("merge --quiet --no-commit main");
    assert_eq!(places(&terminal, "--staged"), NONE);
    terminal.write("a.rs", "dbg!(theirs)\ndbg!(ours)\n");
    terminal.git("add a.rs");
    assert_eq!(places(&terminal, "--staged"), ["a.rs:2"]);
}

#[cfg(unix)]
#[test]
fn the_shipped_hook_sees_what_each_kind_of_commit_will_hold() {
    use std::{fs, os::unix::fs::PermissionsExt};

    let manifest = include_str!("../../../../.pre-commit-hooks.yaml");
    let entry = manifest.lines().find_map(|line| line.strip_prefix("  entry: instinct ")).unwrap();
    let terminal = guarded(&[("a.rs", ""), ("b.rs", "")]);
    let hook = ".git/hooks/pre-commit";
    terminal.write(hook, format!("#!/bin/sh\n'{}' {entry}\n", env!("CARGO_BIN_EXE_instinct")));
    fs::set_permissions(terminal.path(hook), fs::Permissions::from_mode(0o755)).unwrap();
    let is_stopped = |how: &str| {
        let commit = terminal.program("git").args(["commit", "-m", "Work", how]).output().unwrap();
        let said = String::from_utf8(commit.stderr).unwrap();
        assert_eq!(commit.status.success(), !said.contains("a.rs:1"), "{said}");
        !commit.status.success()
    };
    terminal.write("a.rs", "dbg!(1)\n");
    terminal.write("b.rs", "fine\n");
    assert!(is_stopped("--all"));
    assert!(is_stopped("a.rs"));
    terminal.git("add a.rs");
    assert!(is_stopped("--quiet"));
    assert!(!is_stopped("b.rs"));
}

#[cfg(target_os = "linux")]
#[test]
fn odd_names_are_read_and_links_are_not() {
    use std::{ffi::OsStr, fs, os::unix::ffi::OsStrExt};

    let terminal = guarded(&[("old.rs", "dbg!(1)\n")]);
    for name in
        [&b"-n \"q\"\t*.rs"[..], b":(top)x", b"a\\b", b"caf\xe9.rs", "日本\n語.rs".as_bytes()]
    {
        fs::write(terminal.path("").join(OsStr::from_bytes(name)), "dbg!(1)\n").unwrap();
    }
    std::os::unix::fs::symlink("old.rs", terminal.path("link.rs")).unwrap();
    let expected = ["-n \"q\"\t*.rs:1", ":(top)x:1", "a\\b:1", "caf\u{fffd}.rs:1", "日本\n語.rs:1"];
    assert_eq!(places(&terminal, ""), expected);
    terminal.git("add --all");
    assert_eq!(places(&terminal, "--staged"), expected);
}

#[cfg(unix)]
#[test]
fn names_and_lessons_are_escaped_for_other_programs() {
    let terminal = Terminal::in_git();
    let lesson = "Write 100% of {0} as [docs](x) say";
    terminal.write("MEMORY.md", format!("- {lesson} <!-- guard content=\"dbg!\" -->\n"));
    terminal.write("a,b: é%\n::stop.rs", "\ndbg!(1)\n");
    let id = terminal.json("guard list")["guards"][0]["id"].as_str().unwrap().to_owned();

    assert_eq!(
        terminal.run("guard check --format github").stdout,
        format!(
            "::error file=a%2Cb%3A é%25%0A%3A%3Astop.rs,line=2,title=instinct guard {id}\
             ::Write 100%25 of {{0}} as [docs](x) say\n"
        )
    );
    let sarif = terminal.run("guard check --format sarif");
    assert_eq!(sarif.code, 1);
    let log: Value = serde_json::from_str(&sarif.stdout).unwrap();
    assert_eq!(log["version"], "2.1.0");
    assert_eq!(log["runs"][0]["tool"]["driver"]["rules"][0]["id"], id);
    let result = &log["runs"][0]["results"][0];
    assert_eq!(result["ruleId"], id);
    assert_eq!(result["level"], "error");
    assert_eq!(result["message"]["text"], r"Write 100% of {{0}} as \[docs\](x) say");
    let location = &result["locations"][0]["physicalLocation"];
    assert_eq!(location["artifactLocation"]["uri"], "a%2Cb%3A%20%C3%A9%25%0A%3A%3Astop.rs");
    assert_eq!(location["region"]["startLine"], 2);
}
