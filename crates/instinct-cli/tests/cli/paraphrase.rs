//! We find the lessons that may be one, or at odds, and the agent or the user judges.

use serde_json::{Value, json};

use crate::{mcp::answers, terminal::Terminal};

const ALL_TESTS: &str = "Run all tests: `pnpm test`";
const EVALS: &str = "Evals run with `pnpm test-ai`, not `pnpm test`";

fn with_rules(rules: &[&str]) -> Terminal {
    let terminal = Terminal::in_git();
    for rule in rules {
        assert_eq!(terminal.run(&format!("correct '{rule}'")).code, 0);
    }
    terminal
}

fn texts(entries: &Value) -> Vec<&str> {
    entries.as_array().unwrap().iter().map(|entry| entry["text"].as_str().unwrap()).collect()
}

fn warns_of(terminal: &Terminal, code: &str) -> bool {
    terminal.json("check")["diagnostics"].as_array().unwrap().iter().any(|d| d["code"] == code)
}

#[test]
fn a_rewording_is_answered_with_the_original() {
    let terminal = with_rules(&["Never mock the database in tests", "Sign release tags"]);
    let original = terminal.json("list")["entries"][0].clone();
    for command in ["observe", "correct", "observe --dry-run", "correct --dry-run"] {
        let command = format!("{command} 'Integration suites talk to a real database'");
        let answer = terminal.json(&command);
        assert_eq!(answer["nearest"], json!([original]), "{command}");
        if !answer["op"].is_null() {
            terminal.run("undo");
        }
    }
    let text = terminal.run("correct 'Suites talk to a real database'").stdout;
    for part in ["Never mock the database", "instinct merge ID", "--replace ID"] {
        assert!(text.contains(part), "{text}");
    }
    assert_eq!(terminal.json("observe 'Prefer small functions'")["nearest"], json!([]));
}

#[test]
fn three_at_most_are_offered() {
    let terminal = with_rules(&["Cache fonts", "Cache icons", "Cache maps", "Cache tiles"]);
    let nearest = &terminal.json("observe 'Expire tiles from the cache weekly'")["nearest"];
    assert_eq!(texts(nearest), ["Cache tiles", "Cache maps", "Cache fonts"]);
}

#[test]
fn merged_and_narrowed_rules_keep_their_guards_and_counts() {
    let terminal = with_rules(&["Install with pnpm", "Install with pnpm", "Stay away from yarn"]);
    assert_eq!(terminal.run("guard add 'from yarn' --command yarn").code, 0);
    terminal.run("observe 'The lock file belongs to one tool'");
    assert_eq!(terminal.run("merge 'Install with' 'from yarn'").code, 0);
    assert_eq!(terminal.run("merge 'lock file' 'Install with'").code, 0);
    let narrowed = terminal.json("narrow 'Install with' 'Install web packages with pnpm'");
    assert_eq!(narrowed["entries"][0]["corrected"], 3);
    assert_eq!(narrowed["entries"][0]["guards"].as_array().unwrap().len(), 1);
    assert_eq!(texts(&terminal.json("list")["entries"]), ["Install web packages with pnpm"]);
    assert_eq!(texts(&terminal.json("list --archived")["entries"]).len(), 2);
}

#[test]
fn a_found_rule_that_was_merged_away_is_restored_to_its_file() {
    let terminal = Terminal::in_git();
    terminal.write("tasks/lessons.md", "# Lessons\n\n- Sign release tags\n- Tags need GPG\n");
    terminal.write(".cursorrules", "- Keep functions short\n");
    assert_eq!(terminal.run("merge 'Sign release' GPG").code, 0);
    assert_eq!(terminal.read("tasks/lessons.md"), "# Lessons\n\n- Sign release tags\n");
    assert_eq!(terminal.json("restore GPG")["entries"][0]["path"], "tasks/lessons.md");
}

#[test]
fn a_suspected_conflict_withdraws_no_rule() {
    let terminal = with_rules(&[ALL_TESTS, EVALS]);
    let context = terminal.run("context").stdout;
    let (rules, conflicts) = context.split_once("## Conflicts").unwrap();
    assert!(rules.contains(ALL_TESTS) && rules.contains(EVALS), "{context}");
    assert!(conflicts.contains("instinct both-hold"), "{context}");
}

