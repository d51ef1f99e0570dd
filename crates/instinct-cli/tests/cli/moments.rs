//! Lessons at the moment of use: before an edit, with their doubts, and when room is short.

use std::fs;

use serde_json::{Value, json};

use crate::terminal::{TODAY, Terminal};

const LOG: &str = ".claude/.instinct/recall-log";
const LEASE: &str = "## 2026-06-01 | Gotcha | The queue redelivers when a lease expires
**Files:** `src/consumer.rs:12`, `src/lease.rs`
**Resolution:** Extend the lease while working.
";

fn project() -> Terminal {
    let terminal = Terminal::in_git();
    terminal.write(".claude/learning-log.md", LEASE);
    terminal.write("src/consumer.rs", "");
    terminal.write("src/lease.rs", "");
    terminal
}

fn told(terminal: &Terminal, event: &Value) -> String {
    let run = terminal.run_with_input("hook", event.to_string());
    assert!(!run.stdout.contains("ecision"), "{}", run.stdout);
    let reply: Value = serde_json::from_str(&run.stdout).unwrap();
    reply["hookSpecificOutput"]["additionalContext"].as_str().unwrap_or_default().into()
}

fn call(event: &str, session: &str, tool: &str, input: Value) -> Value {
    json!({"hook_event_name": event, "session_id": session, "tool_name": tool, "tool_input": input})
}

fn edit(terminal: &Terminal, session: &str, path: &str) -> String {
    let input = json!({"file_path": path, "old_string": "a", "new_string": "b"});
    told(terminal, &call("PreToolUse", session, "Edit", input))
}

fn prompt(terminal: &Terminal, text: &str) -> String {
    told(
        terminal,
        &json!({"hook_event_name": "UserPromptSubmit", "session_id": "p", "prompt": text}),
    )
}

