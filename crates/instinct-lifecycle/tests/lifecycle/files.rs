//! What happens on the disk, and what must not.

use std::{fs, thread, time::Duration};

use instinct_lifecycle::{Correct, Promote, Sweep};

use crate::project::*;

#[test]
fn reads_refusals_rehearsals_and_idle_commands_create_nothing() {
    let project = Project::new();
    assert_eq!(project.snapshot().status(&today()).health.count, 0);
    assert_eq!(project.refusal(confirm("pnpm")), "not-found");
    project.run(Sweep::default());
    project.run(Promote::default().all(true));
    project.store.undo(None, &today()).unwrap();
    let rehearsal = project.store.clone().dry_run(true).run([observe("Use pnpm")], &today());
    assert!(rehearsal.unwrap().diff.unwrap().contains("+- Use pnpm |"));
    assert!(project.is_empty());
}

#[test]
fn a_damaged_file_is_not_written_and_the_others_keep_working() {
    let conflicted =
        format!("<<<<<<< ours\n{}=======\n>>>>>>> theirs\n", line("Use pnpm", "0.5", 2));
    for damaged in [conflicted.as_bytes(), b"- caf\xff | confidence: 0.5\n"] {
        let project = Project::new();
        project.write(PIPE, damaged);
        project.refusal(observe("Seal handlers"));
        assert_eq!(project.run(Correct::new("Pin versions")).changed, [MEMORY]);
        assert!(project.run(Sweep::default()).changed.is_empty());
    }
}

#[test]
fn losing_the_local_state_loses_no_lesson() {
    let project = Project::new();
    project.run(observe("Use pnpm"));
    fs::remove_dir_all(project.path(STATE)).unwrap();
    project.run(confirm("pnpm"));
    assert_eq!(project.score("pnpm"), "0.5");
}

#[test]
fn writers_queue_and_a_reader_sees_whole_transactions() {
    let project = Project::new();
    let write = |writer| {
        for turn in 0..5 {
            let rule = Correct::new(format!("Open port 8{writer}{turn}"));
            project.store.run([observe("Use pnpm"), rule.into()], &today()).unwrap();
        }
    };
    thread::scope(|scope| {
        let writers: Vec<_> = (0..6).map(|writer| scope.spawn(move || write(writer))).collect();
        while !writers.iter().all(|writer| writer.is_finished()) {
            let status = project.snapshot().status(&today());
            let seen = status.entries.first().and_then(|entry| entry.seen).unwrap_or(0);
            assert_eq!(seen as usize, status.health.rules);
        }
    });
    assert_eq!((project.entry("pnpm").seen, project.entries().len()), (Some(30), 31));
}

