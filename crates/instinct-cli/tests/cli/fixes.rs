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
