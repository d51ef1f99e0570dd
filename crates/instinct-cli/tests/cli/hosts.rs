//! What differs from host to host, from `init` to the hook's reply.

use serde_json::{Value, json};

use crate::terminal::Terminal;

const HOSTS: &str = "claude,codex,copilot,cursor,gemini,opencode";

fn with_rule() -> Terminal {
    let terminal = Terminal::new();
    terminal.run("correct 'Use pnpm, never npm'");
    terminal
}

fn hook(terminal: &Terminal, host: &str, event: &Value) -> String {
    terminal.run_with_input(&format!("hook --host {host}"), event.to_string()).stdout
}

#[cfg(unix)]
#[test]
fn every_hook_command_succeeds_without_the_program() {
    let terminal = Terminal::new();
    terminal.run(&format!("init --host {HOSTS}"));
    for path in [
        ".claude/settings.json",
        ".codex/hooks.json",
        ".cursor/hooks.json",
        ".gemini/settings.json",
        ".github/hooks/instinct.json",
    ] {
        let settings: Value = terminal.read(path).parse().unwrap();
        for entries in settings["hooks"].as_object().unwrap().values() {
            let handler = entries[0].pointer("/hooks/0").unwrap_or(&entries[0]);
            let command = handler["command"].as_str().unwrap();
            let mut shell = terminal.program("/bin/sh");
            let run =
                shell.env("PATH", terminal.path("none")).args(["-c", command]).output().unwrap();
            assert!(run.status.success(), "{command}");
            assert!(run.stdout == b"{}\n" || path.contains("gemini"), "{command}");
        }
    }
}

#[test]
fn the_first_releases_hook_is_upgraded_in_place_or_removed() {
    let handler =
        json!({"type": "command", "command": "instinct hook --host gemini", "timeout": 9});
    let earlier = json!({"hooks": {"BeforeAgent": [{"hooks": [handler]}]}}).to_string();
    let terminal = Terminal::new();
    terminal.write(".gemini/settings.json", &earlier);
    terminal.run("init");
    let settings: Value = terminal.read(".gemini/settings.json").parse().unwrap();
    let upgraded =
        json!({"type": "command", "command": "instinct hook --host gemini; exit 0", "timeout": 9});
    assert_eq!(settings["hooks"]["BeforeAgent"], json!([{"hooks": [upgraded]}]));
    assert!(settings["hooks"]["BeforeTool"].is_array());

    terminal.write(".gemini/settings.json", &earlier);
    terminal.run("init --remove");
    assert!(!terminal.path(".gemini/settings.json").exists());
}

#[test]
fn a_hook_that_codex_lists_inline_is_not_doubled() {
    for inline in [
        "[[hooks.SessionStart]]\n[[hooks.SessionStart.hooks]]\ncommand = 'instinct hook'\n",
        "hooks.SessionStart = [{ hooks = [{ command = \"instinct hook --host codex\" }] }]\n",
    ] {
        let terminal = Terminal::new();
        terminal.write(".codex/config.toml", inline);
        terminal.run("init");
        let hooks = terminal.read(".codex/hooks.json");
        assert!(!hooks.contains("SessionStart") && hooks.contains("PreToolUse"), "{inline}");
    }
}

#[test]
fn a_comment_is_named_where_the_host_allows_none() {
    let terminal = Terminal::new();
    terminal.write(".claude/settings.json", "{\n// Ours\n}");
    terminal.write(".gemini/settings.json", "{\n// Ours\n}");
    let notices = terminal.json("init")["notices"].to_string();
    assert!(
        notices.contains(".claude/settings.json:2: ") && !notices.contains(".gemini"),
        "{notices}"
    );
}

#[test]
fn claude_and_copilot_share_a_server_until_both_are_gone() {
    for [first, last] in [["claude", "copilot"], ["copilot", "claude"]] {
        let terminal = Terminal::new();
        terminal.run("init --host claude,copilot");
        terminal.run(&format!("init --remove --host {first}"));
        assert!(terminal.path(".mcp.json").exists());
        terminal.run(&format!("init --remove --host {last}"));
        assert!(!terminal.path(".mcp.json").exists());
    }
}

