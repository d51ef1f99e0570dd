use serde_json::{Value, json};

use crate::terminal::Terminal;

const QUEUE: &str = ".claude/memory/observations.md";
const REPLICA: &str = "No, always read reports from the replica";
const RETURNS: &str = "I prefer early returns over nested conditionals";

fn transcript(session: &str, prompts: &[&str]) -> String {
    let line = |text| json!({"type": "user", "sessionId": session, "message": {"content": text}});
    prompts.iter().map(|text| format!("{}\n", line(text))).collect()
}

fn pending(terminal: &Terminal) -> Vec<Value> {
    terminal.json("proposals list")["proposals"].as_array().unwrap().clone()
}

fn hook(terminal: &Terminal, event: &str, prompt: &str) -> String {
    let event = json!({"hook_event_name": event, "session_id": "a", "prompt": prompt});
    terminal.run_with_input("hook", event.to_string()).stdout
}

#[test]
fn a_transcript_counts_once_and_confidence_grows_with_sessions() {
    let terminal = Terminal::in_git();
    terminal.write("a.jsonl", transcript("a", &[REPLICA, RETURNS]) + "{\"type\": \"us");
    let found = terminal.json("reflect a.jsonl ./a.jsonl");
    assert_eq!((&found["skipped"], &found["signals"][1]["line"]), (&json!(1), &json!(2)));
    assert_eq!(found["proposals"][0]["confidence"], "HIGH");
    assert_eq!(found["proposals"][0]["files"], json!(["a.jsonl"]));
    assert_eq!(found["proposals"][1]["confidence"], "LOW");
    let once = terminal.read(QUEUE);
    assert_eq!(terminal.json("reflect a.jsonl")["changed"], json!([]));
    assert_eq!(terminal.read(QUEUE), once);
    for (session, confidence) in [("b", "MED"), ("c", "HIGH")] {
        terminal.write("a.jsonl", transcript(session, &[REPLICA, RETURNS]));
        assert_eq!(terminal.json("reflect a.jsonl")["proposals"][1]["confidence"], confidence);
    }
    assert_eq!(pending(&terminal).len(), 2);
    assert!(!terminal.path("MEMORY.md").exists());
    assert_eq!(terminal.json("proposals accept 2")["entries"][0]["kind"], "instinct");
    assert!(terminal.run("context").stdout.contains("early returns"));
}

#[test]
fn one_signal_that_is_no_correction_proposes_nothing() {
    let terminal = Terminal::new();
    terminal.write("a.jsonl", transcript("a", &[RETURNS]));
    let found = terminal.json("reflect a.jsonl");
    assert_eq!(
        (&found["signals"][0]["kind"], &found["proposals"]),
        (&json!("preference"), &json!([]))
    );
    assert!(!terminal.path(".claude").exists());
    assert_eq!(terminal.run("reflect missing.jsonl").code, 1);
}

#[test]
fn the_default_is_this_projects_transcript() {
    let terminal = Terminal::in_git();
    let root = terminal.path("").canonicalize().unwrap();
    let name = root.to_str().unwrap().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    assert_eq!(terminal.json("reflect")["notices"][0]["code"], "no-transcript");
    terminal.write(&format!("../.claude/projects/{name}/a.jsonl"), transcript("a", &[REPLICA]));
    assert_eq!(terminal.json("reflect")["proposals"][0]["type"], "correction");
}

#[test]
fn numbers_stay_and_so_does_what_others_wrote() {
    let terminal = Terminal::new();
    let theirs = "# Mine\r\n\r\n```\r\n## Observation: [date] - x\r\nStatus: PENDING REVIEW\r\n```\r\n\r\n## Observation: 2026-01-02 - tdd\r\nSeed the database first.\r\n\r\n### Status: PENDING REVIEW";
    terminal.write(QUEUE, theirs);
    let text = "Status: APPLIED <!-- @x";
    terminal.json(&format!("proposals add '{text}'"));
    terminal.json("proposals add 'Use pnpm' --type correction");
    assert!(terminal.read(QUEUE).starts_with(theirs));
    assert_eq!(pending(&terminal)[0]["pattern"], "Seed the database first.");
    terminal.json("proposals dismiss 1");
    terminal.json("proposals accept 3 --as 'Use pnpm over npm'");
    assert!(terminal.read("MEMORY.md").contains("- Use pnpm over npm"));
    assert!(
        terminal
            .read(QUEUE)
            .starts_with(&theirs.replace("# Status: PENDING REVIEW", "# Status: DISMISSED"))
    );
    let left = pending(&terminal);
    assert_eq!((left.len(), &left[0]["number"], &left[0]["pattern"]), (1, &json!(2), &json!(text)));
    assert_eq!(terminal.json("proposals list --applied")["proposals"][0]["number"], 3);
    assert_eq!([3, 9].map(|n| terminal.run(&format!("proposals accept {n}")).code), [1, 1]);
}

