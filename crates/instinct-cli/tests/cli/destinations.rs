use crate::terminal::Terminal;

fn promote(terminal: &Terminal, text: &str, to: &str) -> i32 {
    terminal.run(&format!("observe '{text}' --category Testing --because 'it is quicker'"));
    terminal.run(&format!("promote '{text}' --force --to {to}")).code
}

#[test]
fn each_destination_gets_the_lesson_and_the_daily_note_says_where() {
    let terminal = Terminal::new();
    terminal
        .write("context/SOUL.md", "# Me\n\n## Development Values\n- Be plain\n\n## Tone\nDry.\n");
    let cases = [
        (
            "Freeze the clock",
            "soul",
            "context/SOUL.md",
            "- Be plain\n- Freeze the clock — it is quicker\n\n## Tone",
        ),
        (
            "Seed the generator",
            "rule:tests",
            ".claude/rules/tests.md",
            "# tests\n\n## Testing\n- Seed the generator",
        ),
        (
            "Share one database",
            "skill:setup",
            ".claude/skills/testing-setup/SKILL.md",
            "name: testing-setup\n",
        ),
        (
            "Run !`make` first",
            "skill:setup",
            ".claude/skills/testing-setup/SKILL.md",
            "quicker\n- Run ! `make` first",
        ),
        (
            "Lint before a commit",
            "hook:lint",
            ".claude/hooks/lint.sh",
            "# A draft hook for: Lint before a commit",
        ),
    ];
    for (text, to, path, written) in cases {
        assert_eq!(promote(&terminal, text, to), 0, "{to}");
        assert!(terminal.read(path).contains(written), "{}", terminal.read(path));
        assert!(
            terminal
                .read("context/memory/2026-06-12.md")
                .contains(&format!("Extracted pattern: {text} → {path}"))
        );
    }
    assert!(
        terminal
            .read(".claude/skills/CATALOG.md")
            .contains("| [testing-setup](testing-setup/SKILL.md) | Share one database")
    );
    assert_eq!(terminal.json("list --kind instinct")["entries"], serde_json::json!([]));
    for refused in ["hook:lint", "rule:../up", "instinct"] {
        assert_eq!(promote(&terminal, "Sort imports", refused), 1, "{refused}");
    }
}

#[test]
fn old_daily_notes_go_to_the_archive_when_asked_and_come_back_whole() {
    let terminal = Terminal::new();
    let (old, note) = (
        "context/memory/2026-05-12.md",
        "# Tuesday\n\n## Decisions\n- Keep the queue\n\n```sh\nmake\n```\n",
    );
    terminal.write(old, note);
    terminal.write("context/memory/2026-05-13.md", "# Wednesday\n");
    assert_eq!(terminal.json("sweep")["changed"], serde_json::json!([]));
    assert_eq!(
        terminal.json("sweep --notes")["changed"],
        serde_json::json!([".claude/instincts-archive.md", old])
    );
    assert!(!terminal.path(old).exists());
    terminal.run("restore tuesday");
    assert_eq!(terminal.read(old), note);
}

#[test]
fn whatever_writes_a_rule_says_once_if_no_agent_will_see_it() {
    let debrief = r#"[{"op": "promote", "all": true}, {"op": "correct", "rule": "Lint first"}]"#;
    let cases = [
        ("promote --all", 1),
        ("promote pnpm --to claude", 0),
        ("promote pnpm --to rule:tools", 0),
        ("proposals accept 1 --to memory", 1),
        ("restore tabs", 1),
        ("debrief debrief.json", 1),
    ];
    for (command, unseen) in cases {
        for is_imported in [false, true] {
            let terminal = Terminal::new();
            terminal.write("debrief.json", debrief);
            terminal.write(
                ".claude/instincts.md",
                "- Use pnpm | confidence: 0.9 | seen: 5\n- Pin Rust | confidence: 0.9 | seen: 5\n",
            );
            terminal.write("CLAUDE.md", if is_imported { "@MEMORY.md\n" } else { "" });
            terminal.run("proposals add 'Keep commits small'");
            terminal.run("correct 'Indent with tabs'");
            terminal.run("correct 'Format on save' --replace tabs");
            let outcome = terminal.json(command);
            let notices = outcome["notices"].as_array().unwrap();
            let count = notices.iter().filter(|notice| notice["code"] == "not-loaded").count();
            assert_eq!(count, if is_imported { 0 } else { unseen }, "{command}: {outcome}");
        }
    }
}
