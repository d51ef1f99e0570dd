//! Which entry a reference selects.

use instinct_lifecycle::{Command, Error, Filter, Format, Kind, Promote, Ref};

use crate::project::*;

fn holding(texts: &[&str]) -> Project {
    Project::with(&[(PIPE, &texts.iter().map(|text| line(text, "0.5", 2)).collect::<String>())])
}

#[test]
fn an_id_beats_a_whole_text_beats_an_id_prefix_beats_a_piece() {
    let id = holding(&["Use pnpm"]).entry("pnpm").id.to_string();
    let (prefix, mention) = (&id[..6], format!("Revert {id}"));
    let project = holding(&["Use pnpm", &id, prefix, &mention]);
    assert_eq!(project.entry(&id.to_uppercase()).text, "Use pnpm");
    assert_eq!(project.entry(prefix).text, prefix);
    assert_eq!(project.entry(&id[..5]).text, "Use pnpm");
    assert_eq!(project.entry("REVERT").text, mention);
}

#[test]
fn an_ambiguous_reference_lists_the_candidates() {
    let project = holding(&["Use pnpm", "Use pnpm in CI", "Seal handlers"]);
    let error = project.store.run([confirm("pnpm")], &today()).unwrap_err();
    assert!(
        matches!(&error, Error::Ambiguous { candidates, .. } if candidates[..] == project.entries()[..2])
    );
    assert_eq!(project.entry("use pnpm").line, 1);
    assert_eq!(project.refusal(confirm(" ")), "not-found");
}

#[test]
fn the_kind_that_a_command_takes_and_the_format_narrow_it() {
    let project = holding(&["Use pnpm"]);
    project.write(MEMORY, "- Pin pnpm\n");
    assert_eq!(project.run(confirm("pnpm")).entries[0].kind, Kind::Instinct);
    let shown = project.snapshot().show(&Ref::from("pnpm").format(Format::Memory), &today());
    assert_eq!(shown.unwrap().entry.text, "Pin pnpm");
}

#[test]
fn accents_match_however_they_are_composed() {
    let project = holding(&["Cache the cafe\u{301} menu", "Sort r\u{e9}sum\u{e9}s"]);
    assert_eq!(project.entry("CAF\u{c9}").line, 1);
    assert_eq!(project.entry("re\u{301}sume\u{301}s").line, 2);
}

#[test]
fn a_reference_to_an_unreadable_line_says_what_is_wrong_with_it() {
    let project =
        Project::with(&[(PIPE, &(line("Seal it", "0.5", 2) + &line("Use pnpm", "1.4", 2)))]);
    let error = project.store.run([confirm("pnpm")], &today()).unwrap_err();
    assert!(matches!(&error, Error::File(problem) if problem.line == 2), "{error}");
    project.run(confirm("seal"));
    project.assert_has(PIPE, &line("Use pnpm", "1.4", 2));
}

#[test]
fn a_faulty_reference_is_not_taken_for_none() {
    let read = |json: &str| serde_json::from_str::<Command>(json).map_err(|e| e.to_string());
    for op in [r#""op": "promote""#, r#""op": "convert", "to": "pipe""#] {
        let faults = [
            (r#""ref": "pnpm", "scope": "projct""#, "projct"),
            (r#""ref": ["pnpm"]"#, "expected a string"),
            (r#""format": "coach""#, "narrow a `ref`"),
            (r#""reff": "pnpm""#, "reff"),
        ];
        for (fields, fault) in faults {
            let error = read(&format!(r#"{{{op}, "all": true, {fields}}}"#)).unwrap_err();
            assert!(error.contains(fault), "{error}");
        }
    }
    assert_eq!(read(r#"{"op": "promote", "all": true}"#), Ok(Promote::default().all(true).into()));
    let one = Promote::new(Ref::from("pnpm").format(Format::Pipe));
    assert_eq!(read(r#"{"op": "promote", "ref": "pnpm", "format": "pipe"}"#), Ok(one.into()));
}

#[test]
fn a_lesson_with_no_category_is_listed_under_general() {
    let lines = [line("Use pnpm", "0.5", 2), "## Testing\n".into(), line("Mock time", "0.5", 2)];
    let snapshot = Project::with(&[(PIPE, &lines.concat())]).snapshot();
    for (category, text) in [("general", "Use pnpm"), ("Testing", "Mock time")] {
        let listed = snapshot.list(&Filter::default().category(category), &today()).entries;
        assert_eq!(listed.iter().map(|entry| &entry.text).collect::<Vec<_>>(), [text]);
    }
}

#[test]
fn every_value_fails_to_parse_with_its_cure() {
    use instinct_lifecycle::{Artifact, Destination, Host, Keep, Op, ParseError};
    fn cure<T: std::str::FromStr<Err = ParseError>>() -> String {
        let error = "bogus".parse::<T>().err().unwrap();
        assert!(error.to_string().contains("`bogus`"), "{error}");
        error.help().into()
    }
    assert_eq!(cure::<Keep>(), "use local or theirs");
    assert!(cure::<Host>().contains("codex"));
    assert!(cure::<Artifact>().contains("skill"));
    assert!(cure::<Destination>().contains("rule:TOPIC"));
    assert!(cure::<Op>().contains("number"));
}
