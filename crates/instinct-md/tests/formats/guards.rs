//! Guards on a lesson of every shape.

use instinct_core::{Entry, Format, Guard, GuardLevel, Kind};
use instinct_md::{Dialect, Document, Revision};

const PIPE: &str =
    "## Tools [0.7]\n- Use pnpm | confidence: 0.7 | seen: 3\n- Pin it | confidence: 0.7\n";
const COACH: &str = "## Tools\n\n- `[✓2 ✗0 · 2026-07-11]` **When** adding → **do** use pnpm → \
                     **because** of the lock <!-- rewritten 2026-07-11 -->\n";
const GUIDE: &str = "# Guide\n\n## Tools\n\nAlways install packages with pnpm.\n\nNever:\n\n\
    1. Push to main directly\n   - not even docs\n2. Skip the review step\n\n## Table\n\n\
    | Rule | Why |\n|---|---|\n| Keep the lock file in git | builds repeat |\n\n\
    ## Proven Instincts (coach)\n\n- Run the tests first — they are quick <!-- corrected 2 -->\n";
const JOURNAL: &str = "# Lessons\n\n## 2026-01-02 - Slow query\n\n**Learning:** It scanned.\n\
    **Action:** Add an index first.\n\n## 2026-01-03 - Locks\n\n**Learning:** It hung.\n\
    **Action:** Set a time-out.\n";
const LOG: &str = "## 2026-06-12 | Gotcha | It redelivers\nAfter 30 s.\n**Resolution:** Wait\n\n\
                   ## 2026-06-13 | Gotcha | It hangs\n";

fn files() -> Vec<Document> {
    let files: [(Dialect, &str, &str); 12] = [
        (Format::Pipe.into(), "instincts.md", PIPE),
        (Format::Coach.into(), "coach-lessons.md", COACH),
        (
            Format::Frontmatter.into(),
            "a.md",
            "---\nid: a\nconfidence: 0.7\n---\n\n## Action\nUse pnpm\n",
        ),
        (Format::Frontmatter.into(), "a.yaml", "id: a\nconfidence: 0.7\naction: Use pnpm\n"),
        (
            Format::Frontmatter.into(),
            "b.yaml",
            "- id: a\n  action: Use pnpm\n- id: b\n  action: Pin it\n",
        ),
        (Format::Memory.into(), "MEMORY.md", "- Use pnpm — it is faster\n  in CI\n- Pin it"),
        (Dialect::Instructions, "CLAUDE.md", GUIDE),
        (Format::Outline.into(), "lessons.md", JOURNAL),
        (Dialect::Note, "note.md", "---\ntype: feedback\n---\n\nUse pnpm.\n\n**Why:** the lock\n"),
        (Format::Log.into(), "learning-log.md", LOG),
        (
            Format::Solution.into(),
            "docs/solutions/a/b.md",
            "---\ntitle: Hangs\n---\n\n## Problem\n\nLocks.\n",
        ),
        (
            Format::Learning.into(),
            "LEARNINGS/patterns/a.md",
            "## Pattern: Retry\n\n**Context:** Flaky\n",
        ),
    ];
    let mut documents = Vec::new();
    for (dialect, path, text) in files {
        for line_end in ["\n", "\r\n"] {
            let document = Document::parse(dialect, path, text.replace('\n', line_end).into());
            assert!(!document.items().is_empty(), "{path}");
            documents.push(document);
        }
    }
    documents
}

