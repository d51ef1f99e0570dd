use insta::assert_snapshot;
use unicode_width::UnicodeWidthStr;

use crate::terminal::Terminal;

const INSTINCTS: &str = "\
## Testing [0.7]
- Name tests after the behaviour that they prove, and never after the function | confidence: 0.9 | seen: 5 | last: 2026-06-12
- Build fixtures with the factory | confidence: 0.25 | seen: 2 | against: 1 | streak: 1 | last: 2026-05-10

## Tooling [0.6]
- Use pnpm over npm | confidence: 0.7 | seen: 3 | last: 2026-06-10
- Never use pnpm | confidence: 0.3 | seen: 1 | last: 2026-03-01
- マイグレーションの前に必ずバックアップを取得して結果を確認する | confidence: 0.5 | seen: 2 | last: 2026-03-01
- Pin the toolchain | confidence: 1.4 | seen: 3 | last: 2026-06-10
";

fn stocked(terminal: Terminal) -> Terminal {
    terminal.write(".claude/instincts.md", INSTINCTS);
    terminal
}

#[test]
fn an_unreadable_line_is_named_and_the_rest_is_shown() {
    assert_snapshot!(
        stocked(Terminal::new()).transcript("status\ncheck\nconfirm toolchain\nlist --kind rule")
    );
}

#[test]
fn status_fits_the_terminal() {
    for columns in [40, 60, 80, 120] {
        let status = stocked(Terminal::new().with("COLUMNS", &columns.to_string())).run("").stdout;
        assert!(status.lines().all(|line| line.width() <= columns), "{status}");
        if columns == 80 {
            assert_snapshot!(status);
        }
    }
}

#[test]
fn columns_line_up_however_long_an_id_is() {
    for (columns, length) in [("", 45), ("", 200), ("120", 45)] {
        let (terminal, long) = (Terminal::new().with("COLUMNS", columns), "x".repeat(length));
        for (name, id) in [("Long", long.as_str()), ("Short", "short")] {
            let file = format!("---\nid: {id}\nconfidence: 0.5\n---\n{name} advice\n");
            terminal.write(&format!(".claude/instincts/{name}.md"), file);
        }
        for command in ["status", "list"] {
            let table = terminal.run(command).stdout;
            let row = |text| table.lines().find(|line| line.ends_with(text)).unwrap();
            let (wide, narrow) = (row("Long advice"), row("Short advice"));
            assert_eq!(wide.find("0.5").unwrap(), narrow.find("0.5").unwrap(), "{table}");
            assert!(table.contains(&long), "{table}");
            assert_eq!(wide.contains(&long), (columns, length) == ("", 45), "{table}");
        }
    }
}

#[test]
fn colour_is_for_terminals_and_lessons_cannot_forge_it() {
    let terminal = stocked(Terminal::new());
    terminal.write("MEMORY.md", "- Look \u{1b}[31m alarming\n");
    assert!(!terminal.run("list").stdout.contains('\u{1b}'));
    let coloured = terminal.run("list --color always").stdout;
    assert!(
        coloured.contains("\u{1b}[32m0.9") && coloured.contains("␛[31m alarming"),
        "{coloured}"
    );
    let diff = terminal.run("confirm factory --dry-run --color always").stdout;
    assert!(diff.contains("\u{1b}[32m+- Build fixtures"), "{diff}");
}

#[test]
fn json_has_every_field() {
    assert_snapshot!(
        stocked(Terminal::new())
            .transcript("confirm factory --json\nshow factory --json\nconfirm pnpm --json")
    );
}

#[test]
fn check_takes_files_from_anywhere() {
    let terminal = stocked(Terminal::new());
    terminal.write("MEMORY.md", "- Keep commits small\n");
    terminal.write("shared/other.md", "- Lint first | confidence: nan | seen: 1\n");
    assert_snapshot!(
        terminal.transcript("check MEMORY.md\ncheck shared/other.md\ncheck missing.md")
    );
}

#[test]
fn what_could_not_be_read_is_never_called_nothing() {
    for content in [b"\xff\0".as_slice(), b"- Pin the toolchain | confidence: 1.4 | seen: 3\n"] {
        let terminal = Terminal::new();
        terminal.write(".claude/instincts.md", content);
        for command in ["status", "list", "list --kind instinct", "search toolchain"] {
            let run = terminal.run(command);
            let said = run.stdout + &run.stderr;
            assert!(said.starts_with("Nothing was found, but not everything could be"), "{said}");
        }
        for command in ["promote", "promote --global", "evolve", "convert --all --to coach"] {
            assert_eq!(terminal.json(command)["notices"][0]["code"], "unreadable", "{command}");
        }
    }
    let terminal = Terminal::new();
    terminal.write(".claude/instincts-archive.md", b"\xff\0");
    assert_eq!(terminal.json("restore toolchain")["error"]["code"], "not-text");
}
