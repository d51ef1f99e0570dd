//! Learning from commands that fail, live in the hook.

use std::fs;

use serde_json::json;

use crate::terminal::Terminal;

const MISSING: &str = "Exit code 127\nbash: python: command not found";

fn project() -> Terminal {
    let terminal = Terminal::in_git();
    fs::create_dir_all(terminal.path(".claude/.instinct")).unwrap();
    terminal.write("MEMORY.md", "- Keep commits small\n");
    terminal
}

fn hook(terminal: &Terminal, event: &str, session: &str, command: &str, error: &str) -> String {
    let event = json!({
        "hook_event_name": event, "session_id": session, "error": error,
        "tool_name": "Bash", "tool_input": {"command": command},
    });
    terminal.run_with_input("hook --host claude", event.to_string()).stdout
}

#[test]
fn a_fix_from_three_sessions_pauses_the_call_in_the_fourth() {
    let cases = [
        ("cd x && python a.py", "cd x && python3 a.py | head", MISSING, "python"),
        ("jest a", "npx jest b", "bash: jest: command not found", "jest"),
        ("pytest a", "python3 -m pytest b", "sh: 1: pytest: not found", "pytest"),
        ("pytest", ". venv/bin/activate && pytest", "error: no module", "pytest"),
        ("npm test", "CI=1 npm test", "error: no terminal", "npm test"),
        ("npm test", "cd web && npm test", "error: no package", "npm test"),
        ("pip install x", "pip install --user x", "error: not allowed", "pip install"),
    ];
    for (failing, working, error, guard) in cases {
        let terminal = project();
        for session in ["s1", "s2", "s3"] {
            assert_eq!(terminal.json("proposals list")["proposals"], json!([]));
            let told = hook(&terminal, "PostToolUseFailure", session, failing, error);
            assert_eq!(told.contains("What worked then"), session != "s1", "{told}");
            hook(&terminal, "PostToolUse", session, working, "");
        }
        let proposal = &terminal.json("proposals list")["proposals"][0];
        assert_eq!(proposal["guard"]["command"], guard);
        assert!(proposal["reason"].as_str().unwrap().contains("3 of 3 calls"), "{proposal}");
        assert!(!hook(&terminal, "PreToolUse", "s4", failing, "").contains("deny"));

        terminal.json("proposals accept 1");
        assert_eq!(hook(&terminal, "PreToolUse", "s4", working, "").trim(), "{}");
        assert!(hook(&terminal, "PreToolUse", "s4", failing, "").contains("deny"), "{failing}");
    }
}

#[test]
fn an_error_that_recurs_with_no_fix_asks_once_and_keeps_no_secret() {
    let terminal = project();
    let token = format!("ghp_{}", "aB3dE6gH9".repeat(4));
    let (line, error) = (format!("./ship --token {token}"), "error: the quota ledger is locked");
    let asks = ["s1", "s1", "s2", "s3", "s3", "s4"]
        .map(|session| hook(&terminal, "PostToolUseFailure", session, &line, error))
        .map(|told| told.contains("its cause"));
    assert_eq!(asks, [false, false, false, true, false, false]);
    let kept = fs::read_to_string(terminal.path(".claude/.instinct/fixes.json")).unwrap();
    assert!(kept.contains("./ship") && !kept.contains(&token), "{kept}");
}

#[test]
fn a_failure_that_the_host_reports_as_a_success_recalls_its_fix() {
    let missing = "bash: line 1: python: command not found";
    let tagged = format!("{missing}\n<exited with exit code 127>");
    let cases = [
        ("claude", "python b 2>&1 | tail -20", "tool_response", json!({"stdout": missing})),
        ("copilot", "python b", "tool_result", json!({"text_result_for_llm": tagged})),
    ];
    for (host, command, field, result) in cases {
        let terminal = project();
        hook(&terminal, "PostToolUseFailure", "s1", "python a", MISSING);
        // A script that fails has still been started.
        hook(&terminal, "PostToolUseFailure", "s1", "python3 a", "ValueError: no such key");
        let event = json!({
            "hook_event_name": "PostToolUse", "session_id": "s2", field: result,
            "tool_name": "Bash", "tool_input": {"command": command},
        });
        let told =
            terminal.run_with_input(&format!("hook --host {host}"), event.to_string()).stdout;
        assert!(told.contains("Run `python3` instead of `python`"), "{host}: {told}");
    }
}
