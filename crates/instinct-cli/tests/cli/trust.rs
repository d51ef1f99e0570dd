//! Local state, when git brings files, puts them aside or throws them away.

use std::{fs, os::unix::fs::symlink};

use serde_json::{Value, json};

use crate::terminal::Terminal;

const START: &str = r#"{"hook_event_name":"SessionStart","session_id":"a"}"#;
const RECORD: &str = ".claude/.instinct/ops/1.json";
const PENDING: &str = ".claude/.instinct.pending";
const LEDGER: &str = ".claude/.instinct/ledger";

fn commit(terminal: &Terminal) {
    terminal.git("add --all");
    terminal.git("commit --quiet --message Work");
}

#[track_caller]
fn ok(terminal: &Terminal, script: &str) -> String {
    let said = terminal.transcript(script);
    assert!(!said.contains("[exit"), "{said}");
    said
}

#[track_caller]
fn assert_refused(terminal: &Terminal, arguments: &str, code: &str) {
    let said = terminal.transcript(&format!("--json {arguments}"));
    assert!(said.contains("[exit") && said.contains(code), "{said}");
}

fn lessons(terminal: &Terminal) -> usize {
    terminal.json("list")["entries"].as_array().unwrap().len()
}

/// Leaves a transaction that is about to turn `path` from `old` into `new`, and gives the name of
/// its staged file.
fn interrupt(terminal: &Terminal, path: &str) -> String {
    // The journal's hashes of the two names and the two contents.
    let name = if path == "Makefile" {
        "76ed074a9305c04054cdebb9e9aad2d8"
    } else {
        "754b6dc3f8728b1991298d8359218165"
    };
    let (old, new) = ("cba06b5736faf67e54b07b561eae9439", "11507a0e2f5e69d5dfa40a62a1bd7b6e");
    ok(terminal, "correct 'Use pnpm'");
    let mut record: Value = serde_json::from_str(&terminal.read(RECORD)).unwrap();
    for (field, value) in [("path", path), ("before", old), ("after", new)] {
        record["files"][0][field] = json!(value);
    }
    let staged = format!(".{name}.instinct-new");
    terminal.write(path, "old");
    terminal.write(&staged, "new");
    terminal.write(PENDING, record.to_string());
    staged
}

#[test]
fn a_tracked_record_is_not_recovered_whatever_the_form_of_the_index() {
    for (init, form) in [
        ("", "--index-version 2"),
        ("", "--skip-worktree .a"),
        ("", "--index-version 4"),
        ("", "--split-index"),
        ("--object-format sha256", "--index-version 2"),
    ] {
        for is_tracked in [true, false] {
            let terminal = Terminal::new();
            terminal.git(&format!("init --quiet {init}"));
            let staged = interrupt(&terminal, "notes.md");
            terminal.write(".a", "");
            terminal.write(&format!(".b/{}", "long".repeat(50)), "");
            terminal.git("add --all");
            if is_tracked {
                terminal.git(&format!("add --force {PENDING} {staged}"));
            }
            terminal.git(&format!("update-index {form}"));
            terminal.run_with_input("hook", START);
            ok(&terminal, "observe 'Pin the toolchain'");
            let expected = if is_tracked { "old" } else { "new" };
            assert_eq!(terminal.read("notes.md"), expected, "{init} {form}");
            assert_eq!(terminal.transcript("check").contains("tracks local state"), is_tracked);
        }
    }
}

#[test]
fn tracked_history_is_neither_used_nor_changed() {
    let terminal = Terminal::in_git();
    terminal.write("x.js", "");
    ok(&terminal, "observe 'Use pnpm'\nconfirm pnpm --file x.js");
    terminal.git("add --force .claude");
    commit(&terminal);
    assert!(ok(&terminal, "undo").contains("nothing left to undo"));
    assert!(!ok(&terminal, "confirm pnpm --file x.js").contains("Not counted"));
    ok(&terminal, "undo");
    assert_eq!(terminal.git("status --short"), "");
}

#[test]
fn recovery_and_undo_write_no_file_that_a_command_could_not() {
    let terminal = Terminal::new();
    interrupt(&terminal, "Makefile");
    ok(&terminal, "observe 'Pin the toolchain'");
    assert_eq!(terminal.read("Makefile"), "old");

    terminal.write("Makefile", terminal.read("MEMORY.md"));
    terminal.write(RECORD, terminal.read(RECORD).replace("\"MEMORY.md\"", "\"Makefile\""));
    assert_refused(&terminal, "undo 1", "foreign-record");
    assert!(terminal.path("Makefile").exists());
}