#[test]
fn a_held_lock_times_a_writer_out_but_not_a_reader() {
    let project = Project::new();
    project.run(observe("Use pnpm"));
    let lock = fs::File::open(project.path(STATE).join("lock")).unwrap();
    lock.lock().unwrap();
    let hasty = project.store.clone().lock_timeout(Duration::ZERO);
    assert_eq!(hasty.run([confirm("pnpm")], &today()).unwrap_err().code(), "locked");
    assert_eq!(project.score("pnpm"), "0.3");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use instinct_lifecycle::{Command, Destination};

    use super::*;

    #[test]
    fn a_link_inside_the_project_is_written_through() {
        let project =
            Project::with(&[("AGENTS.md", "# Ours\n"), (PIPE, &line("Use pnpm", "0.9", 5))]);
        symlink("AGENTS.md", project.path("CLAUDE.md")).unwrap();
        project.run(Promote::new("pnpm").to(Destination::Claude));
        assert!(project.path("CLAUDE.md").is_symlink());
        project.assert_has("AGENTS.md", "Use pnpm\n");
        assert_eq!(project.texts(), ["Use pnpm"]);
        project.store.undo(None, &today()).unwrap();
        assert_eq!(project.read("CLAUDE.md"), "# Ours\n");
    }

    #[test]
    fn a_link_whose_target_is_yet_to_be_written_is_followed_and_undone() {
        let project = Project::new();
        symlink("notes/rules.md", project.path(MEMORY)).unwrap();
        project.run(Correct::new("Use pnpm"));
        project.assert_has("notes/rules.md", "- Use pnpm\n");
        project.store.undo(None, &today()).unwrap();
        assert!(project.path(MEMORY).is_symlink() && project.files().is_empty());
    }

    #[test]
    fn a_link_that_leaves_the_project_is_refused() {
        for (link, target) in [(MEMORY, "rules.md"), (MEMORY, "missing.md"), (".claude", "")] {
            let (project, other) = (Project::new(), Project::with(&[("rules.md", "- Pin it\n")]));
            let before = other.files();
            symlink(other.path(target), project.path(link)).unwrap();
            assert_eq!(project.refusal(Correct::new("Use pnpm")), "outside-project");
            assert!(project.entries().is_empty() && !other.path(".instinct").exists());
            assert_eq!(other.files(), before);
        }
    }

    #[test]
    fn a_mode_outlives_edits_and_the_last_entry() {
        let project = Project::with(&[(PIPE, &line("Use pnpm", "0.5", 2))]);
        let set = |mode| fs::set_permissions(project.path(PIPE), PermissionsExt::from_mode(mode));
        set(0o600).unwrap();
        project.run(confirm("pnpm"));
        project.run(Command::Forget("Use pnpm".into()));
        project.store.undo(None, &today()).unwrap();
        assert_eq!(project.path(PIPE).metadata().unwrap().permissions().mode() & 0o777, 0o600);
        set(0o444).unwrap();
        assert_eq!(project.refusal(confirm("pnpm")), "read-only");
    }
}

#[cfg(unix)]
#[test]
fn a_link_among_the_rule_files_does_not_load_a_store_twice() {
    let own = "---\nid: pin\nconfidence: 0.5\n---\n\n## Action\nPin node\n";
    let project =
        Project::with(&[(MEMORY, "- Seal handlers\n"), (".claude/instincts/pin.md", own)]);
    fs::create_dir(project.path(".claude/rules")).unwrap();
    for (target, name) in [("../../MEMORY.md", "memory.md"), ("../instincts/pin.md", "pin.md")] {
        std::os::unix::fs::symlink(target, project.path(".claude/rules").join(name)).unwrap();
    }
    assert_eq!(project.run(Correct::new("Sort imports")).changed, [MEMORY]);
    project.run(observe("Pin node"));
    assert_eq!(project.texts(), ["Pin node", "Seal handlers", "Sort imports"]);
    assert_eq!(project.score("Pin node"), "0.6");
}

#[test]
fn a_store_inside_the_folder_of_another_keeps_its_file() {
    let settings =
        "paths: {frontmatter: lessons, pipe: lessons/instincts.md, memory: lessons/rules.md}";
    let project = Project::with(&[
        (".claude/instinct.yaml", settings),
        ("lessons/instincts.md", &line("Use pnpm", "0.5", 2)),
        ("lessons/rules.md", "- Seal handlers\n"),
    ]);
    project.run(observe("Sort imports"));
    project.assert_has("lessons/instincts.md", "- Sort imports | confidence: 0.3");
    assert_eq!(project.texts(), ["Use pnpm", "Sort imports", "Seal handlers"]);
    let instincts = project.store.read(instinct_lifecycle::Kinds::INSTINCTS).unwrap();
    assert_eq!(instincts.file("lessons/rules.md"), None);
}

#[test]
fn what_a_later_release_left_unfinished_is_not_cleared_away() {
    for left in ["pending", "intent"].map(|name| format!("{STATE}.{name}")) {
        let project = Project::with(&[(&left, r#"{"version": 2, "steps": []}"#)]);
        assert_eq!(project.refusal(observe("Use pnpm")), "too-new", "{left}");

        project.write(&left, "in a form that is yet to come");
        project.write(&format!("{STATE}/ledger"), "instinct-ledger 2 7\n");
        assert_eq!(project.refusal(observe("Use pnpm")), "too-new", "{left}");

        project.write(&format!("{STATE}/ledger"), "instinct-ledger 1 7\n");
        project.run(observe("Use pnpm"));
        assert!(!project.path(&left).exists(), "a damaged {left} goes");
    }
}
