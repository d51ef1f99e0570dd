use instinct_core::{Entry, Format, Linear, Mark, Score, Tally};
use instinct_md::{Dialect, Document, Revision};

use crate::{
    check::{add, adds, entries, filed, parse, reads, remove, revise, today, update, updates},
    samples::lesson,
};

const COACH: Dialect = Dialect::Entries(Format::Coach);

fn line(badge: &str, when: &str) -> String {
    format!("- `[{badge}]` **When** {when} → **do** act → **because** why\n")
}

fn worded(when: &str, text: &str) -> Entry {
    let mut entry = lesson();
    (entry.trigger, entry.text) = (Some(when.into()), text.into());
    entry
}

fn tally(confirmed: u32, violated: u32, mark: Option<Mark>) -> impl Fn(&mut Entry) {
    move |entry| {
        (entry.score, entry.last) = (
            Some(Tally::NEW.confirmed(confirmed).violated(violated).mark(mark).into()),
            Some(today()),
        )
    }
}

fn index(document: &Document) -> Vec<&str> {
    document.text().lines().filter(|line| line.starts_with("- [")).collect()
}

fn sweep(document: &Document) -> Document {
    revise(document, |revision| revision.sweep(today().into()))
}

#[test]
fn every_shape_of_a_lesson_is_read() {
    let text = "\
- `[✓2 ✗1 · 2026-06-11]` **(Db)** **When** a → b | c → **do** keep NOTE: x ✓+2 <!-- y --> z → **because** d
- `[0.75]` **When** old → **do** stay
- [✔️ 1 ✘0 | 11 Jun 2026] Just a sentence
  that runs on. **NOTE:** ask first
- **When** bare → **do** count → **because** a NOTE in mid-line and `NOTE: code`
- A plain bullet
- [x] done, and [✓] too
";
    reads(
        COACH,
        text,
        &[
            "keep NOTE: x ✓+2 <!-- y --> z; when=a → b | c; why=d; score=0.7x2; last=2026-06-11",
            "stay; when=old; score=0.75x0",
            "Just a sentence that runs on.; score=0.7x1; last=2026-06-11; decision=ask first",
            "count; when=bare; why=a NOTE in mid-line and `NOTE: code`",
        ],
    );
}

#[test]
fn what_cannot_be_read_is_named() {
    for (badge, code) in [
        ("✓x ✗0 · 2026-06-11", "bad-count"),
        ("✓-1 ✗0", "bad-count"),
        ("✓1.5 ✗0", "bad-count"),
        ("✓1 ✓2", "bad-entry"),
        ("✓1 ✗0 · 03/04/2026", "bad-date"),
        ("1.4", "bad-confidence"),
    ] {
        reads(COACH, &line(badge, "a"), &[&format!("1: error {code}")]);
    }
    reads(COACH, "- `[✓1 ✗0]`\n", &["1: error bad-entry"]);
    for marker in ["", "-", "• "] {
        let text = format!("- `[✓1 ✗0]` Act\n{marker}{}", &line("✓1 ✗0", "a")[2..]);
        reads(COACH, &text, &["Act; score=0.7x1", "2: error bad-entry"]);
    }
}

#[test]
fn a_mark_counts_until_the_badge_is_later() {
    let mark = |tail: &str| {
        let text = line("✓1 ✗2 · 2026-07-01", "a").replace('\n', tail);
        let Some(Score::Tally(tally)) = entries(&parse(COACH, text))[0].score else { panic!() };
        tally.mark
    };
    assert_eq!(mark(" <!-- violated 2026-07-01 -->"), Some(Mark::Violated(today())));
    assert_eq!(mark(" <!-- rewritten 2026-07-01 --> NOTE: keep"), Some(Mark::Rewritten(today())));
    assert_eq!(mark(" <!-- violated 2026-06-30 -->"), None);
}

#[test]
fn evidence_changes_the_badge_and_the_mark() {
    let before = "- [✓1 ✗0 | 2026/6/1] Act <!-- rewritten 2026-05-01 --> <!-- mine -->\n";
    let violated = "- [✓1 ✗1 | 2026-07-01] Act <!-- mine --> <!-- violated 2026-07-01 -->\n";
    updates(COACH, before, tally(1, 1, Some(Mark::Violated(today()))), violated);
    updates(COACH, violated, tally(2, 1, None), "- [✓2 ✗1 | 2026-07-01] Act <!-- mine -->\n");
    let bare = "- **When** a → **do** act → **because** why\n";
    updates(COACH, bare, tally(1, 0, None), &line("✓1 ✗0 · 2026-07-01", "a"));
    let raise = |entry: &mut Entry| {
        entry.score = Linear::starting_at("0.85".parse().unwrap()).map(Into::into);
        entry.last = Some(today());
    };
    updates(COACH, &line("0.75", "a"), raise, &line("0.85", "a"));
}

#[test]
fn a_note_joins_the_reason_before_the_decision() {
    let note = |entry: &mut Entry| entry.details_mut().notes.push("NOTE: seen in #12".into());
    let before = "- `[✓1 ✗0]` **do** act → **because** why NOTE: keep\n";
    let after = "- `[✓1 ✗0]` **do** act → **because** why; NOTE\\: seen in #12 NOTE: keep\n";
    updates(COACH, before, note, after);
}

