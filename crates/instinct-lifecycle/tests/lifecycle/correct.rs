//! Corrections, which are rules at once.

use instinct_lifecycle::{Command, Correct, Kind};

use crate::project::*;

#[test]
fn a_repeated_rule_is_updated_and_marked() {
    let project = Project::new();
    project.run(Correct::new("Use pnpm").category("tooling"));
    project.run(Correct::new("Always use pnpm.").because("it is strict"));
    project.assert_has(MEMORY, "## Tooling\n");
    project.assert_has(MEMORY, "- Use pnpm — it is strict <!-- corrected 2 -->\n");
    assert_eq!(project.entries().len(), 1);
}

#[test]
fn a_rule_with_a_dash_in_it_is_known_again() {
    let project = Project::new();
    for _ in 0..2 {
        project.run(Correct::new("Use pnpm — it is strict"));
    }
    assert_eq!(project.entry("pnpm").corrected, Some(2));
}

#[test]
fn an_instinct_that_says_the_same_graduates() {
    let project = Project::with(&[(PIPE, &line("Use pnpm", "0.5", 2))]);
    let outcome = project.run(Correct::new("Always use pnpm"));
    assert_eq!(codes(&outcome.actions), ["rule-added", "graduated"]);
    assert_eq!(project.entry("pnpm").kind, Kind::Rule);
    project.assert_has(ARCHIVE, &line("Use pnpm", "0.5", 2));
}

#[test]
fn the_instinct_behind_the_mistake_is_archived() {
    let project = Project::with(&[(PIPE, &line("Use yarn", "0.8", 4))]);
    assert_eq!(project.refusal(Correct::new("Use pnpm").against("bun")), "not-found");
    project.run(Correct::new("Use pnpm").against("yarn"));
    assert_eq!(project.texts(), ["Use pnpm"]);
    project.assert_has(ARCHIVE, "Use yarn");
}

#[test]
fn a_conflicting_rule_is_named_and_both_stay() {
    let project = Project::with(&[(MEMORY, "- Use npm over pnpm\n")]);
    assert_eq!(
        codes(&project.run(Correct::new("Use pnpm over npm")).notices),
        ["conflict", "not-loaded"]
    );
    assert_eq!(project.entries().len(), 2);
}

#[test]
fn a_replacement_takes_the_place_of_a_rule_that_can_be_restored() {
    let project = Project::with(&[(MEMORY, "## Tools\n- Use yarn — habit\n- Pin versions\n")]);
    project.run(Correct::new("Use pnpm").replace("yarn"));
    assert_eq!(project.read(MEMORY), "## Tools\n- Use pnpm\n- Pin versions\n");
    project.run(Command::Restore("yarn".into()));
    assert_eq!(project.read(MEMORY), "## Tools\n- Use pnpm\n- Pin versions\n- Use yarn — habit\n");
}

#[test]
fn settling_the_conflict_of_a_rule_that_was_just_given_is_no_repeat() {
    let (old, new) = ("Always use tabs", "Never use tabs");
    let settle = || Correct::new(new).replace(old).because("they misalign");
    let project = Project::with(&[(MEMORY, &format!("- {old}\n"))]);
    assert!(codes(&project.run(Correct::new(new)).notices).contains(&"conflict"));
    assert_eq!(codes(&project.run(settle()).actions), ["replaced"]);
    project.assert_has(MEMORY, &format!("- {new} — they misalign\n"));

    let project = Project::with(&[(MEMORY, &format!("- {old}\n- {new}\n"))]);
    assert_eq!(codes(&project.run(settle()).actions), ["replaced", "rule-repeated"]);

    let project =
        Project::with(&[(MEMORY, &format!("- {old}\n")), ("AGENTS.md", "- Never use tabs\n")]);
    project.run(Correct::new(new));
    project.run(settle());
    let read = project.store.read(instinct_lifecycle::Kinds::ALL).unwrap();
    assert_eq!(read.show(&new.into(), &today()).unwrap().history.len(), 1);
}

#[test]
fn a_replaced_rule_is_restored_to_the_instructions_that_held_it() {
    for path in ["CLAUDE.md", "AGENTS.md"] {
        let project =
            Project::with(&[(path, "## Proven Instincts (coach)\n\n- Keep handlers small\n")]);
        project.run(Correct::new("Use pnpm").replace("handlers"));
        project.run(Command::Restore("handlers".into()));
        assert_eq!(project.entry("handlers").path, path);
        assert!(!project.path(MEMORY).exists());
    }
}

#[test]
fn restore_gives_advice_that_works() {
    let project = Project::new();
    project.run(observe("Use pnpm"));
    project.run(Correct::new("Use pnpm"));
    let missing = project.store.run([Command::Restore("yarn".into())], &today()).unwrap_err();
    assert!(missing.help().contains("list --archived"));
    let outcome = project.run(Command::Restore("pnpm".into()));
    assert!(outcome.notices[0].message.ends_with("forgetting the rule would keep it"));
}

#[test]
fn a_category_that_is_not_applied_is_named() {
    let project = Project::new();
    for category in ["Code Style", "code-style"] {
        let outcome = project.run(Correct::new("Use tabs").category(category));
        assert_eq!(codes(&outcome.notices), ["not-loaded"]);
    }
    let outcome = project.run(Correct::new("Use pnpm").replace("tabs").category("Tooling"));
    assert_eq!(codes(&outcome.notices), ["category-kept", "not-loaded"]);
}
