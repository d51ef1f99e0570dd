use instinct_lifecycle::{Check, Command, Debrief, Doc, DocIndex, DocSection, Scope};

use crate::project::{Project, codes, today};

const INDEX: &str = "LEARNINGS/_index.md";
const SQLITE: &str = "LEARNINGS/decisions/use-sqlite.md";

fn sqlite() -> Doc {
    Doc::learning("Use SQLite").category("Decision").section(DocSection::Pattern, "One file")
}

#[test]
fn the_first_learning_furnishes_the_store() {
    let project = Project::new();
    assert_eq!(project.run(sqlite()).entries, project.entries());
    assert_eq!(
        project.read(SQLITE),
        "## Decision: Use SQLite\n\n**Pattern**: One file\n**Confidence**: 0.5\n\
         **Scope**: project\n**Date**: 2026-06-12\n"
    );
    assert_eq!(project.files().keys().filter(|path| path.ends_with(".gitkeep")).count(), 5);
    assert_eq!(codes(&project.run(DocIndex::default()).notices), ["unchanged"]);
    assert_eq!(project.refusal(sqlite()), "overlap");
    assert_eq!(project.refusal(Doc::learning("Other").category("../up")), "invalid");
    assert_eq!(project.refusal(Doc::learning("Other").scope(Scope::Global)), "invalid");
}

#[test]
fn the_index_follows_updates_and_deletions() {
    let project = Project::new();
    project.run(sqlite().confidence("0.8".parse::<instinct_lifecycle::Confidence>().unwrap()));
    let before = project.read(INDEX);
    project.run(Doc::learning("Name queues"));
    project.run(Command::Forget("Name queues".into()));
    assert_eq!(project.read(INDEX), before);
    project.run(sqlite().section(DocSection::Pattern, "Two files").update(true));
    assert_eq!(project.read(INDEX), before.replace("One file", "Two files"));
}

#[test]
fn a_check_mends_the_index_and_keeps_its_prose() {
    let project = Project::new();
    project.run(sqlite());
    project.edit(INDEX, "2026-06-12\n", "2026-06-12\n\n---\nAsk in the channel.\n");
    std::fs::remove_file(project.path(SQLITE)).unwrap();
    project.write("LEARNINGS/patterns/own.md", "# Our own\n\nBy hand.\n");
    let check =
        |fix| project.store.check(&Check::default().fix(fix), &today()).unwrap().diagnostics;
    assert_eq!(check(false).iter().map(|found| found.code).collect::<Vec<_>>(), ["stale-index"]);
    assert_eq!(check(true), []);
    project.assert_has(
        INDEX,
        "## Entries\n\n### Our own\n\n- **Category**: pattern\n- **File**: `patterns/own.md`\n\
         - **Scope**: project\n- **Summary**: By hand.\n\n---\nAsk in the channel.\n",
    );
}

#[test]
fn a_debrief_counts_learnings_apart() {
    let debrief = Debrief::from_json(
        r#"[{"op": "doc add learning", "title": "Name queues", "confidence": 0.8},
            {"op": "doc", "title": "Pin images", "pattern": "By digest", "trade-offs": ["Upkeep"]},
            {"op": "doc", "title": "Builds hang"}]"#,
    );
    let project = Project::new();
    let summary = project.store.debrief(&debrief.unwrap(), &today()).unwrap().summary.unwrap();
    assert!(summary.contains("· 1 solution doc · 2 learning docs →"), "{summary}");
    assert_eq!(project.read(INDEX).matches("\n### ").count(), 2);
}
