use serde_json::{Value, json};

use crate::terminal::Terminal;

const RULE: &str = "Use pnpm, never npm";
const CORRECT: &str =
    "correct 'Use pnpm, never npm' --because 'One lock file' --command 'npm install'";

/// A repository with the linked work trees `../a` and `../b`.
fn trees() -> Terminal {
    with_trees(Terminal::in_git())
}

/// The same in team mode.
fn teams_trees() -> Terminal {
    let terminal = Terminal::in_git();
    terminal.run("init --team");
    terminal.git("add -A");
    terminal.git("commit -qm Team");
    with_trees(terminal)
}

fn with_trees(terminal: Terminal) -> Terminal {
    ["a", "b"].iter().for_each(|name| _ = terminal.git(&format!("worktree add -q ../{name}")));
    terminal
}

fn hook(terminal: &Terminal, tree: &str, mut event: Value) -> String {
    event["cwd"] = json!(terminal.path(tree));
    event["session_id"] = json!(format!("in {tree}"));
    terminal.run_with_input("hook", event.to_string()).stdout
}

fn npm_install(terminal: &Terminal, tree: &str) -> String {
    let call = json!({"hook_event_name": "PreToolUse", "tool_name": "Bash",
        "tool_input": {"command": "npm install"}});
    hook(terminal, tree, call)
}

fn times_told(terminal: &Terminal, tree: &str) -> usize {
    let context = terminal.json(&format!("-C {tree} context"));
    context["entries"].as_array().unwrap().iter().filter(|entry| entry["text"] == RULE).count()
}

#[test]
fn a_rule_and_its_guard_reach_the_other_work_trees_at_once() {
    let terminal = trees();
    assert!(!npm_install(&terminal, "../b").contains("paused"));
    terminal.run(&format!("-C ../a {CORRECT}"));
    assert!(npm_install(&terminal, "../b").contains("paused"));
    let start = json!({"hook_event_name": "SessionStart", "source": "startup"});
    assert!(hook(&terminal, "../b", start).contains("One lock file"));
    let prompt = json!({"hook_event_name": "UserPromptSubmit", "prompt": "use npm or pnpm here?"});
    assert!(hook(&terminal, ".", prompt).contains(RULE));
    assert_eq!(terminal.git("-C ../b status --porcelain"), "");
}

#[test]
fn a_rule_of_the_first_linked_work_tree_reaches_a_session_that_is_under_way() {
    let terminal = Terminal::in_git();
    terminal.run("observe 'Keep the views small'");
    let prompt = |text: &str| json!({"hook_event_name": "UserPromptSubmit", "prompt": text});
    for text in ["fill the list of files", "and then the cache", "and read it"] {
        hook(&terminal, ".", prompt(text));
        npm_install(&terminal, ".");
    }
    terminal.git("worktree add -q ../a");
    terminal.run(&format!("-C ../a {CORRECT}"));
    assert!(hook(&terminal, ".", prompt("use npm or pnpm here?")).contains(RULE));
    assert!(npm_install(&terminal, ".").contains("paused"));
}

#[test]
fn a_new_work_tree_gets_what_was_not_committed_and_a_merge_shows_it_once() {
    let terminal = Terminal::in_git();
    terminal.run(CORRECT);
    terminal.git("worktree add -q ../a");
    assert_eq!(times_told(&terminal, "../a"), 1);
    terminal.git("add -A");
    terminal.git("commit -qm Rule");
    terminal.git("-C ../a merge -q main");
    assert_eq!([".", "../a"].map(|tree| times_told(&terminal, tree)), [1, 1]);
    terminal.run(&format!("-C ../a forget '{RULE}'"));
    assert_eq!(times_told(&terminal, "../a"), 0);
}

