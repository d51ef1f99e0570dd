use proptest::prelude::*;

use super::*;

/// Precision and recall on a labelled set. A signal of the wrong kind counts against both.
fn score(set: &str) -> (f64, f64) {
    let (mut prompts, mut labelled, mut flagged, mut right) = (0, 0, 0, 0);
    for row in set.lines().filter(|row| !row.starts_with('#')) {
        let (label, list) = row.split_once(' ').unwrap();
        for prompt in list.split(" ¦ ") {
            let found = signals(&prompt.replace("\\n", "\n")).first().map(|s| s.kind.to_string());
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
        let signal = &signals(typed)[0];
        assert_eq!((&*signal.quote, &*signal.advice, signal.reach), (typed, advice, reach));
    }
}

#[test]
fn quotes_are_redacted_and_short() {
    let url = ["postgres://app:", "k9Xv2mQ7pLw4", "@db/app"].concat();
    let signal = &signals(&format!("no, use {url} {}", "and more ".repeat(90)))[0];
    assert!(signal.quote.starts_with("no, use postgres://app:[REDACTED]@db/app"));
    assert!(!signal.advice.contains("k9Xv"));
    assert_eq!(signal.quote.chars().count(), MAX_QUOTE);
}

#[test]
fn a_note_gives_its_decisions_and_learnings() {
    let note = "\u{feff}# Today\r\n- Never mind\r\n## Decisions\r\n- Keep money\r\n  in cents\r\n\
        - [Decision]\r\n```\r\n- code\r\n```\r\n**Learnings:**\r\n1. Never mock time\r\n\
        - Extracted pattern: x → MEMORY.md\r\n## Next\r\n- Ship";
    let found = signals_in_daily_note("note.md", note);
    let found: Vec<_> = found.iter().map(|s| (s.kind, s.line, s.quote.as_str())).collect();
    let decision = (SignalKind::Preference, 4, "Keep money in cents");
    assert_eq!(found, [decision, (SignalKind::Correction, 11, "Never mock time")]);
}

proptest! {
    #[test]
    fn any_text_gives_short_quotes_on_one_line(text in "(no, |use |İ|不要|[ .'`\"<>\n-]|\\PC){0,40}") {
        for signal in signals(&text) {
            prop_assert!(signal.quote.chars().count() <= MAX_QUOTE && !signal.quote.contains('\n'));
        }
    }
}
