//! Front-matter instincts, in each of their shapes.

use instinct_core::{Entry, Event, Format, Score};
use instinct_md::{Dialect, Document};
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use crate::{
    check::{add, adds, entries, parse, reads, remove, removes, today, update, updates},
    samples::front_matter,
};

const FRONT: Dialect = Dialect::Entries(Format::Frontmatter);

const LIST: &str = "\
# An export
version: \"2.0\"

instincts:
  - id: a
    action: |
      Do this:
      ---
      # and that
    confidence: 0.95

  - id: b
    action: Do b
    confidence: 0.5
    evidence:
    - 'Seen'
";

fn block(id: &str, confidence: &str) -> String {
    format!("---\nid: {id}\nconfidence: {confidence}\n---\n\n## Action\n\nDo {id}\n\n")
}

pub(crate) fn confirm(entry: &mut Entry) {
    entry.set_standing(entry.standing().unwrap().step(Event::Confirmed, today(), None).after);
    entry.details_mut().notes.push("2026-07-01: confirmed".into());
}

/// Expects that changing one item leaves every byte around it, and that it reads as it was given.
pub(crate) fn changes_alone(before: &Document, item: usize, change: impl Fn(&mut Entry)) {
    let (after, mut expected) = (update(before, item, &change), entries(before));
    change(&mut expected[item]);
    FRONT.fit(&mut expected[item]);
    assert_eq!(entries(&after), expected, "in {:?}", after.text());
    let (old, new) = (&before.items()[item].span, &after.items()[item].span);
    assert_eq!(after.text()[..new.start], before.text()[..old.start]);
    assert_eq!(after.text()[new.end..], before.text()[old.end..]);
}

/// Expects that a new file holds all that `entry` does.
pub(crate) fn survives_a_move(entry: &Entry) {
    let moved = add(&parse(FRONT, ""), entry.clone());
    assert_eq!(entries(&moved), std::slice::from_ref(entry), "in {:?}", moved.text());
    assert_eq!(moved.diagnostics(), [], "in {:?}", moved.text());
}

#[test]
fn updating_one_of_ten_instincts_keeps_the_other_nine() {
    let text: String = (0..10).map(|i| block(&format!("n{}", i / 2), "0.5")).collect();
    let document = parse(FRONT, format!("# Generated\n# Version: 2.0\n\n{text}"));
    assert_eq!(document.items().len(), 10);
    (0..10).for_each(|item| changes_alone(&document, item, confirm));
}

#[test]
fn a_rule_in_a_body_cuts_nothing_short_and_hides_nothing() {
    let action =
        "Do a\n\n---\nWarning: mind this\n---\n\n```yaml\n---\nid: x\nconfidence: 1\n---\n```";
    let first = format!("---\nid: a\nconfidence: 0.5\n---\n## Action\n{action}\n\n---\n\n");
    let expected = [&format!("{action}; score=0.5x0"), "Do b; score=0.7x0"];
    reads(FRONT, &(first + &block("b", "0.7")), &expected);
}

#[test]
fn a_byte_order_mark_hides_nothing() {
    reads(FRONT, &format!("\u{feff}{}", block("a", "0.7")), &["Do a; score=0.7x0"]);
}

#[test]
fn a_percentage_is_read_and_nan_costs_its_own_instinct() {
    let text = [block("a", "85%"), block("b", "nan"), block("c", "85"), block("d", "high")];
    let expected = ["Do a; score=0.85x0", "Do d; score=0.8x0"];
    let problems = ["12: error bad-confidence", "21: error bad-confidence"];
    reads(FRONT, &text.concat(), &[expected, problems].concat());
}

#[test]
fn a_bad_block_costs_that_instinct_alone() {
    let deep = format!("---\nid: x\nconfidence: 0.5\nk: {}\n---\nDo x\n", "[".repeat(40));
    for (bad, problem) in [
        ("---\nid: x\nconfidence: 0.5\n\n## Action\nDo x\n\n", "10: error bad-yaml"),
        ("---\nid: x\nconfidence: 0.5\n---\n\n", "10: error bad-entry"),
        ("---\nid: x\nconfidence: 0.5\nlast_observed: 03/04/2026\n---\nX\n", "13: error bad-date"),
        (&deep, "11: error limit"),
    ] {
        let text = [&block("a", "0.5"), bad, &block("b", "0.7")].concat();
        reads(FRONT, &text, &["Do a; score=0.5x0", "Do b; score=0.7x0", problem]);
        let left = remove(&remove(&parse(FRONT, text), 0), 0);
        assert_eq!(left.text().trim(), bad.trim());
    }
}