#[test]
fn undo_reaches_every_kind_of_file_that_commands_write() {
    let terminal = Terminal::in_git();
    terminal.write(".claude/instinct.yaml", "paths: {pipe: lessons.txt}\n");
    commit(&terminal);
    let hosts = ["claude", "codex", "cursor", "gemini", "opencode", "copilot"];
    let init = hosts.map(|host| format!("init --host {host}\nundo\n")).concat();
    ok(&terminal, &init);
    ok(&terminal, "observe 'Use pnpm'\nendorse pnpm\nexport -o shared.yaml\nundo\nundo\nundo");
    assert_eq!(terminal.git("status --short"), "");
}

#[test]
fn state_is_not_read_through_a_link_nor_past_its_limit() {
    let terminal = Terminal::new();
    ok(&terminal, "correct 'Use pnpm'");
    // Were this read, it would stop every write.
    let too_new = "instinct-ledger 9 1\n";
    terminal.write("elsewhere", too_new);
    fs::remove_file(terminal.path(LEDGER)).unwrap();
    symlink(terminal.path("elsewhere"), terminal.path(LEDGER)).unwrap();
    ok(&terminal, "observe 'Pin the toolchain'");
    assert_eq!(terminal.read("elsewhere"), too_new);

    terminal.write(LEDGER, too_new);
    let ledger = fs::File::options().write(true).open(terminal.path(LEDGER)).unwrap();
    ledger.set_len(17 << 20).unwrap();
    ok(&terminal, "observe 'Sort imports'");

    fs::rename(terminal.path(".claude/.instinct"), terminal.path("moved")).unwrap();
    symlink("../moved", terminal.path(".claude/.instinct")).unwrap();
    assert_refused(&terminal, "undo", "linked-state");
    assert_eq!(lessons(&terminal), 3);
}

#[test]
fn git_ignores_what_a_kill_leaves() {
    let terminal = Terminal::in_git();
    ok(&terminal, "observe 'Use pnpm'");
    commit(&terminal);
    let listed = terminal.read(".git/info/exclude");
    ok(&terminal, "observe 'Sort imports'\nundo");
    assert_eq!(terminal.read(".git/info/exclude"), listed);
    for path in [PENDING, ".claude/.instinct.intent", ".0f.instinct-new", "a/.0f.instinct-tmp"] {
        terminal.write(path, "left");
    }
    assert_eq!(terminal.git("status --short"), "");
}

#[test]
fn undo_waits_for_what_git_has_put_aside() {
    let stash = ["stash", "stash pop"];
    let branch = ["checkout main", "checkout side"];
    for change in ["convert --all --to frontmatter", "promote pnpm --force", "observe 'Tag it'"] {
        for [away, back] in [stash, branch] {
            let terminal = Terminal::in_git();
            ok(&terminal, "observe 'Use pnpm'\nobserve 'Pin the toolchain'");
            commit(&terminal);
            terminal.git("checkout -b side");
            ok(&terminal, change);
            let after = lessons(&terminal);
            if away != "stash" {
                terminal.git("commit --all --message Work");
            }
            terminal.git(away);
            assert_refused(&terminal, "undo", "not-applied");
            terminal.git(back);
            assert_eq!(lessons(&terminal), after, "{change}, {away}");
            ok(&terminal, "undo");
            assert_eq!(terminal.git("diff main"), "");
        }
    }
}

#[test]
fn evidence_counts_again_exactly_when_git_has_discarded_it() {
    for format in ["pipe", "coach", "frontmatter"] {
        for event in ["confirm", "contradict"] {
            let terminal = Terminal::in_git();
            terminal.write("x.js", "");
            terminal.write("y.js", "");
            let parts = if format == "coach" { "--when installing --because speed" } else { "" };
            ok(&terminal, &format!("--session z observe 'Use pnpm' --format {format} {parts}"));
            ok(&terminal, "--session v confirm pnpm\n--session w confirm pnpm");
            commit(&terminal);
            let counts = |session: &str, file: &str| {
                let said =
                    ok(&terminal, &format!("--session {session} {event} pnpm --file {file}"));
                !said.contains("Not counted")
            };
            let case = format!("{event} in {format}");
            assert!(counts("a", "x.js") && !counts("b", "x.js"), "{case}");
            terminal.git("checkout .");
            assert!(counts("a", "x.js") && !counts("b", "x.js"), "{case}");
            terminal.git("checkout .");
            assert!(counts("c", "y.js") && counts("d", "x.js"), "{case}");
            assert!(!counts("e", "y.js") && !counts("e", "x.js"), "{case}");
        }
    }
}
