//! Each threshold moves what it names, and the messages that quote it.

use instinct_lifecycle::{
    Command, Debrief, Export, Import, Promote, Query, Snapshot, Status, Sweep, UserFolders,
};

use crate::{COACH, FRONT_MATTER, SETTINGS, project::*};

const GOTCHA: &str = "## 2026-06-01 | Gotcha | The cache is cold\nIt bit us.\n";

fn under(policy: &str, path: &str, text: &str) -> Project {
    Project::with(&[(SETTINGS, &format!("policy: {{{policy}}}")), (path, text)])
}

fn coach(badge: &str) -> String {
    format!("## Ops\n\n- `[{badge}]` **When** deploying → **do** drain → **because** it broke\n")
}

/// Checks what a command says, whether it runs or is refused.
#[track_caller]
fn says(project: &Project, command: impl Into<Command>, expected: &str) {
    let said = match project.store.run([command.into()], &today()) {
        Ok(outcome) => {
            let notices = outcome.actions.iter().chain(&outcome.notices);
            notices.map(|notice| format!("{}\n", notice.message)).collect()
        }
        Err(error) => error.to_string(),
    };
    assert!(said.contains(expected), "{said}");
}

#[test]
fn promotion() {
    let project = under("promote_at: 0.8", PIPE, &line("Use pnpm", "0.7", 3));
    says(&project, Promote::new("pnpm"), "needs to be confirmed to 0.8");
    says(&project, confirm("pnpm"), "ready to become a rule: promote it");
    assert_eq!(project.entry("pnpm").status, Some(Status::PromotionCandidate));
    says(&project, Promote::new("pnpm"), "Promoted");

    let project = under("promote_after_confirmations: 5", PIPE, &line("Use pnpm", "0.9", 5));
    says(&project, Promote::new("pnpm"), "both 0.9 and 5 confirmations");
    says(&project, confirm("pnpm"), "ready to become a rule");

    let project = under("promote_after_sessions: 4", COACH, &coach("✓3 ✗0 · 2026-06-01"));
    says(&project, Promote::new("drain"), "needs ✓4 with");
    says(&project, confirm("drain"), "ready to become a rule");
}

#[test]
fn gotchas() {
    says(
        &under("promote_after_gotchas: 2", LOG, GOTCHA),
        Promote::new("cache"),
        "two like gotchas",
    );
    let twice = format!("{GOTCHA}\n{}", GOTCHA.replace("06-01", "06-02"));
    let project = under("promote_after_gotchas: 2", LOG, &twice);
    assert_eq!(project.snapshot().status(&today()).health.candidates, 1);
    says(&project, Promote::default().all(true), "Promoted the gotcha");
}

#[test]
fn going_global() {
    let home = tempfile::tempdir().unwrap();
    let known = |policy| {
        let mut project = under(policy, PIPE, &line("Use pnpm", "0.5", 2));
        project.store = project.store.clone().user(UserFolders::new(home.path()).unwrap());
        project.run(confirm("pnpm"));
        project
    };
    let strict = known("global_after_projects: 3, global_at: 0.6");
    let lenient = known("global_at: 0.7");
    says(&strict, Promote::new("pnpm").global(true), "needs 3 at a mean of 0.6");
    says(&lenient, Promote::new("pnpm").global(true), "to the global store");
}

#[test]
fn sweeping() {
    let sweep = Sweep::default;
    says(&under("archive_below: 0.3", PIPE, &line("Use pnpm", "0.25", 2)), sweep(), "fell to 0.25");
    says(&under("flag_log_after_days: 10", LOG, GOTCHA), sweep(), "is 11 days old");
    let policy = "flag_log_after_days: 5, archive_log_after_days: 10";
    says(&under(policy, LOG, GOTCHA), sweep(), "older than 10 days");
    let project = under("archive_notes_after_days: 1", "context/memory/2026-06-10.md", "# Day\n");
    says(&project, sweep().notes(true), "older than 1 day\n");

    let project =
        under("archive_contradicted_after_sessions: 1", PIPE, &line("Use pnpm", "0.8", 4));
    project.run(contradict("pnpm"));
    project.start_sessions(1);
    says(&project, sweep(), "contradicted, then idle for 1 session\n");
}

#[test]
fn a_debrief_sweeps_after_the_set_number_of_commits() {
    let project = under("sweep_after_commits: 1", COACH, &coach("✓1 ✗0 · 2026-06-01"));
    project.run_at(Sweep::default(), &on("2020-01-01"));
    for words in ["init -q", "add .", "commit -qm lessons"] {
        let mut git = std::process::Command::new("git");
        git.env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .current_dir(project.path(""));
        git.args(["-c", "user.name=A", "-c", "user.email=a@example.com"]).args(words.split(' '));
        assert!(git.status().unwrap().success());
    }
    let outcome = project.store.debrief(&Debrief::default(), &today()).unwrap();
    assert!(codes(&outcome.actions).contains(&"swept"));
}

#[test]
fn staleness() {
    let project = under("stale_after_sessions: 2", PIPE, &line("Use pnpm", "0.7", 3));
    project.start_sessions(2);
    assert_eq!(project.entry("pnpm").status, Some(Status::Decaying));
    let context = project.snapshot().context(&Query::default(), &today()).text;
    assert!(context.contains("no evidence in 2 sessions"), "{context}");
    says(&project, Sweep::default().stale(true), "stale: idle for 2 sessions");

    let project = under("dormant_after_months: 1", COACH, &coach("✓0 ✗0 · 2026-05-01"));
    assert_eq!(project.entry("drain").status, Some(Status::Decaying));
    says(&project, Sweep::default(), "idle for 1 month\n");

    let instinct =
        "---\nid: pnpm\nconfidence: 0.8\nlast_observed: 2026-06-01\n---\n\n## Action\nUse it\n";
    assert_eq!(under("decay_after_weeks: 0", FRONT_MATTER, instinct).score("pnpm"), "0.78");

    let project = under("reinforced_for_days: 11", PIPE, &line("Use pnpm", "0.7", 3));
    assert_eq!(project.entry("pnpm").status, Some(Status::Reinforced));
}

#[test]
fn the_longest_wait_for_staleness_can_be_counted() {
    let project = under("stale_after_sessions: 500", PIPE, &line("Use pnpm", "0.5", 2));
    project.run(confirm("pnpm"));
    project.start_sessions(499);
    assert_eq!(project.entry("pnpm").status, Some(Status::Reinforced));
    project.start_sessions(2);
    assert_eq!(project.entry("pnpm").status, Some(Status::Decaying));
}

#[test]
fn sharing() {
    let theirs = [("Use pnpm", "0.9"), ("Seal handlers", "0.6"), ("Sort imports", "0.5")];
    let theirs = theirs.map(|(text, confidence)| line(text, confidence, 3)).concat();
    let project = under("import_loss: 0.1, import_floor: 0.5, import_cap: 0.6", PIPE, "");
    says(&project, Import::from_bytes("shop.md", theirs.clone()), "1 skipped as below 0.5");
    assert_eq!([project.score("pnpm"), project.score("handlers")], ["0.6", "0.5"]);

    let files = [(SETTINGS, "policy: {export_at: 0.6}"), (PIPE, theirs.as_str())];
    let export = Snapshot::from_files(files).export(&Export::default(), &today()).unwrap();
    assert_eq!((export.entries.len(), export.left_behind.len()), (2, 1));
}
