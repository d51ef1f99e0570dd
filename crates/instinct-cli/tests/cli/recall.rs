use std::fs::File;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::terminal::Terminal;

const ERROR: &str = "Error: lease expired: message redelivered by the queue (QueueLeaseTimeout)";

fn stocked(terminal: Terminal) -> Terminal {
    terminal.write("MEMORY.md", "- Keep commits small — they are easier to review\n- Read reports from the replica <!-- corrected 2 -->\n");
    terminal.write(
        ".claude/instincts.md",
        "- Backfill first | confidence: 0.9 | seen: 5 | when: adding a NOT NULL column | because: old code still runs
- Build fixtures with the factory | confidence: 0.5 | seen: 2
- Inline small helpers | confidence: 0.3 | seen: 1
- Use pnpm over npm | confidence: 0.7 | seen: 3
- Use npm over pnpm | confidence: 0.8 | seen: 4
",
    );
    terminal.write(
        ".claude/learning-log.md",
        "## 2026-06-01 | Gotcha | The queue redelivers when a lease expires
Slow handlers fail with QueueLeaseTimeout.
**Files:** `src/consumer.rs`
**Resolution:** Extend the lease while working.
",
    );
    terminal
}

fn hook(terminal: &Terminal, event: &Value) -> Value {
    let run = terminal.run_with_input("hook", event.to_string());
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    serde_json::from_str(&run.stdout).unwrap()
}

fn told(terminal: &Terminal, event: Value) -> String {
    let answer = hook(terminal, &event);
    if answer == json!({}) {
        return String::new();
    }
    assert_eq!(answer["hookSpecificOutput"]["hookEventName"], event["hook_event_name"]);
    answer["hookSpecificOutput"]["additionalContext"].as_str().unwrap().into()
}

fn start(session: &str, source: &str) -> Value {
    json!({"hook_event_name": "SessionStart", "session_id": session, "source": source, "transcript_path": null})
}

fn prompt(text: &str) -> Value {
    json!({"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": text})
}

#[test]
fn the_context_is_in_order_and_sheds_reasons_before_entries() {
    let terminal = stocked(Terminal::new());
    terminal.write("src/consumer.rs", "");
    assert_snapshot!(terminal.transcript(
        "session start\ncontext --budget 960\ncontext --budget 260\ncontext --budget 260 --for 'build test fixtures with a factory'"
    ));
}

#[test]
fn every_budget_holds_whole_entries_and_counts_the_rest() {
    let terminal = stocked(Terminal::new());
    let whole = terminal.json("context");
    for budget in (0..1100).step_by(37) {
        let context = terminal.json(&format!("context --budget {budget}"));
        let (text, entries) =
            (context["text"].as_str().unwrap(), context["entries"].as_array().unwrap());
        assert!(text.chars().count() <= budget, "{budget}: {text}");
        assert!(
            entries.iter().all(|entry| text.contains(entry["text"].as_str().unwrap())),
            "{text}"
        );
        assert_eq!(
            text.contains("Backfill"),
            text.contains("When adding a NOT NULL column: Backfill first")
        );
        assert_eq!(
            entries.len() as u64 + context["omitted"].as_u64().unwrap(),
            whole["entries"].as_array().unwrap().len() as u64
        );
    }
}

#[test]
fn changed_files_bring_up_the_write_ups_that_cite_them() {
    let terminal = stocked(Terminal::in_git());
    for day in 2..6 {
        terminal.run(&format!("log gotcha 'Surprise number {day}' --now 2026-06-0{day}"));
    }
    terminal.git("add --all");
    terminal.git("commit --quiet --message Lessons");
    terminal.write("src/consumer.rs", "");
    assert!(!terminal.run("context").stdout.contains("redelivers"));
    assert!(terminal.run("context --changed").stdout.contains("redelivers"));
}

#[test]
fn the_latest_discoveries_of_one_day_are_the_last_logged() {
    let terminal = Terminal::new();
    let titles = ["Redis evicts keys", "Clocks drift", "Fonts are missing", "Uploads time out"];
    for title in titles {
        terminal.run(&format!("log gotcha '{title}'"));
    }
    let context = terminal.json("context");
    let told = context["entries"].as_array().unwrap().iter().map(|entry| &entry["text"]);
    assert_eq!(Vec::from_iter(told), [titles[3], titles[2], titles[1]]);
}

