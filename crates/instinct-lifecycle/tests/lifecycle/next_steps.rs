//! What answers and refusals say to do next names a command only for the command line.

use instinct_lifecycle::{At, Export, Filter, Observe, Query, Search, Snapshot, Wording};

const INSTINCTS: &str = ".claude/instincts.md";
const CONFLICTED: &str = "\
<<<<<<< HEAD
- Use pnpm | confidence: 0.5 | seen: 2 | last: 2026-06-10
=======
- Use pnpm | confidence: 0.7 | seen: 3 | last: 2026-06-11
>>>>>>> other
";

fn at() -> At {
    At::new("2026-06-12".parse().unwrap())
}

/// `say` names `command` on the command line, and by default no command at all.
#[track_caller]
fn check(files: &[(&str, &str)], command: &str, say: impl Fn(&Snapshot) -> String) {
    let project = Snapshot::from_files(files.iter().copied());
    let plain = say(&project);
    assert!(!plain.is_empty() && !plain.contains("`instinct "), "{plain}");
    let command_line = say(&project.wording(Wording::CommandLine));
    assert!(command_line.contains(command), "{command_line}");
}

#[test]
fn conflict_markers_have_one_cure_wherever_they_are_met() {
    let files = [(INSTINCTS, CONFLICTED)];
    let resolve = "run `instinct resolve`, or keep one side and delete the markers";
    check(&files, resolve, |p| p.list(&Filter::default(), &at()).diagnostics[0].help.clone());
    check(&files, resolve, |p| {
        p.export(&Export::default(), &at()).unwrap().notices[0].message.clone()
    });
    for count in [1, 2] {
        let commands = vec![Observe::new("Retry failed uploads").into(); count];
        check(&files, resolve, |p| p.plan(commands.clone(), &at()).unwrap_err().help().into());
    }
}

#[test]
fn a_wrong_mean_says_how_to_mend_it() {
    let text = "## Tooling [0.9]\n- Use pnpm | confidence: 0.5 | seen: 2 | last: 2026-06-10\n";
    check(&[(INSTINCTS, text)], "run `instinct check --fix`", |project| {
        let found = project.check(&at()).diagnostics;
        found.into_iter().find(|problem| problem.code == "heading-mean").unwrap().help
    });
}

#[test]
fn the_context_says_how_to_record_and_to_find_the_rest() {
    let rules: String =
        (0..40).map(|n| format!("- Keep module{n} below a thousand lines\n")).collect();
    let files = [("MEMORY.md", rules.as_str()), (INSTINCTS, CONFLICTED)];
    let context =
        |project: &Snapshot, budget| project.context(&Query::default().budget(budget), &at()).text;
    check(&files, "`instinct observe TEXT`", |project| context(project, 8000));
    check(&files, "`instinct check` says why", |project| context(project, 8000));
    check(&files, "more left out; `instinct search WORDS`", |project| context(project, 400));
}

#[test]
fn an_empty_project_is_told_how_to_begin() {
    check(&[], "`instinct observe", |project| project.status(&at()).health.next.concat());
}

#[test]
fn an_escaped_link_leads_to_its_note() {
    let index = "- [One](caf%C3%A9%20notes.md) — how\n- [Two](100%+5.md) — why\n";
    let note = "# Uploads\n\nThe bucket throttles bursts.\n";
    let files = [("MEMORY.md", index), ("café notes.md", note), ("100%+5.md", note)];
    let found = Snapshot::from_files(files).search(&Search::new("throttles"), &at()).unwrap();
    let paths: Vec<_> = found.entries.iter().map(|found| found.entry.path.as_str()).collect();
    assert_eq!(paths, ["café notes.md", "100%+5.md"]);
}
