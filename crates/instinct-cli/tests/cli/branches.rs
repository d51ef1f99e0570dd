//! Merging branches, with real git.

use std::{env, path::Path};

use instinct_lifecycle::merge;

use crate::terminal::Terminal;

const PIPE: &str = ".claude/instincts.md";

pub(crate) fn commit(terminal: &Terminal, script: &str) {
    let said = terminal.transcript(script);
    assert!(!said.contains("[exit"), "{said}");
    terminal.git("add --all");
    terminal.git("commit --quiet --message Work");
}

/// Leaves `main` checked out, beside a branch `side`.
pub(crate) fn diverge(base: &str, ours: &str, theirs: &str) -> Terminal {
    let terminal = Terminal::in_git();
    commit(&terminal, base);
    terminal.git("checkout --quiet -b side");
    commit(&terminal, theirs);
    terminal.git("checkout --quiet main");
    commit(&terminal, ours);
    terminal
}

pub(crate) fn git_succeeds(terminal: &Terminal, verb: &str, has_binary: bool) -> bool {
    let ours = Path::new(env!("CARGO_BIN_EXE_instinct")).parent().filter(|_| has_binary);
    let path = env::var_os("PATH").unwrap();
    let others = env::split_paths(&path).filter(|folder| !folder.join("instinct").exists());
    let path = env::join_paths(ours.map(Into::into).into_iter().chain(others)).unwrap();
    terminal
        .program("git")
        .env("PATH", path)
        .args([verb, "side"])
        .output()
        .unwrap()
        .status
        .success()
}

fn both_confirm(format: &str, init: &str) -> Terminal {
    let observe = |text: &str, category: &str| {
        let clauses = format!("--when 'working on {text}' --because 'it helps'");
        format!("observe '{text}' --format {format} --category {category} {clauses}")
    };
    diverge(
        &format!("{init}\n{}\n{}", observe("Use pnpm", "Tooling"), observe("Pin node", "Tooling")),
        &format!(
            "confirm pnpm --now 2026-06-13\nforget 'Pin node'\n{}\n{}",
            observe("Seal handlers", "Naming"),
            observe("Cache builds", "Tooling")
        ),
        &format!(
            "confirm pnpm --now 2026-06-14\nconfirm node --now 2026-06-14\n{}\n{}",
            observe("Prefix queues", "Naming"),
            observe("Lint first", "Tooling")
        ),
    )
}

#[track_caller]
fn assert_merged(terminal: &Terminal, confidence: &str) {
    let list = terminal.run("list").stdout;
    for text in ["Use pnpm", "Seal handlers", "Cache builds", "Prefix queues", "Lint first"] {
        assert_eq!(list.lines().filter(|line| line.contains(text)).count(), 1, "{list}");
    }
    assert!(!list.contains("Pin node"), "{list}");
    assert!(list.lines().any(|line| line.contains("pnpm") && line.contains(confidence)), "{list}");
    let check = terminal.run("--json check").stdout;
    assert!(!check.contains("heading-mean") && !check.contains("stale-index"), "{check}");
}

const FORMATS: [(&str, &str); 3] = [("pipe", "0.7"), ("coach", "✓2"), ("frontmatter", "0.7")];

#[test]
fn the_driver_serves_merge_rebase_and_cherry_pick() {
    for verb in ["merge", "rebase", "cherry-pick"] {
        for (format, confidence) in &FORMATS[..2] {
            let terminal = both_confirm(format, "init");
            assert!(git_succeeds(&terminal, verb, true), "{verb} {format}");
            assert_merged(&terminal, confidence);
        }
    }
}

#[test]
fn resolve_mends_what_git_stopped_at_without_the_binary() {
    for ((format, confidence), verb) in FORMATS.into_iter().zip(["merge", "cherry-pick", "rebase"])
    {
        let terminal = both_confirm(format, "init");
        assert!(!git_succeeds(&terminal, verb, false));
        assert!(terminal.git("diff").contains("<<<<<<<"));
        let run = terminal.run("resolve");
        assert_eq!(run.code, 0, "{}{}", run.stdout, run.stderr);
        assert_eq!(terminal.git("ls-files --unmerged"), "");
        assert_merged(&terminal, confidence);
    }
}

#[test]
fn two_rewordings_conflict_alone_and_a_choice_made_by_hand_stays() {
    let terminal = diverge(
        "observe 'Use pnpm here'\nobserve 'Pin node'",
        "rewrite pnpm 'Install with pnpm'\nconfirm node",
        "rewrite pnpm 'Prefer pnpm to npm'",
    );
    assert!(!git_succeeds(&terminal, "merge", false));
    let run = terminal.run("resolve");
    assert_eq!(run.code, 1);
    assert!(run.stdout.starts_with("Merged part of"), "{}", run.stdout);
    let text = terminal.read(PIPE);
    let marked: Vec<_> = text.lines().skip_while(|line| !line.starts_with('<')).collect();
    let starts = ["<<<<<<<", "- Install", "=======", "- Prefer", ">>>>>>>", "- Pin node"];
    assert!(
        marked.len() == 6 && marked.iter().zip(starts).all(|(l, s)| l.starts_with(s)),
        "{text}"
    );
    terminal.write(PIPE, marked[1]);
    assert_eq!(terminal.run("resolve").code, 1);
    assert_eq!(terminal.read(PIPE), marked[1]);
}