#[test]
fn an_answer_that_both_hold_silences_that_pair_until_one_is_reworded() {
    let similar = ["Pin base images by digest", "Pin Docker base images by digest"];
    let terminal = with_rules(&[ALL_TESTS, EVALS, similar[0], similar[1]]);
    assert_eq!(terminal.run("both-hold Evals 'all tests'").code, 0);
    assert!(!warns_of(&terminal, "conflict") && warns_of(&terminal, "similar"));
    assert_eq!(terminal.json("status")["health"]["conflicts"], json!([]));
    assert!(!terminal.run("context").stdout.contains("Conflicts"));
    assert!(!terminal.run(&format!("correct '{EVALS}'")).stdout.contains(ALL_TESTS));
    assert_eq!(terminal.json("both-hold 'all tests' Evals")["changed"], json!([]));
    assert_eq!(terminal.run("both-hold Evals Evals").code, 1);

    terminal.run("both-hold 'Pin base' Docker");
    assert!(!warns_of(&terminal, "similar"));
    terminal.run("rewrite Docker 'Pin container base images by digest'");
    assert!(warns_of(&terminal, "similar"));
}

#[test]
fn answers_from_two_branches_merge_without_a_driver() {
    let terminal = with_rules(&[ALL_TESTS, EVALS, "Use tabs", "Never use tabs"]);
    let commit = |name: &str| {
        terminal.git("add -A");
        terminal.git(&format!("commit -qm {name}"));
    };
    commit("rules");
    terminal.git("branch theirs");
    terminal.run("both-hold Evals 'all tests'");
    commit("ours");
    terminal.git("checkout -q theirs");
    terminal.run("both-hold 'all tests' Evals");
    terminal.run("both-hold 'Use tabs' Never");
    commit("theirs");
    terminal.git("merge -q --no-edit -");
    assert!(!warns_of(&terminal, "conflict"));
}

#[test]
fn a_global_instinct_is_seen_again_once_both_hold() {
    let terminal = with_rules(&["Never use tabs"]);
    terminal.run("observe --global 'Use tabs for Go' --when 'indenting code'");
    assert_eq!(texts(&terminal.json("list")["entries"]).len(), 1);
    let answer = terminal.json("both-hold Never 'for Go'");
    assert_eq!(texts(&terminal.json("list")["entries"]).len(), 2);
    assert!(!terminal.read(answer["changed"][0].as_str().unwrap()).contains("for Go"));
}

#[test]
fn one_everyday_word_in_common_is_no_rewording() {
    let terminal =
        with_rules(&["Ask the release manager before you change any of the signing keys"]);
    assert_eq!(terminal.json("observe 'Change fonts in the theme'")["nearest"], json!([]));
}

#[test]
fn each_capture_of_a_debrief_gets_its_nearest() {
    let terminal = with_rules(&["Never mock the database", "Sign release tags"]);
    let commands = ["Suites need a real database", "Tags need GPG", "Prefer small functions"]
        .map(|text| json!({"op": "observe", "text": text}));
    let answer = &answers(&terminal, "mcp", &[("debrief", json!({"commands": commands}))])[0];
    let each = answer["nearest_each"].as_array().unwrap();
    let nearest: Vec<_> = each.iter().map(|one| texts(&one["nearest"])).collect();
    assert_eq!(nearest, [["Never mock the database"], ["Sign release tags"]]);
    assert_eq!(each[1]["id"], answer["entries"][1]["id"]);
}

#[test]
fn an_agent_records_that_both_hold() {
    let terminal = with_rules(&[ALL_TESTS, EVALS]);
    let call = json!({"op": "both-hold", "ref": "Evals", "with": "all tests"});
    answers(&terminal, "mcp", &[("evidence", call.clone())]);
    assert!(!warns_of(&terminal, "conflict"));
    terminal.run("undo");
    assert!(warns_of(&terminal, "conflict"));
    answers(&terminal, "mcp", &[("debrief", json!({"commands": [call]}))]);
    assert!(!warns_of(&terminal, "conflict"));
}

#[test]
fn a_suspected_conflict_hides_no_rule_of_the_users_own() {
    let terminal = with_rules(&["Use tabs"]);
    terminal.write("../.claude/CLAUDE.md", "- Never use tabs\n- Never use yarn\n");
    terminal.run("observe 'Use yarn'");
    let listed = terminal.json("list");
    let listed = texts(&listed["entries"]);
    assert!(listed.contains(&"Never use tabs") && listed.contains(&"Never use yarn"), "{listed:?}");
}
