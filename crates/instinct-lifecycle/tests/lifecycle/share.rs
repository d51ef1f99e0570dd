//! Export, import and convert.

use instinct_lifecycle::{
    Command, Confidence, Convert, Evidence, Export, Format, Import, Keep, Snapshot, Status,
};
use proptest::prelude::*;

use crate::project::*;

const EXPORT: &str = ".claude/instincts-export.md";

fn from_shop(lines: &str) -> Import {
    Import::from_bytes("../shop/.claude/instincts.md", lines)
}

#[test]
fn an_export_replaces_only_an_export() {
    let project = Project::with(&[(PIPE, &line("Pin the toolchain", "0.8", 4)), ("a.md", "Mine")]);
    let export = |export: Export| project.store.export(&export, &today());
    assert_eq!(export(Export::default()).unwrap().changed, [EXPORT]);
    assert!(export(Export::default()).unwrap().changed.is_empty());
    project.run(observe("Seal handlers"));
    export(Export::default().min(Confidence::TENTATIVE)).unwrap();
    project.assert_has(EXPORT, "- Seal handlers | confidence: 0.3");

    let elsewhere = Project::with(&[("b.md", "Theirs")]);
    let outside = |name| elsewhere.path(name).to_str().unwrap().to_owned();
    for path in ["a.md", PIPE, MEMORY, &outside("b.md")] {
        assert_eq!(export(Export::default().output(path)).unwrap_err().code(), "exists", "{path}");
    }
    export(Export::default().output(outside("new/c.md"))).unwrap();
    elsewhere.run(Import::new("new/c.md"));
    assert_eq!(elsewhere.score("toolchain"), "0.6");
}

#[test]
fn a_lesson_that_tells_two_local_places_apart_stays_behind() {
    let cases = [
        ("Add settings to `core/admin.py` (not `setup/router.py`)", false),
        ("Edit src/a.rs (see src/c.rs), never src/b.rs", false),
        ("Update src/b.rs | when: editing src/a.rs", false),
        ("Edit src/a.rs, then format ./src/a.rs:12", true),
        ("Seal handlers (see src/b.rs) in src/a.rs, see src/c.rs", true),
        ("Move src/a.rs to `db/`", true),
    ];
    for (text, goes) in cases {
        let snapshot = Snapshot::from_files([(PIPE, line(text, "0.8", 4))]);
        let outcome = snapshot.export(&Export::default(), &today()).unwrap();
        let notice = if goes { "stripped" } else { "too-local" };
        assert_eq!(codes(&outcome.notices), [notice], "{text}");
        assert_eq!(outcome.text.unwrap().contains("the relevant"), goes, "{text}");
    }
}

#[test]
fn a_reason_that_tells_two_local_places_apart_is_left_out() {
    let lines = line("Wrap errors | because: src/a.rs hid what src/b.rs said", "0.8", 4);
    let outcome = Snapshot::from_files([(PIPE, lines)]).export(&Export::default(), &today());
    let outcome = outcome.unwrap();
    assert_eq!(codes(&outcome.notices), ["stripped"]);
    assert!(outcome.text.is_some_and(|text| text.contains("Wrap errors") && !text.contains("hid")));
}

#[test]
fn a_secret_travels_in_neither_direction() {
    let lines = line(&format!("Log in with ghp_{}", "aB3dE5gH7".repeat(4)), "0.9", 5);
    let outcome = Snapshot::from_files([(PIPE, &*lines)]).export(&Export::default(), &today());
    assert!(!outcome.unwrap().text.unwrap().contains("ghp_"));
    assert_eq!(Project::new().refusal(from_shop(&lines)), "secret");
}

#[test]
fn an_arrival_inherits_no_history() {
    let seen_in_a = || Command::Confirm(Evidence::new("pnpm").files(vec!["a".to_owned()]));
    for by_hand in [false, true] {
        let project = Project::with(&[("a", "")]);
        project.run(observe("Use pnpm"));
        project.run(seen_in_a());
        match by_hand {
            true => project.write(PIPE, ""),
            false => drop(project.run(Command::Forget("Use pnpm".into()))),
        }
        project.run(from_shop(&line("Use pnpm", "0.7", 3)));
        assert_eq!(project.entry("pnpm").status, Some(Status::New));
        project.run(seen_in_a());
        assert_eq!(project.history("pnpm"), ["imported", "confirmed"]);
    }
}