const SEAL: &str = "init\nobserve 'Seal handler classes' --format frontmatter\nendorse seal";
const SEAL_FILE: &str = ".claude/instincts/seal-handler-classes.md";

/// Joins the branches, with `resolve` if git stops, and lists the entries that are left.
#[track_caller]
pub(crate) fn joined(terminal: &Terminal, verb: &str, has_binary: bool) -> Vec<String> {
    if !git_succeeds(terminal, verb, has_binary) {
        let run = terminal.run("resolve");
        assert_eq!(run.code, 0, "{verb} {has_binary}: {}{}", run.stdout, run.stderr);
    }
    assert_eq!(terminal.git("ls-files --unmerged"), "");
    assert_eq!(terminal.run("check").code, 0);
    let list = terminal.json("list");
    let entries = list["entries"].as_array().unwrap().iter();
    let mut found: Vec<_> = entries
        .map(|entry| format!("{} {}", entry["kind"], entry["text"]).replace('"', ""))
        .collect();
    found.sort();
    found
}

#[test]
fn an_instinct_that_git_follows_into_a_new_archive_stays_promoted() {
    let promote = "promote seal --force";
    for evidence in ["confirm seal --now 2026-06-13", "mixed seal --note '9 of 12'"] {
        for (ours, theirs, has_binary) in [(promote, evidence, true), (evidence, promote, false)] {
            let terminal = diverge(SEAL, ours, theirs);
            assert_eq!(joined(&terminal, "merge", has_binary), ["rule Seal handler classes"]);
            assert!(terminal.read(".claude/instincts-archive.md").starts_with("# Instincts"));
        }
    }
    let terminal = diverge(SEAL, promote, "rewrite seal 'Seal public handlers'");
    assert!(!git_succeeds(&terminal, "merge", true));
    assert_eq!(terminal.run("resolve").code, 1);
    assert!(terminal.git("diff").contains("Seal public handlers"));
}

#[test]
fn new_instincts_that_git_takes_for_renames_stay_apart() {
    let base = "init\nobserve 'Seal handler classes' --format frontmatter";
    let swap = |text| format!("forget seal-handler-classes\nobserve '{text}' --format frontmatter");
    for (verb, has_binary) in [("merge", true), ("rebase", false), ("cherry-pick", true)] {
        let terminal = diverge(base, &swap("Pin base images"), &swap("Retry uploads once"));
        let both = ["instinct Pin base images", "instinct Retry uploads once"];
        assert_eq!(joined(&terminal, verb, has_binary), both);
    }
}

#[test]
fn a_new_instinct_stays_in_a_folder_that_the_other_side_emptied() {
    let (promote, add) = ("promote seal --force", "observe 'Pin base images' --format frontmatter");
    let swap = &*format!("forget seal-handler-classes\n{add}");
    for (verb, ours, theirs) in [("merge", promote, add), ("rebase", swap, promote)] {
        let terminal = diverge(SEAL, ours, theirs);
        let both = ["instinct Pin base images", "rule Seal handler classes"];
        assert_eq!(joined(&terminal, verb, true), both);
        assert_eq!(terminal.git("ls-files *pin-base*"), ".claude/instincts/pin-base-images.md");
        assert_eq!(terminal.git("ls-files --others --modified --exclude-standard"), "");
    }
}

#[test]
fn an_instinct_that_was_moved_to_two_places_is_left_to_the_user() {
    let terminal = diverge(SEAL, "confirm seal --now 2026-06-13", "confirm seal --now 2026-06-14");
    for branch in ["side", "main"] {
        terminal.git(&format!("checkout --quiet {branch}"));
        terminal.git(&format!("mv {SEAL_FILE} .claude/instincts/{branch}.md"));
        terminal.git("commit --quiet --message Move");
    }
    assert!(!git_succeeds(&terminal, "merge", false));
    assert_eq!(terminal.run("resolve").code, 1);
    let left = terminal.git("diff --name-only --diff-filter=U");
    assert_eq!(left, ".claude/instincts/main.md\n.claude/instincts/side.md");
}

#[test]
fn markers_that_a_branch_committed_are_not_staged() {
    let terminal = diverge("observe 'Use pnpm'", "confirm pnpm", "observe 'Pin node'");
    terminal.write(PIPE, format!("<<<<<<< a\n=======\n>>>>>>> b\n{}", terminal.read(PIPE)));
    terminal.git("commit --quiet --all --message Slip");
    assert!(!git_succeeds(&terminal, "merge", false));
    let run = terminal.run("resolve");
    assert!(run.code == 1 && !run.stdout.contains("staged"), "{}", run.stdout);
}

