//! The way back from a transaction.

use instinct_lifecycle::{At, Command, Correct, Op, Promote, Sweep};

use crate::project::*;

fn undo(project: &Project, op: Option<Op>, at: &At) -> Result<(), &'static str> {
    project.store.undo(op, at).map(drop).map_err(|error| error.code())
}

#[test]
fn repeated_undos_walk_back_to_nothing() {
    let project = Project::new();
    let mut states = Vec::new();
    for command in [observe("Use pnpm"), confirm("pnpm"), Promote::new("pnpm").force(true).into()] {
        states.push(project.files());
        project.run(command);
    }
    while let Some(state) = states.pop() {
        undo(&project, None, &today()).unwrap();
        assert_eq!(project.files(), state);
    }
    assert_eq!(codes(&project.store.undo(None, &today()).unwrap().notices), ["nothing-to-undo"]);
}

#[test]
fn a_session_undoes_only_its_own_work() {
    let project = Project::new();
    project.run_at(observe("Use pnpm"), &session("a"));
    project.run_at(observe("Seal handlers"), &session("b"));
    for _ in 0..2 {
        undo(&project, None, &session("a")).unwrap();
        assert_eq!(project.texts(), ["Seal handlers"]);
    }
}

#[test]
fn an_undone_confirmation_can_be_given_again() {
    let project = Project::with(&[(PIPE, &line("Use pnpm", "0.5", 2))]);
    project.run_at(confirm("pnpm"), &session("a"));
    undo(&project, None, &session("a")).unwrap();
    assert!(project.history("pnpm").is_empty());
    project.run_at(confirm("pnpm"), &session("a"));
    assert_eq!(project.score("pnpm"), "0.7");
}

#[test]
fn an_op_is_undone_once_and_an_undo_never() {
    let project = Project::new();
    let op = project.run(observe("Use pnpm")).op;
    project.run(Correct::new("Pin versions"));
    let reversal = project.store.undo(op, &session("other")).unwrap().op;
    assert_eq!(project.texts(), ["Pin versions"]);
    assert_eq!(undo(&project, op, &today()), Err("undone"));
    assert_eq!(undo(&project, reversal, &today()), Err("undone"));
    assert_eq!(undo(&project, "99".parse().ok(), &today()), Err("not-found"));
}

#[test]
fn unrelated_later_edits_are_kept() {
    let lines = line("Use pnpm", "0.5", 2) + &line("Seal handlers", "0.1", 1);
    let before = format!("Our notes.\n\n## Tools [0.3]\n{lines}");
    for command in [
        confirm("pnpm"),
        observe("Pin it"),
        Sweep::default().into(),
        Correct::new("Use pnpm").into(),
    ] {
        let project = Project::with(&[(PIPE, &before)]);
        project.run(command.clone());
        project.edit(PIPE, "Our notes.", "Our own notes.");
        undo(&project, None, &today()).unwrap();
        let sorted = |text: &str| {
            let mut lines: Vec<_> = text.lines().map(String::from).collect();
            lines.sort();
            lines
        };
        assert_eq!(
            sorted(&project.read(PIPE)),
            sorted(&before.replace("Our", "Our own")),
            "{command:?}"
        );
        assert_eq!(project.files().len(), 1);
    }
}

#[test]
fn a_later_edit_to_the_same_entry_is_never_discarded() {
    let project = Project::new();
    let op = project.run(observe("Use pnpm")).op;
    project.run(confirm("pnpm"));
    assert_eq!(undo(&project, op, &today()), Err("later-edit"));
    project.edit(PIPE, "Use pnpm", "Use pnpm 9");
    let before = project.files();
    assert_eq!(undo(&project, None, &today()), Err("later-edit"));
    assert_eq!(project.files(), before);
}

#[test]
fn a_removal_is_not_undone_over_a_lesson_that_was_learned_again() {
    let project = Project::with(&[(PIPE, &line("Use pnpm", "0.8", 4))]);
    let op = project.run(Command::Forget("Use pnpm".into())).op;
    project.run(observe("Use pnpm"));
    assert_eq!(undo(&project, op, &today()), Err("later-edit"));
}

#[test]
fn merged_copies_are_parted_again_after_a_later_edit() {
    let project = Project::with(&[(PIPE, &line("Use pnpm", "0.5", 2).repeat(2))]);
    let op = project.run(Sweep::default()).op;
    project.run(observe("Seal handlers"));
    undo(&project, op, &today()).unwrap();
    assert_eq!(project.read(PIPE).matches(&line("Use pnpm", "0.5", 2)).count(), 2);
}