#[test]
fn an_arrival_loses_two_tenths() {
    for (theirs, ours) in [("1.0", "0.7"), ("0.9", "0.7"), ("0.75", "0.55"), ("0.5", "0.3")] {
        let project = Project::new();
        project.run(from_shop(&line("Seal handlers", theirs, 4)));
        let rest = "seen: 0 | last: 2026-06-12 | source: imported from shop";
        project.assert_has(PIPE, &format!("confidence: {ours} | {rest}"));
    }
    let project = Project::new();
    project.run(from_shop(&line("Seal handlers", "0.49", 4)));
    assert!(project.is_empty());
}

#[test]
fn the_same_lesson_is_reinforced_unless_it_was_doubted_here() {
    let theirs = || from_shop(&line("Always seal handlers.", "0.9", 5));
    for (ours, after) in [("0.3", "0.7"), ("0.8", "0.8")] {
        let project = Project::with(&[(PIPE, &line("Seal handlers", ours, 1))]);
        project.run(theirs());
        assert_eq!(project.score("Seal"), after);
        assert_eq!(project.entry("Seal").status, Some(Status::Reinforced));
    }
    for doubt in ["cap: 0.5", "against: 1", "source: imported from shop"] {
        let ours = format!("- Seal handlers | confidence: 0.3 | {doubt}\n");
        assert_eq!(Project::with(&[(PIPE, &ours)]).run(theirs()).op, None, "{doubt}");
    }
}

#[test]
fn a_conflict_is_the_users_to_settle() {
    let theirs = || from_shop(&line("Never use npm", "0.9", 5));
    let project = Project::with(&[(PIPE, &line("Use npm", "0.5", 2))]);
    for import in [theirs(), theirs().keep(Keep::Local)] {
        let outcome = project.run(import.clone());
        assert_eq!((outcome.op, outcome.conflicts[0].kept), (None, import.keep));
    }
    project.run(theirs().keep(Keep::Local).take([1]));
    assert_eq!(project.texts(), ["Never use npm"]);
    project.assert_has(ARCHIVE, "Use npm");

    let ruled = Project::with(&[(MEMORY, "- Use npm\n")]);
    assert_eq!(codes(&ruled.run(theirs().keep(Keep::Theirs)).notices), ["not-replaced"]);
    assert_eq!(ruled.texts(), ["Use npm"]);
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    let text = "\u{feff}# Exported Instincts\r\n\r\n> Exported from café on 2026-06-01\r\n\r\n\
                * Seal handlers | Confidence: 80%\r\n* Broken | confidence: nan";
    let wide: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide] {
        let project = Project::new();
        project.write(EXPORT, bytes);
        assert_eq!(codes(&project.run(Import::default()).notices), ["bad-confidence"]);
        project.assert_has(PIPE, "0.6 | seen: 0 | last: 2026-06-12 | source: imported from café\n");
    }
    let project = Project::with(&[("empty.md", "\n"), ("prose.md", "# Notes\n- a list\n")]);
    assert_eq!(project.refusal(Import::new("gone.md")), "no-file");
    assert_eq!(project.refusal(Import::new("empty.md")), "no-instincts");
    assert_eq!(project.refusal(Import::new("prose.md")), "no-instincts");
}

