//! New instincts and discoveries, and what is refused.

use instinct_lifecycle::{
    Command, Confidence, Correct, DiscoveryKind, Evidence, Log, Observe, Reword,
};

use crate::project::*;

#[test]
fn a_first_observation_creates_only_its_file() {
    let project = Project::new();
    let outcome = project.run(Observe::new("Seal handler classes").category("code-style"));
    assert_eq!(
        project.read(PIPE),
        "# Project Instincts\n\n## Code Style [0.3]\n\
         - Seal handler classes | confidence: 0.3 | seen: 1 | last: 2026-06-12\n"
    );
    assert_eq!(outcome.changed, [PIPE]);
    assert_eq!(outcome.entries, project.entries());
    assert_eq!(project.files().len(), 1);
    assert_eq!(project.read(&format!("{STATE}/.gitignore")), "*\n");
}

#[test]
fn the_same_text_confirms_and_its_opposite_is_reported() {
    let project = Project::new();
    project.run(observe("Use pnpm over npm"));
    project.run(observe("Always use pnpm over npm."));
    assert_eq!(codes(&project.run(observe("Use npm over pnpm")).notices), ["conflict"]);
    assert_eq!(project.texts(), ["Use pnpm over npm", "Use npm over pnpm"]);
    assert_eq!(project.score("Use pnpm"), "0.5");
}

#[test]
fn observing_what_the_instructions_say_is_noted() {
    for path in ["CLAUDE.md", ".claude/rules/tools.md", "context/SOUL.md"] {
        let project = Project::with(&[(path, "# Rules\n\n- Use pnpm over npm\n")]);
        let outcome = project.run(observe("Always use pnpm over npm"));
        assert_eq!(codes(&outcome.notices), ["already-covered"], "{path}");
        assert_eq!(outcome.changed, [PIPE]);
    }
}

#[test]
fn observing_a_rule_does_nothing() {
    for path in [MEMORY, "CLAUDE.md", "AGENTS.md"] {
        let project =
            Project::with(&[(path, "## Proven Instincts (coach)\n\n- Use pnpm over npm\n")]);
        let outcome = project.run(observe("Always use pnpm over npm"));
        assert_eq!(codes(&outcome.notices), ["already-rule"], "{path}");
        assert!(!project.path(PIPE).exists() && !project.path(STATE).exists());
    }
}

#[test]
fn text_cannot_forge_a_field_an_entry_or_a_heading() {
    for text in
        ["Pin | confidence: 0.9", "Pin\n## Forged\n- x | confidence: 0.9", "<!-- pin", "```"]
    {
        let project = Project::new();
        project.store.run([observe(text), observe("Seal handlers")], &today()).unwrap();
        project.run(observe(text));
        assert_eq!(project.texts(), [&text.replace('\n', " "), "Seal handlers"]);
        assert_eq!(project.entries()[0].confidence, Confidence::from_hundredths(50));
    }
}

#[test]
fn a_discovery_is_logged_once_a_day() {
    let project = Project::new();
    let log = Log::new(DiscoveryKind::Gotcha, "The queue redelivers")
        .body("Slow handlers ran twice.")
        .files(["src/queue.rs:15-30".to_owned()])
        .resolution("Extend the lease.");
    project.run(log.clone());
    project.assert_has(
        LOG,
        "## 2026-06-12 | Gotcha | The queue redelivers\nSlow handlers ran twice.\n\
         **Files:** `src/queue.rs:15-30`\n**Resolution:** Extend the lease.\n",
    );
    assert_eq!(codes(&project.run(log).notices), ["repeat", "missing-path"]);
    assert_eq!(project.entries().len(), 1);
}

#[test]
fn a_secret_is_refused_in_any_argument_unless_allowed() {
    let secret = format!("Log in with ghp_{}", "aB3dE6gH9".repeat(4));
    let project = Project::with(&[(PIPE, &line("Use pnpm", "0.5", 2))]);
    for command in [
        observe(&secret),
        Observe::new("Log in").because(&secret).into(),
        Correct::new(&secret).into(),
        Log::new(DiscoveryKind::Gotcha, "Login").body(&secret).into(),
        Command::Confirm(Evidence::new("pnpm").note(&secret)),
        Command::Rewrite(Reword::new("pnpm", &secret)),
    ] {
        assert_eq!(project.refusal(command), "secret");
    }
    project.run_at(observe(&secret), &today().allow_secret(true));
    project.run(Command::Forget(secret.into()));
    assert_eq!(project.texts(), ["Use pnpm"]);
}

#[test]
fn a_batch_is_all_or_nothing_and_each_command_sees_the_one_before() {
    let project = Project::new();
    let error = project.store.run([observe("Use pnpm"), confirm("yarn")], &today()).unwrap_err();
    assert!(error.to_string().starts_with("command 2: "), "{error}");
    assert!(project.is_empty());
    project.store.run([observe("Use pnpm"), confirm("pnpm")], &today()).unwrap();
    assert_eq!(project.score("pnpm"), "0.5");
}

#[test]
fn track_takes_no_confidence_and_no_empty_text() {
    let project = Project::new();
    let sure = Observe::new("Use pnpm").confidence(Confidence::from_hundredths(90).unwrap());
    assert_eq!(project.refusal(sure), "invalid");
    assert_eq!(project.refusal(observe(" \n")), "invalid");
    project.run(Observe::new("Use pnpm").endorsed(true));
    assert_eq!(project.score("pnpm"), "0.8");
}

#[test]
fn observing_under_another_category_says_that_it_stays() {
    let project = Project::new();
    project.run(observe("Use pnpm"));
    let outcome = project.run(Observe::new("Use pnpm").category("Tooling"));
    assert_eq!(codes(&outcome.notices), ["category-kept"]);
}

#[test]
fn a_reason_for_a_discovery_is_refused_and_not_dropped() {
    let project = Project::new();
    project.run(Log::new(DiscoveryKind::Gotcha, "The queue redelivers"));
    let words = Reword::new("queue", "The queue repeats").because("leases expire");
    assert_eq!(project.refusal(Command::Rewrite(words)), "invalid");
}
