use instinct_lifecycle::{At, Format, Kind, MemoryType, Remember, Snapshot};

fn remembered(files: &[(&str, &str)], memory: Remember) -> instinct_lifecycle::EntryView {
    let at = At::new("2026-06-12".parse().unwrap());
    let plan = Snapshot::from_files(files.iter().copied()).plan([memory.into()], &at).unwrap();
    plan.outcome().entries[0].clone()
}

#[test]
fn a_preference_starts_stronger_than_a_pattern() {
    let pattern = remembered(&[], Remember::new("Return early"));
    let preference =
        remembered(&[], Remember::new("Return early").memory_type(MemoryType::Preference));
    assert_eq!((pattern.kind, preference.kind), (Kind::Instinct, Kind::Instinct));
    assert!(preference.confidence > pattern.confidence);
}

#[test]
fn a_decision_is_logged_under_its_first_line() {
    let memory = Remember::new("\nCache in SQLite\r\nIt needs no server.");
    let entry = remembered(&[], memory.memory_type(MemoryType::Decision));
    assert_eq!((entry.kind, entry.text.as_str()), (Kind::Discovery, "Cache in SQLite"));
}

#[test]
fn a_project_of_coach_lessons_takes_a_memory_with_no_clauses() {
    let entry =
        remembered(&[(".claude/instinct.yaml", "format: coach\n")], Remember::new("Return early"));
    assert_eq!(entry.format, Format::Pipe);
}
