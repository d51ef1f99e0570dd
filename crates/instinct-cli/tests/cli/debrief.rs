use serde_json::{Value, json};

use crate::terminal::{Run, Terminal};

const COACH: &str = ".claude/coach-lessons.md";
const STAMP: &str = "<!-- coach-last-sweep: 2026-06-01T00:00:00Z -->\n";
const LESSONS: &str = "
## Database

- `[✓2 ✗0 · 2026-06-01]` **When** adding a column → **do** backfill first → **because** old code still runs
- `[✓0 ✗0 · 2026-06-01]` **When** dropping an index → **do** drop it concurrently → **because** it locks the table
- `[✓0 ✗2 · 2026-06-01]` **When** seeding data → **do** use fixtures → **because** they are reviewed
";

fn coached(terminal: Terminal, stamp: &str) -> Terminal {
    terminal.write(COACH, format!("# Coach Lessons\n{stamp}{LESSONS}"));
    terminal
}

fn debrief(terminal: &Terminal, flags: &str, commands: &Value) -> Run {
    terminal.run_with_input(&format!("debrief - {flags}"), commands.to_string())
}

fn confirm() -> Value {
    json!([{"op": "confirm", "ref": "concurrently"}])
}

#[test]
fn a_debrief_is_one_transaction_and_one_line() {
    let terminal = coached(Terminal::new(), STAMP);
    let before = terminal.read(COACH);
    let commands = json!([
        {"op": "confirm", "ref": "backfill"},
        {"op": "violate", "ref": "concurrently", "verified": false, "origin": "correction"},
        {"op": "observe", "text": "batch the writes", "when": "importing rows", "because": "it is faster"},
        {"op": "observe", "text": "a hunch", "verified": false},
        {"op": "doc", "title": "Slow imports", "category": "performance-issues", "problem": "Slow.", "solution": "Batch."},
    ]);
    let run = debrief(&terminal, "", &commands);
    assert_eq!(
        run.stdout,
        "Coach: ✓+1 ✗+1 · 1 new · 1 promotion · 1 solution doc · skipped (unverified): 1 → .claude/coach-lessons.md, \
         .claude/instincts-archive.md, CLAUDE.md, docs/solutions/performance-issues/slow-imports.md\n"
    );
    assert!(
        run.stderr.contains("command 4, which is unverified: observe \"a hunch\""),
        "{}",
        run.stderr
    );
    assert!(run.stderr.contains("\"drop it concurrently\" stands at ✓0 ✗1"), "{}", run.stderr);
    terminal.run("undo");
    assert_eq!(terminal.read(COACH), before);
    assert!(
        debrief(&terminal, "--only docs", &commands)
            .stdout
            .starts_with("Coach: ✓+0 ✗+0 · 1 solution doc →")
    );
    assert_eq!(terminal.read(COACH), before);
}

#[test]
fn a_bad_command_is_named_by_its_position_and_nothing_is_written() {
    let terminal = coached(Terminal::new(), STAMP);
    let before = terminal.read(COACH);
    for bad in [
        json!({"op": "confirm", "ref": "nothing"}),
        json!({"op": "conform"}),
        json!({"op": "confirm", "ref": "backfill", "nite": "x"}),
        json!(7),
    ] {
        let run = debrief(&terminal, "", &json!([confirm()[0], bad]));
        assert!(run.code == 1 && run.stderr.starts_with("error: command 2: "), "{}", run.stderr);
    }
    assert_eq!(terminal.read(COACH), before);
}

#[test]
fn a_hold_vetoes_a_promotion() {
    let terminal = coached(Terminal::new(), STAMP);
    debrief(
        &terminal,
        "",
        &json!([{"op": "confirm", "ref": "backfill"}, {"op": "hold", "ref": "backfill", "note": "too obvious"}]),
    );
    assert!(
        terminal.read(COACH).contains("NOTE: too obvious\n")
            && !terminal.path("CLAUDE.md").exists()
    );
}

