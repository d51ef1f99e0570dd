//! The lesson, memory and instruction files that are read in place.

use serde_json::{Value, json};

use crate::terminal::Terminal;

/// The sorted paths of the entries that `list` gives.
fn paths(terminal: &Terminal, flags: &str) -> Vec<String> {
    let list = terminal.json(&format!("{flags} list"));
    let entries = list["entries"].as_array().unwrap();
    let mut paths: Vec<String> =
        entries.iter().map(|e| e["path"].as_str().unwrap().into()).collect();
    paths.sort();
    paths
}

fn told(terminal: &Terminal, flags: &str, event: &Value) -> String {
    let run = terminal.run_with_input(&format!("hook {flags}"), event.to_string());
    let reply: Value = serde_json::from_str(&run.stdout).unwrap();
    reply["hookSpecificOutput"]["additionalContext"].as_str().unwrap_or_default().into()
}

fn start() -> Value {
    json!({"hook_event_name": "SessionStart", "session_id": "s", "source": "startup"})
}

#[test]
fn every_kind_of_source_is_read_in_any_letter_case() {
    let terminal = Terminal::in_git();
    let mut sources = [
        "Tasks/LESSONS.md",
        ".claude/napkin.md",
        ".jules/bolt.md",
        ".learnings/ERRORS.md",
        "MEMORY.md",
        ".claude/memory/MEMORY.md",
        ".claude/agent-memory/reviewer/MEMORY.md",
        ".claude/rules/api/errors.md",
        ".cursor/rules/style.mdc",
        ".github/instructions/go.instructions.md",
        ".clinerules",
        ".kiro/steering/tech.md",
        "gemini.md",
        "web/app/AGENTS.md",
    ];
    let others = ["built/AGENTS.md", "node_modules/x/CLAUDE.md", ".cursor/rules/read-me.md"];
    for path in sources.iter().chain(&others) {
        terminal.write(path, "- Always run the linter before you push\n");
    }
    terminal.write(".gitignore", "built/\n");
    sources.sort_unstable();
    assert_eq!(paths(&terminal, ""), sources);
}

#[test]
fn settings_add_sources_and_leave_them_out() {
    let terminal = Terminal::in_git();
    for path in ["notes/retro-1.md", "AGENTS.md", "web/CLAUDE.md", "../.codex/AGENTS.md"] {
        terminal.write(path, "- Always run the linter before you push\n");
    }
    assert_eq!(paths(&terminal, ""), ["AGENTS.md", "web/CLAUDE.md", "~/.codex/AGENTS.md"]);
    terminal.write(
        ".claude/instinct.yaml",
        "sources:\n  include: notes/retro-*.md\n  exclude: [agents.md, web/, '~']\n",
    );
    assert_eq!(paths(&terminal, ""), ["notes/retro-1.md"]);
}

#[test]
fn all_work_trees_share_claudes_memory_and_new_rules_stay_out_of_it() {
    let terminal = Terminal::in_git();
    let root = terminal.path("").canonicalize().unwrap();
    let name = root.to_str().unwrap().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let memory = format!("../moved/projects/{name}/memory");
    terminal.write(&format!("{memory}/MEMORY.md"), "- [Trunk](trunk.md) — branch policy\n");
    terminal.write(&format!("{memory}/trunk.md"), "Never commit straight to trunk.\n");
    terminal.git("worktree add --quiet ../second");
    let moved = root.with_file_name("moved");
    let terminal = terminal.with("CLAUDE_CONFIG_DIR", moved.to_str().unwrap());
    assert_eq!(
        paths(&terminal, "-C ../second"),
        [format!("~/moved/projects/{name}/memory/trunk.md")]
    );
    terminal.run("correct 'Use pnpm over npm'");
    assert!(terminal.read("MEMORY.md").contains("Use pnpm over npm"));
}

#[cfg(unix)]
#[test]
fn links_count_once_and_a_bad_source_costs_only_itself() {
    use std::os::unix::fs::symlink;
    let terminal = Terminal::in_git();
    terminal.write("AGENTS.md", "- Always run the linter before you push\n");
    terminal.write(".windsurf/rules/db.md", "- Never edit a migration that has shipped\n");
    terminal.write("../elsewhere/bolt.md", "- Never read this file\n");
    symlink("AGENTS.md", terminal.path("CLAUDE.md")).unwrap();
    symlink(".windsurf/rules", terminal.path(".clinerules")).unwrap();
    symlink("../elsewhere", terminal.path(".jules")).unwrap();
    assert_eq!(paths(&terminal, ""), [".windsurf/rules/db.md", "AGENTS.md"]);
    assert_eq!(terminal.json("list")["diagnostics"][0]["path"], ".jules");
    assert!(!told(&terminal, "", &start()).contains("linter"));
}