#[test]
fn a_conversion_keeps_the_history_and_the_original() {
    let ours =
        "- backfill first | confidence: 0.3 | when: when adding a column | because: old code runs";
    let project = Project::with(&[(PIPE, &format!("{ours} | owner: db\n"))]);
    project.run(confirm("backfill"));
    let outcome = project.run(Convert::new("backfill", Format::Coach));
    assert_eq!(codes(&outcome.notices), ["not-held", "stance-changed"]);
    project.assert_has(".claude/coach-lessons.md", "`[✓0 ✗0 · 2026-06-12]` **When** adding a");
    project.assert_has(ARCHIVE, "owner: db");
    assert_eq!(project.history("backfill"), ["confirmed", "converted"]);

    project.run(observe_pipe("Seal handlers"));
    assert_eq!(project.refusal(Convert::new("Seal", Format::Coach)), "invalid");
    assert_eq!(project.refusal(Convert::everything(Format::Memory)), "invalid");
}

fn front(id: &str, trigger: &str, action: &str) -> String {
    format!(
        "---\nid: {id}\ntrigger: {trigger}\nconfidence: 0.8\nowner: web\nlast_observed: 2026-04-03\n---\n\n\
         ## Action\n{action}\n\n## Example\nSee the README.\n"
    )
}

#[test]
fn front_matter_arrives_whole_and_under_a_safe_name() {
    let project = Project::new();
    let theirs = front("npm", "installing", "Use npm") + &front("../../up", "naming", "Be brief");
    let outcome = project.run(Import::from_bytes("a.yaml", theirs).format(Format::Frontmatter));
    assert_eq!(outcome.changed, [".claude/instincts/npm.md", ".claude/instincts/up.md"]);
    for piece in ["confidence: 0.48", "owner: web", "## Example\nSee the README.", "imported from"]
    {
        project.assert_has(".claude/instincts/npm.md", piece);
    }
    let opposite = Import::from_bytes("b.yaml", front("npm", "in CI", "Never use npm"));
    let outcome = project.run(opposite);
    assert_eq!((outcome.op, outcome.conflicts.len()), (None, 1));
}

#[test]
fn a_conversion_charges_decay_once() {
    let project =
        Project::with(&[(".claude/instincts/npm.md", &front("npm", "installing", "Use npm"))]);
    assert_eq!(project.score("Use npm"), "0.68");
    for format in [Format::Pipe, Format::Frontmatter, Format::Pipe] {
        project.run(Convert::everything(format));
        assert_eq!((project.entry("Use npm").format, &*project.score("Use npm")), (format, "0.68"));
    }
    assert_eq!(project.history("Use npm"), ["converted"; 3]);
    project.assert_has(ARCHIVE, "See the README.");
}

fn observe_pipe(text: &str) -> instinct_lifecycle::Observe {
    instinct_lifecycle::Observe::new(text).format(Format::Pipe)
}

fn lessons() -> impl Strategy<Value = String> {
    let texts = [
        "Use npm",
        "Never use npm",
        "Always use npm.",
        "Use pnpm over npm",
        "Use npm over pnpm",
        "Seal | it",
        "…",
    ];
    let one = (proptest::sample::select(texts.to_vec()), 0..=100_u8);
    let one = one.prop_map(|(text, percent)| line(text, &format!("{percent}%"), 3));
    proptest::collection::vec(one, 1..6).prop_map(|lines| lines.concat())
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn nothing_arrives_above_seven_tenths_and_nothing_arrives_twice(
        ours in lessons(),
        theirs in lessons(),
        keep in proptest::sample::select(vec![None, Some(Keep::Local), Some(Keep::Theirs)]),
        format in proptest::sample::select(vec![Format::Pipe, Format::Frontmatter]),
    ) {
        let mut snapshot = Snapshot::from_files([(PIPE, ours)]);
        let before = snapshot.list(&Default::default(), &today()).entries;
        let mut import = from_shop(&theirs).format(format);
        import.keep = keep;
        let plan = snapshot.plan([import.clone().into()], &today())?;
        for entry in snapshot.apply(plan)?.entries {
            let stood = before.iter().any(|old| (&old.id, old.confidence) == (&entry.id, entry.confidence));
            prop_assert!(stood || entry.confidence <= Some(Confidence::STRONG));
        }
        let again = snapshot.plan([import.into()], &on("2026-07-01"))?;
        prop_assert!(again.is_empty(), "{}", again.diff());
    }
}
