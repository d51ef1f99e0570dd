//! Team mode: commands write change files, and reads apply them.

use serde_json::{Value, json};

use crate::terminal::Terminal;

pub(crate) const FORMATS: [&str; 3] = ["pipe", "coach", "frontmatter"];
pub(crate) const PNPM: &str = "observe 'Use pnpm' --when 'adding packages' --because 'it is fast'";

pub(crate) fn run(terminal: &Terminal, script: &str) -> String {
    let said = terminal.transcript(script);
    assert!(!said.contains("[exit"), "{said}");
    said
}

pub(crate) fn commit(terminal: &Terminal, script: &str) {
    run(terminal, script);
    terminal.git("add --all");
    terminal.git("commit --quiet --allow-empty --message Work");
}

/// A project that has run `before` on its own, and then turned team mode on.
pub(crate) fn team(before: &str) -> Terminal {
    let terminal = Terminal::in_git();
    commit(&terminal, &format!("{before}\ninit --team"));
    terminal.git("config --remove-section merge.instinct");
    terminal
}

/// Merges a branch's work into `main`'s.
pub(crate) fn merged(terminal: Terminal, ours: &str, theirs: &str) -> Terminal {
    terminal.git("checkout --quiet -b side");
    commit(&terminal, theirs);
    terminal.git("checkout --quiet main");
    commit(&terminal, ours);
    terminal.git("merge --quiet --no-edit side");
    terminal
}

/// What is known of each lesson, wherever in its file it is.
pub(crate) fn lessons(terminal: &Terminal) -> Vec<Value> {
    let listing = terminal.json("list");
    assert_eq!(listing["diagnostics"].as_array().map_or(0, Vec::len), 0, "{listing:#}");
    let mut entries = listing["entries"].as_array().unwrap().clone();
    for entry in &mut entries {
        entry.as_object_mut().unwrap().remove("line");
    }
    entries.sort_by_key(|entry| entry["id"].to_string());
    entries
}

pub(crate) fn only_change(outcome: &Value) -> String {
    let changed = outcome["changed"].as_array().unwrap();
    assert_eq!(changed.len(), 1, "{outcome:#}");
    changed[0].as_str().unwrap().into()
}

#[test]
fn every_command_gives_the_same_lessons_and_writes_only_new_change_files() {
    let script = "observe 'Pin node' --when 'building' --because 'versions drift'
        confirm pnpm --file a.js --file b.js --session s1
        contradict 'Pin node' --note 'not in CI' --session s2
        rewrite 'Pin node' 'Pin the node version'
        observe 'Keep the lock file' --when 'committing' --because 'builds repeat'
        merge pnpm 'lock file'
        correct 'Never push to main'
        correct 'Never push to main' --because 'it is protected'
        guard add 'push to main' --command 'git push origin main'
        correct 'Write short commits'
        correct 'Write small commits' --replace 'short commits'
        log gotcha 'The cache hides failures' --body 'Clear it first'
        promote pnpm --force
        observe 'Sort imports' --when 'editing' --because 'diffs shrink'
        promote 'Sort imports' --force --to claude
        restore 'lock file'
        convert --all --to frontmatter
        sweep
        forget 'Write small commits'";
    for format in FORMATS {
        let start = format!("init --format {format}\n{PNPM}");
        let (shared, alone) = (team(&start), Terminal::in_git());
        run(&alone, &start);
        for line in script.lines().map(str::trim) {
            run(&shared, line);
            run(&alone, line);
            assert_eq!(lessons(&shared), lessons(&alone), "{format}: {line}");
        }
        for line in shared.git("status --porcelain --untracked-files=all").lines() {
            assert!(line.starts_with("?? .claude/instinct-changes/"), "{format}: {line}");
        }
    }
}

#[test]
fn two_branches_give_what_one_would_have() {
    let pairs = [
        ("confirm pnpm --session a", "confirm pnpm --session b"),
        ("correct 'Never push to main'", "correct 'Never push to main'"),
        (
            "observe 'Pin node' --when building --because drift --session a",
            "observe 'Pin node' --when building --because drift --session b",
        ),
    ];
    let scores = |terminal: &Terminal| {
        let parts = |e: &Value| json!([e["text"], e["confidence"], e["score"], e["repeats"]]);
        lessons(terminal).iter().map(parts).collect::<Vec<_>>()
    };
    for format in FORMATS {
        for (ours, theirs) in pairs {
            let start = format!("init --format {format}\n{PNPM}");
            let alone = Terminal::in_git();
            run(&alone, &format!("{start}\n{ours}\n{theirs}"));
            assert_eq!(
                scores(&merged(team(&start), ours, theirs)),
                scores(&alone),
                "{format}: {ours}"
            );
        }
    }
}

#[test]
fn evidence_follows_a_lesson_that_was_reworded_or_converted_in_either_order() {
    for change in ["rewrite pnpm 'Prefer pnpm'", "convert --all --to frontmatter"] {
        for (day, other) in [("01", "02"), ("02", "01")] {
            let ours = format!("{change} --now 2027-01-{day}");
            let theirs = format!("confirm pnpm --file a.js --now 2027-01-{other}");
            let [lesson] = &lessons(&merged(team(PNPM), &ours, &theirs))[..] else {
                panic!("{ours}")
            };
            assert!(lesson["confidence"].as_f64().unwrap() > 0.35, "{ours}: {lesson:#}");
            assert_eq!(lesson["text"] == "Prefer pnpm", change.starts_with("rewrite"));
        }
    }
}

