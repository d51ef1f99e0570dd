//! Evidence is neither lost nor doubled between branches, with real git.

use crate::{
    branches::{commit, diverge, git_succeeds, joined},
    terminal::Terminal,
};

const FORMATS: [&str; 3] = ["pipe", "coach", "frontmatter"];
const VERBS: [&str; 3] = ["merge", "rebase", "cherry-pick"];

fn start(format: &str) -> String {
    format!("init\nobserve 'Use pnpm' --format {format} --when installing --because 'it links'")
}

fn confirm(terminal: &Terminal, branch: &str, days: &[u8]) {
    terminal.git(&format!("checkout --quiet {branch}"));
    for day in days {
        let session = branch.trim_start_matches("-b ");
        commit(terminal, &format!("confirm pnpm --now 2026-06-{day} --session {session}{day}"));
    }
}

fn confirmations(terminal: &Terminal) -> u64 {
    let entry = &terminal.json("list")["entries"][0];
    entry["seen"].as_u64().map(|seen| seen - 1).or(entry["confirmed"].as_u64()).unwrap()
}

/// Runs a git command with `resolve` in place of the driver, as often as git stops.
fn without_driver(terminal: &Terminal, words: &[&str]) {
    terminal.git("config merge.instinct.driver false");
    let git = |words: &[&str]| {
        let mut git = terminal.program("git");
        git.env("GIT_EDITOR", "true").args(words).output().unwrap().status.success()
    };
    let mut is_done = git(words);
    for _ in 0..5 {
        if !is_done {
            assert_eq!(terminal.run("resolve").code, 0);
            is_done = words[0] != "rebase" || git(&["rebase", "--continue"]);
        }
    }
    assert!(is_done);
}

#[test]
fn evidence_for_a_lesson_that_the_other_side_archived_reaches_the_archive() {
    let evidence = "confirm pnpm --now 2026-06-13 --note 'held in CI'";
    let mut turn = 0;
    for (format, other) in FORMATS.into_iter().zip(["frontmatter", "pipe", "coach"]) {
        let convert = format!("convert --all --to {other}");
        // An instinct in front matter never fails, but goes once a rule says the same.
        let sweep = match format {
            "frontmatter" => "correct 'When installing: Use pnpm'",
            _ => "contradict pnpm\nsweep --now 2028-06-12",
        };
        for removal in [&convert, "promote pnpm --force", sweep] {
            for (ours, theirs) in [(removal, evidence), (evidence, removal)] {
                turn += 1;
                let terminal = diverge(&start(format), ours, theirs);
                let left = joined(&terminal, VERBS[turn % 3], turn % 4 != 0);
                let archive = terminal.git("show :.claude/instincts-archive.md");
                assert_eq!(archive.matches("held in CI").count(), 1, "{format} {ours}: {archive}");
                assert_eq!(
                    left.len(),
                    usize::from(!removal.starts_with("contradict")),
                    "{format} {ours}"
                );
            }
        }
    }
}

#[test]
fn evidence_finds_a_lesson_that_was_reworded_on_its_way_to_an_archive_in_another_place() {
    let terminal = Terminal::in_git();
    terminal.write(".claude/instinct.yaml", "paths:\n  archive: docs/past.md\n");
    commit(&terminal, &start("pipe"));
    terminal.git("checkout --quiet -b side");
    commit(&terminal, "confirm pnpm --now 2026-06-13 --note 'held in CI'");
    terminal.git("checkout --quiet main");
    commit(&terminal, "rewrite pnpm 'Always use pnpm here'\npromote pnpm --force");
    assert_eq!(joined(&terminal, "merge", true), ["rule When installing: Always use pnpm here"]);
    assert!(terminal.git("show :docs/past.md").contains("held in CI"));
}

/// `main` has `before`, then a squash of two confirmations from `side`, then `after`.
fn squashed(format: &str, before: &[u8], after: &[u8]) -> Terminal {
    let terminal = Terminal::in_git();
    commit(&terminal, &start(format));
    confirm(&terminal, "-b side", &[13, 14]);
    confirm(&terminal, "main", before);
    let driver = terminal.read(".git/config");
    without_driver(&terminal, &["merge", "--squash", "side"]);
    terminal.write(".git/config", driver);
    terminal.git("commit --quiet --message Squash");
    confirm(&terminal, "main", after);
    terminal
}

#[test]
fn evidence_counts_once_after_a_squash() {
    for format in FORMATS {
        for (before, after) in [(&[][..], &[][..]), (&[15], &[16])] {
            let count = (3 + before.len() + after.len()) as u64;
            for (verb, is_swapped) in [("merge", false), ("merge", true), ("rebase", true)] {
                let terminal = squashed(format, before, after);
                confirm(&terminal, "side", &[17]);
                terminal.git("checkout --quiet main");
                if is_swapped {
                    for names in ["side feature", "main side"] {
                        terminal.git(&format!("branch --move {names}"));
                    }
                    terminal.git("checkout --quiet feature");
                }
                assert!(git_succeeds(&terminal, verb, true), "{format} {verb}");
                assert_eq!(confirmations(&terminal), count, "{format} {verb} {before:?}");
            }
        }
    }
}

#[test]
fn resolve_counts_evidence_once_after_a_squash() {
    for (format, words) in FORMATS.into_iter().zip([
        &["rebase", "main", "side"][..],
        &["cherry-pick", "side~"],
        &["merge", "side"],
    ]) {
        let terminal = squashed(format, &[], &[16]);
        without_driver(&terminal, words);
        assert_eq!(confirmations(&terminal), 3, "{format}");
    }
}

#[test]
fn one_confirmation_that_was_squashed_onto_a_later_one_counts_once() {
    for format in FORMATS {
        let terminal = Terminal::in_git();
        commit(&terminal, &start(format));
        confirm(&terminal, "-b side", &[13]);
        confirm(&terminal, "main", &[14]);
        without_driver(&terminal, &["merge", "--squash", "side"]);
        terminal.git("commit --quiet --message Squash");
        without_driver(&terminal, &["merge", "side"]);
        assert_eq!(confirmations(&terminal), 2, "{format}");
    }
}

#[test]
fn independent_evidence_adds_up() {
    let days: [(&[u8], &[u8]); 3] =
        [(&[13, 15], &[14, 16]), (&[14], &[13, 14]), (&[14, 15], &[13])];
    for format in FORMATS {
        for ((ours, theirs), verb) in days.into_iter().zip(["rebase", "merge", "cherry-pick"]) {
            let terminal = Terminal::in_git();
            commit(&terminal, &start(format));
            confirm(&terminal, "-b side", theirs);
            confirm(&terminal, "main", ours);
            assert!(git_succeeds(&terminal, verb, true), "{format} {verb}");
            let count = (ours.len() + theirs.len()) as u64;
            assert_eq!(confirmations(&terminal), count, "{format} {verb}");
        }
    }
}

#[test]
fn the_same_change_in_commits_of_different_work_is_no_squash() {
    let terminal = Terminal::in_git();
    commit(&terminal, &start("pipe"));
    terminal.write("feature.txt", "new");
    confirm(&terminal, "-b side", &[13]);
    terminal.git("checkout --quiet main");
    terminal.write("fix.txt", "new");
    commit(&terminal, "confirm pnpm --now 2026-06-13 --session other");
    confirm(&terminal, "main", &[14]);
    assert!(git_succeeds(&terminal, "merge", true));
    assert_eq!(confirmations(&terminal), 3);
}