#[test]
fn init_registers_the_driver_once_and_takes_it_back() {
    let terminal = Terminal::in_git();
    terminal.write(".gitattributes", "*.png binary");
    let config = terminal.read(".git/config");
    terminal.run("init");
    assert!(terminal.git(&format!("check-attr merge {PIPE}")).ends_with("instinct"));
    assert_eq!(terminal.json("init")["actions"], serde_json::json!([]));
    terminal.run("init --remove");
    assert_eq!(terminal.read(".gitattributes"), "*.png binary");
    assert_eq!(terminal.read(".git/config"), config);
}

/// Tries every pair of sides in which each of three entries is absent, as it was, or confirmed.
#[test]
fn sides_swap_and_no_entry_is_lost_or_doubled() {
    const TEXTS: [&str; 3] = ["Use pnpm", "Seal handlers", "Name queues"];
    let file = |seen: [u32; 3]| -> String {
        let line = |(text, seen)| format!("* {text} | confidence: 0.9 | seen: {seen}\r\n");
        TEXTS.into_iter().zip(seen).filter(|(_, seen)| *seen > 0).map(line).collect()
    };
    let sorted = |text: &str| {
        let mut lines: Vec<_> = text.split_inclusive('\n').map(String::from).collect();
        lines.sort();
        lines
    };
    let base = [1, 1, 0];
    let sides = || (0..27).map(|n| [n % 3, n / 3 % 3, n / 9]);
    for (ours, theirs) in sides().flat_map(|ours| sides().map(move |theirs| (ours, theirs))) {
        let [b, o, t] = [base, ours, theirs].map(file);
        let merged = merge(PIPE, b.as_ref(), o.as_ref(), t.as_ref(), 7);
        let seen = [0, 1, 2].map(|n| match ours[n].min(theirs[n]) {
            0 if base[n] > 0 => 0,
            _ => ours[n].max(theirs[n]),
        });
        assert_eq!(
            sorted(&String::from_utf8(merged.bytes).unwrap()),
            sorted(&file(seen)),
            "{o}{t}"
        );
        assert_eq!(merge(PIPE, b.as_ref(), o.as_ref(), b.as_ref(), 7).bytes, o.as_bytes());
    }
}

#[test]
fn blocks_that_both_sides_added_stand_apart() {
    for (path, ours, theirs) in [
        (
            "learning-log.md",
            "## 2026-06-12 | Gotcha | Late\nA.\n",
            "## 2026-06-13 | Gotcha | Twice\nB.\n",
        ),
        (
            "LEARNINGS/_index.md",
            "### A\n- **File**: `patterns/a.md`\n",
            "### B\n- **File**: `patterns/b.md`\n",
        ),
    ] {
        let [base, o, t] = ["", ours, theirs].map(|block| format!("# Title\n\n{block}"));
        let merged = merge(path, base.as_ref(), o.as_ref(), t.as_ref(), 7);
        assert_eq!(String::from_utf8(merged.bytes).unwrap(), format!("{o}\n{theirs}"));
    }
}

fn merge_pipe([base, ours, theirs]: [String; 3]) -> (String, usize) {
    let merged = merge(PIPE, base.as_ref(), ours.as_ref(), theirs.as_ref(), 7);
    (String::from_utf8(merged.bytes).unwrap(), merged.conflicts)
}

fn line(text: &str, confidence: &str, seen: u32) -> String {
    format!("- {text} | confidence: {confidence} | seen: {seen}\n")
}

#[test]
fn a_garbled_entry_is_no_removal_even_if_another_error_was_mended() {
    let base = line("Use pnpm", "0.3", 1) + &line("Typo", "high?", 1);
    let (text, conflicts) =
        merge_pipe([base.clone(), base.replace("0.3", "0.5"), line("Use pnpm", "o.3", 1)]);
    assert!(conflicts == 1 && text.contains("0.5") && text.contains("o.3"), "{text}");
}

#[test]
fn a_new_unreadable_line_is_kept_and_the_entries_still_merge() {
    let (pnpm, typo) = (|seen| line("Use pnpm", "0.9", seen), line("Typo", "high?", 1));
    assert_eq!(merge_pipe([pnpm(5), pnpm(6), pnpm(7) + &typo]), (pnpm(8) + &typo, 0));
}

#[test]
fn a_section_that_the_sides_emptied_between_them_goes() {
    let [pnpm, node, seal] = ["Use pnpm", "Pin node", "Seal handlers"].map(|t| line(t, "0.3", 1));
    let file = |tools: &str| format!("# Title\n\n## Tools [0.3]\n{tools}\n## Style [0.3]\n{seal}");
    let merged = merge_pipe([file(&format!("{pnpm}{node}")), file(&pnpm), file(&node)]);
    assert_eq!(merged, (format!("# Title\n\n## Style [0.3]\n{seal}"), 0));
}
