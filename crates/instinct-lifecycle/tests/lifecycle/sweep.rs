//! What leaves the store, and how it comes back.

use instinct_lifecycle::{Command, Merge, Status, Sweep};

use crate::project::*;

#[test]
fn what_fell_below_a_fifth_is_archived_and_can_be_restored() {
    let (kept, failed) = (line("Use pnpm", "0.2", 1), line("Seal handlers", "0.19", 1));
    let project = Project::with(&[(PIPE, &format!("## Tools [0.9]\n{kept}{failed}"))]);
    project.run(Sweep::default());
    assert_eq!(project.read(PIPE), format!("## Tools [0.2]\n{kept}"));
    project.assert_has(ARCHIVE, "2026-06-12");
    let restored = project.run(Command::Restore("handlers".into()));
    assert_eq!(codes(&restored.notices), ["will-be-swept"]);
    assert_eq!(project.read(PIPE), format!("## Tools [0.2]\n{kept}{failed}"));
    assert_eq!(project.refusal(Command::Restore("handlers".into())), "not-found");
}

#[test]
fn a_contradiction_unanswered_for_five_sessions_is_archived() {
    let project = Project::with(&[(PIPE, &line("Use pnpm", "0.8", 4))]);
    project.start_sessions(3);
    project.run(contradict("pnpm"));
    project.start_sessions(4);
    assert!(project.run(Sweep::default()).changed.is_empty());
    project.start_sessions(1);
    project.run(Sweep::default());
    assert!(project.entries().is_empty());
}

#[test]
fn ten_distinct_idle_sessions_make_a_lesson_stale() {
    let project = Project::with(&[(PIPE, &line("Use pnpm", "0.8", 4))]);
    project.start_sessions(8);
    for _ in 0..2 {
        project.run_at(Command::StartSession, &session("resumed"));
    }
    assert_eq!(project.entry("pnpm").status, Some(Status::Stable));
    project.start_sessions(1);
    assert_eq!(project.entry("pnpm").status, Some(Status::Decaying));
    assert_eq!(codes(&project.run(Sweep::default()).notices), ["stale"]);
    assert_eq!(codes(&project.run(Sweep::default().stale(true)).actions), ["pruned"]);
    project.run(Command::Restore("pnpm".into()));
    assert!(project.run(Sweep::default().stale(true)).changed.is_empty());
}

#[test]
fn copies_merge_and_a_copy_of_a_rule_goes() {
    let lines =
        [("Use pnpm", "0.5", 2), ("Seal handlers", "0.5", 2), ("Always use pnpm.", "0.7", 3)];
    let lines = lines.map(|(text, confidence, seen)| line(text, confidence, seen)).concat();
    let project = Project::with(&[(PIPE, &lines), (MEMORY, "- Seal handlers\n")]);
    project.run(Sweep::default());
    assert_eq!(project.read(PIPE), line("Use pnpm", "0.7", 5));
}

#[test]
fn a_held_lesson_is_left_alone() {
    let held =
        "- Use pnpm | confidence: 0.1 | seen: 1 | last: 2026-06-01 NOTE: keep until the move\n";
    let project = Project::with(&[(PIPE, held)]);
    project.run(Sweep::default());
    assert_eq!((project.read(PIPE).as_str(), project.entries().len()), (held, 1));
}

#[test]
fn a_discovery_is_flagged_after_90_days_and_archived_after_180() {
    let project = Project::with(&[(LOG, "## 2026-01-01 | Gotcha | Clocks drift\nBy a lot.\n")]);
    let sweep = |day| project.run_at(Sweep::default(), &on(day));
    assert!(sweep("2026-04-01").notices.is_empty());
    assert_eq!(codes(&sweep("2026-04-02").notices), ["old"]);
    assert!(sweep("2026-06-30").changed.is_empty());
    assert_eq!(sweep("2026-07-01").changed, [ARCHIVE, LOG]);
    project.run(Command::Restore("clocks".into()));
    project.assert_has(LOG, "## 2026-01-01 | Gotcha | Clocks drift\nBy a lot.\n");
}

#[test]
fn a_merge_keeps_the_first_wording_and_the_evidence_of_both() {
    let lines = line("Use pnpm", "0.5", 2) + &line("Install strictly", "0.7", 3);
    let project = Project::with(&[(PIPE, &lines)]);
    assert_eq!(project.refusal(Merge::new("pnpm", "use")), "invalid");
    project.run(Merge::new("pnpm", "strictly"));
    assert_eq!(project.read(PIPE), line("Use pnpm", "0.7", 5));
    project.assert_has(ARCHIVE, "Install strictly");
}

#[test]
fn forget_takes_only_an_id_or_a_whole_text_and_archives_nothing() {
    let lines = line("Use pnpm", "0.5", 2) + &line("Seal handlers", "0.7", 3);
    let project = Project::with(&[(PIPE, &lines)]);
    let id = project.entry("handlers").id;
    for partial in ["pnpm", &id.as_str()[..6]] {
        assert_eq!(project.refusal(Command::Forget(partial.into())), "not-found");
    }
    project.run(Command::Forget("use PNPM".into()));
    project.run(Command::Forget((&id).into()));
    assert!(project.entries().is_empty() && !project.path(ARCHIVE).exists());
}

#[test]
fn a_history_ends_with_forget_and_returns_with_undo() {
    let project = Project::new();
    project.run(observe("Use pnpm"));
    project.run(Command::Forget("Use pnpm".into()));
    project.store.undo(None, &today()).unwrap();
    assert_eq!(project.history("pnpm"), ["captured"]);
    project.run(Command::Forget("Use pnpm".into()));
    project.write(PIPE, line("Use pnpm", "0.5", 2));
    assert_eq!(project.history("pnpm"), [""; 0]);
}

#[test]
fn forget_takes_a_place_only_among_exact_copies() {
    let rest = line("Seal handlers", "0.7", 3) + &line("Use pnpm", "0.3", 1);
    let project = Project::with(&[(PIPE, &(line("Use pnpm", "0.5", 2) + &rest))]);
    let first_line = || Command::Forget(format!("{PIPE}:1").into());
    project.run(first_line());
    assert_eq!(project.refusal(first_line()), "invalid");
    assert_eq!(project.read(PIPE), rest);
}
