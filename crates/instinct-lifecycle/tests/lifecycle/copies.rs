//! What two instincts come to when they are made one.

use instinct_lifecycle::{Command, Convert, Format, Merge, Status, Sweep};

use crate::project::*;

const COACH: &str = ".claude/coach-lessons.md";

fn coach(badge: &str) -> String {
    format!(
        "## Tooling\n- `[{badge} · 2026-06-01]` **When** installing → **do** use pnpm → **because** it is strict\n"
    )
}

#[test]
fn a_capture_is_no_confirmation_in_another_machine() {
    for (seen, badge) in [(1, "✓2 ✗0"), (3, "✓4 ✗0")] {
        let project =
            Project::with(&[(COACH, &coach("✓2 ✗0")), (PIPE, &line("Pin node", "0.3", seen))]);
        project.run(Merge::new("pnpm", "node"));
        project.assert_has(COACH, badge);
    }
}

#[test]
fn merged_captures_stay_captures_through_a_conversion() {
    let project = Project::with(&[(PIPE, &line("Use pnpm", "0.3", 1).repeat(3))]);
    project.run(Sweep::default());
    project.assert_has(PIPE, "seen: 3");
    project.run(Command::Convert(Convert::new("pnpm", Format::Frontmatter)));
    assert_eq!(project.entry("pnpm").status, Some(Status::New));
}
