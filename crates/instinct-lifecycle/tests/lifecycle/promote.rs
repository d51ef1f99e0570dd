//! From instinct or gotcha to rule.

use instinct_lifecycle::{Destination, DiscoveryKind, Kind, Log, Observe, Promote};

use crate::project::*;

#[test]
fn five_clean_sightings_make_a_rule() {
    let project = Project::new();
    project
        .run(Observe::new("Seal handler classes").category("Code Style").because("it is faster"));
    for _ in 0..3 {
        project.run(confirm("handler"));
        assert_eq!(project.refusal(Promote::new("handler")), "not-ready");
    }
    assert_eq!(codes(&project.run(confirm("handler")).notices), ["promotion-candidate"]);
    assert_eq!(project.run(Promote::new("handler")).changed, [ARCHIVE, PIPE, MEMORY]);
    project.assert_has(MEMORY, "## Code Style\n");
    project.assert_has(MEMORY, "- Seal handler classes — it is faster\n");
    assert_eq!(project.entry("handler").kind, Kind::Rule);
}

#[test]
fn bare_promote_lists_and_all_takes_only_those_listed() {
    let lines = line("Use pnpm", "0.9", 5) + &line("Seal handlers", "0.8", 4);
    let project = Project::with(&[(PIPE, &lines)]);
    let listed = project.run(Promote::default());
    assert_eq!((listed.op, listed.entries), (None, vec![project.entry("pnpm")]));
    project.run(Promote::default().all(true));
    assert_eq!(project.read(PIPE), line("Seal handlers", "0.8", 4));
    project.assert_has(MEMORY, "- Use pnpm\n");
}

#[test]
fn a_forced_promotion_goes_where_and_as_it_is_told() {
    let project = Project::with(&[(PIPE, &line("Use pnpm", "0.3", 1)), ("AGENTS.md", "# Ours\n")]);
    project.run(Promote::new("pnpm").force(true).to(Destination::Agents).wording("Run pnpm only"));
    assert!(project.read("AGENTS.md").starts_with("# Ours\n"));
    assert_eq!(project.texts(), ["Run pnpm only"]);
    assert_eq!(project.entry("pnpm").path, "AGENTS.md");
}

#[test]
fn the_third_gotcha_earns_one_rule_and_the_log_keeps_its_entries() {
    let project = Project::new();
    let gotcha =
        Log::new(DiscoveryKind::Gotcha, "The queue redelivers").resolution("Extend the lease");
    for day in ["2026-06-01", "2026-06-02"] {
        assert!(project.run_at(gotcha.clone(), &on(day)).notices.is_empty());
    }
    assert_eq!(project.refusal(Promote::new(&project.entries()[0].id)), "not-ready");
    assert_eq!(codes(&project.run(gotcha).notices), ["promotion-candidate"]);
    assert_eq!(project.run(Promote::new("queue")).changed, [MEMORY]);
    project.assert_has(MEMORY, "- The queue redelivers — Extend the lease\n");
    assert_eq!(codes(&project.run(Promote::default()).notices), ["no-candidates"]);
}