#[test]
fn the_text_is_the_first_of_its_sources_and_can_be_reworded() {
    for (keys, body, text) in [
        ("action: Key\n", "Prose\n\n## Action\nSection\n", "Section"),
        ("action: Key\ndescription: About\n", "Prose\n", "Key"),
        ("description: About\n", "# Title\n\nProse\n\n## Evidence\n- Seen\n", "Prose"),
        ("description: About\n", "# Title\n", "About"),
        ("", "# Title\n", "Title"),
        ("", "Prose\n\n# Appendix\n\nWords\n", "Prose"),
    ] {
        let document = parse(FRONT, format!("---\nconfidence: 0.5\n{keys}---\n{body}"));
        let entry = &document.items()[0].entry;
        assert_eq!((entry.text.as_str(), entry.id().as_str()), (text, "lessons"));
        changes_alone(&document, 0, |entry| entry.text = "New: words".into());
        changes_alone(&document, 0, confirm);
        survives_a_move(entry);
    }
}

#[test]
fn the_latest_date_counts_and_an_unquoted_colon_is_text() {
    let text = "---\ntrigger: when: ever\nconfidence: 0.5\nlast_observed: 2026-01-02\n\
                updated_at: \"2026-03-25T14:30:00.000Z\"\ncreated: 2026-01-01\n---\nA\n";
    let expected = ["A; when=when: ever; score=0.5x0; last=2026-03-25", "2: warning bad-yaml"];
    reads(FRONT, text, &expected);
}

#[test]
fn a_new_instinct_has_the_usual_shape() {
    let expected = "---\nid: new-one\nconfidence: 0.5\ndomain: data-access\n\
                    last_observed: 2026-07-01\nconfirmed_count: 0\n---\n\n# New One\n\n## Action\nNew\n";
    adds(FRONT, "", front_matter(), expected);
}

#[test]
fn a_move_loses_no_key_and_no_section() {
    let text = "---\nid: a\nconfidence: 0.5\nproject_id: 012345678901\nweight: 0.25\nnote: Agreed\n\
                reinforced: 2026-01-01\nowner:\n  team: web\n  people: [1, 2]\ntags: [x, y]\n---\n\n\
                # Own title\n\nWords.\n\n## Action\nDo a\n\n## Examples\n\nOne\n\n---\n\nTwo\n\n\
                ## Evidence\n- Seen\n";
    let entry = entries(&parse(FRONT, text)).remove(0);
    survives_a_move(&entry);
    let moved = add(&parse(FRONT, ""), entry);
    assert!(moved.text().ends_with(&text[text.find("\n# Own").unwrap()..]));
    for piece in ["project_id: \"012345678901\"\n", "weight: 0.25\n", "owner:\n  team: web\n"] {
        assert!(moved.text().contains(piece), "{piece} in {}", moved.text());
    }
}

#[test]
fn notes_come_and_go_as_bullets() {
    let note = |entry: &mut Entry| entry.details_mut().notes.push("New".into());
    let file = |tail: &str| format!("---\nconfidence: 0.5\n---\n## Action\nA\n{tail}");
    for (before, after) in [
        ("", "\n## Evidence\n- New\n"),
        ("## Evidence\nProse\n", "## Evidence\nProse\n\n- New\n"),
        ("## Evidence\n* a\n  - b\n\n## More\n", "## Evidence\n* a\n  - b\n* New\n\n## More\n"),
        ("## Evidence\n9. a\n", "## Evidence\n9. a\n10. New\n"),
    ] {
        updates(FRONT, &file(before), note, &file(after));
    }
    let pop = |entry: &mut Entry| entry.details_mut().notes.truncate(1);
    updates(FRONT, &file("## Evidence\n- a\n- b\n  c\n"), pop, &file("## Evidence\n- a\n"));
}

#[test]
fn a_setback_is_read_from_the_evidence() {
    for (events, setback) in [
        (["confirmed", "contradicted in `a.rs`"], true),
        (["corrected", "mixed — confirmed in part"], true),
        (["contradicted", "endorsed"], false),
    ] {
        let lines = events.map(|event| format!("- 2026-07-01: {event}\n")).concat();
        let score = entries(&parse(FRONT, block("a", "0.5") + "## Evidence\n" + &lines))[0].score;
        assert!(matches!(score, Some(Score::Linear(read)) if read.setback == setback), "{lines}");
    }
}

#[test]
fn plain_yaml_stays_yaml() {
    let one = "id: a\nconfidence: 0.5\naction: Do a\n";
    let bare = "- id: a\n  confidence: 0.5\n  action: Do a\n  evidence:\n    runs: 3\n    of: 4\n";
    let documents = format!("---\n{one}---\n{one}");
    for (text, count) in [(LIST, 2), (one, 1), (bare, 1), (&documents, 2)] {
        let document = parse(FRONT, text);
        assert_eq!((document.items().len(), document.diagnostics()), (count, &[][..]), "{text}");
        for item in 0..count {
            changes_alone(&document, item, confirm);
            changes_alone(&document, item, |entry| entry.text = "a\n- id: b".into());
            assert_eq!(update(&document, item, confirm).diagnostics(), []);
        }
    }
    let list = parse(FRONT, LIST);
    assert_eq!(list.items()[0].entry.text, "Do this:\n---\n# and that");
    let grown = add(&update(&list, 1, confirm), front_matter());
    assert!(grown.text().contains("    - 'Seen'\n    - \"2026-07-01: confirmed\"\n"));
    assert_eq!(grown.items()[2].entry, front_matter());
    assert!(
        instinct_md::internal::read_yaml::<serde::de::IgnoredAny>("", grown.to_bytes()).is_ok()
    );
}

