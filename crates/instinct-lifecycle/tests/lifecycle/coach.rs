use instinct_lifecycle::{
    Command, Correct, EntryView, Evidence, Filter, Format, Observe, Promote, Reword, Sweep,
};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::project::{ARCHIVE, Project, codes, confirm, contradict, on, seeded, session, today};

const COACH: &str = ".claude/coach-lessons.md";

fn lesson(badge: &str, text: &str, tail: &str) -> String {
    format!("- `[{badge}]` **When** deploying → **do** {text} → **because** it broke{tail}\n")
}

fn with(lessons: &[String]) -> Project {
    Project::with(&[(COACH, &format!("## Ops\n\n{}", lessons.concat()))])
}

fn capture(text: &str) -> Observe {
    Observe::new(text).format(Format::Coach).when("when deploying").because("it broke")
}

#[test]
fn a_session_counts_one_event() {
    let project = Project::new();
    for (id, commands, badge) in [
        ("a", vec![capture("drain").into(), confirm("drain"), contradict("drain")], "✓0 ✗0"),
        ("b", vec![confirm("drain"), confirm("drain")], "✓1 ✗0"),
        ("c", vec![confirm("drain")], "✓2 ✗0"),
        ("b", vec![contradict("drain"), confirm("drain")], "✓1 ✗1"),
    ] {
        for command in commands {
            project.run_at(command, &session(id));
        }
        project.assert_has(COACH, &format!("`[{badge} · 2026-06-12]` **When** deploying →"));
    }
    project.assert_has(COACH, "it broke <!-- violated 2026-06-12 -->\n");
}

#[test]
fn without_a_session_a_day_counts_one_event_even_from_another_checkout() {
    let project = with(&[lesson("✓1 ✗0 · 2026-06-12", "drain", "")]);
    project.run(Command::Rewrite(Reword::new("drain", "drain first")));
    assert_eq!(codes(&project.run(confirm("drain")).notices), ["repeat"]);
    project.run_at(confirm("drain"), &on("2026-06-13"));
    project.run_at(confirm("drain"), &on("2026-06-13"));
    project.assert_has(COACH, &lesson("✓2 ✗0 · 2026-06-13", "drain first", ""));
}

#[test]
fn a_correction_is_a_violation_even_on_the_day_of_a_confirmation() {
    let project = with(&[lesson("✓1 ✗0 · 2026-06-12", "drain", "")]);
    project.run(Correct::new("Restart the workers").against("drain"));
    project.assert_has(COACH, "✓1 ✗1");
}

#[test]
fn a_new_lesson_needs_its_clauses_and_takes_no_confidence() {
    let project = with(&[lesson("✓1 ✗0 · 2026-06-01", "drain", "")]);
    assert_eq!(project.refusal(Observe::new("Tag releases").when("shipping")), "invalid");
    let sure: instinct_lifecycle::Confidence = "0.8".parse().unwrap();
    assert_eq!(project.refusal(capture("tag").confidence(sure)), "invalid");
    assert_eq!(project.refusal(Command::Sometimes(Evidence::new("drain"))), "reword");
    project.run(Observe::new("Drain").when("deploying"));
    project.assert_has(COACH, "✓2 ✗0");
}

#[test]
fn an_older_badge_is_scored_as_linear() {
    let project = with(&[lesson("0.75", "drain", "")]);
    project.run(Command::Confirm(Evidence::new("drain").note("again on #12")));
    assert_eq!(
        project.read(COACH),
        format!("## Ops\n\n{}", lesson("0.85", "drain", "; again on #12"))
    );
}

#[test]
fn only_new_words_spare_a_failing_lesson_and_only_until_it_fails_again() {
    let project = with(&[lesson("✓0 ✗0 · 2026-06-01", "drain", "")]);
    assert_eq!(codes(&project.run(contradict("drain")).notices), ["needs-rewriting"]);
    let same = project.run(Command::Rewrite(Reword::new("drain", "drain")));
    assert_eq!(codes(&same.notices), ["unchanged"]);
    project.run(Command::Rewrite(Reword::new("drain", "drain the queue")));
    project.run(Sweep::default());
    project.assert_has(COACH, "<!-- rewritten 2026-06-12 -->");
    project.run_at(contradict("drain"), &session("later"));
    assert_eq!(codes(&project.run(Sweep::default()).actions), ["pruned"]);
    assert!(!project.read(COACH).contains("deploying"));
    project.run(Command::Restore("drain".into()));
    project.assert_has(COACH, "## Index\n\n- [Ops] deploying\n\n## Ops\n\n- `[✓0 ✗2");
}

#[test]
fn a_sweep_merges_prunes_flags_and_sorts() {
    let project = with(&[
        lesson("✓0 ✗0 · 2025-12-12", "sleep", ""),
        lesson("✓0 ✗0 · 2025-12-13", "doze", ""),
        lesson("✓0 ✗3 · 2025-01-01", "hold", " NOTE: policy"),
        lesson("✓1 ✗2 · 2026-06-01", "fail", " <!-- violated 2026-06-01 -->"),
        lesson("✓1 ✗2 · 2026-06-02", "wobble", ""),
        lesson("0.75", "drain", ""),
        lesson("✓1 ✗0 · 2026-06-01", "drain", ""),
        lesson("✓1 ✗1 · 2026-06-03", "always drain", ""),
    ]);
    let outcome = project.run(Sweep::default());
    assert_eq!(codes(&outcome.actions), ["merged", "merged", "pruned", "pruned"]);
    assert_eq!(codes(&outcome.notices), ["not-held", "needs-rewriting"]);
    assert_eq!(project.texts(), ["drain", "wobble", "doze", "hold"]);
    project.assert_has(COACH, "✓2 ✗1 · 2026-06-03");
    project.assert_has(COACH, "<!-- coach-last-sweep: 2026-06-12T00:00:00Z -->");
    project.assert_has(ARCHIVE, "dormant");
}

