//! `report`, and what `show` tells of a lesson's use. Every count is made by the real hook.

use serde_json::{Value, json};

use crate::terminal::Terminal;

fn on(terminal: &Terminal, day: &str, command: &str) {
    let run = terminal.run(&format!("--now 2026-{day} {command}"));
    assert_eq!(run.code, 0, "{command}: {}", run.stderr);
}

fn hook(terminal: &Terminal, day: &str, session: &str, name: &str, mut event: Value) {
    event["hook_event_name"] = name.into();
    event["session_id"] = session.into();
    terminal.run_with_input(&format!("--now 2026-{day} hook --host claude"), event.to_string());
}

fn bash(command: &str) -> Value {
    json!({"tool_name": "Bash", "tool_input": {"command": command}})
}

fn lesson<'a>(report: &'a Value, words: &str) -> &'a Value {
    let has_them = |row: &&Value| row["entry"]["text"].as_str().unwrap().contains(words);
    report["lessons"].as_array().unwrap().iter().find(has_them).unwrap()
}

/// Six weeks with a lesson of each sort.
fn used() -> Terminal {
    let terminal = Terminal::in_git();
    for rule in [
        "Use pnpm, never npm",
        "Never force a push",
        "Backfill a column before making it required",
        "Write dates in full",
        "Keep commits small",
        "Register routes in `src/routes.rs`",
    ] {
        on(&terminal, "05-01", &format!("correct '{rule}'"));
    }
    on(&terminal, "05-01", "guard add pnpm --command 'npm install'");
    on(&terminal, "05-01", "guard add force --command 'git push --force'");
    on(&terminal, "05-20", "correct 'Keep commits small'");
    for day in ["05-02", "05-09", "05-16", "06-01", "06-08"] {
        let prompt = json!({"prompt": "Backfill the column, then make it required"});
        hook(&terminal, day, day, "SessionStart", json!({"source": "startup"}));
        hook(&terminal, day, day, "UserPromptSubmit", prompt);
        for command in ["npm install", "git push --force", "git push --force"] {
            hook(&terminal, day, day, "PreToolUse", bash(command));
        }
    }
    terminal
}

#[test]
fn the_report_counts_what_the_hook_did_and_names_the_lessons() {
    let terminal = used();
    let report = terminal.json("report");
    let guards = json!({"reminded": 0, "paused": 10, "heeded": 5, "overridden": 5, "blocked": 0});
    assert_eq!(report["guards"], guards);
    let counts = |report: &Value| {
        ["learned", "recalled", "repeated_corrections"].map(|name| report[name].as_u64().unwrap())
    };
    assert_eq!(counts(&report), [6, 5, 1]);
    assert_eq!(counts(&report["days"]["2026-05-20"]), [0, 0, 1]);
    for (words, marks) in [
        ("pnpm", json!(["earns-its-place"])),
        ("Backfill", json!(["earns-its-place"])),
        ("force", json!(["often-overridden"])),
        ("dates", json!(["never-needed"])),
        ("commits", json!(["repeated"])),
        ("routes", json!(["never-needed", "cites-missing-files"])),
    ] {
        assert_eq!(lesson(&report, words)["marks"], marks, "{words}");
    }
    insta::assert_snapshot!(terminal.transcript("report\nshow Backfill"));

    let june = terminal.json("report --since 2026-06-01");
    assert_eq!((counts(&june), &june["guards"]["paused"]), ([0, 2, 0], &json!(4)));
    assert_eq!(june["recalls_kept_since"], "2026-05-02");
    assert_eq!(lesson(&june, "dates")["marks"], json!([]), "two sessions are no fair chance");
}

#[test]
fn counts_follow_a_reworded_lesson_and_outlive_a_forgotten_one() {
    let terminal = used();
    on(&terminal, "06-10", "rewrite Backfill 'Fill a new column first'");
    on(&terminal, "06-10", "forget 'Never force a push'");
    let report = terminal.json("report");
    assert_eq!(lesson(&report, "Fill")["recalled"], 5);
    assert_eq!(report["guards"]["overridden"], 5);
    let shown = terminal.json("show 'Fill a new'");
    let told = ["since", "recalled", "last_recalled"].map(|name| shown[name].clone());
    assert_eq!(told, [json!("2026-05-01"), json!(5), json!("2026-06-08")]);
}