#[test]
fn a_sweep_spares_what_this_session_was_first_to_flag() {
    for beforehand in [false, true] {
        let terminal = coached(Terminal::new().with("INSTINCT_SESSION", "a"), "");
        let violations =
            json!([{"op": "violate", "ref": "concurrently"}, {"op": "violate", "ref": "fixtures"}]);
        if beforehand {
            assert!(!debrief(&terminal, "--no-sweep", &violations).stdout.contains("mini-3S"));
        }
        assert!(
            debrief(&terminal, "", &violations)
                .stdout
                .contains("· mini-3S: 1 pruned, 0 merged by the periodic sweep →")
        );
        let coach = terminal.read(COACH);
        assert!(
            coach.contains("drop it concurrently") && !coach.contains("use fixtures"),
            "{coach}"
        );
    }
}

#[test]
fn the_sweep_is_due_after_ten_commits_to_the_file() {
    let terminal = coached(Terminal::in_git(), STAMP);
    for commit in 1..=10 {
        assert!(!debrief(&terminal, "", &json!([])).stdout.contains("mini-3S"), "before {commit}");
        terminal.write(COACH, terminal.read(COACH) + "\n");
        terminal.git("add --all");
        terminal.git("commit --quiet --message Touch");
        terminal.git("commit --quiet --allow-empty --message Other");
    }
    assert!(debrief(&terminal, "--commit --now 2026-06-13", &json!([])).stdout.contains("mini-3S"));
    assert_eq!(
        terminal.git("log -1 --format=%s"),
        "coach: capture lessons from main session (+sweep)"
    );
    assert!(!debrief(&terminal, "--now 2026-06-13", &json!([])).stdout.contains("mini-3S"));
}

#[test]
fn a_commit_leaves_other_staged_changes_staged() {
    let terminal = coached(Terminal::in_git(), STAMP);
    terminal.write("work.txt", "half done");
    terminal.git("add work.txt");
    debrief(&terminal, "--commit", &confirm());
    assert_eq!(
        terminal.git("show --format=%s --name-only"),
        format!("coach: capture lessons from main session\n\n{COACH}")
    );
    assert_eq!(terminal.git("status --short"), "A  work.txt");
}

#[test]
fn a_push_is_never_forced() {
    let terminal = coached(Terminal::in_git(), STAMP);
    terminal.git("init --quiet --bare ../remote");
    terminal.git("remote add origin ../remote");
    terminal.git("config remote.origin.push +refs/heads/*:refs/heads/*");
    debrief(&terminal, "--push", &confirm());
    let pushed = terminal.git("-C ../remote rev-parse main");
    assert_eq!(pushed, terminal.git("rev-parse HEAD"));
    terminal.git("commit --quiet --amend --message Diverged");
    let run = debrief(&terminal, "--push --session b", &confirm());
    assert!(
        run.code == 0 && run.stderr.contains("saved, but not pushed: ! [rejected]"),
        "{}",
        run.stderr
    );
    assert_eq!(terminal.git("-C ../remote rev-parse main"), pushed);
}

#[test]
fn the_lessons_are_saved_whatever_git_does() {
    let ignoring = Terminal::in_git();
    ignoring.write(".gitignore", ".claude/\n");
    let cases = [
        (Terminal::new().with("PATH", ""), "not committed or pushed: git cannot be run"),
        (Terminal::new(), "not committed or pushed: not a git repository"),
        (Terminal::in_git(), "not pushed: the repository has no remote"),
        (ignoring, "git ignores .claude/coach-lessons.md"),
    ];
    for (terminal, message) in cases {
        let terminal = coached(terminal, STAMP);
        let run = debrief(&terminal, "--push", &confirm());
        assert!(run.code == 0 && run.stderr.contains(message), "{}", run.stderr);
        assert!(terminal.read(COACH).contains("[✓1 ✗0 · 2026-06-12]"));
    }
}

#[test]
fn staged_changes_in_a_file_that_gains_a_rule_are_not_committed() {
    let terminal = coached(Terminal::in_git(), STAMP);
    terminal.write("CLAUDE.md", "# Notes\n");
    terminal.git("add --all");
    terminal.git("commit --quiet --message Start");
    terminal.write("CLAUDE.md", "# Notes\n\nHalf done\n");
    terminal.git("add CLAUDE.md");
    let run = debrief(&terminal, "--commit", &json!([{"op": "confirm", "ref": "backfill"}]));
    assert!(run.code == 0 && run.stderr.contains("CLAUDE.md also has staged"), "{}", run.stderr);
    assert_eq!(terminal.git("log -1 --format=%s"), "Start");
    assert!(terminal.read("CLAUDE.md").contains("backfill first"));
}

