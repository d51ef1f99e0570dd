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