#[test]
fn what_any_work_tree_took_back_stays_away_until_it_is_said_again() {
    let forget = format!("forget '{RULE}'");
    let replace = "correct 'Install with bun' --replace pnpm";
    for (tree, command) in
        [("a", "undo"), ("a", &forget), ("a", replace), ("b", &forget), ("b", replace)]
    {
        for terminal in [trees(), teams_trees()] {
            terminal.run(&format!("-C ../a {CORRECT}"));
            assert_eq!(terminal.run(&format!("-C ../{tree} {command}")).code, 0, "{command}");
            assert_eq!([".", "../b"].map(|tree| times_told(&terminal, tree)), [0, 0], "{command}");
            terminal.run(&format!("-C ../a {CORRECT}"));
            assert_eq!([".", "../b"].map(|tree| times_told(&terminal, tree)), [1, 1], "{command}");
        }
    }
}

#[test]
fn a_rule_outlives_the_last_linked_work_tree() {
    let terminal = Terminal::in_git();
    terminal.git("worktree add -q ../a");
    terminal.run(&format!("-C ../a {CORRECT}"));
    terminal.git("worktree remove --force ../a");
    let prompt = json!({"hook_event_name": "UserPromptSubmit", "prompt": "use npm or pnpm here?"});
    assert!(hook(&terminal, ".", prompt).contains(RULE));
}

#[test]
fn a_guard_that_was_undone_is_lent_no_more() {
    let terminal = trees();
    terminal.run(&format!("correct '{RULE}'"));
    terminal.run("guard add pnpm --command 'npm install'");
    assert!(npm_install(&terminal, "../a").contains("paused"));
    terminal.run("undo");
    assert!(!npm_install(&terminal, "../b").contains("paused"));
}

#[test]
fn a_pending_change_is_lent_and_shows_once_through_a_merge() {
    let terminal = teams_trees();
    terminal.run(&format!("-C ../a {CORRECT}"));
    assert!(npm_install(&terminal, "../b").contains("paused"));
    terminal.git("-C ../a add -A");
    terminal.git("-C ../a commit -qm Rule");
    terminal.git("merge -q a");
    assert_eq!([".", "../a", "../b"].map(|tree| times_told(&terminal, tree)), [1, 1, 1]);
    terminal.run("correct --global 'Answer me in German'");
    assert!(terminal.run("-C ../b context").stdout.contains("German"));
    assert_eq!(terminal.git("status --porcelain"), "");
}

#[test]
fn a_debrief_can_replace_a_borrowed_rule() {
    let terminal = trees();
    terminal.run(&format!("-C ../a {CORRECT}"));
    let steps = json!([{"op": "correct", "rule": "Install with bun", "replace": "pnpm"}]);
    assert_eq!(terminal.run_with_input("debrief -", steps.to_string()).code, 0);
    assert_eq!(times_told(&terminal, "../b"), 0);
    assert!(terminal.run("-C ../b context").stdout.contains("Install with bun"));
}

#[test]
fn forgetting_a_borrowed_rule_can_be_undone() {
    let terminal = trees();
    terminal.run(&format!("-C ../a {CORRECT}"));
    terminal.run(&format!("-C ../b forget '{RULE}'"));
    terminal.run("-C ../b undo");
    assert_eq!([".", "../b"].map(|tree| times_told(&terminal, tree)), [1, 1]);
}

#[test]
fn a_rule_that_was_deleted_by_hand_is_lent_no_more() {
    let terminal = trees();
    let path = terminal.json(CORRECT)["entries"][0]["path"].as_str().unwrap().to_owned();
    terminal.write(&path, "");
    assert_eq!([".", "../b"].map(|tree| times_told(&terminal, tree)), [0, 0]);
}

#[test]
fn an_isolated_work_tree_neither_lends_nor_borrows() {
    let terminal = trees();
    terminal.write("../a/.claude/instinct.yaml", "work_trees: isolated\n");
    terminal.run(&format!("-C ../a {CORRECT}"));
    assert_eq!(times_told(&terminal, "../b"), 0);
    terminal.run("correct 'Freeze the clock in tests'");
    assert!(!terminal.run("-C ../a context").stdout.contains("Freeze"));
}

#[test]
fn damaged_shared_state_costs_only_itself() {
    let terminal = trees();
    terminal.write(".git/instinct/rules.json", "{\"rules\": [");
    assert_eq!(terminal.run(CORRECT).code, 0);
    assert_eq!(times_told(&terminal, "../a"), 1);
}

