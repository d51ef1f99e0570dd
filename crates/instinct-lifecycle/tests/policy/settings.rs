//! Where a policy comes from, and how a wrong one is refused.

use instinct_lifecycle::{Confidence, Policy, Snapshot, Stance, Thresholds};

use crate::{SETTINGS, project::*};

fn stance_at_0_8(settings: &str, in_code: Option<Policy>) -> Stance {
    let files = [(SETTINGS, settings.to_owned()), (PIPE, line("Use pnpm", "0.8", 4))];
    let mut snapshot = Snapshot::from_files(files);
    if let Some(policy) = in_code {
        snapshot = snapshot.policy(policy);
    }
    let status = snapshot.status(&today());
    assert_eq!(status.diagnostics, [], "{settings}");
    status.entries[0].stance.unwrap()
}

#[test]
fn a_policy_in_code_replaces_the_one_in_the_file() {
    let eager = Policy::new(Thresholds::default().promote_at(Confidence::ENDORSED)).unwrap();
    assert_eq!(stance_at_0_8("", Some(eager)), Stance::Promote);
    assert_eq!(
        stance_at_0_8("policy: {promote_after_confirmations: 9}", Some(eager)),
        Stance::Promote
    );
    assert_eq!(stance_at_0_8("policy: {promote_at: 0.8}", Some(Policy::default())), Stance::Follow);
}

#[test]
fn a_threshold_may_be_spelled_as_people_type_it() {
    for settings in [
        "policy:\n  promote_at: 0.8\n",
        "\u{feff}Policy:\r\n  Promote-At: '0.8' # ours\r\n  stale_after_sessions: \"20\"",
        "policy: {promote_at: 80%, stale_after_sessions: 20.0}",
    ] {
        assert_eq!(stance_at_0_8(settings, None), Stance::Promote, "{settings}");
    }
    for settings in ["policy:\n", "policy: {}", "policy:\n  promote_at:\n"] {
        assert_eq!(stance_at_0_8(settings, None), Stance::Follow, "{settings}");
    }
}

#[test]
fn nonsense_stops_writing_and_says_where_what_and_how_to_mend() {
    for (setting, what, help) in [
        ("promote_at: 0.95", "`promote_at` cannot be `0.95`", "from 0.7 to 0.9"),
        ("promote_at: 85", "`promote_at` cannot be `85`", "from 0.7 to 0.9"),
        ("promote_at: [0.8]", "cannot be `a list or a mapping`", "from 0.7 to 0.9"),
        ("archive_below: 0.31", "`archive_below` cannot be `0.31`", "from 0.0 to 0.3"),
        ("stale_after_sessions: 0", "cannot be `0`", "from 1 to 500"),
        ("stale_after_sessions: -3", "cannot be `-3`", "from 1 to 500"),
        ("stale_after_sessions: 2.5", "cannot be `2.5`", "from 1 to 500"),
        ("stale_after_sessions: .inf", "cannot be `inf`", "from 1 to 500"),
        ("stale_after_sessions: false", "cannot be `false`", "from 1 to 500"),
        (
            "stale_after_session: 20",
            "`stale_after_session` is no threshold",
            "stale_after_sessions",
        ),
        ("bogus:", "`bogus` is no threshold", ""),
        ("promote_at: 0.7", "an import can reach", "lower `import_cap`"),
        ("import_cap: 0.85\n  promote_at: 0.8", "an import can reach", "lower `import_cap`"),
        ("import_floor: 0.8", "arrives at only 0.7", "`import_loss` (0.2)"),
        ("archive_log_after_days: 60", "before the warning on day 90", "`flag_log_after_days`"),
    ] {
        let settings = format!("# promote_at: 0.9\npolicy:\n  {setting}\n");
        let project = Project::with(&[(SETTINGS, &settings), (PIPE, &line("Use pnpm", "0.5", 2))]);
        assert_eq!(project.refusal(confirm("pnpm")), "bad-setting", "{setting}");
        let status = project.snapshot().status(&today());
        let problem = &status.diagnostics[0];
        assert_eq!((problem.path.as_str(), problem.line), (SETTINGS, settings.lines().count()));
        assert!(problem.message.contains(what) && problem.help.contains(help), "{problem:?}");
        assert_eq!(status.entries.len(), 1);
    }
}

#[test]
fn a_misplaced_threshold_is_named() {
    let problem = |settings| {
        Snapshot::from_files([(SETTINGS, settings)]).status(&today()).diagnostics.remove(0)
    };
    assert_eq!(problem("policy:\npromote_at: 0.8\n").help, "indent it below a `policy:` line");
    assert!(problem("policy: strict\n").message.contains("`policy` holds indented lines"));
    assert!(problem("policy:\n  promote_at: 0.8\n  promote-at: 0.2\n").message.contains("twice"));
}

#[test]
fn the_default_policy_passes_its_own_checks() {
    assert_eq!(Policy::new(Thresholds::default()), Ok(Policy::default()));
    let error = Policy::new(Thresholds::default().promote_after_gotchas(1)).unwrap_err();
    assert_eq!(error.key(), "promote_after_gotchas");
}
