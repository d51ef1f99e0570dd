//! Front-matter instincts from evidence to the archive and back.

use instinct_lifecycle::{At, Command, Correct, Evidence, Filter, Merge, Promote, Reword, Sweep};
use proptest::prelude::*;

use crate::project::*;

const FILE: &str = ".claude/instincts/team.yaml";
const OTHER: &str = ".claude/homunculus/instincts/personal/other.md";

fn block(id: &str, text: &str, confidence: &str, last: &str) -> String {
    format!(
        "---\nid: {id}\nconfidence: {confidence}\ndomain: tooling\nowner: web\n\
         last_observed: {last}\n---\n\n## Action\n{text}\n"
    )
}

fn neighbour() -> String {
    block("sealed", "Seal handlers", "0.6", "2026-06-01")
}

/// One file, in which `pnpm` stands above a neighbour.
fn with_pnpm(confidence: &str, last: &str) -> Project {
    let pnpm = block("pnpm", "Use pnpm over npm", confidence, last);
    Project::with(&[(FILE, &format!("{pnpm}\n{}", neighbour()))])
}

fn score_at(project: &Project, at: &At) -> String {
    project.snapshot().show(&"pnpm".into(), at).unwrap().entry.confidence.unwrap().to_string()
}

#[test]
fn an_idle_instinct_decays_and_an_event_starts_from_there() {
    let project = with_pnpm("0.8", "2026-01-01");
    let days = ["2026-02-04", "2026-02-05", "2026-03-12", "2027-02-05"];
    assert_eq!(days.map(|day| score_at(&project, &on(day))), ["0.8", "0.78", "0.68", "0.3"]);
    project.run_at(confirm("pnpm"), &on("2026-03-12"));
    project.assert_has(FILE, "confidence: 0.78\n");
    assert_eq!(score_at(&project, &on("2026-04-15")), "0.78");
}

#[test]
fn mixed_evidence_writes_the_decay_once_and_a_rewrite_never() {
    let project = with_pnpm("0.8", "2026-01-01");
    let at = on("2026-03-12");
    project.run_at(Command::Rewrite(Reword::new("pnpm", "Install with pnpm")), &at);
    project.assert_has(FILE, "confidence: 0.8\n");
    for _ in 0..2 {
        project.run_at(Command::Mixed(Evidence::new("pnpm")), &at);
        assert_eq!(score_at(&project, &at), "0.68");
    }
}

#[test]
fn each_event_leaves_its_line_and_can_be_undone() {
    let (evidence, words) = (|| Evidence::new("pnpm"), || Reword::new("pnpm", "Use pnpm in CI"));
    for (command, score, line) in [
        (confirm("pnpm"), "0.7", "confirmed"),
        (contradict("pnpm"), "0.5", "contradicted"),
        (Command::Mixed(evidence()), "0.6", "mixed"),
        (Command::Endorse(evidence()), "0.8", "endorsed"),
        (Command::Sometimes(evidence()), "0.5", "sometimes"),
        (Command::Narrow(words()), "0.5", "narrowed — was \"Use pnpm over npm\""),
        (Command::Rewrite(words()), "0.6", "rewritten — was \"Use pnpm over npm\""),
        (Correct::new("Install with bun").against("pnpm").into(), "0.4", "corrected"),
    ] {
        let project = with_pnpm("0.6", "2026-06-01");
        let before = project.files();
        project.run(command);
        assert_eq!(project.score("pnpm"), score, "{line}");
        project.assert_has(FILE, &format!("\n## Evidence\n- 2026-06-12: {line}"));
        assert!(project.read(FILE).ends_with(&neighbour()), "{line}");
        project.store.undo(None, &today()).unwrap();
        assert_eq!(project.files(), before, "{line}");
    }
}

