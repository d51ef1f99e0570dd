//! The life of a proposal in the user's words: shown, asked for, closed, lapsed or decided.

use serde_json::{Value, json};

use crate::terminal::Terminal;

const QUEUE: &str = ".claude/memory/observations.md";
const REPLICA: &str = "No, always read reports from the replica";

fn hook(terminal: &Terminal, host: &str, event: Value) -> Value {
    let run = terminal.run_with_input(&format!("hook --host {host}"), event.to_string());
    serde_json::from_str(&run.stdout).unwrap()
}

fn say(terminal: &Terminal, session: &str, prompt: &str) {
    let event =
        json!({"hook_event_name": "UserPromptSubmit", "session_id": session, "prompt": prompt});
    hook(terminal, "claude", event);
}

fn stop(terminal: &Terminal, session: &str) -> Value {
    hook(terminal, "claude", json!({"hook_event_name": "Stop", "session_id": session}))
}

fn corrected() -> Terminal {
    let terminal = Terminal::in_git().with("INSTINCT_NOW", "2026-06-12T09:00:00Z");
    terminal.write("MEMORY.md", "- Keep commits small\n");
    say(&terminal, "a", REPLICA);
    terminal
}

fn pending(terminal: &Terminal) -> usize {
    terminal.json("proposals list")["proposals"].as_array().unwrap().len()
}

#[test]
fn later_sessions_are_shown_it_until_it_lapses() {
    let terminal = corrected().with("INSTINCT_NOW", "2026-07-12");
    let start = json!({"hook_event_name": "SessionStart", "session_id": "b"});
    let told = hook(&terminal, "claude", start).to_string();
    assert!(told.contains("unconfirmed") && told.contains("from the replica"), "{told}");
    assert!(terminal.run("context --budget 60").stdout.chars().count() <= 60);
    let terminal = terminal.with("INSTINCT_NOW", "2026-07-13");
    assert!(!terminal.run("context").stdout.contains("replica"));
    assert_eq!(pending(&terminal), 0);
    say(&terminal, "c", REPLICA);
    assert_eq!(terminal.json("proposals list")["proposals"][0]["number"], 1);
}

#[test]
fn recording_the_lesson_closes_it() {
    for (time, command, left) in [
        ("12:00", "correct 'Reports query the read replica' --session b", 0),
        ("12:00", "observe 'Reports query the read replica'", 0),
        ("09:05", "correct 'Sign each tag' --session a", 1),
        ("09:05", "correct 'Point analytics at the replica'", 0),
        ("12:00", "correct 'Keep analytics off the primary' --session a", 1),
        ("09:05", "correct 'Sign each tag'", 1),
        ("09:05", "correct 'Never read reports from the replica' --session a", 1),
    ] {
        let terminal = corrected().with("INSTINCT_NOW", &format!("2026-06-12T{time}:00Z"));
        terminal.json(command);
        assert_eq!(pending(&terminal), left, "{command}");
        assert_eq!(stop(&terminal, "a") == json!({}), left == 0, "{command}");
        terminal.json("undo");
        assert_eq!(pending(&terminal), 1, "{command}");
    }
}

#[test]
fn an_everyday_word_in_common_closes_nothing() {
    let terminal = corrected();
    say(&terminal, "a", "Never use npm in this repo, use pnpm");
    terminal.json("correct 'Sign each tag of this repo'");
    assert_eq!(pending(&terminal), 2);
    terminal.json("correct 'Install packages with pnpm'");
    assert_eq!(pending(&terminal), 1);
}

#[test]
fn each_host_is_asked_once_and_its_echo_is_not_the_users() {
    for (host, name, field) in [
        ("claude", "Stop", "/reason"),
        ("codex", "Stop", "/reason"),
        ("copilot", "Stop", "/hookSpecificOutput/reason"),
        ("gemini", "AfterAgent", "/reason"),
        ("cursor", "stop", "/followup_message"),
    ] {
        let terminal = corrected();
        let event = json!({"hook_event_name": name, "session_id": "a"});
        let mut prolonged = event.clone();
        (prolonged["stop_hook_active"], prolonged["loop_count"]) = (json!(true), json!(1));
        assert_eq!(hook(&terminal, host, prolonged), json!({}));
        assert_eq!(stop(&terminal, "b"), json!({}));
        let reply = hook(&terminal, host, event.clone());
        let question = reply.pointer(field).unwrap().as_str().unwrap();
        assert!(question.contains("from the replica"), "{question}");
        let before = terminal.read(QUEUE);
        say(&terminal, "a", question);
        assert_eq!(terminal.read(QUEUE), before);
        let echo = format!("{question}\n\nNo, never amend commits");
        let turn = json!({"type": "user", "sessionId": "a", "message": {"content": echo}});
        terminal.write("a.jsonl", format!("{turn}\n"));
        assert_eq!(terminal.json("reflect a.jsonl")["signals"], json!([]));
        let resume =
            json!({"hook_event_name": "SessionStart", "session_id": "a", "source": "resume"});
        hook(&terminal, "claude", resume);
        assert_eq!(hook(&terminal, host, event), json!({}));
    }
}