#[test]
fn the_last_instinct_takes_the_header_but_no_prose() {
    removes(FRONT, &format!("# Generated\n\n{}", block("a", "0.5")), 0, "");
    removes(FRONT, remove(&parse(FRONT, LIST), 0).text(), 0, "");
    removes(FRONT, &format!("Words.\n\n{}", block("a", "0.5")), 0, "Words.\n\n");
}

#[test]
fn a_readme_is_passed_over_and_another_tools_file_is_named() {
    let readme = format!("# Instincts\n\nLike this:\n\n{}", block("a", "0.5"));
    let document = Document::parse(FRONT, "instincts/ReadMe.md", readme.into());
    assert!(document.items().is_empty() && document.diagnostics().is_empty());
    for text in ["Words\n", "---\nid: intro\ntitle: Hi\n---\nWords\n", "name: ci\non: push\n"] {
        reads(FRONT, text, &["1: notice foreign-file"]);
    }
}

#[rustfmt::skip]
const SYNTAX: &[&str] = &[
    "\n", "\n", "\n\n", "---", "\n---\n", "...", "id: x", "\nid: x\nconfidence: 0.9\n", "\"id\": x",
    "## Action", "\n## Evidence\n", "# T", "## More", "- ", "* ", "-", "```", "instincts:", "  ",
    "a", "\\", ":", "\"", " #",
];

fn syntax() -> impl Strategy<Value = String> {
    vec(select(SYNTAX), 0..8).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 1000,
        ..Config::default()
    })]

    #[test]
    fn no_text_forges_a_key_a_block_or_a_section(texts in vec(syntax(), 5), item in 0..2_usize) {
        let change = |entry: &mut Entry| {
            (entry.text, entry.trigger) = (format!("{}z", texts[0]), Some(texts[1].clone()));
            let details = entry.details_mut();
            details.notes.push(texts[2].clone());
            details.body = Some(texts[3].clone());
            details.fields.push(("owner".into(), format!("z{}", texts[4])));
        };
        for text in [LIST, &(block("a", "0.5") + &block("b", "0.5"))] {
            changes_alone(&parse(FRONT, text), item, change);
        }
    }

    #[test]
    fn any_mix_of_syntax_is_read_in_order(texts in vec(syntax(), 8)) {
        let document = parse(FRONT, texts.concat());
        prop_assert!(document.items().is_sorted_by(|a, b| a.span.end <= b.span.start));
        prop_assert!(document.items().iter().all(|item| !item.entry.text.is_empty()));
    }
}

#[test]
fn comments_and_remarks_outlive_a_value() {
    let file = |keys: &str| format!("---\nid: a\n{keys}\n---\n\n## Action\nDo it.\n");
    let raise = |entry: &mut Entry| {
        entry.score = Some(instinct_core::Linear::NEW.confidence("0.6".parse().unwrap()).into());
    };
    for rest in ["  # lowered after review", " (tested)", " (it's new)\t# see #4"] {
        let [before, after] = ["0.5", "0.6"].map(|n| file(&format!("confidence: {n}{rest}")));
        updates(FRONT, &before, raise, &after);
    }
    for (before, after) in [
        (r##""a \" # b" # c"##, "\"new\" # c"),
        ("'it''s # b' # c", "\"new\" # c"),
        ("it's C# # c", "new # c"),
        ("\"a\n  # b\" # c", "new\n# c"),
        ("|- # c\n  a\n  # b", "new # c"),
        ("# c", "new # c"),
    ] {
        let [before, after] =
            [before, after].map(|v| file(&format!("confidence: 0.5\ntrigger: {v}")));
        updates(FRONT, &before, |entry| entry.trigger = Some("new".into()), &after);
    }
    let before = file("confidence: 0.5\ntrigger: a # c");
    updates(FRONT, &before, |entry| entry.trigger = None, &file("confidence: 0.5\n# c"));
}

#[test]
fn other_tools_dates_of_use_count_as_the_last_event() {
    for key in ["last_reinforced", "last-seen", "Last_Confirmed", "last_used", "last_updated"] {
        let keys = format!("confidence: 0.9\ncreated: 2026-01-05\n{key}: 2026-12-20T08:00:00Z");
        let document = parse(FRONT, format!("---\n{keys}\n---\nUse UTC\n"));
        assert_eq!(entries(&document)[0].last, "2026-12-20".parse().ok(), "{key}");
    }
}
