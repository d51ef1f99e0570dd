use instinct_lifecycle::{Command, Doc, DocSection};
use serde_json::json;

use crate::project::{Project, codes, on, today};

const HANG: &str = "docs/solutions/build-errors/builds-hang-on-the-cargo-lock.md";

fn command(json: serde_json::Value) -> Command {
    serde_json::from_value(json).unwrap()
}

fn hang() -> Doc {
    Doc::solution("Builds hang on the cargo lock")
        .problem_type("build-error")
        .module("ci")
        .tags(["cargo".into(), "lock".into()])
        .section(DocSection::Problem, "Two jobs share one target folder and wait for each other.")
        .section(DocSection::Prevention, "Give every job a folder.")
}

#[test]
fn a_doc_is_filed_by_its_problem_type_or_its_category() {
    let project = Project::new();
    let outcome = project.run(hang());
    assert_eq!(
        (codes(&outcome.actions), &outcome.entries),
        (vec!["doc-added"], &project.entries())
    );
    assert_eq!(
        project.read(HANG),
        "---\ntitle: Builds hang on the cargo lock\ndate: 2026-06-12\ncategory: build-errors\n\
         module: ci\ntags: [cargo, lock]\nproblem_type: build_error\n---\n\n\
         # Builds hang on the cargo lock\n\n## Problem\n\n\
         Two jobs share one target folder and wait for each other.\n\n\
         ## Prevention\n\nGive every job a folder.\n"
    );
    project.run(Doc::solution("Name queues").category("Conventions"));
    let path = "docs/solutions/conventions/name-queues.md";
    project.assert_has(path, "problem_type: convention\n");
    project
        .assert_has(path, "## Context\n\n## Guidance\n\n## Why This Matters\n\n## When to Apply\n");
    assert_eq!(project.refusal(Doc::solution("Out").category("../../etc")), "invalid");
    assert_eq!(project.refusal(Doc::solution(" ")), "invalid");
    assert_eq!(project.refusal(Doc::solution("long ".repeat(14_000))), "limit");
}

#[test]
fn json_may_be_spelled_in_many_ways() {
    let doc = Doc::solution("A").problem_type("ui_bug").tags(["x".into(), "y".into()]);
    let doc = Command::from(doc.section(DocSection::WhatDidntWork, "- B\n- C"));
    let spellings = [
        json!({"op": "doc add", "kind": "solution", "title": "A", "problem-type": "ui_bug",
               "tags": "x, y", "what-didnt-work": ["B", "C"], "module": null}),
        json!({"op": "doc-add", "type": "ui_bug", "title": "A", "tags": ["x", "y"],
               "sections": {"What Didn't Work": "- B\n- C"}}),
        serde_json::to_value(&doc).unwrap(),
    ];
    spellings.into_iter().for_each(|json| assert_eq!(command(json), doc));
    let error = serde_json::from_value::<Command>(json!({"op": "doc", "soluton": "x"}));
    assert!(error.unwrap_err().to_string().contains("`soluton`"));
}

#[test]
fn a_body_brings_its_own_keys_and_title() {
    let project = Project::new();
    let body = "---\ncategory: ui-bugs\nmodule: old\nsolved: true\nsymptoms: [a]\nmeta:\n  by: ci\n---\n\
                # Menus: flicker\n\n## Notes\n```java\n@Override\n```\nSee @secrets.md\n";
    project.run(Doc::solution("").body(body).module("menu"));
    assert_eq!(
        project.read("docs/solutions/ui-bugs/menus-flicker.md"),
        "---\ntitle: \"Menus: flicker\"\ndate: 2026-06-12\ncategory: ui-bugs\nmodule: menu\ntags: []\n\
         problem_type: ui_bug\nsolved: true\nsymptoms:\n  - a\nmeta:\n  by: ci\n---\n\n\
         # Menus: flicker\n\n## Notes\n\n```java\n@Override\n```\nSee \\@secrets.md\n"
    );
}

#[test]
fn a_section_cannot_forge_or_hide_another() {
    let project = Project::new();
    project.run(hang().section(DocSection::Problem, "a\n## Solution\n### Step\n```\n<<<<<<< x"));
    project.assert_has(HANG, "a\n\\## Solution\n### Step\n\\```\n\\<<<<<<< x\n\n## Prevention");
    assert_eq!(project.snapshot().check(&today()).diagnostics, []);
}

#[test]
fn names_are_safe_and_never_taken() {
    let project = Project::with(&[("docs/solutions/UI_Bugs/Taken.MD", "")]);
    let long = "語".repeat(200);
    let names = [
        ("../../Don't panic!", "dont-panic"),
        ("Сборка зависает", "сборка-зависает"),
        ("हिन्दी खोज", "हिन्दी-खोज"),
        ("NUL", "nul-doc"),
        ("🔥", "doc"),
        ("???", "doc-2"),
        ("taken", "taken-2"),
        (&long, &long[..78]),
    ];
    for (title, name) in names {
        let outcome = project.run(Doc::solution(title).category("ui-bugs"));
        assert_eq!(outcome.changed, [format!("docs/solutions/UI_Bugs/{name}.md")]);
    }
}

#[test]
fn the_same_ground_needs_update_or_force() {
    let project = Project::new();
    project.run(hang());
    let reworded = || hang().title("Cargo build hangs in parallel jobs");
    assert_eq!(project.refusal(reworded()), "overlap");
    assert_eq!(project.refusal(Doc::solution("builds hang on the Cargo lock")), "overlap");
    let other = hang().title("Cargo picks a yanked version");
    project.run(
        other.section(DocSection::Problem, "The resolver ignores what the registry withdrew."),
    );

    project.edit(HANG, "module: ci\n", "module:   ci\n# kept\nowner: 'ops'\n");
    let before = project.read(HANG);
    let update =
        || reworded().update(true).tags(["jobs".into()]).section(DocSection::Solution, "Split.");
    assert_eq!(
        codes(&project.run_at(update().title(HANG), &on("2026-07-01")).actions),
        ["doc-updated"]
    );
    let after = before
        .replace("lock]", "lock, jobs]")
        .replace("build_error\n", "build_error\nlast_updated: 2026-07-01\n")
        .replace("## Prevention", "## Solution\n\nSplit.\n\n## Prevention");
    assert_eq!(project.read(HANG), after);
    assert_eq!(codes(&project.run(update()).notices), ["unchanged"]);

    assert_eq!(project.run(hang().force(true)).changed, [HANG.replace(".md", "-2.md")]);
    assert_eq!(project.read(HANG), after);
}

#[test]
fn forget_deletes_the_file_and_undo_restores_it() {
    let text = "\u{feff}---\r\ntitle: Error: no table\r\n---\r\nText";
    let project = Project::with(&[(HANG, text)]);
    project.run(Command::Forget("Error: no table".into()));
    assert!(!project.path(HANG).exists());
    project.store.undo(None, &today()).unwrap();
    assert_eq!(project.read(HANG), text);
}
