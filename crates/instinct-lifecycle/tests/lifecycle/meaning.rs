//! Ranking by meaning, with an embedder that knows a few subjects.

use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use instinct_lifecycle::{
    Doc, DocSection, Embedder, Evolve, HookCall, Kinds, Observe, Search, SearchMatches, Store,
    UserFolders,
};

use crate::project::{Project, codes, line, today};

const SUBJECTS: [&[&str]; 3] = [
    &["mock", "stub", "fake", "doubles"],
    &["commit", "push", "rebase", "branch"],
    &["header", "cookie"],
];
const RULES: &str = "- Sign every commit\n- Never mock in end-to-end tests\n";

#[derive(Debug, Default)]
struct Toy {
    name: &'static str,
    /// What it answers to every text, in place of its subjects.
    fixed: Option<Result<Vec<f32>, &'static str>>,
    asked: Mutex<Vec<String>>,
}

impl Toy {
    fn take_asked(&self) -> Vec<String> {
        std::mem::take(&mut self.asked.lock().unwrap())
    }
}

impl Embedder for Toy {
    fn name(&self) -> &str {
        self.name
    }

    fn embed(&self, text: &str) -> Result<Vec<f32>, Box<dyn Error + Send + Sync>> {
        self.asked.lock().unwrap().push(text.into());
        let text = text.to_lowercase();
        let about = |words: &[&str]| f32::from(words.iter().any(|word| text.contains(word)));
        Ok(self.fixed.clone().unwrap_or_else(|| Ok(SUBJECTS.map(about).into()))?)
    }
}

fn with_toy(path: &str, text: &str) -> (Project, Arc<Toy>) {
    let (mut project, toy) = (Project::with(&[(path, text)]), Arc::new(Toy::default()));
    project.store = project.store.clone().embedder(toy.clone());
    (project, toy)
}

fn search(store: &Store, query: &str) -> SearchMatches {
    store.read(Kinds::ALL).unwrap().search(&Search::new(query), &today()).unwrap()
}

fn texts(found: &SearchMatches) -> Vec<&str> {
    found.entries.iter().map(|found| found.entry.text.as_str()).collect()
}

fn problems(found: &SearchMatches) -> Vec<&str> {
    found.diagnostics.iter().map(|problem| problem.code).collect()
}

fn caches(state: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(state).into_iter().flatten().map(|file| file.unwrap());
    let caches = files.filter(|file| file.file_name().to_string_lossy().starts_with("vectors-"));
    caches.map(|file| file.path()).collect()
}

#[test]
fn a_rule_is_found_without_its_words_and_the_rest_is_not() {
    let (project, _) = with_toy("MEMORY.md", RULES);
    assert_eq!(texts(&search(&project.store, "Stub Stripe")), ["Never mock in end-to-end tests"]);
    assert_eq!(search(&project.store, "zebra").total, 0);
}

#[test]
fn only_a_few_are_found_by_meaning_alone() {
    let rules: String = (0..40).map(|n| format!("- Never mock service {n}\n")).collect();
    let (project, _) = with_toy("MEMORY.md", &rules);
    assert_eq!(search(&project.store, "stub").total, 10);
    assert_eq!(search(&project.store, "mock").total, 40);
}

#[test]
fn the_very_identifier_beats_a_nearer_lesson() {
    for name in ["parse_header", "parseHeader", "src/header.rs", "header42"] {
        let exact = format!("Never mock or commit {name}");
        let (project, _) = with_toy("MEMORY.md", &format!("- Parse each header once\n- {exact}\n"));
        assert_eq!(texts(&search(&project.store, name))[0], exact);
    }
}

#[test]
fn a_lesson_is_embedded_once_for_each_wording_and_model() {
    let (project, toy) = with_toy("MEMORY.md", RULES);
    search(&project.store, "stub");
    assert_eq!(toy.take_asked().len(), 3);
    project.edit("MEMORY.md", "every", "each");
    search(&project.store, "stub");
    assert_eq!(toy.take_asked(), ["stub", "Sign each commit"]);

    let other = Arc::new(Toy { name: "other", ..Toy::default() });
    search(&project.store.clone().embedder(other.clone()), "stub");
    assert_eq!(other.take_asked().len(), 3);
}

