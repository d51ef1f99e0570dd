//! Scores on disk, and the guards against counting one sighting twice.

use instinct_lifecycle::{Command, Evidence, Observe, Reword};

use crate::project::*;

/// The score after each event, from a lesson at `confidence` and `seen`.
fn scores(confidence: &str, seen: u32, events: &str) -> String {
    let project = Project::with(&[(PIPE, &line("Use pnpm", confidence, seen))]);
    let score_after = |op| {
        let command = serde_json::json!({"op": op, "ref": "pnpm"});
        project.run(serde_json::from_value::<Command>(command).unwrap());
        project.score("pnpm")
    };
    events.split(' ').map(score_after).collect::<Vec<_>>().join(" ")
}

fn citing(files: &[&str]) -> Evidence {
    Evidence::new("pnpm").files(files.iter().map(ToString::to_string).collect::<Vec<_>>())
}

#[test]
fn the_worked_examples_of_track() {
    assert_eq!(scores("0.3", 1, "confirm confirm confirm confirm"), "0.5 0.7 0.8 0.9");
    assert_eq!(scores("0.7", 3, "contradict contradict confirm"), "0.35 0.1 0.3");
    assert_eq!(
        scores("0.7", 3, "contradict confirm confirm confirm confirm"),
        "0.35 0.5 0.7 0.8 0.8"
    );
    assert_eq!(scores("0.7", 3, "contradict mixed contradict"), "0.35 0.35 0.1");
    assert_eq!(scores("0.8", 4, "sometimes confirm endorse"), "0.5 0.5 0.8");
    assert_eq!(scores("0.7", 0, "confirm confirm confirm confirm confirm"), "0.8 0.8 0.8 0.8 0.9");
}

#[test]
fn a_session_vouches_once_and_the_capture_is_that_once() {
    let project = Project::new();
    project.run_at(observe("Use pnpm"), &session("a"));
    let repeat = project.run_at(confirm("pnpm"), &session("a"));
    assert_eq!((repeat.op, codes(&repeat.notices)), (None, vec!["repeat"]));
    project.run_at(confirm("pnpm"), &session("b"));
    project.run_at(observe("Use pnpm"), &session("b"));
    assert_eq!(project.score("pnpm"), "0.5");
}

#[test]
fn a_file_counts_once_for_each_outcome_however_it_is_spelled() {
    let project = Project::with(&[(PIPE, &line("Use pnpm", "0.3", 1))]);
    project.run(Command::Confirm(citing(&["src/a.rs", "./src/a.rs"])));
    let repeat = project.run(Command::Confirm(citing(&["src/a.rs:12", "src/b.rs"])));
    assert_eq!(codes(&repeat.notices), ["repeat", "missing-path", "missing-path"]);
    assert_eq!(project.score("pnpm"), "0.7");
    project.run(Command::Contradict(citing(&["src/a.rs"])));
    project.run(Command::Contradict(citing(&["src/a.rs"])));
    assert_eq!(project.score("pnpm"), "0.35");
}

#[test]
fn three_files_are_three_observations() {
    let project = Project::new();
    let seen = Observe::new("Use pnpm").files(["a", "b", "c"].map(String::from));
    project.run_at(seen.clone(), &session("a"));
    project.run_at(seen, &session("b"));
    assert_eq!(project.entry("pnpm").seen, Some(3));
}

#[test]
fn rewording_keeps_the_history_and_so_the_guards() {
    let project = Project::with(&[(PIPE, &line("Use pnpm", "0.5", 2))]);
    let old = project.entry("pnpm").id;
    project.run_at(confirm("pnpm"), &session("a"));
    let outcome = project.run(Command::Rewrite(Reword::new("pnpm", "Install with pnpm")));
    assert_ne!(outcome.entries[0].id, old);
    project.run_at(confirm("pnpm"), &session("a"));
    assert_eq!(project.score("pnpm"), "0.7");
    project.run(Command::Narrow(Reword::new("pnpm", "Install with pnpm in CI")));
    assert_eq!(project.score("in CI"), "0.5");
    assert_eq!(project.history("pnpm"), ["confirmed", "rewritten", "narrowed"]);
}

#[test]
fn a_note_is_kept_and_the_date_never_goes_back() {
    let project = Project::with(&[(PIPE, &line("Use pnpm", "0.5", 2))]);
    project.run_at(Command::Mixed(Evidence::new("pnpm").note("9 of 12")), &on("2026-01-01"));
    project.assert_has(PIPE, "last: 2026-06-01 | note: 9 of 12\n");
}

#[test]
fn only_a_new_claim_is_scored_afresh() {
    let cases = [
        (Reword::new("pnpm", "Use pnpm"), "0.1"),
        (Reword::new("pnpm", "Always use pnpm."), "0.1"),
        (Reword::new("pnpm", "Use pnpm").because("it is strict"), "0.1"),
        (Reword::new("pnpm", "Use pnpm").when("installing"), "0.5"),
        (Reword::new("pnpm", "Use pnpm in CI"), "0.5"),
    ];
    for (words, score) in cases {
        let project = Project::with(&[(PIPE, &line("Use pnpm", "0.1", 2))]);
        project.run(Command::Narrow(words.clone()));
        assert_eq!(project.score("pnpm"), score, "{words:?}");
    }
}

#[test]
fn several_events_in_one_command_are_counted_aloud() {
    let files = ["a", "b", "c"].map(String::from).to_vec();
    let outcome = Project::new().run(Observe::new("Use pnpm").files(files));
    let told = &outcome.actions[1].message;
    assert!(told.ends_with("0.3 → 0.7 (2 events counted; the last: up one rung)"), "{told}");
}