const PROVEN: &str =
    "## Proven Instincts (coach)\n\n- **When** deploying → **do** drain → **because** it broke\n";

fn proven() -> Project {
    let project = with(&[lesson("✓3 ✗1 · 2026-06-01", "drain", "")]);
    project.run(Sweep::default());
    project
}

#[test]
fn a_proven_lesson_goes_to_the_instructions_that_exist() {
    for (present, written) in [
        (&[][..], "CLAUDE.md"),
        (&["AGENTS.md"], "AGENTS.md"),
        (&["AGENTS.md", "CLAUDE.md"], "CLAUDE.md"),
    ] {
        let project = proven();
        present.iter().for_each(|path| project.write(path, "# Ours\n"));
        assert_eq!(codes(&project.run(Promote::default().all(true)).actions), ["promoted"]);
        assert!(project.read(written).ends_with(PROVEN));
        assert!(!project.read(COACH).contains("\n- "));
    }
}

#[cfg(unix)]
#[test]
fn a_linked_claude_file_stays_a_link() {
    let project = proven();
    project.write("AGENTS.md", "# Ours\n");
    std::os::unix::fs::symlink("AGENTS.md", project.path("CLAUDE.md")).unwrap();
    project.run(Promote::new("drain"));
    assert_eq!(project.read("AGENTS.md"), format!("# Ours\n\n{PROVEN}"));
    assert!(project.path("CLAUDE.md").is_symlink());
}

#[test]
fn a_covered_lesson_stays_with_a_note() {
    for instructions in ["# Ours\n\n- Always drain.\n", PROVEN] {
        let project = proven();
        project.write("CLAUDE.md", instructions);
        assert_eq!(codes(&project.run(Promote::new("drain")).actions), ["covered"]);
        project.run(Sweep::default());
        project.assert_has(COACH, "it broke NOTE: already covered by CLAUDE.md\n");
        assert_eq!(project.read("CLAUDE.md"), instructions);
        assert_eq!(project.refusal(Promote::new("drain")), "not-ready");
    }
}

/// Few words, so that lessons repeat and overlap, below an index that is partly wrong.
fn files() -> impl Strategy<Value = String> {
    let words = || {
        let word = select(vec!["cache", "queue", "`a b`", "v1", "v10", "索引", "flush"]);
        vec(word, 1..3).prop_map(|words| words.join(" "))
    };
    let date = select(vec!["2025-01-01", "2026-05-01", "2026-06-01"]);
    let tail =
        select(vec!["", "", " NOTE: keep", " <!-- violated 2026-05-01 -->", "\n\n## More\n"]);
    let line = (0..3, 0..3, date, words(), words(), tail).prop_map(|(yes, no, date, when, text, tail)| {
        format!("- `[✓{yes} ✗{no} · {date}]` **When** {when} → **do** {text} → **because** so{tail}\n")
    });
    let pointers = vec(select(vec!["cache", "v1", "queue", "long gone"]), 0..3);
    (pointers, vec(line, 1..10), select(vec!["\n", "\r\n"])).prop_map(|(pointers, lines, end)| {
        let index: String = pointers.iter().map(|words| format!("- [Ops] {words}\n")).collect();
        format!("## Index\n\n{index}\n## Ops\n\n{}", lines.concat()).replace('\n', end)
    })
}

fn counts<'a>(entries: impl IntoIterator<Item = &'a EntryView>) -> (u32, u32) {
    entries.into_iter().fold((0, 0), |(yes, no), entry| {
        (yes + entry.confirmed.unwrap(), no + entry.violated.unwrap())
    })
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_sweep_loses_nothing_settles_at_once_and_can_be_undone(text in files()) {
        let project = Project::with(&[(COACH, &text)]);
        let (files, before) = (project.files(), project.entries());
        project.run(Sweep::default());
        let swept = project.read(COACH);

        let lessons: Vec<_> = swept.lines().filter_map(|line| line.split_once("]` ")).collect();
        for (_, phrase) in swept.lines().filter_map(|line| line.strip_prefix("- [")?.split_once("] ")) {
            let found = lessons.iter().filter(|(_, words)| words.contains(phrase)).count();
            prop_assert_eq!(found, 1, "{} in {}", phrase, swept);
            prop_assert!(phrase.split(' ').count() < 10);
        }

        let live = project.entries();
        let archived = project.snapshot().list(&Filter::default().archived(true), &today()).entries;
        prop_assert_eq!(live.len() + archived.len(), before.len());
        // The counts of a merged copy live on in the lesson that took it in.
        let archive = if archived.is_empty() { String::new() } else { project.read(ARCHIVE) };
        let reasons = archive.lines().filter(|line| line.contains("**Reason:**"));
        let pruned = archived.iter().zip(reasons).filter(|(_, reason)| !reason.contains("merged"));
        prop_assert_eq!(counts(live.iter().chain(pruned.map(|(entry, _)| entry))), counts(&before));

        project.run_at(Sweep::default(), &on("2026-06-12T09:00:00Z"));
        prop_assert_eq!(project.read(COACH), swept.replace("T00:00:00Z", "T09:00:00Z"));

        project.store.undo(None, &today()).unwrap();
        project.store.undo(None, &today()).unwrap();
        prop_assert_eq!(project.files(), files);
    }
}