#[test]
fn each_cited_file_has_a_line_and_a_repeat_has_none() {
    let project = with_pnpm("0.5", "2026-06-01");
    let mut evidence = Evidence::new("pnpm");
    (evidence.files, evidence.note) = (vec!["a.sql".into(), "b.sql".into()], Some("In CI".into()));
    for _ in 0..2 {
        project.run(Command::Confirm(evidence.clone()));
        let lines =
            "- 2026-06-12: confirmed in `a.sql` — In CI\n- 2026-06-12: confirmed in `b.sql`";
        project.assert_has(FILE, &format!("## Evidence\n{lines}\n\n---\n"));
        project.assert_has(FILE, "confirmed_count: 2\n---");
    }
}

#[test]
fn an_event_is_undone_after_a_neighbour_was_edited() {
    let project = with_pnpm("0.6", "2026-06-01");
    project.run(contradict("pnpm"));
    project.edit(FILE, "Seal handlers", "Seal all handlers");
    project.store.undo(None, &today()).unwrap();
    assert_eq!(project.score("pnpm"), "0.6");
    assert!(!project.read(FILE).contains("contradicted"));
    project.assert_has(FILE, "Seal all handlers");
}

#[test]
fn a_merge_joins_the_evidence_and_deletes_the_emptied_file() {
    let project = with_pnpm("0.5", "2026-06-01");
    project.write(OTHER, block("other", "Install with pnpm", "0.7", "2026-06-02"));
    project.run(confirm("other"));
    project.run(Command::Merge(Merge::new("pnpm", "other")));
    assert_eq!(project.score("pnpm"), "0.8");
    project.assert_has(FILE, "- 2026-06-12: confirmed\n");
    assert!(!project.path(OTHER).exists());
}

#[test]
fn a_sweep_merges_copies_and_writes_no_decay() {
    let project = with_pnpm("0.8", "2026-01-01");
    let before = project.files();
    project.run(Sweep::default());
    assert_eq!(project.files(), before);
    project.write(OTHER, block("other", "Always use pnpm over npm.", "0.7", "2026-06-02"));
    project.run(Sweep::default());
    assert_eq!((project.entries().len(), project.score("pnpm over").as_str()), (2, "0.7"));
    assert!(project.run(Sweep::default()).changed.is_empty());
}

#[test]
fn a_written_score_alone_earns_no_promotion() {
    let project = with_pnpm("0.95", "2026-06-01");
    project.refusal(Promote::new("pnpm"));
    project.run(confirm("pnpm"));
    project.run(Promote::new("pnpm"));
    project.assert_has(MEMORY, "## Tooling\n- Use pnpm over npm\n");
    assert_eq!(project.read(FILE), neighbour());
}

#[test]
fn an_instinct_of_any_shape_comes_back_from_the_archive() {
    let listed =
        "instincts:\n  - id: other\n    confidence: 0.7\n    action: Pin it\n    owner: web\n";
    let nameless = "---\nconfidence: 0.7\nowner: web\n---\nPin it\n";
    for text in [&block("other", "Pin it", "0.7", "2026-06-02"), listed, nameless] {
        let project = with_pnpm("0.5", "2026-06-01");
        project.write(OTHER, text);
        project.run(Command::Merge(Merge::new("pnpm", "other")));
        project.run(Command::Restore("other".into()));
        let entry = project.entry("other");
        assert_eq!((entry.text.as_str(), project.score("other").as_str()), ("Pin it", "0.7"));
        assert_eq!(project.entries().len(), 3);
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn reading_on_any_day_changes_no_file(year in 2020..2040, month in 1..=12, day in 1..=28) {
        let (project, at) = (with_pnpm("0.8", "2026-01-01"), on(&format!("{year}-{month:02}-{day:02}")));
        let (before, first) = (project.files(), score_at(&project, &at));
        prop_assert_eq!(project.snapshot().list(&Filter::default(), &at).entries.len(), 2);
        prop_assert_eq!(score_at(&project, &at), first);
        prop_assert_eq!(project.files(), before);
        prop_assert!(!project.path(STATE).exists());
    }
}
