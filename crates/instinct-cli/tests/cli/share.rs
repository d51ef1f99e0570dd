use insta::assert_snapshot;

use crate::terminal::Terminal;

const THEIRS: &str = "## Tooling [0.7]
- Use pnpm over npm (see `ci/install.sh:4`) | confidence: 0.9 | seen: 5 | last: 2026-06-10 | note: ask ops
- Pin the toolchain | confidence: 0.8 | seen: 4 | last: 2026-06-10 | when: releasing | because: builds drift
- Seal handler classes | confidence: 0.9 | seen: 6 | last: 2026-06-10
- Try the nightly linter | confidence: 0.3 | seen: 1 | last: 2026-06-10
";
const OURS: &str = "- Use npm over pnpm | confidence: 0.5 | seen: 2 | last: 2026-06-01
- Seal handler classes | confidence: 0.3 | seen: 1 | last: 2026-06-01
";

#[test]
fn instincts_travel_to_another_project() {
    let terminal = Terminal::new();
    terminal.write("../shop/.claude/instincts.md", THEIRS);
    terminal.write(".claude/instincts.md", OURS);
    assert_snapshot!(terminal.transcript(
        "import
         -C ../shop export -o -
         -C ../shop export
         import ../shop/.claude/instincts-export.md
         import ../shop/.claude/instincts-export.md --keep theirs
         import ../shop/.claude/instincts-export.md --keep theirs
         export -o .claude/instincts.md
         convert --all --to coach"
    ));
}

#[test]
fn piped_instincts_report_their_conflicts_as_json() {
    let terminal = Terminal::new();
    terminal.write(".claude/instincts.md", OURS);
    let run = terminal.run_with_input("import - --json", "- Use pnpm over npm | confidence: 0.8");
    let answer: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let conflict = &answer["conflicts"][0];
    assert_eq!(conflict["local"]["text"], "Use npm over pnpm");
    assert_eq!(conflict["theirs"]["confidence"], 0.6);
    assert!(conflict["kept"].is_null());
    assert_eq!(terminal.read(".claude/instincts.md"), OURS);
}
