//! Lessons in other people's files take part in every command, and are edited only when named.

use serde_json::json;

use crate::{
    reports::{findings, message},
    terminal::Terminal,
};

const LESSONS: &str = "tasks/lessons.md";
const TEXT: &str = "# Lessons\r\n\r\n## Tooling [0.1]\r\n\r\n* Use pnpm over npm\r\n\
                    * Run the linter before each commit\r\n* Keep migrations reversible";

fn with_lessons() -> Terminal {
    let terminal = Terminal::in_git();
    terminal.write(LESSONS, TEXT);
    terminal
}

fn codes(terminal: &Terminal, command: &str) -> Vec<String> {
    let notices = terminal.json(command)["notices"].as_array().unwrap().clone();
    notices.iter().map(|notice| notice["code"].as_str().unwrap().into()).collect()
}

#[test]
fn status_init_and_list_say_where_each_was_found() {
    let terminal = with_lessons();
    let files = json!([{"path": LESSONS, "kind": "rule", "count": 3}]);
    assert_eq!(terminal.json("status")["files"], files);
    assert_eq!(terminal.json("init")["files"], files);
    let first = &terminal.json("list")["entries"][0];
    assert_eq!((&first["path"], &first["line"]), (&json!(LESSONS), &json!(5)));
}

#[test]
fn a_correction_that_a_found_rule_makes_already_adds_no_copy() {
    let terminal = with_lessons();
    terminal.write("AGENTS.md", "- Never commit to trunk. Open a pull request for every change.\n");
    for rule in ["Always use pnpm over npm", "Never commit to trunk"] {
        assert_eq!(codes(&terminal, &format!("correct '{rule}'")), ["already-rule"]);
    }
    assert_eq!(terminal.json("status")["health"]["rules"], 4);
}

#[test]
fn the_opposite_of_a_found_rule_is_reported() {
    for command in ["correct", "observe"] {
        let told = codes(&with_lessons(), &format!("{command} 'Use npm over pnpm'"));
        assert!(told.contains(&"conflict".into()), "{command}: {told:?}");
    }
}

#[test]
fn a_file_of_lessons_is_imported_less_what_is_here() {
    let terminal = with_lessons();
    terminal.write("theirs.txt", "# Lessons\n\n- Use pnpm over npm\n- Sign every release tag\n");
    let said = terminal.run("import theirs.txt").stdout;
    assert!(said.contains("1 added, 1 already here"), "{said}");
}

#[test]
fn check_warns_once_for_each_file_and_kind() {
    let terminal = with_lessons();
    terminal.write("MEMORY.md", "- Use pnpm over npm\n- Keep migrations reversible\n");
    let more = "\n* Start from `src/a.rs` for routes\n* Put fixtures in `src/b.rs` only\n";
    let token = ["ghp", "Zq3Lr8Xw1Tb6Nv4Kd9Hs2Mf7Gc5Jy0Pe3Ua8"].join("_");
    terminal.write(LESSONS, format!("{TEXT}{more}\n{token}\n"));
    for code in ["duplicate", "missing-path"] {
        let [found] = &findings(&terminal, code)[..] else { panic!("{code}") };
        assert_eq!(found["path"], LESSONS);
        assert!(message(found).contains("first of 2"), "{found}");
    }
    assert_eq!(findings(&terminal, "secret")[0]["severity"], "warning");
    assert_eq!(terminal.run("check").code, 0);
}

#[test]
fn no_other_command_edits_a_file_that_was_found() {
    let terminal = with_lessons();
    let agents = "## Style [0.2]\n\n* Wrap comments at eighty columns\n";
    terminal.write("AGENTS.md", agents);
    let memory = "- Squash before merging\n";
    terminal.write(".claude/memory/MEMORY.md", memory);
    terminal.write("MEMORY.md", memory.replace("Squash", "Test"));
    let steps = json!([{"op": "correct", "rule": "Run the linter before each commit"}]);
    terminal.write("steps.json", steps.to_string());
    terminal.write("theirs.md", "- Use npm over pnpm | confidence: 0.9 | seen: 9\n");
    for (command, exit) in [
        ("init", 0),
        ("correct 'Use pnpm over npm' --because 'it is faster'", 0),
        ("correct 'Wrap comments at eighty columns'", 0),
        ("correct 'Squash before merging'", 0),
        ("correct 'Use yarn' --replace 'Use pnpm over npm'", 1),
        ("observe 'Keep migrations reversible'", 0),
        ("confirm 'Run the linter'", 0),
        ("sweep --stale", 0),
        ("promote 'Keep migrations reversible' --force", 0),
        ("import theirs.md --keep theirs", 0),
        ("check --fix", 0),
        ("debrief steps.json", 0),
    ] {
        let run = terminal.run(command);
        assert_eq!(run.code, exit, "{command}: {}", run.stderr);
        assert_eq!(terminal.read(LESSONS), TEXT, "{command}");
        assert_eq!(terminal.read("AGENTS.md"), agents, "{command}");
        assert_eq!(terminal.read(".claude/memory/MEMORY.md"), memory, "{command}");
    }
    assert!(terminal.git(&format!("check-attr merge {LESSONS}")).contains("unspecified"));
}

#[test]
fn forget_and_rewrite_change_the_named_lines_alone_and_can_be_undone() {
    let terminal = with_lessons();
    for (command, expected) in [
        ("forget 'Use pnpm over npm'", TEXT.replace("* Use pnpm over npm\r\n", "")),
        ("rewrite 'Use pnpm' 'Use bun over npm'", TEXT.replace("pnpm", "bun")),
    ] {
        assert_eq!(terminal.run(command).code, 0, "{command}");
        assert_eq!(terminal.read(LESSONS), expected);
        terminal.run("undo");
        assert_eq!(terminal.read(LESSONS), TEXT);
    }
}

#[test]
fn the_instructions_that_init_writes_are_no_rules() {
    let terminal = Terminal::new();
    terminal.run("init --host opencode --host cursor --host codex --host gemini --host claude");
    assert!(terminal.read("AGENTS.md").contains("instinct:begin"));
    assert_eq!(terminal.json("status")["rules"], json!([]));
}

#[test]
fn an_index_is_warned_once_of_its_missing_notes() {
    let terminal = Terminal::in_git();
    let index = "- [Tags](tags.md) — sign\n- [Gone](gone.md) — a\n- [Lost](lost.md) — b\n";
    terminal.write(".claude/memory/MEMORY.md", index);
    terminal.write(".claude/memory/tags.md", "Sign every release tag.\n");
    let report = terminal.json("check");
    let all = report["diagnostics"].as_array().unwrap();
    let missing: Vec<_> = all.iter().filter(|found| found["code"] == "missing-path").collect();
    assert_eq!(missing.len(), 1, "{report}");
    assert_eq!(missing[0]["line"], 2);
}

#[test]
fn a_memory_file_of_prose_takes_a_rule_and_keeps_its_own() {
    let prose = "The staging database is shared with billing.\n\nReleases go out on Tuesdays.\n";
    for start in ["", "# Memory\n\nNotes on this project.\n\n"] {
        let terminal = Terminal::new();
        terminal.write("MEMORY.md", format!("{start}{prose}"));
        assert_eq!(terminal.run("correct 'Use pnpm'").code, 0);
        assert_eq!(terminal.json("list")["entries"].as_array().unwrap().len(), 3, "{start}");
    }
}