#[test]
fn a_lesson_is_recalled_once_a_session_whether_or_not_the_start_told_it() {
    let terminal = Terminal::in_git();
    on(&terminal, "05-01", "correct 'Backfill a column before making it required'");
    let recalled = || terminal.json("show Backfill")["recalled"].clone();
    hook(&terminal, "05-02", "told", "SessionStart", json!({"source": "startup"}));
    assert_eq!(recalled(), 0);
    for (session, total) in [("told", 1), ("untold", 2)] {
        for prompt in ["Backfill the column, then make it required", "Backfill the required column"]
        {
            hook(&terminal, "05-02", session, "UserPromptSubmit", json!({"prompt": prompt}));
            assert_eq!(recalled(), total, "{session}: {prompt}");
        }
    }
}

#[test]
fn failures_are_counted_before_and_after_their_lesson() {
    let terminal = Terminal::in_git();
    on(&terminal, "05-01", "correct 'Keep commits small'");
    let fail_and_fix = |day| {
        let mut failed = bash("python a.py");
        failed["error"] = "Exit code 127\nbash: python: command not found".into();
        hook(&terminal, day, day, "PostToolUseFailure", failed);
        hook(&terminal, day, day, "PostToolUse", bash("python3 a.py"));
    };
    ["05-02", "05-03", "05-04"].into_iter().for_each(fail_and_fix);
    let failures = |command| {
        let report = terminal.json(command);
        ["failures_before", "failures_after"].map(|name| report[name].as_u64().unwrap())
    };
    assert_eq!(failures("report"), [0, 0], "there is no lesson yet");
    on(&terminal, "05-04", "proposals accept 1");
    fail_and_fix("05-09");
    assert_eq!(failures("report"), [3, 1]);
    assert_eq!(failures("report --since 2026-06-01"), [3, 0]);
}

#[test]
fn a_repeat_counts_for_a_found_rule_and_one_from_elsewhere_has_no_day() {
    let terminal = Terminal::in_git();
    terminal.write("CLAUDE.md", "## Rules\n- Never commit generated files\n");
    on(&terminal, "05-01", "correct 'Keep commits small'");
    on(&terminal, "05-02", "correct 'Keep commits small'");
    on(&terminal, "05-02", "correct 'Never commit generated files'");
    assert_eq!(terminal.json("report")["repeated_corrections"], 2);

    let clone = Terminal::in_git();
    clone.write(
        "MEMORY.md",
        terminal.read(terminal.json("show small")["entries"][0]["path"].as_str().unwrap()),
    );
    assert_eq!(clone.json("report")["repeated_corrections"], 1);
    assert_eq!(clone.json("report --since 2026-01-01")["repeated_corrections"], 0);
}

#[test]
fn tidying_a_copy_is_no_repeat_but_a_correction_in_other_words_is() {
    let terminal = Terminal::in_git();
    terminal.write("MEMORY.md", "- Keep commits small\n- Prefer little changes\n");
    on(&terminal, "05-01", "merge small little");
    let report = terminal.json("report");
    assert_eq!(report["repeated_corrections"], 0);
    assert_eq!(lesson(&report, "small")["marks"], json!([]));

    on(&terminal, "05-02", "correct 'Split up huge patches'");
    on(&terminal, "05-02", "merge small huge");
    assert_eq!(terminal.json("report")["repeated_corrections"], 1);
}

#[test]
fn an_instinct_has_its_scores_whatever_its_machine() {
    for (format, first, second) in [("pipe", 0.3, 0.5), ("coach", 0.5, 0.7)] {
        let terminal = Terminal::in_git();
        let words = "'Seal handlers' --when 'adding a handler' --because 'none is extended'";
        on(&terminal, "06-10", &format!("observe {words} --format {format}"));
        on(&terminal, "06-11", "confirm Seal");
        let scores = json!([["2026-06-10", first], ["2026-06-11", second], ["2026-06-12", second]]);
        assert_eq!(terminal.json("report")["lessons"][0]["scores"], scores, "{format}");
    }
}

#[test]
fn an_empty_project_gets_a_next_step_and_a_bad_date_an_error() {
    let terminal = Terminal::new();
    let script =
        "report\nreport --since soon\nreport --since 2026-02-30\nreport --since 2027-01-01";
    insta::assert_snapshot!(terminal.transcript(script));
    assert_eq!(terminal.json("report")["guards"]["blocked"], 0);
    assert_eq!(terminal.path("").read_dir().unwrap().count(), 0, "a report writes nothing");
}