const FILE: &str = "\
## Index

- [DB] column adds: always backfill first
- [Git] merging a branch

## Database

- `[✓0 ✗0 · 2026-06-01]` **When** adding a column → **do** backfill first → **because** old code runs

## Git & Workflow

- `[✓0 ✗0 · 2026-06-01]` **When** merging a branch → **do** rebase → **because** history is linear
";

#[test]
fn a_lesson_comes_and_goes_with_one_index_line() {
    let before = parse(COACH, FILE);
    let after = add(&before, filed("Database", worded("dropping a table", "archive it")));
    let lines = index(&before);
    assert_eq!(index(&after), [lines[0], "- [DB] dropping a table", lines[1]]);
    assert_eq!(remove(&after, 1).text(), FILE);
    assert_eq!(index(&remove(&before, 0)), [lines[1]]);
}

#[test]
fn a_line_is_reworded_only_when_it_would_find_no_lesson_or_two() {
    let before = parse(COACH, FILE);
    let first = index(&before)[0];
    assert_eq!(index(&update(&before, 1, |e| e.text = "squash".into())), index(&before));
    let reworded = update(&before, 1, |e| e.trigger = Some("merging a fork".into()));
    assert_eq!(index(&reworded), [first, "- [Git] merging a fork"]);
    let rival = add(&before, filed("Git & Workflow", worded("merging a branch", "run the tests")));
    assert_eq!(index(&rival), [first, "- [Git] rebase", "- [Git] run the tests"]);
}

#[test]
fn a_file_without_an_index_gets_one_above_its_sections() {
    let old = format!("# Ours\n\n## Testing\n\n{}", line("✓1 ✗0", "a"));
    let new = "- `[✓0 ✗0 · 2026-07-01]` **When** starting → **do** New → **because** it helps\n";
    let indexed = old.replace("## T", "## Index\n\n- [Testing] starting\n\n## T");
    adds(COACH, &old, lesson(), &(indexed + new));
}

#[test]
fn a_stale_index_is_reported_and_mended() {
    let stale = parse(COACH, FILE.replace("[Git] merging a branch", "[Git] tagging a release"));
    let found: Vec<_> = stale.audit().iter().map(|d| (d.line, d.code)).collect();
    assert_eq!(found, [(4, "stale-index")]);
    let mended = revise(&stale, Revision::mend);
    assert_eq!((mended.text(), mended.audit()), (FILE, None));
}

#[test]
fn a_sweep_sorts_behind_the_markers_and_stamps() {
    let [a, b, c] = [("✓0 ✗0 · 2026-06-09", "a1"), ("✓0 ✗0 · 2026-06-10", "b2"), ("✓2 ✗0", "c3")]
        .map(|(badge, when)| line(badge, when)[2..].to_owned());
    let before =
        parse(COACH, format!("# T\n\n## S\n\n1. {a}   - detail\n2. {b}\nProse.\n\n3. {c}"));
    let swept = sweep(&before);
    let head = "# T\n\n<!-- coach-last-sweep: 2026-07-01T00:00:00Z -->\n\n\
                ## Index\n\n- [S] c3\n- [S] b2\n- [S] a1\n\n## S\n\n";
    assert_eq!(swept.text(), format!("{head}1. {c}2. {b}\nProse.\n\n3. {a}   - detail\n"));
    assert_eq!((before.swept_at(), swept.swept_at()), (None, Some(today().into())));
    assert_eq!(sweep(&swept).text(), swept.text());
}

#[test]
fn a_sweep_leaves_another_tools_file() {
    let text = "## Index\n\n- [A] their line\n\n## Notes\n\n- Theirs\n";
    assert_eq!(sweep(&parse(COACH, text)).text(), text);
}

#[test]
fn ten_thousand_like_lessons_each_get_a_line() {
    let lessons: String = (0..10_000).map(|i| line("✓0 ✗0", &format!("in case {i}"))).collect();
    let swept = sweep(&parse(COACH, format!("## Cases\n\n{lessons}")));
    assert_eq!((index(&swept).len(), swept.audit()), (10_000, None));
    for line in index(&swept).into_iter().step_by(1111) {
        assert_eq!(lessons.matches(&line["- [Cases] ".len()..]).count(), 1, "{line}");
    }
}

#[test]
fn mending_keeps_a_line_that_sums_up_a_section_and_the_tag_of_a_stale_one() {
    let file =
        |index: &str| format!("## Index\n\n{index}\n## Build Jobs\n\n{}", line("✓1 ✗0", "caching"));
    let mended = |index: &str| revise(&parse(COACH, file(index)), Revision::mend);
    let summary = "- [Build Jobs] pipeline habits: runners, expiry\n";
    let new = "- [Build Jobs] caching\n";
    assert_eq!(mended(summary).text(), file(&format!("{summary}{new}")));
    assert_eq!(mended(summary).audit(), None);
    assert_eq!(mended("- [Build Jobs] tagging releases\n").text(), file(new));
}
