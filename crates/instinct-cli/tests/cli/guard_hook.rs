//! What the hook does before a tool, from the host's JSON to the reply.

use std::{fs, path::Path, thread, time::Duration};

use serde_json::{Value, json};

use crate::terminal::{TODAY, Terminal};

const LOG: &str = ".claude/.instinct/guard-log";

/// A project whose only lesson is a rule with this guard.
fn with_rule(guard: &str) -> Terminal {
    let terminal = Terminal::in_git();
    fs::create_dir_all(terminal.path(".claude/.instinct")).unwrap();
    terminal.write("MEMORY.md", rule(guard));
    terminal
}

fn rule(guard: &str) -> String {
    format!("## Tooling\n- Use pnpm, never npm <!-- guard {guard} -->\n")
}

fn with_instinct(confidence: &str, level: &str) -> Terminal {
    let terminal = Terminal::in_git();
    let line = format!("- Prefer pnpm | confidence: {confidence} | seen: 2 | last: {TODAY}");
    let guard = format!(r#"<!-- guard command="npm i" {level} -->"#);
    terminal.write(".claude/instincts.md", format!("## Tooling\n{line} {guard}\n"));
    terminal
}

fn event(tool: &str, input: Value) -> Value {
    json!({"hook_event_name": "PreToolUse", "session_id": "s1", "tool_name": tool, "tool_input": input})
}

fn bash(command: &str) -> Value {
    event("Bash", json!({"command": command}))
}

fn write(path: &str, content: &str) -> Value {
    event("Write", json!({"file_path": path, "content": content}))
}

fn edit(path: &str, old: &str, new: &str) -> Value {
    event("Edit", json!({"file_path": path, "old_string": old, "new_string": new}))
}

fn with(mut event: Value, field: &str, value: &str) -> Value {
    event[field] = value.into();
    event
}

fn reply(terminal: &Terminal, event: &Value) -> String {
    let run = terminal.run_with_input("hook", event.to_string());
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    assert!(!run.stdout.contains("\"allow\""), "{}", run.stdout);
    run.stdout
}

/// What becomes of the call: it is `refused`, it `runs`, or the agent is also `told` something.
fn fate(terminal: &Terminal, event: &Value) -> &'static str {
    match reply(terminal, event).trim() {
        "{}" => "runs",
        reply if reply.contains("\"deny\"") => "refused",
        _ => "told",
    }
}

/// Reminded, paused, heeded, overridden and blocked.
fn outcomes(terminal: &Terminal, lesson: &str) -> [u64; 5] {
    let counts = &terminal.json(&format!("show {lesson}"))["outcomes"];
    ["reminded", "paused", "heeded", "overridden", "blocked"].map(|n| counts[n].as_u64().unwrap())
}

/// Calls the hook until it has kept a cache, which it does only of files that have settled.
#[cfg(unix)]
fn fill_cache(terminal: &Terminal) -> std::path::PathBuf {
    for _ in 0..200 {
        thread::sleep(Duration::from_millis(20));
        assert_eq!(fate(terminal, &bash("ls")), "runs");
        let files = fs::read_dir(terminal.path(".claude/.instinct")).unwrap();
        let is_cache = |path: &Path| path.to_str().unwrap().contains(".instinct/guards-");
        if let Some(cache) = files.map(|file| file.unwrap().path()).find(|path| is_cache(path)) {
            return cache;
        }
    }
    unreachable!("no cache was kept");
}