#[test]
fn an_error_that_was_cut_inside_an_emoji_is_still_explained() {
    let terminal = stocked(Terminal::new());
    for cut in [r"\ud83d", r"\ude00", r"\ud83d\ud83d\ude00", r"\\ud83d \ud83d\n"] {
        let event =
            format!(r#"{{"hook_event_name": "PostToolUseFailure", "error": "{ERROR} {cut}"}}"#);
        assert!(
            terminal.run_with_input("hook", event).stdout.contains("Extend the lease"),
            "{cut}"
        );
    }
}

#[test]
fn every_start_is_briefed_and_only_a_new_one_is_counted() {
    let terminal = stocked(Terminal::new());
    let subagent = json!({"hook_event_name": "SubagentStart", "session_id": "b", "agent_id": "x"});
    for event in [
        start("a", "startup"),
        start("a", "startup"),
        start("a", "resume"),
        start("b", "clear"),
        start("b", "compact"),
        subagent,
    ] {
        assert!(told(&terminal, event).contains("Keep commits small"));
    }
    assert_eq!(terminal.json("show fixtures")["remarks"][1], "Sessions since its last event: 1");
}

#[test]
fn a_prompt_brings_up_a_lesson_once() {
    let terminal = stocked(Terminal::new());
    let task = "add a NOT NULL column to the orders table";
    assert_eq!(told(&terminal, prompt("what is the capital of Peru?")), "");
    assert!(told(&terminal, prompt("inline the small helpers")).contains("not to follow"));
    assert_eq!(
        told(
            &terminal,
            json!({"hook_event_name": "UserPromptSubmit", "prompt": task, "source": "loop_wakeup"})
        ),
        ""
    );
    assert!(told(&terminal, prompt(task)).contains("Backfill first — old code still runs"));
    assert_eq!(told(&terminal, prompt("and another NOT NULL column, please")), "");
    assert!(
        told(
            &terminal,
            json!({"hook_event_name": "BeforeAgent", "session_id": "g", "prompt": task})
        )
        .contains("Backfill")
    );
    let conflict = told(&terminal, prompt("should we use pnpm or npm here?"));
    assert!(
        conflict.contains("Use pnpm over npm conflicts with") && !conflict.contains("to follow"),
        "{conflict}"
    );
}

#[test]
fn each_hosts_failed_call_finds_the_write_up_and_a_good_one_does_not() {
    let terminal = stocked(Terminal::new());
    let events = [
        (
            true,
            json!({"hook_event_name": "PostToolUseFailure", "error": format!("Exit code 1\n{ERROR}")}),
        ),
        (
            false,
            json!({"hook_event_name": "PostToolUseFailure", "error": ERROR, "is_interrupt": true}),
        ),
        (
            false,
            json!({"hook_event_name": "PostToolUseFailure", "error": "Exit code 2\nno such file"}),
        ),
        (false, json!({"hook_event_name": "PostToolUse", "tool_response": {"stdout": ERROR}})),
        (
            true,
            json!({"hook_event_name": "PostToolUse", "tool_response": format!("Exit code: 1\nOutput:\n{ERROR}")}),
        ),
        (true, json!({"hook_event_name": "PostToolUse", "turn_id": "t", "tool_response": ERROR})),
        (
            false,
            json!({"hook_event_name": "PostToolUse", "turn_id": "t", "tool_response": {"exit_code": 0, "stdout": ERROR}}),
        ),
        (
            true,
            json!({"hook_event_name": "AfterTool", "tool_response": {"llmContent": "", "error": {"message": ERROR}}}),
        ),
    ];
    for (failed, event) in events {
        assert_eq!(told(&terminal, event.clone()).contains("Extend the lease"), failed, "{event}");
    }
}

#[test]
fn what_a_good_call_gave_back_is_not_taken_for_its_failure() {
    let terminal = stocked(Terminal::new());
    let (log, data) = (format!("Exit code 1\n{ERROR}"), json!({"error": ERROR}).to_string());
    let codex = |code| format!("Wall time: 1 s\nProcess exited with code {code}\nOutput:\n{log}");
    let gemini =
        |end| json!({"llmContent": format!("Output: \n{log}\n{end}Process Group PGID: 7")});
    let cause = ERROR.split_once(": ").unwrap().1;
    let calls = [
        (false, "claude", "Read", "", json!({"file": {"content": log}})),
        (false, "claude", "Bash", "make", json!({"stdout": log})),
        (false, "gemini", "read_file", "", json!({"llmContent": format!("{ERROR}\nexit code 1")})),
        (false, "gemini", "run_shell_command", "make", gemini("")),
        (false, "gemini", "run_shell_command", "make", gemini("Exit Code: 0\n")),
        (true, "gemini", "run_shell_command", "make", gemini("Exit Code: 2\n")),
        (false, "codex", "mcp__files__read", "", json!(log)),
        (true, "codex", "mcp__files__read", "", json!({"isError": true, "content": [ERROR]})),
        (false, "codex", "Bash", "curl $URL", json!(data)),
        (false, "codex", "Bash", "cat log | tail", json!(format!("{ERROR}\nexit code 1"))),
        (true, "codex", "Bash", "make | tail", json!(ERROR)),
        (true, "codex", "Bash", "node a", json!(format!("TypeError: {cause}"))),
        (true, "codex", "Bash", "cc a.c", json!(format!("a.c:1:2: error: {cause}"))),
        (
            true,
            "codex",
            "Bash",
            "./a",
            json!(format!("thread 'main' panicked at a.rs:1:\n{cause}")),
        ),
        (false, "codex", "Bash", "git log", json!(format!("Handle errors when {cause}"))),
        (false, "codex", "Bash", "make", json!(codex(0))),
        (true, "codex", "Bash", "make", json!(codex(2))),
    ];
    for (failed, host, tool, command, response) in calls {
        let event = json!({
            "hook_event_name": if host == "gemini" { "AfterTool" } else { "PostToolUse" },
            "tool_name": tool, "tool_input": {"command": command}, "tool_response": response,
        });
        let run = terminal.run_with_input(&format!("hook --host {host}"), event.to_string());
        assert_eq!(run.stdout.contains("Extend the lease"), failed, "{event}");
    }
}

#[test]
fn cursor_is_answered_in_its_own_shape() {
    let terminal = stocked(Terminal::new());
    let cursor = |name: &str, more: (&str, String)| {
        let event = json!({"hook_event_name": name, "conversation_id": "c", "workspace_roots": [terminal.path("")], more.0: more.1});
        hook(&terminal, &event)
    };
    let context = |answer: Value| answer["additional_context"].as_str().unwrap().to_owned();
    assert!(
        context(cursor("sessionStart", ("model", "any".into()))).contains("Keep commits small")
    );
    assert_eq!(cursor("beforeSubmitPrompt", ("prompt", "hello".into())), json!({"continue": true}));
    let output = json!({"exitCode": 1, "stderr": ERROR}).to_string();
    assert!(context(cursor("postToolUse", ("tool_output", output))).contains("Extend the lease"));
}

#[test]
fn the_hook_exits_with_0_whatever_it_is_given() {
    let terminal = stocked(Terminal::new());
    let inputs: [&[u8]; 6] = [
        b"",
        b"{",
        b"[1]",
        b"\xff\x00",
        br#"{"hook_event_name": "Later"}"#,
        br#"{"hook_event_name": "UserPromptSubmit", "prompt": 7}"#,
    ];
    for arguments in
        ["hook", "hook --later x", "--now never hook", "hook --host", "-C missing hook"]
    {
        for input in inputs {
            let run = terminal.run_with_input(arguments, input);
            assert_eq!(
                (run.code, run.stdout.as_str(), run.stderr.as_str()),
                (0, "{}\n", ""),
                "{arguments}"
            );
        }
    }
    assert_eq!(terminal.run("observe hook --later").code, 2);
}

#[test]
fn a_locked_or_damaged_store_is_still_read() {
    let terminal = stocked(Terminal::new());
    terminal.run("session start");
    let lock = File::open(terminal.path(".claude/.instinct/lock")).unwrap();
    lock.lock().unwrap();
    assert!(told(&terminal, start("a", "startup")).contains("Keep commits small"));
    drop(lock);
    for file in [
        ".claude/.instinct/ledger",
        ".claude/.instinct.pending",
        ".claude/instinct.yaml",
        ".claude/instincts.md",
    ] {
        terminal.write(file, b"\xff[\x00");
    }
    assert!(told(&terminal, start("b", "startup")).contains("Keep commits small"));
}

#[test]
fn a_project_with_no_store_gets_global_lessons_and_no_files() {
    let terminal = Terminal::in_git();
    assert_eq!(told(&terminal, start("a", "startup")), "");
    terminal.run("-C .. observe 'Read the whole error' --global");
    assert!(told(&terminal, start("a", "startup")).contains("Read the whole error"));
    assert_eq!(terminal.path("").read_dir().unwrap().count(), 1);
}