#[test]
fn a_damaged_cache_is_made_again_with_a_notice() {
    let (project, _) = with_toy("MEMORY.md", RULES);
    search(&project.store, "stub");
    let cache = caches(&project.path(".claude/.instinct")).remove(0);
    let whole = fs::read(&cache).unwrap();
    for at in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[at] ^= 1;
        for damaged in [&whole[..at], &flipped] {
            fs::write(&cache, damaged).unwrap();
            let found = search(&project.store, "stub");
            assert_eq!((found.total, problems(&found)), (1, vec!["damaged-cache"]));
        }
    }
    assert!(search(&project.store, "stub").diagnostics.is_empty());
}

#[test]
fn a_failing_embedder_leaves_the_words_and_a_notice() {
    let project = Project::with(&[("MEMORY.md", RULES)]);
    for answer in [Err("no weights"), Ok(vec![]), Ok(vec![f32::NAN])] {
        let toy = Toy { fixed: Some(answer), ..Toy::default() };
        let found = search(&project.store.clone().embedder(Arc::new(toy)), "commit");
        assert_eq!(texts(&found), ["Sign every commit"]);
        assert_eq!(problems(&found), ["model-failed"]);
    }
}

#[test]
fn a_project_with_no_store_keeps_its_vectors_with_the_user() {
    let (project, toy) = with_toy("AGENTS.md", RULES);
    let home = tempfile::tempdir().unwrap();
    let store = project.store.clone().user(UserFolders::new(home.path()).unwrap());
    search(&store.clone().dry_run(true), "stub");
    assert!(caches(&home.path().join(".instinct")).is_empty());
    search(&store, "stub");
    toy.take_asked();
    assert_eq!(search(&store, "fake").total, 1);
    assert_eq!(toy.take_asked(), ["fake"]);
    assert!(!project.path(".claude").exists());
}

#[test]
fn a_huge_query_is_cut() {
    let (project, toy) = with_toy("MEMORY.md", RULES);
    assert_eq!(search(&project.store, &"stub é€ ".repeat(50_000)).total, 1);
    assert!(toy.take_asked().iter().all(|text| text.len() <= 4096));
}

#[test]
fn the_hook_embeds_lessons_at_the_start_and_nothing_around_a_tool() {
    let (project, toy) = with_toy("MEMORY.md", "- Sign every commit\n");
    let asked_at = |event: &str| {
        let json = format!(
            r#"{{"hook_event_name": "{event}", "session_id": "s", "prompt": "Push it",
            "tool_name": "Edit", "tool_input": {{"file_path": "a.rs"}}, "error": "it broke"}}"#
        );
        project.store.hook(&HookCall::parse(&json, None), &today());
        toy.take_asked()
    };
    for event in ["PreToolUse", "PostToolUse", "PostToolUseFailure"] {
        assert!(asked_at(event).is_empty(), "{event}");
    }
    assert_eq!(asked_at("SessionStart"), ["Sign every commit"]);
    assert_eq!(asked_at("UserPromptSubmit"), ["Push it"]);
}

#[test]
fn meaning_merges_no_lessons_and_only_warns_of_a_doc() {
    let (project, _) = with_toy("MEMORY.md", "");
    project.run(Observe::new("Mock the clock"));
    project.run(Observe::new("Stub payments"));
    assert_eq!(project.texts().len(), 2);

    let doc = |title, problem| Doc::solution(title).section(DocSection::Problem, problem);
    project.run(doc("Mocks hid an outage", "Nothing reached the server."));
    let outcome = project.run(doc("Stubbed billing drifts", "Invoices changed shape."));
    assert!(codes(&outcome.notices).contains(&"similar"), "{outcome:?}");
    let outcome = project.run(doc("Rebase lost work", "A file vanished."));
    assert!(!codes(&outcome.notices).contains(&"similar"), "{outcome:?}");
    assert_eq!(project.texts().len(), 5);
}

#[test]
fn evolve_groups_instincts_that_share_no_word() {
    let texts =
        ["Mock clocks", "Sign commits", "Stub payments", "Push daily", "Fake mail", "Rebase often"];
    let lines: String = texts.iter().map(|text| line(text, "0.9", 5)).collect();
    let (project, _) = with_toy(".claude/instincts.md", &lines);
    let groups = project.run(Evolve::default()).groups.unwrap();
    let ids = |at: [usize; 3]| at.map(|at| project.entry(texts[at]).id).to_vec();
    let found: Vec<_> = groups.into_iter().map(|group| group.ids).collect();
    assert_eq!(found, [ids([0, 2, 4]), ids([1, 3, 5])]);
}
