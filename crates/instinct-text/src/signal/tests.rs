use super::*;

/// Precision and recall on a labelled set. A signal of the wrong kind counts against both.
fn score(set: &str) -> (f64, f64) {
    let (mut prompts, mut labelled, mut flagged, mut right) = (0, 0, 0, 0);
    for row in set.lines().filter(|row| !row.starts_with('#')) {
        let (label, list) = row.split_once(' ').unwrap();
        for prompt in list.split(" ¦ ") {
            let found = remarks(&prompt.replace("\\n", "\n")).first().map(|s| s.kind.to_string());
            prompts += 1;
            labelled += u32::from(label != "none");
            flagged += u32::from(found.is_some());
            right += u32::from(found.as_deref() == Some(label));
            if found.as_deref().unwrap_or("none") != label {
                println!("{label} read as {found:?}: {prompt}");
            }
        }
    }
    let [precision, recall] = [flagged, labelled].map(|all| f64::from(right) / f64::from(all));
    println!("{prompts} prompts: precision {right}/{flagged}, recall {right}/{labelled}");
    (precision, recall)
}

#[test]
fn the_tuning_prompts_are_all_read_rightly() {
    assert_eq!(score(include_str!("prompts/tuning.txt")), (1.0, 1.0));
}

#[test]
fn held_out_prompts_are_read_precisely() {
    let (precision, recall) = score(include_str!("prompts/held-out.txt"));
    assert!(precision >= 0.95 && recall >= 0.85, "precision {precision}, recall {recall}");
}

#[test]
fn advice_drops_the_lead_in_and_knows_its_reach() {
    for (typed, advice, reach) in [
        ("no, use the replica", "Use the replica", Reach::Lasting),
        ("No. Use `--frozen`.", "Use `--frozen`", Reach::Lasting),
        ("no, .env must stay private", ".env must stay private", Reach::Lasting),
        ("I told you not to amend", "Don't amend", Reach::Lasting),
        ("I prefer early returns", "Prefer early returns", Reach::Lasting),
        ("不对，用只读副本", "用只读副本", Reach::Lasting),
        ("no, rename that variable", "Rename that variable", Reach::OneOff),
        ("perfect, keep doing that", "Keep doing that", Reach::OneOff),
        ("that's wrong", "That's wrong", Reach::OneOff),
        ("always write good code", "Always write good code", Reach::Generic),
    ] {
        let remark = &remarks(typed)[0];
        assert_eq!(remark.said, typed);
        assert_eq!(Advice::new(remark.kind, typed), Advice { text: advice.into(), reach });
    }
}
