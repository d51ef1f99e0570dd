use std::fs;

use serde_json::Value;

use crate::terminal::Terminal;

const GLOBAL: &str = "../global";
const ECC: &str = "../.local/share/ecc-homunculus";

/// One user, with the repositories `project`, `../b` and `../c`.
fn user() -> Terminal {
    let terminal = Terminal::in_git();
    ["b", "c"].iter().for_each(|name| _ = terminal.git(&format!("init --quiet ../{name}")));
    let home = terminal.path("").with_file_name("global");
    terminal.with("INSTINCT_HOME", home.to_str().unwrap())
}

fn instinct(id: &str, text: &str, more: &str) -> String {
    format!("---\nid: {id}\nconfidence: 0.8\n{more}---\n\n## Action\n{text}\n")
}

fn listed(terminal: &Terminal, arguments: &str) -> Vec<String> {
    let answer = terminal.json(&format!("list {arguments}"));
    let line = |entry: &Value| {
        format!("{}: {}", entry["scope"].as_str().unwrap(), entry["text"].as_str().unwrap())
    };
    answer["entries"].as_array().unwrap().iter().map(line).collect()
}

fn refusal(terminal: &Terminal, arguments: &str) -> Value {
    terminal.json(arguments)["error"]["code"].clone()
}

#[test]
fn a_lesson_of_two_projects_becomes_global_when_asked() {
    let terminal = user();
    terminal.run("observe 'Use pnpm over npm' --endorsed");
    assert_eq!(refusal(&terminal, "promote pnpm --global"), "not-ready");
    terminal
        .run("-C ../b observe 'Always use pnpm over npm' --format frontmatter --confidence 0.9");
    assert_eq!(listed(&terminal, "-C ../c"), [""; 0]);
    assert_eq!(terminal.json("promote --global")["notices"][0]["code"], "promotion-candidate");

    assert_eq!(terminal.json("promote pnpm --global")["entries"][0]["confidence"], 0.85);
    assert!(
        terminal
            .read(&format!("{GLOBAL}/instincts/use-pnpm-over-npm.md"))
            .contains("\nscope: global\n")
    );
    assert_eq!(listed(&terminal, "-C ../c"), ["global: Use pnpm over npm"]);
    assert_eq!(listed(&terminal, ""), ["global: Use pnpm over npm"]);
    terminal.run("-C ../b sweep");
    assert_eq!(listed(&terminal, "-C ../b"), ["global: Use pnpm over npm"]);

    terminal.run("undo");
    assert_eq!(listed(&terminal, ""), ["project: Use pnpm over npm"]);
}

#[test]
fn an_imported_copy_is_no_second_projects_evidence() {
    let terminal = user();
    terminal.run("observe 'Pin the toolchain' --endorsed");
    terminal.write(
        "../b/.claude/instincts/pin.md",
        instinct("pin", "Pin the toolchain", "source: imported from project\n"),
    );
    terminal.run("-C ../b session start");
    assert_eq!(refusal(&terminal, "promote toolchain --global"), "not-ready");
    terminal.run("-C ../b confirm pin");
    assert_eq!(terminal.run("promote toolchain --global").code, 0);
}

#[test]
fn opposite_advice_under_one_id_is_not_averaged() {
    let terminal = user();
    terminal.run("observe 'Use npm' --id packages --confidence 0.9");
    terminal.run("-C ../b observe 'Never use npm' --id packages --confidence 0.9");
    assert_eq!(refusal(&terminal, "promote packages --global"), "not-ready");
    terminal.run("-C ../c observe 'Install with npm' --id packages --confidence 0.7");
    assert_eq!(terminal.json("promote packages --global")["entries"][0]["confidence"], 0.8);
}

#[test]
fn work_trees_and_clones_are_one_project_and_a_deleted_one_is_skipped() {
    let terminal = user();
    terminal.git("worktree add --quiet ../tree");
    terminal.git("remote add origin git@example.com:Acme/Widgets.git");
    terminal.git("-C ../b remote add origin https://example.com/acme/widgets");
    for folder in [".", "../tree", "../b", "../c"] {
        terminal.run(&format!("-C {folder} observe 'Pin the toolchain' --endorsed"));
    }
    fs::remove_dir_all(terminal.path("../c")).unwrap();
    let notices = &terminal.json("promote --global")["notices"];
    assert_eq!([&notices[0]["code"], &notices[1]["code"]], ["project-gone", "no-candidates"]);
}

#[test]
fn a_projects_lesson_hides_a_global_one_with_its_id_or_the_opposite_advice() {
    let terminal = user();
    terminal.run("observe 'Use pnpm' --global");
    terminal.run("observe 'Squash on merge' --global --id merging");
    terminal.run("correct 'Never use pnpm'");
    terminal.run("observe 'Keep a linear history' --id merging");
    assert_eq!(
        listed(&terminal, ""),
        ["project: Keep a linear history", "project: Never use pnpm"]
    );
    assert_eq!(listed(&terminal, "--scope global"), listed(&terminal, "-C ../b"));
    assert_eq!(
        terminal.json("confirm merging --scope global")["entries"][0]["text"],
        "Squash on merge"
    );
}