#[test]
fn a_lesson_that_the_debrief_promotes_is_not_offered_for_promotion() {
    let terminal = coached(Terminal::new(), STAMP);
    let run = debrief(&terminal, "", &json!([{"op": "confirm", "ref": "backfill"}]));
    assert!(run.stdout.contains("1 promotion"), "{}", run.stdout);
    assert!(!run.stderr.contains("instinct promote"), "{}", run.stderr);
}

#[test]
fn the_summary_leaves_out_a_confirmation_that_a_violation_replaced() {
    let both = json!([confirm()[0], {"op": "violate", "ref": "concurrently"}]);
    let terminal = coached(Terminal::new(), STAMP);
    assert!(debrief(&terminal, "--session a", &both).stdout.starts_with("Coach: ✓+0 ✗+1 "));
    assert!(debrief(&terminal, "--session a", &confirm()).stdout.starts_with("Coach: ✓+0 ✗+0 "));
    let other = json!([{"op": "confirm", "ref": "fixtures"}]);
    assert!(debrief(&terminal, "--session a", &other).stdout.starts_with("Coach: ✓+1 ✗+0 "));
}

#[test]
fn a_section_keeps_its_tag_when_its_only_index_line_goes() {
    let terminal = coached(Terminal::new(), "\n## Index\n\n- [DB] adding a column\n");
    debrief(&terminal, "", &json!([{"op": "confirm", "ref": "backfill"}]));
    let coach = terminal.read(COACH);
    assert!(coach.contains("- [DB] dropping an index\n"), "{coach}");
}

#[test]
fn evidence_on_a_rule_is_counted_once_a_session() {
    let terminal = Terminal::new();
    let found = "# Rules\n\n- Never commit generated files\n";
    terminal.write("CLAUDE.md", found);
    terminal.write("AGENTS.md", found);
    let id = terminal.json("correct 'Use pnpm over npm'")["entries"][0]["id"].clone();
    let commands = json!([
        {"op": "confirm", "ref": id},
        {"op": "confirm", "ref": id},
        {"op": "contradict", "ref": "generated files"},
        {"op": "observe", "text": "Pin the toolchain"},
    ]);
    let run = debrief(&terminal, "--session one", &commands);
    assert!(run.stdout.starts_with("Coach: ✓+1 ✗+1 · 1 new"), "{}{}", run.stdout, run.stderr);
    assert_eq!(terminal.read("CLAUDE.md"), found);
    for (session, times) in [("two", 2), ("three", 3)] {
        let run = terminal.run(&format!("confirm pnpm --session {session}"));
        assert!(run.stdout.contains(&format!("confirmed {times} times")), "{}", run.stdout);
    }
}

#[test]
fn a_debrief_names_each_edit_of_a_skill_until_it_is_logged() {
    const SKILL: &str = ".claude/skills/tdd/SKILL.md";
    let terminal = Terminal::in_git();
    let is_named = || debrief(&terminal, "", &json!([])).stderr.contains("The skill tdd has edits");
    terminal.write(SKILL, "One\n");
    terminal.git("add .");
    terminal.git("commit --quiet --message Install");
    assert!(!is_named());
    for edit in ["Two", "Three"] {
        terminal.write(SKILL, edit);
        assert!(is_named(), "{edit}");
        terminal.run(&format!("adapt tdd {edit} --class universal --what A --why B"));
        assert!(!is_named(), "{edit}");
    }
    terminal.git("add .");
    terminal.git("commit --quiet --message Adapt");
    terminal.write(SKILL, "Four");
    assert!(is_named());
}

#[test]
fn a_debrief_names_the_learnings_of_the_day_that_no_lesson_says() {
    let terminal = Terminal::new();
    let note = "## Learnings\n- Always run migrations before the seed script\n- Never mock the billing clock\n\
        - Use git for version control\n- Fixed the null check for ticket ABC-123\n";
    terminal.write("context/memory/2026-06-12.md", note);
    let run =
        debrief(&terminal, "", &json!([{"op": "correct", "rule": "Never mock the billing clock"}]));
    assert!(run.stderr.contains("2026-06-12.md:2: \"Always run migrations"), "{}", run.stderr);
    assert_eq!(run.stderr.matches("Worth extracting").count(), 1, "{}", run.stderr);
}