#[test]
fn a_copy_counts_once_and_a_bad_file_costs_only_itself() {
    let terminal = team(PNPM);
    let text = terminal.read(&only_change(&terminal.json("confirm pnpm --file a.js")));
    let expected = lessons(&terminal);
    terminal.write(".claude/instinct-changes/old/copy.json", text.replace('\n', "\r\n"));
    assert_eq!(lessons(&terminal), expected);

    let adding = |file: &str, text: &str, guards: Value| {
        let lesson = json!({"id": "a", "format": "memory", "text": text, "guards": guards});
        json!({"add": {"file": file, "lesson": lesson}})
    };
    let steps = [
        adding("Makefile", "Be kind", json!([])),
        adding("../MEMORY.md", "Be kind", json!([])),
        adding("MEMORY.md", &format!("Use ghp_{}", "a1B2c3".repeat(6)), json!([])),
        adding("MEMORY.md", "Be kind", json!([{"command": "ls", "level": "block"}])),
        json!({"create": {"file": ".claude/settings.json", "lines": ["{}"]}}),
        json!({"create": {"file": "CLAUDE.md", "lines": ["- No <!-- guard command=\"ls\" level=\"block\" -->"]}}),
        json!("no step"),
    ];
    for step in steps {
        let (day, time) = ("2020-01-01", "2020-01-01T00:00:00Z");
        let change = json!({"version": 1, "id": "a", "day": day, "time": time, "steps": [step]});
        terminal.write(".claude/instinct-changes/bad.json", change.to_string());
        let listing = terminal.json("list");
        assert_eq!(
            listing["diagnostics"][0]["path"], ".claude/instinct-changes/bad.json",
            "{step}"
        );
        assert_eq!(listing["entries"].as_array().unwrap().len(), 1, "{step}");
        assert_eq!(listing["entries"][0]["confidence"], expected[0]["confidence"], "{step}");
    }
}

#[test]
fn undo_deletes_a_new_change_and_answers_a_committed_one_with_another() {
    let terminal = team(PNPM);
    let before = lessons(&terminal);
    run(&terminal, "correct 'Be brief' --dry-run\ncorrect 'Be kind'\nundo");
    assert_eq!(terminal.git("status --porcelain").trim(), "");
    commit(&terminal, "correct 'Be kind'");
    run(&terminal, "undo");
    assert_eq!(lessons(&terminal), before);
    let status = terminal.git("status --porcelain");
    assert!(status.starts_with("?? ") && status.lines().count() == 1, "{status}");
}

#[test]
fn a_block_is_written_to_the_store_and_only_for_a_rule_that_is_there() {
    let terminal = team("correct 'Never push to main'");
    let added = terminal.json("guard add main --command 'git push' --level block");
    assert_eq!(only_change(&added), "MEMORY.md");
    let said =
        terminal.transcript("correct 'Keep tags'\nguard add tags --command tag --level block");
    assert!(said.contains("instinct fold"), "{said}");
}

#[test]
fn the_hook_tells_a_pending_rule_that_the_host_cannot_have_loaded() {
    let terminal = team(PNPM);
    terminal.write("CLAUDE.md", "# Rules\n\n- Never push to main\n");
    run(&terminal, "promote pnpm --force --to claude");
    let start = json!({"hook_event_name": "SessionStart", "session_id": "s9"}).to_string();
    let told = terminal.run_with_input("hook --host claude", start).stdout;
    assert!(told.contains("Use pnpm") && !told.contains("Never push"), "{told}");
}

#[test]
fn the_hook_sees_each_new_change_and_each_edit_of_a_store() {
    let terminal = team("correct 'Be brief'");
    let told = |session: &str| {
        let start = json!({"hook_event_name": "SessionStart", "session_id": session});
        terminal.run_with_input("hook", start.to_string()).stdout
    };
    let change = only_change(&terminal.json("correct 'Be kind'"));
    assert!(told("a").contains("Be kind") && told("b").contains("Be kind"));
    terminal.write("MEMORY.md", "- Be exact\n");
    let edited = told("c");
    assert!(edited.contains("Be exact") && edited.contains("Be kind"), "{edited}");
    std::fs::remove_file(terminal.path(&change)).unwrap();
    assert!(!told("d").contains("Be kind"));
}

#[test]
fn docs_of_two_branches_are_both_kept_and_the_index_waits_for_the_fold() {
    let doc = |body| format!("doc add learning 'Cache keys' --category patterns --body '{body}'");
    let terminal = merged(team(""), &doc("Hash the lock file."), &doc("Name the platform."));
    assert_eq!(terminal.git("ls-files LEARNINGS").trim(), "");
    run(&terminal, "fold");
    let index = terminal.read("LEARNINGS/_index.md");
    assert!(index.contains("cache-keys.md") && index.contains("cache-keys-"), "{index}");
}

#[test]
fn team_mode_is_not_turned_off_over_pending_changes() {
    let terminal = team(PNPM);
    let said = terminal.transcript("correct 'Be kind'\ninit --remove --team");
    assert!(said.contains("instinct fold"), "{said}");
}
