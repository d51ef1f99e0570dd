use insta::assert_snapshot;
use serde_json::json;

use crate::terminal::Terminal;

#[test]
fn a_guess_becomes_a_rule() {
    let terminal = Terminal::new();
    assert_snapshot!(terminal.transcript(
        "observe 'Seal handler classes' --category 'Code Style'
         confirm handler
         promote handler
         confirm handler --file src/a.rs --note 'also in the worker'
         confirm handler
         confirm handler
         status
         show handler
         promote
         promote handler --dry-run
         promote handler
         list
         list --archived"
    ));
    assert!(terminal.read("MEMORY.md").ends_with("## Code Style\n- Seal handler classes\n"));
}

#[test]
fn evidence_rewording_and_the_way_back() {
    assert_snapshot!(Terminal::new().transcript(
        "observe 'Use pnpm over npm' --endorsed
         observe 'Use npm over pnpm'
         confirm pnpm
         sometimes 'pnpm over'
         mixed 'pnpm over'
         violate 'use npm'
         sweep
         restore 'use npm'
         narrow 'use npm' 'Use npm in the legacy folder'
         rewrite legacy 'Keep npm for legacy/' --because 'its scripts need it'
         merge 'pnpm over' legacy
         undo
         forget legacy
         forget 'keep npm for legacy/'
         undo 1"
    ));
}

#[test]
fn corrections_and_the_third_gotcha() {
    assert_snapshot!(Terminal::new().transcript(
        "correct 'Read reports from the replica' --because 'the primary is sized for writes'
         correct 'Always read reports from the replica.'
         log gotcha 'The queue redelivers slow messages' --now 2026-06-01
         log gotcha 'The queue redelivers slow messages' --now 2026-06-05 --resolution 'Extend the lease'
         log gotcha 'Queue redelivers slow messages' --body 'A handler ran twice.'
         promote --all
         list"
    ));
}

#[test]
fn a_coach_lesson_is_tallied_and_proven() {
    let terminal = Terminal::new();
    assert_snapshot!(terminal.transcript(
        "observe 'backfill first' --format coach
         observe 'backfill first' --format coach --when 'adding a column' --because 'old code still runs' --category Database --session a --dry-run
         observe 'backfill first' --format coach --when 'adding a column' --because 'old code still runs' --category Database --session a
         confirm backfill --session a
         violate backfill --session b
         sometimes backfill
         confirm backfill --session c --note 'held in the billing move'
         confirm backfill --session d
         confirm backfill --session e
         status
         promote
         promote --all --dry-run"
    ));
}

#[test]
fn a_session_vouches_once() {
    let terminal = Terminal::new().with("CLAUDE_CODE_SESSION_ID", "host");
    terminal.run("observe 'Seal handler classes'");
    let repeat = terminal.json("confirm handler");
    assert_eq!((&repeat["op"], &repeat["notices"][0]["code"]), (&json!(null), &json!("repeat")));
    let other = terminal.json("confirm handler --session other");
    assert_eq!((&other["op"], &other["changed"]), (&json!("2"), &json!([".claude/instincts.md"])));
    assert_eq!(other["entries"][0]["confidence"], 0.5);
}

#[test]
fn a_file_counts_once_however_it_is_named() {
    let terminal = Terminal::new();
    terminal.write("src/a.rs", "");
    terminal.run("observe 'Seal handler classes' --file src/a.rs");
    let absolute = terminal.path("src/a.rs");
    for spelling in ["a.rs:4", "../src/a.rs", "src/a.rs", absolute.to_str().unwrap()] {
        let outcome = terminal.json(&format!("-C src confirm handler --file '{spelling}'"));
        assert_eq!(outcome["entries"][0]["seen"], 1, "{spelling}");
    }
}

#[test]
fn reads_refusals_and_dry_runs_create_nothing() {
    let terminal = Terminal::new();
    for line in
        ["status", "check", "confirm nothing", "observe ''", "observe a --dry-run", "undo", "sweep"]
    {
        terminal.run(line);
        assert_eq!(terminal.path("").read_dir().unwrap().count(), 0, "{line}");
    }
}

#[test]
fn no_message_tells_two_entries_apart_by_an_id_that_they_share() {
    let terminal = Terminal::new();
    terminal.write(".claude/instincts.md", "- Use pnpm over npm | confidence: 0.5\n".repeat(2));
    terminal.write("MEMORY.md", "- Lint first\n".repeat(2));
    let said = |command| terminal.json(command)["actions"][0]["message"].clone();
    assert_eq!(
        said("sweep"),
        "Merged the copy at .claude/instincts.md:2 into b0f3af05 \"Use pnpm over npm\""
    );
    assert_eq!(
        said("rewrite pnpm 'Use PNPM over npm'"),
        "Reworded b0f3af05 \"Use PNPM over npm\", at 0.5 (new words, same evidence)"
    );
    let check = terminal.run("check").stdout;
    assert!(check.contains("`instinct forget MEMORY.md:1`"), "{check}");
    terminal.run("forget MEMORY.md:1");
    assert_eq!(terminal.read("MEMORY.md"), "- Lint first\n");
}

#[test]
fn merging_is_no_confirmation() {
    let status =
        |terminal: &Terminal, command| terminal.json(command)["entries"][0]["status"].clone();
    let copy = |seen| format!("- Use pnpm | confidence: 0.3 | seen: {seen} | last: 2026-06-11\n");
    for (seen, expected) in [([1, 1, 1], "new"), ([1, 2, 1], "reinforced")] {
        let terminal = Terminal::new();
        terminal.write(".claude/instincts.md", seen.map(copy).concat());
        assert_eq!(status(&terminal, "sweep"), expected);
        assert_eq!(status(&terminal, "rewrite pnpm 'Install with pnpm'"), expected);
        assert_eq!(status(&terminal, "confirm pnpm"), "reinforced");
    }
    for format in ["pipe", "frontmatter", "coach"] {
        let terminal = Terminal::in_git();
        terminal
            .run(&format!("observe 'Lint first' --when pushing --because CI --format {format}"));
        terminal.run("observe 'Run clippy early' --format pipe");
        assert_eq!(status(&terminal, "merge 'Lint first' clippy"), "new", "{format}");
    }
}