#[test]
fn proposals_and_counts_outlive_their_work_tree() {
    let terminal = trees();
    terminal.run(CORRECT);
    terminal.run("-C ../a session start");
    npm_install(&terminal, "../a");
    let prompt = "No, never push to main. From now on always open a pull request.";
    hook(&terminal, "../a", json!({"hook_event_name": "UserPromptSubmit", "prompt": prompt}));
    let pending =
        |tree: &str| terminal.json(&format!("-C {tree} proposals list"))["proposals"].clone();
    let left = pending("../a");
    assert!(left[0]["pattern"].is_string(), "{left}");
    assert_eq!(pending("."), json!([]));

    terminal.git("worktree remove --force ../a");
    assert_eq!(pending("."), left);
    assert!(terminal.json("show pnpm").to_string().contains("\"paused\":1"));
    assert_eq!(terminal.run("proposals dismiss 1").code, 0);
    assert_eq!(pending(".").as_array().unwrap().len(), left.as_array().unwrap().len() - 1);
    assert_eq!(pending("../b"), json!([]));
}

#[test]
fn check_names_a_clone_without_the_driver_and_init_says_when_git_refuses() {
    let terminal = Terminal::in_git();
    let is_named = || terminal.json("check").to_string().contains("no-merge-driver");
    assert!(!is_named());
    terminal.write(".git/config.lock", "");
    assert!(terminal.run("init --host claude").stdout.contains("Could not change merge.instinct"));
    assert!(is_named());
    std::fs::remove_file(terminal.path(".git/config.lock")).unwrap();
    terminal.run("init");
    assert!(!is_named());
}

#[test]
fn refusals_that_came_with_a_clone_decline_nothing() {
    const REFUSALS: &str = ".claude/.instinct/declined-rules";
    let elsewhere = trees();
    elsewhere.run(&format!("-C ../a {CORRECT}"));
    assert_eq!(elsewhere.run(&format!("forget '{RULE}'")).code, 0);

    let terminal = trees();
    terminal.write(REFUSALS, elsewhere.read(REFUSALS));
    terminal.git(&format!("add --force {REFUSALS}"));
    terminal.run(&format!("-C ../a {CORRECT}"));
    assert_eq!([".", "../b"].map(|tree| times_told(&terminal, tree)), [1, 1]);

    terminal.write("Makefile", "all:\n");
    std::fs::remove_file(terminal.path(REFUSALS)).unwrap();
    std::os::unix::fs::symlink("../../Makefile", terminal.path(REFUSALS)).unwrap();
    assert!(terminal.transcript(&format!("--json forget '{RULE}'")).contains("linked-state"));
    assert_eq!(terminal.read("Makefile"), "all:\n");
}

#[test]
fn a_fix_outlives_its_work_tree() {
    let terminal = trees();
    terminal.run(CORRECT);
    terminal.run("-C ../a session start");
    let call = |event: &str, command: &str, error: &str| {
        json!({"hook_event_name": event, "tool_name": "Bash", "error": error,
            "tool_input": {"command": command}})
    };
    let failure = call("PostToolUseFailure", "jest a", "bash: jest: command not found");
    hook(&terminal, "../a", failure.clone());
    hook(&terminal, "../a", call("PostToolUse", "npx jest a", ""));
    terminal.git("worktree remove --force ../a");
    assert!(hook(&terminal, ".", failure).contains("What worked then"));
}

#[test]
fn a_recall_outlives_its_work_tree() {
    let terminal = Terminal::in_git();
    let mut rules: Vec<_> = (1..=60).map(|n| format!("- Keep module {n} small\n")).collect();
    rules.insert(30, "- Run migrations with sqlx\n".into());
    terminal.write("MEMORY.md", rules.concat());
    terminal.git("add -A");
    terminal.git("commit -qm Rules");
    let terminal = with_trees(terminal);
    let has_room = || terminal.run("context --budget 600").stdout.contains("sqlx");
    assert!(!has_room());
    terminal.run("-C ../a session start");
    let prompt = "run the migrations with sqlx";
    hook(&terminal, "../a", json!({"hook_event_name": "UserPromptSubmit", "prompt": prompt}));
    terminal.git("worktree remove --force ../a");
    assert!(has_room());
}