#[test]
fn adding_a_remote_hides_nothing_in_eccs_folder() {
    let terminal = user();
    terminal.run("observe 'Pin the toolchain' --id pin");
    let file = terminal.read(".claude/instincts/pin.md");
    let id =
        file.lines().find_map(|line| line.strip_prefix("project_id: ")).unwrap().trim_matches('"');
    let by_path = format!("{ECC}/projects/{id}/instincts/personal/lint.yaml");
    terminal.write(&by_path, instinct("lint", "Lint first", ""));
    terminal.write(
        &format!("{ECC}/projects/f60ecdb16e5e/instincts/inherited/tidy.md"),
        instinct("tidy", "Sort imports", ""),
    );
    terminal
        .write(&format!("{ECC}/instincts/personal/all.md"), instinct("all", "Read the error", ""));
    terminal.write(
        &format!("{ECC}/instincts/personal/own.md"),
        instinct("own", "Deploy on Monday", "scope: project\nproject_id: 0123456789ab\n"),
    );
    terminal.git("remote add origin git@github.com:Acme/Widgets.git");
    assert_eq!(
        listed(&terminal, "--scope project"),
        ["project: Pin the toolchain", "project: Sort imports", "project: Lint first"]
    );
    assert_eq!(listed(&terminal, "-C ../b"), ["global: Read the error"]);
    terminal.run("confirm lint");
    assert!(terminal.read(&by_path).contains("confidence: 0.9\n"));
}

#[test]
fn outside_any_project_front_matter_is_global_and_leaves_no_trace() {
    let terminal = Terminal::new();
    assert_eq!(
        terminal.json("observe 'Read the error' --format frontmatter")["entries"][0]["scope"],
        "global"
    );
    assert_eq!(terminal.json("confirm error")["entries"][0]["confidence"], 0.6);
    assert_eq!(terminal.json("undo")["entries"][0]["confidence"], 0.5);
    assert_eq!(terminal.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn an_id_must_be_a_safe_and_free_file_name() {
    let terminal = user();
    for id in ["../up", "a/b", ".hidden", "con", "a b", "", "README"] {
        assert_eq!(
            refusal(&terminal, &format!("observe 'Lint first' --id '{id}'")),
            "bad-id",
            "{id}"
        );
    }
    terminal.run("observe 'Lint first' --id lint");
    assert_eq!(refusal(&terminal, "observe 'Sort imports' --id LINT"), "exists");
}

#[test]
fn an_imported_id_hides_no_unrelated_global_instinct() {
    let terminal = user();
    terminal.run("observe 'Use pnpm over npm' --global --id tool");
    terminal.run("observe 'Pin the toolchain' --global --id own-2");
    terminal.run("observe 'Name tests well' --format frontmatter --id own");
    let theirs = instinct("tool", "Seal handlers", "") + &instinct("own", "Log as JSON", "");
    fs::write(terminal.path("theirs.md"), theirs).unwrap();
    terminal.run("import theirs.md --format frontmatter");
    assert_eq!(listed(&terminal, "").len(), 5);
    assert!(terminal.read(".claude/instincts/tool-here.md").contains("Seal handlers"));
    assert!(terminal.read(".claude/instincts/own-3.md").contains("Log as JSON"));
    assert_eq!(terminal.json("import theirs.md --format frontmatter")["op"], Value::Null);

    fs::write(terminal.path("rival.md"), instinct("tool", "Never use pnpm", "")).unwrap();
    terminal.run("import rival.md --format frontmatter --keep theirs");
    assert!(terminal.read(".claude/instincts/tool.md").contains("Never use pnpm"));
}

#[test]
fn a_text_of_several_lines_takes_one_in_messages_and_rules() {
    let terminal = user();
    fs::create_dir_all(terminal.path(".claude/instincts")).unwrap();
    let own = instinct("steps", "Run these:\n- lint\n- test", "trigger: when pushing\n")
        + &instinct("x", "Seal handlers", "");
    fs::write(terminal.path(".claude/instincts/own.md"), own).unwrap();
    for (command, line) in [
        ("confirm steps", "steps \"Run these: - lint - test\" confirmed"),
        ("export", "steps  0.9   Run these: - lint - test\nwent    x      0.8   Seal"),
    ] {
        let said = terminal.transcript(command);
        assert!(said.contains(line), "{said}");
    }
    terminal.run("promote steps --to claude");
    let rules = terminal.read("CLAUDE.md");
    assert!(rules.contains("**When** pushing → **do** Run these: - lint - test\n"), "{rules}");
}

#[test]
fn a_merge_stays_within_one_scope() {
    let terminal = user();
    terminal.run("observe 'Use pnpm over npm' --global");
    let added = terminal.json("observe 'Prefer pnpm to npm in CI'");
    let own = added["entries"][0]["id"].as_str().unwrap();
    let hint = added["notices"][0]["message"].as_str().unwrap();
    assert!(hint.contains(&format!("`instinct forget {own}`")), "{hint}");
    for pair in [format!("{own} use-pnpm-over-npm"), format!("use-pnpm-over-npm {own}")] {
        assert_eq!(refusal(&terminal, &format!("merge {pair}")), "invalid");
    }
    assert_eq!(listed(&terminal, "").len(), 2);
}

#[test]
fn a_capture_does_not_become_a_global_confirmation() {
    let terminal = user();
    terminal.run("observe 'Use pnpm'");
    terminal.run("promote pnpm --global --force");
    let file = terminal.read(&format!("{GLOBAL}/instincts/use-pnpm.md"));
    assert!(!file.contains("confirmed_count: 1"), "{file}");
    assert_eq!(terminal.json("-C ../b list")["entries"][0]["status"], "new");
}