#[test]
fn an_edit_gets_the_lesson_that_cites_its_file_once_a_session() {
    let terminal = project();
    assert_eq!(edit(&terminal, "a", "src/other.rs"), "");
    assert_eq!(edit(&terminal, "a", "vendor/src/consumer.rs"), "");
    assert!(edit(&terminal, "a", "src/consumer.rs").contains("Extend the lease"));
    assert_eq!(edit(&terminal, "a", "src/lease.rs"), "");
    let shell =
        |command| told(&terminal, &call("PreToolUse", "b", "Bash", json!({"command": command})));
    assert_eq!(shell("cat src/lease.rs"), "");
    assert!(shell("echo x >> src/lease.rs").contains("Extend the lease"));
    let log = fs::read_to_string(terminal.path(LOG)).unwrap();
    assert_eq!((log.matches(TODAY).count(), log.matches(r#""for":"file""#).count()), (2, 2));
}

#[test]
fn a_host_that_takes_no_context_before_a_tool_is_told_after_it() {
    let terminal = project();
    let input = json!({"file_path": "src/lease.rs", "content": ""});
    assert_eq!(told(&terminal, &call("BeforeTool", "a", "write_file", input.clone())), "");
    assert!(
        told(&terminal, &call("AfterTool", "a", "write_file", input)).contains("Extend the lease")
    );
}

#[test]
fn an_edit_gets_the_closest_two_and_the_rest_never_trickle_in() {
    let terminal = project();
    let rules = "- Keep handlers short\n- Return typed errors\n- Validate every invoice total\n";
    terminal.write(".cursor/rules/api.mdc", format!("---\nglobs: api/**\n---\n{rules}"));
    terminal.write("MEMORY.md", "- Regenerate the client after changing `routes.ts`\n");
    let first = edit(&terminal, "a", "api/invoices/routes.ts");
    let lines: Vec<_> = first.lines().skip(1).collect();
    assert!(
        lines.len() == 2 && lines[0].contains("Regenerate") && lines[1].contains("invoice total"),
        "{first}"
    );
    assert_eq!(edit(&terminal, "a", "api/invoices/routes.ts"), "");
    assert_eq!(edit(&terminal, "b", "web/page.ts"), "");
}

#[test]
fn a_lesson_whose_file_is_gone_says_so_wherever_it_is_told() {
    let terminal = project();
    terminal.write(
        "MEMORY.md",
        "- Install with src/lease.rs <!-- guard command=\"npm i\" level=remind -->\n",
    );
    assert!(!terminal.run("context").stdout.contains("no longer"));
    assert!(!edit(&terminal, "a", "src/consumer.rs").contains("no longer"));
    fs::remove_file(terminal.path("src/lease.rs")).unwrap();
    for text in [
        terminal.run("context").stdout,
        edit(&terminal, "b", "src/consumer.rs"),
        prompt(&terminal, "the queue redelivers when a lease expires"),
        told(&terminal, &call("PreToolUse", "c", "Bash", json!({"command": "npm i"}))),
    ] {
        assert!(text.contains("(cites src/lease.rs, which no longer exists)"), "{text}");
    }
}

#[test]
fn a_stale_instinct_or_doc_says_so() {
    let terminal = project();
    let instinct =
        "- Log each retry in src/retry.rs | confidence: 0.7 | seen: 3 | last: 2026-06-01\n";
    terminal.write(".claude/instincts.md", instinct);
    let doc = "---\ntitle: Retries pile up\nstatus: stale\n---\nSee `src/retry.rs`.\n";
    terminal.write("docs/solutions/bugs/retries.md", doc);
    assert!(!edit(&terminal, "a", "src/retry.rs").contains("no recent evidence"));
    for session in 0..10 {
        told(
            &terminal,
            &json!({"hook_event_name": "SessionStart", "source": "startup", "session_id": format!("s{session}")}),
        );
    }
    let text = edit(&terminal, "b", "src/retry.rs");
    assert!(
        text.contains("(stale: no recent evidence)") && text.contains("marked stale"),
        "{text}"
    );
}

#[test]
fn a_guess_is_offered_to_check_only_when_it_bears_on_the_work() {
    let terminal = project();
    terminal.run("observe 'Invoice totals are rounded half to even' --file src/money.rs");
    assert!(!terminal.run("context").stdout.contains("Invoice"));
    assert!(!terminal.run("context --for 'rename the queue'").stdout.contains("Invoice"));
    for text in [
        terminal.run("context --for 'fix how invoice totals are rounded'").stdout,
        prompt(&terminal, "fix how invoice totals are rounded"),
        edit(&terminal, "a", "src/money.rs"),
        terminal.run("context --file src/money.rs").stdout,
    ] {
        let parts = ["to check and not to follow", "Invoice totals", "that it held"];
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    }
}

#[test]
fn a_short_budget_keeps_the_new_the_corrected_and_the_needed() {
    let terminal = project();
    let filler = |topic| {
        (0..150)
            .map(|n| format!("- Give {topic}{n} a name{topic}{n} of its own\n"))
            .collect::<String>()
    };
    let (before, after) = (filler("widget"), filler("gadget"));
    let middle =
        "- Squash fixups <!-- corrected 2 -->\n- Read reports from the replica\n- Sort imports\n";
    terminal.write("MEMORY.md", format!("## Code\n{before}{middle}\n## Parts\n{after}"));
    terminal.run("correct 'Deploy through staging' --category Code --now 2026-06-11");
    assert!(prompt(&terminal, "read the reports from the replica").contains("replica"));
    let kept = |day: &str| {
        let text = terminal.run(&format!("context --budget 1500 --now {day}")).stdout;
        ["staging", "fixups", "replica", "Sort imports"].map(|words| text.contains(words))
    };
    assert_eq!(kept(TODAY), [true, true, true, false]);
    assert_eq!(kept("2027-06-01"), [false, true, false, false]);
}

#[test]
fn a_path_that_need_not_exist_is_not_called_gone() {
    let terminal = project();
    terminal.write("packages/web/src/api.ts", "");
    let rules = "- Never commit `config/secrets.yml`
- Do not edit `dist/bundle.js`
- Leave `src/schema.rs` alone, since it is generated
- Name migrations like `db/0001_init.sql`
- One module a queue, e.g. `src/mail.rs`
- Lint with `ruff check path/to/file.py`
- Do not create `src/utils.ts`
- The key is in `packages/web/.env`
- In `packages/web/`, import from `src/api.ts`
- Create jobs sparingly. See `src/jobs.rs`
";
    terminal.write("MEMORY.md", rules);
    let context = terminal.run("context").stdout;
    let marked: Vec<_> = context.lines().filter(|line| line.contains("no longer")).collect();
    assert!(marked.len() == 1 && marked[0].contains("cites src/jobs.rs"), "{context}");
}

#[test]
fn the_other_side_of_a_conflict_takes_no_rules_place_in_a_prompt() {
    let terminal = Terminal::in_git();
    let rules =
        ["Use pnpm for webhooks", "Webhooks retry with jitter", "Webhooks need idempotency keys"];
    terminal.write("MEMORY.md", format!("- {}\n- Never use pnpm\n", rules.join("\n- ")));
    let text = prompt(&terminal, "use pnpm for webhooks: retry jitter, idempotency keys");
    assert!(rules.iter().all(|rule| text.contains(rule)), "{text}");
}