fn awkward() -> Vec<Guard> {
    vec![
        Guard::default()
            .command("git push --force|-f")
            .except("git push *_x")
            .level(GuardLevel::Block),
        Guard::default()
            .path("src/**/*.rs")
            .content(r#"a\|b\\ "c" 'd' --> <!-- `e &amp; &#10;  #f: |"#),
        Guard::default().content("one\ntwo\t\"x\""),
    ]
}

fn changed(document: &Document, item: usize, change: impl FnOnce(&mut Entry)) -> Document {
    let mut entry = document.items()[item].entry.clone();
    change(&mut entry);
    let mut revision = Revision::default();
    revision.update(item, entry);
    document.revise(&revision).unwrap()
}

fn entries(document: &Document) -> Vec<Entry> {
    document.items().iter().map(|item| item.entry.clone()).collect()
}

#[test]
fn any_guard_reads_back_changes_nothing_else_and_leaves_no_trace() {
    for plain in files() {
        for item in 0..plain.items().len() {
            let guarded = changed(&plain, item, |entry| entry.details_mut().guards = awkward());
            let mut expected = entries(&plain);
            expected[item].details_mut().guards = awkward();
            assert_eq!(entries(&guarded), expected, "{}", guarded.text());
            assert_eq!(
                guarded.diagnostics().len(),
                plain.diagnostics().len(),
                "{}",
                guarded.text()
            );
            let cleared = changed(&guarded, item, |entry| entry.details_mut().guards.clear());
            assert_eq!(cleared.text(), plain.text());
        }
    }
}

#[test]
fn a_guard_stays_through_a_rewording_and_goes_with_its_lesson() {
    for plain in files() {
        for item in 0..plain.items().len() {
            let guarded = changed(&plain, item, |entry| entry.details_mut().guards = awkward());
            // A doc's title is never rewritten.
            if guarded.items()[item].entry.kind() != Kind::Doc {
                let reworded = changed(&guarded, item, |entry| entry.text += " at once");
                assert_eq!(reworded.items()[item].entry.details().guards, awkward());
            }
            let mut removal = Revision::default();
            removal.remove(item);
            let without =
                |file: &Document| file.revise(&removal).map(|left| left.text().to_owned());
            assert_eq!(without(&guarded).ok(), without(&plain).ok());
        }
    }
}

fn memory(text: &str) -> Document {
    Document::parse(Format::Memory.into(), "MEMORY.md", text.into())
}

#[test]
fn a_guard_is_written_below_its_lesson_and_read_however_it_is_typed() {
    let guard = Guard::default().command("npm install|i").level(GuardLevel::Pause);
    let written =
        changed(&memory("- Use pnpm\n"), 0, |e| e.details_mut().guards.push(guard.clone()));
    assert_eq!(
        written.text(),
        "- Use pnpm\n  <!-- guard command=\"npm install|i\" level=\"pause\" -->\n"
    );
    for typed in [
        "- Use pnpm <!-- guard command=\"npm install|i\" level=\"pause\" -->\n- Pin it\n",
        "- Use pnpm\n\n<!--Guard: level=pause\n   command = 'npm install|i'-->\n\n- Pin it\n",
    ] {
        let file = memory(typed);
        assert_eq!(file.items()[0].entry, written.items()[0].entry);
        assert_eq!(file.items()[1].line, typed.lines().count());
        let other_reworded = changed(&file, 1, |entry| entry.text = "Pin all".into());
        assert_eq!(other_reworded.text(), typed.replace("Pin it", "Pin all"));
    }
}

#[test]
fn a_malformed_guard_is_named_guards_nothing_and_is_kept() {
    for comment in [
        "<!-- guard comand=\"npm\" -->",
        "<!-- guard command=\"npm -->",
        "<!-- guard command=“npm” -->",
        "<!-- guard command=\"npm\" level=\"stop\" -->",
        "<!-- guard command=\"npm\" command=\"yarn\" -->",
        "<!-- guard level=\"block\" -->",
    ] {
        let file = memory(&format!("- Use pnpm\n  {comment}\n"));
        assert_eq!(entries(&file), entries(&memory("- Use pnpm\n")));
        let found: Vec<_> = file.diagnostics().iter().map(|d| (d.code, d.line)).collect();
        assert_eq!(found, [("bad-guard", 2)]);
        let reworded = changed(&file, 0, |entry| entry.text = "Use bun".into());
        assert_eq!(reworded.text(), format!("- Use bun\n  {comment}\n"));
    }
    let yaml = "id: a\naction: Use pnpm\nguards:\n  - comand: npm\n";
    let file = Document::parse(Format::Frontmatter.into(), "a.yaml", yaml.into());
    assert_eq!(file.diagnostics()[0].code, "bad-guard");
    assert!(file.items()[0].entry.details().guards.is_empty());
}

#[test]
fn examples_other_comments_and_strays_guard_nothing() {
    let file = memory(
        "## Tools\n<!-- guard command=\"a\" -->\n- Write `<!-- guard command=\"b\" -->` below\n\
         - Escape it <!-- guard against XSS -->\n  ```\n  <!-- guard command=\"c\" -->\n  ```\n",
    );
    assert_eq!(file.items().len(), 2);
    assert!(file.items().iter().all(|item| item.entry.details().guards.is_empty()));
    let found: Vec<_> = file.diagnostics().iter().map(|d| (d.code, d.line)).collect();
    assert_eq!(found, [("stray-guard", 2)]);
}