#[test]
fn a_rule_pauses_a_call_until_it_is_repeated() {
    let terminal = with_rule(r#"command="npm install|i|add""#);
    let call = bash("cd web && npm i x");
    let refusal = reply(&terminal, &call);
    assert!(refusal.contains("\"deny\"") && refusal.contains("Use pnpm, never npm"), "{refusal}");
    assert_eq!(outcomes(&terminal, "pnpm"), [0, 1, 1, 0, 0]);
    assert_eq!([fate(&terminal, &call), fate(&terminal, &call)], ["runs", "runs"]);
    assert_eq!(fate(&terminal, &bash("npm i y")), "refused");
    assert_eq!(fate(&terminal, &with(call, "session_id", "s2")), "refused");
    assert_eq!(outcomes(&terminal, "pnpm"), [0, 3, 2, 1, 0]);
    assert_eq!(terminal.json("show pnpm")["outcomes_by_day"][0]["date"], TODAY);
    assert!(terminal.run("show pnpm").stdout.contains("paused 3, heeded 2, overridden 1"));
}

#[test]
fn a_second_report_of_one_call_is_no_repeat() {
    let terminal = with_rule(r#"command="npm i""#);
    let fates =
        ["a", "a", "b", "b"].map(|id| fate(&terminal, &with(bash("npm i"), "tool_use_id", id)));
    assert_eq!(fates, ["refused", "refused", "runs", "runs"]);
    assert_eq!(outcomes(&terminal, "pnpm"), [0, 1, 0, 1, 0]);
}

#[test]
fn a_patch_that_codex_reports_twice_is_overridden_once() {
    let terminal = with_rule(r#"path="*.lock""#);
    let patch = "*** Begin Patch\n*** Add File: a.lock\n+x\n*** End Patch";
    let shell = bash(&format!("touch a.lock; apply_patch <<'END'\n{patch}\nEND"));
    let inner = with(event("apply_patch", json!({"command": patch})), "tool_use_id", "c");
    assert_eq!(fate(&terminal, &with(shell.clone(), "tool_use_id", "a")), "refused");
    assert_eq!(fate(&terminal, &with(shell, "tool_use_id", "b")), "runs");
    assert_eq!(fate(&terminal, &with(inner, "parent_tool_use_id", "b")), "runs");
    assert_eq!(outcomes(&terminal, "pnpm"), [0, 1, 0, 1, 0]);
}

#[test]
fn force_follows_the_lesson() {
    let twice = |terminal: &Terminal| [0, 1].map(|_| fate(terminal, &bash("npm i")));
    for (confidence, level, expected) in [
        ("0.3", r#"level="pause""#, ["runs", "runs"]),
        ("0.5", "", ["told", "runs"]),
        ("0.7", "", ["refused", "runs"]),
        ("0.7", r#"level="remind""#, ["told", "runs"]),
        ("0.7", r#"level="block""#, ["refused", "runs"]),
    ] {
        let terminal = with_instinct(confidence, level);
        let before = terminal.read(".claude/instincts.md");
        assert_eq!(twice(&terminal), expected, "{confidence} {level}");
        assert_eq!(terminal.run_with_input("--session s1 debrief -", "[]").code, 0);
        assert_eq!(terminal.read(".claude/instincts.md"), before);
    }
    let terminal = with_rule(r#"command="npm i" level="block""#);
    assert_eq!(twice(&terminal), ["refused", "refused"]);
    assert_eq!(outcomes(&terminal, "pnpm"), [0, 0, 0, 0, 2]);
}

#[test]
fn gemini_is_reminded_after_the_tool() {
    let terminal = with_instinct("0.5", "");
    let call = event("run_shell_command", json!({"command": "npm i"}));
    assert_eq!(fate(&terminal, &with(call.clone(), "hook_event_name", "BeforeTool")), "runs");
    let after = with(call, "hook_event_name", "AfterTool");
    assert!(reply(&terminal, &after).contains("Prefer pnpm"));
    assert_eq!(fate(&terminal, &after), "runs");
    assert_eq!(outcomes(&terminal, "pnpm"), [1, 0, 0, 0, 0]);
}

#[test]
fn a_path_guard_meets_every_way_to_change_a_file() {
    let terminal = with_rule(r#"path="dist/**" except="dist/README.md" level="block""#);
    let absolute = terminal.path("dist/a.js");
    terminal.write("web/index.js", "");
    let web = terminal.path("web");
    for call in [
        write(absolute.to_str().unwrap(), "x"),
        edit("src/../dist/a.js", "x", "y"),
        with(write("../dist/a.js", "x"), "cwd", web.to_str().unwrap()),
        bash("echo x > dist/a.js"),
        bash("rm -rf dist"),
        event("Delete", json!({"file_path": "dist/a.js"})),
    ] {
        assert_eq!(fate(&terminal, &call), "refused", "{call}");
    }
    for call in [
        write("dist/README.md", "x"),
        write("web/dist/a.js", "x"),
        write("../dist/a.js", "x"),
        bash("cat dist/a.js > b.js"),
    ] {
        assert_eq!(fate(&terminal, &call), "runs", "{call}");
    }
}

#[test]
fn a_content_guard_meets_only_added_lines() {
    let terminal = with_rule(r#"path="*.{js,md}" content="console[.]log[(]" level="block""#);
    terminal.write("a.js", "console.log(1)\r\nprint(2)\r\n");
    for (call, expected) in [
        (write("a.js", "  console.log(1)\nprint(3)\n"), "runs"),
        (write("a.js", "console.log(1)\nconsole.log(1)\n"), "refused"),
        (write("b.js", "console.log(1)\n"), "refused"),
        (write("b.py", "console.log(1)\n"), "runs"),
        (edit("a.js", "console.log(1)", "console.log(1)\nmore()"), "runs"),
        (edit("a.js", "print", "console.log"), "refused"),
        (bash("echo 'console.log(5)' >> a.js"), "refused"),
        (bash("echo 'console.log(1)' > a.js"), "runs"),
        (write("MEMORY.md", "- Never call console.log()\n"), "runs"),
        (write("web/AGENTS.md", "- Never call console.log()\n"), "runs"),
    ] {
        assert_eq!(fate(&terminal, &call), expected, "{call}");
    }
}

#[test]
fn instruction_files_alone_are_enough_and_gain_no_neighbours() {
    let terminal = Terminal::in_git();
    terminal.write("AGENTS.md", rule(r#"command="npm i" except="npm i -g""#));
    terminal.write("web/AGENTS.md", "- Never leave a marker <!-- guard content=\"TODO\" -->\n");
    let before = terminal.git("status --porcelain --ignored");
    let calls = [
        bash("npm i -g x"),
        bash("npm i"),
        bash("npm i"),
        write("a", "TODO"),
        write("web/a", "TODO"),
    ];
    assert_eq!(
        calls.map(|call| fate(&terminal, &call)),
        ["runs", "refused", "runs", "runs", "refused"]
    );
    assert_eq!(outcomes(&terminal, "pnpm"), [0, 1, 0, 1, 0]);
    assert_eq!(terminal.git("status --porcelain --ignored"), before);
}

#[test]
fn a_bad_pattern_is_a_diagnostic_and_guards_nothing() {
    for guard in
        [r#"content="(""#, r#"content=".*""#, r#"path="**""#, r#"path="[a""#, r#"command="*""#]
    {
        let terminal = with_rule(guard);
        assert_eq!(fate(&terminal, &bash("echo '([a' > '[a'")), "runs", "{guard}");
        for command in ["status", "check"] {
            let found = terminal.json(command)["diagnostics"].to_string();
            assert!(found.contains("bad-guard"), "{guard} {found}");
        }
    }
}

#[test]
fn what_cannot_be_read_or_remembered_lets_the_call_run() {
    let terminal = with_rule(r#"command="npm i" path="*.lock""#);
    assert_eq!(fate(&terminal, &bash("npm i 'unclosed")), "runs");
    assert_eq!(fate(&terminal, &write(&"a/".repeat(200_000), "x")), "runs");
    terminal.write(".claude/.instinct/shown", "a file, where a folder should be");
    assert_eq!(fate(&terminal, &bash("npm i")), "told");
    terminal.write("MEMORY.md", b"\0\xff\xfe\0");
    assert_eq!(fate(&terminal, &bash("npm i")), "runs");
}

#[test]
#[cfg(unix)]
fn the_cache_follows_every_change() {
    let terminal = with_rule(r#"command="npm i" level="block""#);
    let cache = fill_cache(&terminal);
    let written = cache.metadata().unwrap().modified().unwrap();
    assert_eq!(fate(&terminal, &bash("npm ci")), "runs");
    assert!(!terminal.path(LOG).exists() && !terminal.path(".claude/.instinct/shown").exists());
    assert_eq!(fate(&terminal, &bash("npm i")), "refused");
    assert_eq!(cache.metadata().unwrap().modified().unwrap(), written, "it was not used");

    terminal.write("MEMORY.md", rule(r#"command="npm x" level="block""#));
    assert_eq!(
        [bash("npm i"), bash("npm x")].map(|call| fate(&terminal, &call)),
        ["runs", "refused"]
    );

    fs::remove_file(&cache).unwrap();
    fill_cache(&terminal);
    terminal.write(".claude/rules/new.md", "- Never run yarn <!-- guard command=\"yarn\" -->\n");
    assert_eq!(fate(&terminal, &bash("yarn")), "refused");

    fs::write(&cache, "damaged, and longer than its checksum").unwrap();
    assert_eq!(fate(&terminal, &bash("npm x")), "refused");
}

#[test]
#[cfg(unix)]
fn a_new_session_keeps_the_cache_unless_it_finds_a_new_file() {
    let terminal = with_rule(r#"command="npm i" level="block""#);
    terminal.write("web/index.ts", "");
    let start = |session: &str| {
        let event = json!({"hook_event_name": "SessionStart", "session_id": session});
        terminal.run_with_input("hook", event.to_string());
    };
    start("first");
    let cache = fill_cache(&terminal);
    let written = cache.metadata().unwrap().modified().unwrap();
    start("second");
    assert_eq!(fate(&terminal, &bash("yarn")), "runs");
    assert_eq!(cache.metadata().unwrap().modified().unwrap(), written, "it was not used");

    terminal.write("web/AGENTS.md", "- Never run yarn <!-- guard command=\"yarn\" -->\n");
    start("third");
    assert_eq!(fate(&terminal, &bash("yarn")), "refused");
}

#[test]
#[cfg(unix)]
fn a_guard_fades_with_its_lesson() {
    let terminal = Terminal::in_git();
    let keys = format!("id: pnpm\ntrigger: when installing\nconfidence: 0.7\nlast_seen: {TODAY}");
    let guards = "guards:\n  - command: npm i";
    terminal
        .write(".claude/instincts/pnpm.md", format!("---\n{keys}\n{guards}\n---\n# Prefer pnpm\n"));
    fs::create_dir_all(terminal.path(".claude/.instinct")).unwrap();
    fill_cache(&terminal);
    assert_eq!(fate(&terminal, &bash("npm i")), "refused");
    let terminal = terminal.with("INSTINCT_NOW", "2029-06-12");
    assert_eq!(fate(&terminal, &bash("npm i x")), "told");
}

#[test]
fn a_heeded_pause_is_a_coach_lesson_s_tick() {
    let terminal = Terminal::in_git();
    let lesson =
        "- `[✓0 ✗0 · 2026-06-01]` **When** installing → **do** use pnpm → **because** speed";
    let guard = r#"<!-- guard command="npm i" -->"#;
    terminal.write(".claude/coach-lessons.md", format!("## General\n\n{lesson}\n  {guard}\n"));
    let confirmed = || terminal.json("show pnpm")["entries"][0]["confirmed"].as_u64().unwrap();
    for (session, calls, ticks) in [("s1", 1, 1), ("s1", 0, 1), ("s2", 2, 1), ("s3", 0, 1)] {
        for _ in 0..calls {
            reply(&terminal, &with(bash("npm i"), "session_id", session));
        }
        assert_eq!(
            terminal.run_with_input(&format!("--session {session} debrief -"), "[]").code,
            0
        );
        assert_eq!(confirmed(), ticks, "{session}");
    }
}

#[test]
fn the_log_is_bounded() {
    let terminal = with_rule(r#"command="npm i" level="block""#);
    reply(&terminal, &bash("npm i"));
    let line = terminal.read(LOG);
    terminal.write(LOG, line.repeat(12_000));
    reply(&terminal, &bash("npm i"));
    assert_eq!(outcomes(&terminal, "pnpm")[4], 6_000);
}
