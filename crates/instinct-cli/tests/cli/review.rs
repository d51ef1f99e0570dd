//! `review`, and the other questions, on a real pseudo-terminal.

use serde_json::{Value, json};

use crate::terminal::Terminal;

const CONFLICT: &str = "- Always use tabs for indentation\n- Never use tabs for indentation\n";

/// Gives one answer at each prompt, and returns the screen and the exit code.
#[track_caller]
fn attend(terminal: &Terminal, arguments: &str, answers: &Value) -> (String, i64) {
    let mut python = terminal.program("python3");
    python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pty_driver.py"));
    python.args([&answers.to_string(), env!("CARGO_BIN_EXE_instinct"), "--color=never"]);
    let output = python.args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let run: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_ne!(run["sane"], false, "the terminal was left raw");
    (run["screen"].as_str().unwrap().into(), run["code"].as_i64().unwrap())
}

fn topics(terminal: &Terminal) -> Vec<String> {
    let waiting = terminal.json("review");
    let questions = waiting["questions"].as_array().unwrap().iter();
    questions.map(|question| question["topic"].as_str().unwrap().into()).collect()
}

fn with_rules(rules: &str) -> Terminal {
    let terminal = Terminal::new();
    terminal.write("MEMORY.md", rules);
    terminal
}

fn with_one_of_each() -> Terminal {
    let copy = "- Keep migrations reversible\n";
    let terminal = with_rules(&format!("- Never run `git push --force`\n{CONFLICT}{copy}{copy}"));
    terminal.run("observe 'Seal handler classes'");
    for session in 0..11 {
        terminal.run(&format!("--session s{session} session start"));
    }
    terminal.run("observe 'Name tests after behaviour'");
    for file in 0..8 {
        terminal.run(&format!("confirm behaviour --file {file}.rs"));
    }
    terminal.run("proposals add 'Freeze the clock in benchmarks'");
    terminal
}

#[test]
fn one_key_settles_each_topic() {
    let terminal = with_one_of_each();
    let (screen, code) = attend(&terminal, "review", &json!(["a", "a", "2", "1", "p", "x"]));
    assert!(code == 0 && screen.ends_with("6 decided, 0 left\n"), "{screen}");
    let rules = terminal.read("MEMORY.md");
    let times = ["Freeze", "<!-- guard", "Always use", "Never use", "migrations", "Name tests"]
        .map(|words| rules.matches(words).count());
    assert_eq!(times, [1, 1, 0, 1, 1, 1], "{rules}");
    assert_eq!(terminal.run("review").stdout, "Nothing needs a decision\n");
    assert_eq!(terminal.run("restore handler").code, 0);
}

#[test]
fn the_other_answers_last_too() {
    let terminal = with_one_of_each();
    let (screen, _) = attend(&terminal, "review", &json!(["d", "s", "b", "2", "h", "c"]));
    assert!(screen.ends_with("5 decided, 1 left\n"), "{screen}");
    assert_eq!(topics(&terminal), ["guard"]);
    assert!(terminal.read("MEMORY.md").contains(CONFLICT));
}

#[test]
fn a_dismissed_guard_is_suggested_no_more() {
    let rules = "- Never run `git push --force`\n- Never run `git reset --hard`\n";
    for setup in ["status", "init --team"] {
        let terminal = with_rules(rules);
        assert_eq!(terminal.run(setup).code, 0);
        let suggested = || terminal.json("guard suggest")["suggestions"].as_array().unwrap().len();
        let (screen, _) = attend(&terminal, "review", &json!(["d", "u", "d", "s"]));
        assert!(screen.ends_with("1 decided, 1 left\n"), "{screen}");
        assert_eq!((suggested(), terminal.read("MEMORY.md").as_str()), (1, rules));

        terminal.run("rewrite force 'Do not run `git push --force`'");
        assert_eq!(suggested(), 1);
        terminal.run("rewrite force 'Do not run `git push --mirror`'");
        assert_eq!(suggested(), 2);
    }
}

#[test]
fn a_dismissal_outlasts_a_promotion() {
    let terminal = Terminal::new();
    terminal.run("observe 'Never force push'");
    for file in 0..8 {
        terminal.run(&format!("confirm force --file {file}.rs"));
    }
    let (screen, _) = attend(&terminal, "review", &json!(["d", "p"]));
    assert!(screen.ends_with("2 decided, 0 left\n"), "{screen}");
}

#[test]
fn a_personal_rules_guard_is_dismissed_outside_a_project() {
    let terminal = Terminal::new();
    terminal.run("correct 'Never force push' --global");
    let (screen, _) = attend(&terminal, "review", &json!(["d"]));
    assert!(screen.ends_with("1 decided, 0 left\n"), "{screen}");
}

#[test]
fn unattended_it_lists_and_changes_nothing() {
    let terminal = with_one_of_each();
    let before = terminal.read("MEMORY.md");
    let listed = terminal.run_with_input("review", "aa21px").stdout;
    assert!(listed.contains("6 decisions wait") && listed.contains("Seal handler"), "{listed}");
    assert!(attend(&terminal, "review --json", &json!([])).0.starts_with("{\"questions\":"));
    attend(&terminal, "review --dry-run", &json!(["a", "u", "a", "a", "2", "1", "p", "x"]));
    assert_eq!(topics(&terminal), ["proposal", "guard", "conflict", "copy", "promotion", "stale"]);
    assert_eq!(terminal.read("MEMORY.md"), before);
}