#[test]
fn a_user_is_set_up_with_no_trace_in_the_project() {
    let home = Terminal::new();
    let variable = |path: &str| home.path(path).to_str().unwrap().to_owned();
    let terminal = Terminal::in_git()
        .with("HOME", &variable(""))
        .with("USERPROFILE", &variable(""))
        .with("CODEX_HOME", &variable("moved"));
    home.write(".claude.json", r#"{"theme":"dark"}"#);
    let init = format!("init --user --host {HOSTS}");
    let run = terminal.run(&init);
    assert_eq!(run.code, 0, "{}", run.stderr);
    let written = [
        ".claude/settings.json",
        ".claude/skills/instinct/SKILL.md",
        "moved/hooks.json",
        ".copilot/hooks/instinct.json",
        ".cursor/hooks.json",
        ".gemini/settings.json",
        ".config/opencode/plugins/instinct.js",
        ".agents/skills/instinct/SKILL.md",
    ];
    assert!(written.iter().all(|path| home.read(path).contains("instinct")));
    assert!(home.read(".claude.json").contains("mcpServers"));
    assert_eq!(terminal.json(&init)["changed"], json!([]));
    assert_eq!(terminal.json("init --user")["changed"], json!([]));
    assert_eq!(terminal.run("init --user --format coach").code, 1);

    terminal.run("init --user --remove");
    assert!(written.iter().all(|path| !home.path(path).exists()));
    assert_eq!(home.read(".claude.json"), r#"{"theme":"dark"}"#);
    assert_eq!(terminal.git("status --porcelain --ignored"), "");
    assert!(!terminal.read(".git/config").contains("instinct"));
}

#[test]
fn claudes_copy_is_silent_where_the_host_has_its_own() {
    for (host, event) in [
        ("cursor", json!({"hook_event_name": "sessionStart"})),
        ("copilot", json!({"hook_event_name": "SessionStart", "timestamp": "2026-01-01"})),
    ] {
        for flags in ["", "--user"] {
            let terminal = with_rule();
            terminal.run("init --host claude");
            assert!(hook(&terminal, "claude", &event).contains("pnpm"));
            terminal.run(&format!("init --host {host} {flags}"));
            assert_eq!(hook(&terminal, "claude", &event), "{}\n");
            assert!(hook(&terminal, host, &event).contains("pnpm"));
        }
    }
}

#[test]
fn gemini_gets_its_rules_back_with_the_next_prompt() {
    let terminal = with_rule();
    let tells_rule = |mut event: Value| {
        event["session_id"] = "s".into();
        hook(&terminal, "gemini", &event).contains("pnpm")
    };
    let prompt = || json!({"hook_event_name": "BeforeAgent", "prompt": "hello"});
    for (event, is_loss) in [
        (json!({"hook_event_name": "SessionStart", "source": "clear"}), true),
        (json!({"hook_event_name": "PreCompress", "trigger": "auto"}), false),
        (json!({"hook_event_name": "PreCompress", "trigger": "manual"}), true),
    ] {
        tells_rule(event);
        assert_eq!([tells_rule(prompt()), tells_rule(prompt())], [is_loss, false]);
    }
}

#[test]
fn codex_gets_a_whole_brief_within_its_bytes() {
    let terminal = Terminal::new();
    let rules: String = (0..200).map(|n| format!("- Always {n} {}\n", "規則".repeat(30))).collect();
    terminal.write("MEMORY.md", rules);
    let told = |host: &str| {
        let reply: Value =
            hook(&terminal, host, &json!({"hook_event_name": "SubagentStart"})).parse().unwrap();
        reply["hookSpecificOutput"]["additionalContext"].as_str().unwrap().to_owned()
    };
    let (claude, codex) = (told("claude"), told("codex"));
    assert!(claude.len() > 10_000 && (8000..=10_000).contains(&codex.len()), "{}", codex.len());
    let ending = |text: &str| text.lines().last().unwrap().replace(char::is_numeric, "");
    assert_eq!(ending(&codex), ending(&claude));
}