#[test]
fn a_setting_turns_the_question_off() {
    let terminal = corrected();
    terminal.write(".claude/config/learning-config.json", r#"{"ask_at_turn_end": false}"#);
    assert_eq!(stop(&terminal, "a"), json!({}));
    assert!(terminal.run("context").stdout.contains("from the replica"));
}

#[test]
fn the_hook_keeps_only_its_latest_proposals() {
    for end in ["\n", "\r\n"] {
        let terminal = corrected();
        let section = |number: u32| {
            let status = if number == 1 { "DISMISSED" } else { "PENDING REVIEW" };
            format!(
                "\n## Observation: 2026-06-11 - general\n\n- Number: {number}\n- Pattern: Sign tag{number}\n\
                 - Status: {status}\n- Said: 2026-06-11\n- Session: 0\n"
            )
            .replace('\n', end)
        };
        let file = |numbers: Vec<u32>| {
            format!("# Mine{end}{}", numbers.into_iter().map(section).collect::<String>())
        };
        terminal.write(QUEUE, file((1..=100).collect()));
        say(&terminal, "b", REPLICA);
        let text = terminal.read(QUEUE);
        assert!(text.starts_with(&file([1].into_iter().chain(81..=100).collect())), "{text}");
        assert!(text.contains("- Number: 101"));
    }
}

#[test]
fn accepting_what_another_file_holds_copies_nothing() {
    for path in ["context/SOUL.md", "CLAUDE.md"] {
        let terminal = corrected();
        terminal.write(
            path,
            "# Values\n\n- Always read reports from the replica\n- Never amend commits\n",
        );
        assert!(!terminal.run("context").stdout.contains("unconfirmed"));
        terminal.json("proposals add 'From now on, never amend commits' --type correction");
        terminal.json("proposals accept 1 2");
        assert_eq!(terminal.read("MEMORY.md"), "- Keep commits small\n");
        assert_eq!(pending(&terminal), 0);
    }
}

#[test]
fn several_are_decided_together_or_not_at_all() {
    let terminal = corrected();
    terminal.json("proposals add 'Seed the database'");
    terminal.json("proposals add 'Sign each tag'");
    for (arguments, code) in [("1 9", 1), ("1 2 --as Other", 2), ("1 --all", 2), ("", 2)] {
        assert_eq!(terminal.run(&format!("proposals accept {arguments}")).code, code);
    }
    assert_eq!(pending(&terminal), 3);
    assert_eq!(terminal.json("proposals dismiss 2 3 2")["proposals"][1]["status"], "DISMISSED");
    terminal.json("undo");
    terminal.json("proposals accept --all");
    let memory = terminal.read("MEMORY.md");
    assert!(["replica", "Seed", "Sign"].iter().all(|word| memory.contains(word)), "{memory}");
    assert_eq!(terminal.json("proposals dismiss --all")["changed"], json!([]));
    terminal.json("undo");
    assert_eq!(pending(&terminal), 3);
}

#[test]
fn what_git_brought_is_not_told_as_this_users_words() {
    for (is_linked, is_team) in [(false, false), (true, false), (false, true)] {
        let terminal = corrected();
        if is_team {
            crate::team::run(&terminal, "init --team\nobserve 'Seal the handlers'");
        }
        if is_linked {
            std::fs::rename(terminal.path(QUEUE), terminal.path("notes.md")).unwrap();
            std::os::unix::fs::symlink("../../notes.md", terminal.path(QUEUE)).unwrap();
        }
        assert!(terminal.run("context").stdout.contains("replica"));
        terminal.git(&format!("add --force {}", if is_linked { "notes.md" } else { QUEUE }));
        say(&terminal, "b", "No, never push to main");
        let told = terminal.run("context").stdout;
        assert!(!told.contains("replica") && told.contains("push to main"), "{told}");
        assert_eq!(pending(&terminal), 2);
        let terminal = terminal.with("INSTINCT_NOW", "2026-06-13");
        say(&terminal, "c", REPLICA);
        assert!(terminal.run("context").stdout.contains("replica"));
    }
}
