//! What the hook keeps between calls never outlives the words that it came from.

use serde_json::json;

use crate::terminal::Terminal;

const LESSONS: usize = 40;

fn write(terminal: &Terminal, n: usize, text: &str) {
    let file = format!("---\nid: lesson-{n}\nconfidence: 0.8\n---\n\n## Action\n{text}\n");
    terminal.write(&format!(".claude/homunculus/instincts/personal/{n}.md"), file);
}

/// What a new session is told at its start, and another on a prompt.
fn told(terminal: &Terminal, session: &str) -> [String; 2] {
    let prompt = "Install the storefront packages with pnpm";
    [("SessionStart", "start"), ("UserPromptSubmit", "prompt")].map(|(name, kind)| {
        let session = format!("{session}-{kind}");
        let event = json!({"hook_event_name": name, "session_id": session, "prompt": prompt});
        terminal.run_with_input("hook", event.to_string()).stdout
    })
}

#[test]
fn a_conflict_comes_and_goes_with_a_hand_edit() {
    let terminal = Terminal::new();
    for n in 0..LESSONS {
        write(&terminal, n, &format!("Keep table{n} beside view{n}"));
    }
    write(&terminal, 0, "Install the storefront packages with pnpm");
    let edits = [
        ("Never install the storefront packages with pnpm", true),
        ("Round the totals of an invoice on every line...", false),
        ("Never install the storefront packages with pnpm", true),
    ];
    for (round, (text, conflicts)) in edits.into_iter().enumerate() {
        write(&terminal, 7, text);
        let first = told(&terminal, &format!("first-{round}"));
        for answer in &first {
            assert!(answer.contains("[lesson-0]"), "{answer}");
            assert_eq!(answer.contains("conflicts with [lesson-7]"), conflicts, "{answer}");
        }
        assert_eq!(told(&terminal, &format!("again-{round}"))[1], first[1]);
    }
    assert!(terminal.path(".claude/.instinct/conflicts").is_file());
}