#[test]
fn the_hook_gives_only_what_the_host_does_not_load_and_creates_nothing() {
    let terminal = Terminal::in_git();
    terminal.write("CLAUDE.md", "- Always run the linter before you push\n\n@tasks/lessons.md\n");
    terminal.write("tasks/lessons.md", "- Never edit a migration that has shipped\n");
    terminal.write(
        "AGENTS.md",
        "- Always run the linter before you push\n- Prefer tabs in makefiles\n",
    );
    let before = terminal.git("status --short --ignored");
    let heard = |flags| {
        let text = told(&terminal, flags, &start());
        ["linter", "migration", "makefiles"].map(|word| text.matches(word).count())
    };
    assert_eq!(heard(""), [0, 0, 1]);
    assert_eq!(heard("--host codex"), [0, 1, 0]);
    assert_eq!(heard("--host gemini"), [1, 1, 1]);
    assert_eq!(terminal.git("status --short --ignored"), before);
}

#[test]
fn a_rule_for_some_paths_says_so_and_waits_until_it_is_relevant() {
    let terminal = Terminal::in_git();
    terminal.write(
        ".cursor/rules/ui.mdc",
        "---\nglobs: *.tsx,*.css\n---\n- Take colours from the design tokens\n",
    );
    terminal.write("api/AGENTS.md", "- Paginate every collection endpoint with opaque cursors\n");
    assert_eq!(
        terminal.json("search colours")["entries"][0]["applies_to"],
        json!(["*.tsx", "*.css"])
    );
    let at_start = told(&terminal, "", &start());
    assert!(!at_start.contains("colours") && !at_start.contains("Paginate"), "{at_start}");
    let for_file = terminal.run("context --file web/Button.tsx").stdout;
    assert!(for_file.contains("design tokens (only for *.tsx, *.css)"), "{for_file}");
    assert!(!for_file.contains("Paginate"), "{for_file}");

    // A prompt uses the list that the session's start made.
    terminal.write("late/AGENTS.md", "- Paginate each collection endpoint by fifty\n");
    let prompt = "paginate the collection endpoint with opaque cursors";
    let event = json!({"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": prompt});
    let reminder = told(&terminal, "", &event);
    assert!(reminder.contains("(only for api/**)") && !reminder.contains("fifty"), "{reminder}");
}

#[test]
fn found_rules_leave_the_projects_own_their_room() {
    let terminal = Terminal::in_git();
    terminal.write("MEMORY.md", "- Keep commits small <!-- corrected 2 -->\n");
    terminal.write(
        ".claude/instincts.md",
        "- Backfill first | confidence: 0.5 | seen: 2 | because: old code still runs\n",
    );
    let many: Vec<_> =
        (0..300).map(|n| format!("- Always check gadget{n} before a release\n")).collect();
    terminal.write("tasks/lessons.md", many.concat());
    let text = terminal.run("context --budget 1500").stdout;
    for wanted in ["Keep commits small", "old code still runs", "gadget0 ", "more left out"] {
        assert!(text.contains(wanted), "{wanted}: {text}");
    }
}

#[test]
fn an_agent_that_wanders_into_another_repository_keeps_its_rules() {
    let terminal = Terminal::in_git();
    terminal.write("MEMORY.md", "- Indent with tabs\n");
    terminal.git("init --quiet vendor/lib");
    terminal.git("-C vendor/lib commit --quiet --allow-empty --message Start");
    terminal.git("-c protocol.file.allow=always submodule --quiet add ./vendor/lib module");
    assert_eq!(paths(&terminal, "-C module"), ["MEMORY.md"]);
    let root = terminal.path("");
    let terminal = terminal.with("CLAUDE_PROJECT_DIR", root.to_str().unwrap());
    let mut event = start();
    event["cwd"] = json!(root.join("vendor/lib"));
    assert!(told(&terminal, "", &event).contains("Indent with tabs"));
}

#[test]
fn a_packages_own_store_is_read_from_inside_it() {
    let terminal = Terminal::in_git();
    let store = "apps/web/.claude/instincts.md";
    terminal.write(store, "- Take colours from tokens | confidence: 0.8 | seen: 4\n");
    terminal.run("-C apps/web observe 'Load routes lazily'");
    assert_eq!(paths(&terminal, "-C apps/web"), [store, store]);
}
