//! `instinct fold`, and changes that arrive after their lesson has moved on.

use std::fs;

use serde_json::{Value, json};

use crate::{
    team::{commit, merged},
    terminal::Terminal,
};

const CHANGES: &str = ".claude/instinct-changes";
const PIPE: &str = ".claude/instincts.md";

fn team() -> Terminal {
    let terminal = Terminal::in_git();
    terminal.run("observe 'Use pnpm' --when installing --because 'it is fast' --now 2026-06-01");
    terminal.run("correct 'Deploy with terraform' --now 2026-06-01");
    terminal.write(".claude/instinct.yaml", "team: true\n");
    commit(&terminal, "");
    terminal
}

/// The files in a folder, less its README.
fn files(terminal: &Terminal, folder: &str) -> Vec<String> {
    let found = fs::read_dir(terminal.path(folder)).into_iter().flatten().flatten();
    let names = found.filter(|file| file.path().is_file()).map(|file| file.file_name());
    let names = names.map(|name| name.into_string().unwrap());
    names.filter(|name| name != "README.md").map(|name| format!("{folder}/{name}")).collect()
}

fn entry(terminal: &Terminal, reference: &str) -> Value {
    terminal.json(&format!("show '{reference}'"))["entries"][0].take()
}

#[test]
fn a_fold_changes_no_answer_and_can_be_rehearsed_and_undone() {
    let terminal = team();
    commit(
        &terminal,
        "confirm pnpm --file a.js
         rewrite pnpm 'Install with pnpm'
         observe 'Pin node' --format frontmatter
         correct 'Deploy with terraform' --session other
         log gotcha 'The queue redelivers'",
    );
    let answers = || ["list", "show pnpm", "show node", "context"].map(|ask| terminal.json(ask));
    let before = answers();

    let diff = terminal.json("fold --dry-run")["diff"].take();
    assert!(diff.as_str().unwrap().contains("+- Install with pnpm"), "{diff}");
    assert_eq!(terminal.git("status --porcelain"), "");

    assert_eq!(terminal.json("fold")["actions"][0]["code"], "folded");
    assert!(terminal.read(PIPE).contains("Install with pnpm"));
    assert_eq!(files(&terminal, CHANGES), [""; 0]);
    assert_eq!(answers(), before);
    assert_eq!(terminal.json("fold")["notices"][0]["code"], "nothing-to-fold");

    assert_eq!(terminal.run("undo").code, 0);
    assert_eq!(terminal.git("status --porcelain"), "");
    assert_eq!(answers(), before);
}

#[test]
fn a_change_that_comes_back_counts_once() {
    let terminal = team();
    commit(&terminal, "confirm pnpm");
    let change = files(&terminal, CHANGES).remove(0);
    let text = terminal.read(&change);
    terminal.run("fold");
    // Enough folds for the receipts to be joined.
    for n in 0..17 {
        terminal.transcript(&format!("log gotcha 'Queue{n} redelivers'\nfold"));
    }
    assert!(files(&terminal, &format!("{CHANGES}/folded")).len() < 16);
    terminal.write(&change, text);
    assert_eq!(entry(&terminal, "pnpm")["seen"], 2);
    terminal.run("fold");
    assert_eq!(entry(&terminal, "pnpm")["seen"], 2);
    assert_eq!(files(&terminal, CHANGES), [""; 0]);
}

#[test]
fn a_change_follows_its_lesson() {
    let confirm = "confirm pnpm --session b";
    let cases = [
        ("rewrite pnpm 'Install with pnpm'", confirm, "pnpm", ("seen", json!(2))),
        ("convert pnpm --to frontmatter", confirm, "pnpm", ("confirmed", json!(1))),
        ("promote pnpm --force --as 'Only pnpm'", confirm, "pnpm", ("kind", json!("rule"))),
        (
            "rewrite pnpm 'Let corepack choose'",
            "observe 'Use pnpm' --when installing --session b",
            "corepack",
            ("seen", json!(2)),
        ),
        (
            "rewrite terraform 'Never click in the console'",
            "correct 'Deploy with terraform' --session b",
            "console",
            ("corrected", json!(2)),
        ),
    ];
    for (ours, theirs, word, (field, value)) in cases {
        for fold in ["", "\nfold"] {
            let case = format!("{ours} --now 2026-06-10{fold}");
            let terminal = merged(team(), &case, theirs);
            assert_eq!(entry(&terminal, word)[field], value, "{case}");
            assert_eq!(terminal.json("list")["entries"].as_array().unwrap().len(), 2, "{case}");
            assert_eq!(terminal.json("fold")["notices"], json!([]), "{case}");
            assert_eq!(entry(&terminal, word)[field], value, "{case}");
        }
    }
}

#[test]
fn what_cannot_apply_is_archived_and_what_is_damaged_is_left() {
    let terminal =
        merged(team(), "forget 'Use pnpm' --now 2026-06-10", "confirm pnpm --note 'Held in CI'");
    let damaged = format!("{CHANGES}/damaged.json");
    terminal.write(&damaged, "{ half");
    let notices = terminal.json("fold")["notices"].to_string();
    assert!(notices.contains("not-applied") && notices.contains(&damaged), "{notices}");
    assert_eq!(files(&terminal, CHANGES), [damaged]);
    let archived = files(&terminal, &format!("{CHANGES}/folded/unapplied"));
    assert!(terminal.read(&archived[0]).contains("Held in CI"));
}

#[test]
fn status_says_when_a_fold_is_due() {
    let terminal = team();
    terminal.run("confirm pnpm");
    assert!(!terminal.run("status").stdout.contains("instinct fold"));
    assert!(terminal.run("status --now 2026-07-12").stdout.contains("instinct fold"));
}

#[test]
fn a_doubt_about_what_is_now_a_rule_is_archived() {
    let terminal = merged(team(), "promote pnpm --force --now 2026-06-10", "contradict pnpm");
    assert_eq!(terminal.json("fold")["notices"][0]["code"], "not-applied");
}

#[test]
fn the_hook_follows_changes_that_come_and_go_behind_its_cache() {
    let terminal = team();
    let mut sessions = 0..;
    // The first call fills the cache, and the second reads it.
    let mut is_told = || {
        [(); 2].map(|()| {
            let session = sessions.next().unwrap().to_string();
            let event = json!({"hook_event_name": "SessionStart", "session_id": session});
            terminal.run_with_input("hook", event.to_string()).stdout.contains("on Fridays")
        })
    };
    terminal.git("switch --quiet --create side");
    commit(&terminal, "correct 'Never push on Fridays'");
    assert_eq!(is_told(), [true; 2]);
    terminal.git("switch --quiet main");
    assert_eq!(is_told(), [false; 2]);
    terminal.git("merge side");
    assert_eq!(is_told(), [true; 2]);
    terminal.run("fold");
    assert_eq!(is_told(), [true; 2]);
}
