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

#[test]
fn a_sweep_keeps_the_copy_that_can_hold_the_highest_confidence() {
    for (theirs, format, score) in
        [("0.9", Format::Frontmatter, "0.9"), ("0.4", Format::Coach, "0.5")]
    {
        let own = format!(
            "---\nid: pnpm\ntrigger: installing\nconfidence: {theirs}\n---\n\n## Action\nuse pnpm\n"
        );
        let project =
            Project::with(&[(COACH, &coach("✓0 ✗0")), (".claude/instincts/pnpm.md", &own)]);
        project.run(Sweep::default());
        assert_eq!(project.entries().iter().map(|e| e.format).collect::<Vec<_>>(), [format]);
        assert_eq!(project.score("pnpm"), score);
    }
    let project = Project::with(&[(COACH, &coach("✓0 ✗0")), (PIPE, &line("Pin node", "0.8", 1))]);
    assert_eq!(codes(&project.run(Merge::new("pnpm", "node")).notices), ["not-held"]);
}

#[test]
fn a_cap_on_either_copy_binds_both() {
    let capped = "- Use pnpm | confidence: 0.5 | seen: 4 | last: 2026-06-01 | cap: 0.5\n";
    let free = line("Use pnpm", "0.8", 4);
    for lines in [[capped, &free], [&free, capped]] {
        let project = Project::with(&[(PIPE, &lines.concat())]);
        assert_eq!(codes(&project.run(Sweep::default()).notices), ["capped"]);
        assert_eq!(project.read(PIPE), capped.replace("seen: 4", "seen: 8"));
    }
}

#[test]
fn an_imported_copy_leaves_its_source_and_no_confirmation() {
    let imported =
        "- Use pnpm | confidence: 0.7 | seen: 0 | last: 2026-06-01 | source: imported from shop\n";
    let own = line("Use pnpm", "0.3", 1);
    for lines in [[imported, &own], [&own, imported]] {
        let project = Project::with(&[(PIPE, &lines.concat())]);
        project.run(Sweep::default());
        project.assert_has(PIPE, "source: imported from shop");
        let teammate = Project::with(&[(PIPE, &project.read(PIPE))]);
        assert_eq!(teammate.entry("pnpm").status, Some(Status::New));
    }
}
