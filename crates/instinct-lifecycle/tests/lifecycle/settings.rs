//! The settings file, and finding a project's root.

use instinct_lifecycle::{Command, Correct, Filter, Store};

use crate::project::*;

const SETTINGS: &str = ".claude/instinct.yaml";

#[test]
fn stores_can_be_moved() {
    let paths = "paths:\n  pipe: notes/guesses.md\n  memory: ./notes/rules.md\n  archive: old.md\n";
    let project = Project::with(&[(SETTINGS, paths)]);
    project.run(observe("Use pnpm"));
    let outcome = project.run(Correct::new("Use pnpm"));
    assert_eq!(outcome.changed, ["notes/guesses.md", "notes/rules.md", "old.md"]);
    project.run(Command::Restore("pnpm".into()));
    project.assert_has("notes/guesses.md", "Use pnpm");
}

#[test]
fn bad_settings_stop_writing_but_not_reading() {
    for settings in
        ["paths: {pipe: ../a.md}", "paths: {pipes: a.md}", "format: log", "decay: [", "budget: x"]
    {
        let project = Project::with(&[(SETTINGS, settings), (PIPE, &line("Use pnpm", "0.5", 2))]);
        let code = project.refusal(confirm("pnpm"));
        let listing = project.snapshot().list(&Filter::default(), &today());
        assert_eq!((listing.entries.len(), listing.diagnostics[0].code), (1, code), "{settings}");
    }
}

#[test]
fn two_stores_cannot_share_a_file() {
    for paths in ["{pipe: a.md, memory: ./a.md}", "{archive: MEMORY.md}", "{log: CLAUDE.md}"] {
        let project = Project::with(&[(SETTINGS, &format!("paths: {paths}"))]);
        assert_eq!(project.refusal(observe("Use pnpm")), "bad-setting", "{paths}");
    }
}

#[test]
fn empty_and_unknown_settings_do_no_harm() {
    for (settings, warnings) in [("", 0), ("# none\n", 0), ("paths:\n", 0), ("colour: red\n", 1)] {
        let project = Project::with(&[(SETTINGS, settings)]);
        project.run(observe("Use pnpm"));
        assert_eq!(project.snapshot().status(&today()).diagnostics.len(), warnings, "{settings}");
    }
}

#[test]
fn the_root_is_the_work_tree_else_the_nearest_store_below_home() {
    let paths = [
        "MEMORY.md",
        "git/.git",
        "git/a/MEMORY.md",
        "plain/.claude/MEMORY.md",
        "plain/a/x",
        "none/a/x",
    ];
    let home = Project::with(&paths.map(|path| (path, "")));
    for (folder, root) in
        [("git/a", "git"), ("plain/a", "plain"), ("plain/.claude", "plain"), ("none/a", "none/a")]
    {
        let store = Store::discover(home.path(folder), Some(&home.path(""))).unwrap();
        assert_eq!(store.root(), home.store.root().join(root));
    }
    assert_eq!(Store::open(home.path("missing")).unwrap_err().code(), "no-project");
}

#[test]
fn a_store_cannot_be_among_the_local_state() {
    for paths in ["{pipe: .claude/.instinct/lock}", "{archive: ./.Claude/.instinct/old.md}"] {
        let project = Project::with(&[(SETTINGS, &format!("paths: {paths}"))]);
        assert_eq!(project.refusal(observe("Use pnpm")), "bad-setting", "{paths}");
    }
}

#[test]
fn numbers_may_be_quoted() {
    for settings in ["budget: '2000'\ndecay: '0.02'\n", "budget: 2000\n", "budget:\n"] {
        let project = Project::with(&[(SETTINGS, settings)]);
        assert_eq!(project.run(observe("Use pnpm")).changed, [PIPE], "{settings}");
    }
}