#[test]
fn undo_takes_decisions_back_and_asks_again() {
    let terminal = with_one_of_each();
    let before = terminal.read("MEMORY.md");
    let keys = json!(["a", "a", "1", "u", "u", "u", "uq"]);
    let (screen, _) = attend(&terminal, "review", &keys);
    assert_eq!(screen.matches("1/6 proposal").count(), 2, "{screen}");
    assert_eq!((terminal.read("MEMORY.md"), topics(&terminal).len()), (before, 6));
}

#[test]
fn undo_in_a_folder_that_was_no_project_spares_the_users_own_rules() {
    let rules = "- Never run `git push --force`\n- Never run `git reset --hard`\n";
    for is_home in [false, true] {
        let mut terminal = Terminal::new();
        if is_home {
            let home = terminal.path("");
            terminal = terminal.with("HOME", home.to_str().unwrap());
        }
        terminal.write("AGENTS.md", rules);
        assert_eq!(terminal.run("correct 'Answer in German' --global").code, 0);
        attend(&terminal, "review", &json!(["a", "u", "q"]));
        assert_eq!(terminal.read("AGENTS.md"), rules);

        terminal.run("correct 'Pin versions'");
        terminal.run("undo");
        let listed = terminal.run("list").stdout;
        assert!(listed.contains("Answer in German") && !listed.contains("Pin"), "{listed}");
    }
}

#[test]
fn a_question_that_became_moot_is_not_asked() {
    let terminal = with_rules(&format!("{CONFLICT}- Always use tabs for indentation\n"));
    assert!(topics(&terminal).contains(&"copy".into()));
    let (screen, _) = attend(&terminal, "review", &json!(["2", "1"]));
    assert!(!screen.contains("copy:"), "{screen}");
    assert_eq!(terminal.read("MEMORY.md"), "- Never use tabs for indentation\n");
}

#[test]
fn copies_that_different_readers_need_are_not_asked_about() {
    let terminal = Terminal::new();
    assert_eq!(terminal.run("correct 'Keep migrations reversible' --global").code, 0);
    terminal.write("CLAUDE.md", "- Keep migrations reversible\n");
    terminal.write("AGENTS.md", "- Keep migrations reversible\n");
    assert_eq!(topics(&terminal), [""; 0]);
}

#[test]
fn a_recurring_gotcha_is_promoted() {
    let terminal = Terminal::new();
    for day in 1..=3 {
        terminal.run(&format!("--now 2026-06-0{day} log gotcha 'The clock drifts after sleep'"));
    }
    attend(&terminal, "review", &json!(["p"]));
    assert!(terminal.read("MEMORY.md").contains("The clock drifts"));
}

#[test]
fn an_edit_made_while_it_asks_is_respected() {
    let terminal = with_rules(CONFLICT);
    let edited = "- Always use tabs for indentation\n- Keep migrations reversible\n";
    let answers = json!([{"path": "MEMORY.md", "text": edited}, "1"]);
    assert!(attend(&terminal, "review", &answers).0.contains("nothing was done"));
    assert_eq!(terminal.read("MEMORY.md"), edited);
}

#[test]
fn every_way_out_keeps_what_was_decided() {
    let ways = [json!("q"), json!("\u{3}"), json!("\u{4}"), json!("\u{1b}"), Value::Null];
    for (way, expected) in ways.into_iter().zip([0, 130, 0, 0, 0]) {
        let terminal = with_rules(CONFLICT);
        terminal.run("proposals add 'Freeze the clock in benchmarks'");
        assert_eq!(attend(&terminal, "review", &json!(["a", way])).1, expected, "{way}");
        assert_eq!(topics(&terminal), ["conflict"]);
    }
}

#[test]
fn stray_keys_decide_nothing() {
    let terminal = with_rules(CONFLICT);
    attend(&terminal, "review", &json!(["\r aé\u{1b}[A\u{1b}[1;2A\u{1b}[15;2~q"]));
    assert_eq!(terminal.read("MEMORY.md"), CONFLICT);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let terminal = with_rules(&CONFLICT.replace('\n', " \u{1b}]0;x\u{7}\u{9b}\u{8}\n"));
    let (screen, _) = attend(&terminal, "review", &json!(["1"]));
    assert!(screen.contains("Deleted"), "{screen}");
    assert!(screen.chars().all(|c| c == '\n' || !c.is_control()), "{screen:?}");
}

#[test]
fn proposals_walks_through_proposals_alone_and_edits_one() {
    let terminal = with_rules(CONFLICT);
    terminal.run("proposals add 'Freeze the clock in benchmarks'");
    let answers = json!(["e", "\u{4}", "e", "Freeze every clock\n", "nowhere\n", "agents\n"]);
    let (screen, _) = attend(&terminal, "proposals", &answers);
    assert!(screen.contains("is not known") && screen.ends_with("1 decided, 0 left\n"), "{screen}");
    assert!(terminal.read("AGENTS.md").contains("Freeze every clock"));
}

#[test]
fn an_import_asks_which_side_stays() {
    let (theirs, ours) = (Terminal::new(), Terminal::new());
    theirs.run("observe 'Never use tabs for indentation'");
    for file in 0..5 {
        theirs.run(&format!("confirm tabs --file {file}.rs"));
    }
    ours.write("theirs.md", theirs.run("export -o -").stdout);
    ours.run("observe 'Always use tabs for indentation'");
    assert_eq!(attend(&ours, "import theirs.md", &json!(["\u{3}"])).1, 1);
    assert_eq!(attend(&ours, "import theirs.md", &json!(["t"])).1, 0);
    assert!(ours.run("list").stdout.contains("Never use tabs"));
}