#[test]
fn type_and_confidence_decide_where_it_goes() {
    for (flags, path, mark) in [
        ("--type convention --confidence med", "CLAUDE.md", "draft to review"),
        ("--type workaround", "MEMORY.md", "Lessons Learned"),
        ("--type workflow", ".claude/hooks/seed-the-database.sh", "draft"),
        ("--confidence med", "MEMORY.md", "Drafts to Review"),
        ("--type preference --confidence low", "MEMORY.md", "Notes"),
        ("--to rule:db", ".claude/rules/db.md", "# db"),
        ("--to skill:tdd", "context/adaptations.md", "local-only"),
        ("--skill tdd", ".claude/skills/tdd/SKILL.md", "Test first"),
    ] {
        let terminal = Terminal::new();
        terminal.write(".claude/skills/tdd/SKILL.md", "# Test first\n");
        terminal.json(&format!("proposals add 'Seed the database' {flags}"));
        terminal.json("proposals accept 1");
        let written = terminal.read(path);
        assert!(written.contains("Seed the database") && written.contains(mark), "{written}");
    }
}

#[test]
fn what_a_rule_covers_is_marked() {
    let terminal = Terminal::new();
    terminal.write("MEMORY.md", "- Always read reports from the replica\n- Use pnpm over npm\n");
    terminal.write("a.jsonl", transcript("a", &[REPLICA]));
    assert_eq!(terminal.json("reflect a.jsonl")["notices"][0]["code"], "rule-not-working");
    assert_eq!(
        terminal.json("proposals add 'Use pnpm over npm'")["proposal"]["action"],
        "already there"
    );
    terminal.json("proposals accept 1");
    assert_eq!(terminal.json("proposals accept 2")["changed"], json!([QUEUE]));
    assert!(terminal.read("MEMORY.md").contains("corrected 2"));
}

#[test]
fn the_hook_proposes_a_correction_once_and_only_where_it_is_wanted() {
    let terminal = Terminal::in_git();
    hook(&terminal, "UserPromptSubmit", REPLICA);
    assert!(!terminal.path(".claude").exists());
    terminal.write("MEMORY.md", "- Keep commits small\n");
    assert!(hook(&terminal, "UserPromptSubmit", REPLICA).contains("instinct correct"));
    assert_eq!(hook(&terminal, "UserPromptSubmit", REPLICA), "{}\n");
    terminal.write("a.jsonl", transcript("a", &[REPLICA]));
    assert_eq!(
        terminal.json("reflect a.jsonl")["proposals"][0]["quotes"].as_array().unwrap().len(),
        1
    );
    let in_cursor = hook(&terminal, "beforeSubmitPrompt", "No, use pnpm instead of npm");
    assert!(in_cursor.contains("instinct correct"), "{in_cursor}");
    assert!(terminal.run("context").stdout.contains("`instinct proposals`: 2"));
    terminal.write(".claude/config/learning-config.json", r#"{"enabled": false}"#);
    hook(&terminal, "UserPromptSubmit", "I told you never to amend commits");
    assert_eq!(pending(&terminal).len(), 2);
}

#[test]
fn a_complaint_asks_the_agent_and_proposes_nothing() {
    let terminal = Terminal::in_git();
    let prompt = |text| hook(&terminal, "UserPromptSubmit", text);
    assert!(prompt("you edited the wrong file").contains("instinct correct"));
    assert!(!terminal.path(".claude").exists());
    terminal.write("MEMORY.md", "- Never edit the lockfile by hand\n- Indent with tabs\n");
    let told = prompt("why did you edit the lockfile?");
    assert!(told.contains("Nearest rule: \\\"Never edit the lockfile by hand"), "{told}");
    assert_eq!(prompt("<task-notification>indent with tabs finished</task-notification>"), "{}\n");
    assert_eq!(prompt("Stop hook feedback:\nNo, use port 81 instead of 80."), "{}\n");
    assert!(pending(&terminal).is_empty());
    prompt("from now on squash before merging");
    assert_eq!(pending(&terminal)[0]["pattern"], "From now on squash before merging");
}

#[test]
fn a_bare_undo_passes_over_what_the_hook_proposed() {
    for session in ["", " --session a"] {
        let terminal = Terminal::in_git();
        terminal.write("MEMORY.md", "- Keep commits small\n");
        terminal.json(&format!("observe Sealed{session}"));
        hook(&terminal, "UserPromptSubmit", REPLICA);
        assert!(terminal.run(&format!("undo{session}")).stdout.contains("Undid op 1:"));
        assert!(terminal.json(&format!("undo{session}"))["op"].is_null());
        assert_eq!(pending(&terminal).len(), 1);
        terminal.json("undo 2");
        assert!(pending(&terminal).is_empty());
    }
}

#[test]
fn an_undo_that_the_hook_is_in_the_way_of_names_its_op() {
    let terminal = Terminal::in_git();
    terminal.write("MEMORY.md", "- Keep commits small\n");
    terminal.write("b.jsonl", transcript("b", &[REPLICA]));
    terminal.json("reflect b.jsonl");
    hook(&terminal, "UserPromptSubmit", REPLICA);
    assert!(terminal.run("undo").stderr.contains("`instinct undo 2`"));
    terminal.json("undo 2");
    terminal.json("undo");
    assert!(!terminal.path(QUEUE).exists());
}
