//! The ways people spell values, and what each reads as.
#![allow(clippy::unwrap_used)]

use std::collections::HashSet;

use instinct_core::*;

fn read<T: std::str::FromStr<Err = ParseError> + ToString>(text: &str) -> String {
    text.parse::<T>().map_or_else(|error| error.to_string(), |value| value.to_string())
}

#[test]
fn every_confidence_reads_back_from_text_and_json() {
    for confidence in (0..=100).map(|n| Confidence::from_hundredths(n).unwrap()) {
        assert_eq!(confidence.to_string().parse(), Ok(confidence));
        let json = serde_json::to_string(&confidence).unwrap();
        assert_eq!(json, confidence.to_string());
        assert_eq!(serde_json::from_str::<Confidence>(&json).unwrap(), confidence);
    }
    assert_eq!(Confidence::from_hundredths(101), None);
    assert!(
        serde_json::from_str::<Confidence>("85").unwrap_err().to_string().contains("such as 0.7")
    );
}

#[test]
fn confidence_spellings() {
    for (text, expected) in [
        ("85 %", "0.85"),
        ("85.5%", "0.86"),
        ("0.704", "0.7"),
        ("1", "1.0"),
        ("LOW", "0.3"),
        ("medium", "0.5"),
        ("High (checked)", "0.8"),
        ("1.4", "confidence `1.4` is above 1.0"),
        ("85", "confidence `85` is above 1.0"),
        ("nan", "confidence `nan` is not a number from 0 to 1"),
        ("-0.5", "confidence `-0.5` is not a number from 0 to 1"),
        (".", "confidence `.` is not a number from 0 to 1"),
    ] {
        assert_eq!(read::<Confidence>(text), expected);
    }
}

#[test]
fn means_round_half_up_once() {
    let of = |values: &[u8]| {
        values.iter().filter_map(|n| Confidence::from_hundredths(*n)).collect::<Vec<_>>()
    };
    assert_eq!(Confidence::mean_in_tenths(of(&[80, 50])).unwrap().hundredths(), 70);
    assert_eq!(Confidence::mean_in_tenths(of(&[80, 49])).unwrap().hundredths(), 60);
    assert_eq!(Confidence::mean(of(&[80, 49])).unwrap().hundredths(), 65);
    assert_eq!(Confidence::mean(of(&[])), None);
}

#[test]
fn date_spellings() {
    for text in [
        "25/06/2026",
        "06/25/2026",
        "Jun 25th, 2026",
        "2026-Jun-25",
        "25 June 2026 09:30",
        "25th Jun 2026",
    ] {
        assert_eq!(read::<Day>(text), "2026-06-25", "{text}");
    }
    for (text, expected) in [
        ("04/04/2026", "2026-04-04"),
        ("0031/01/2026", "2026-01-31"),
        ("03.04.2026", "2026-04-03"),
        ("12/04/2026", "date `12/04/2026` is ambiguous: the day or the month could come first"),
        ("2026-02-30", "date `2026-02-30` is not a day of the calendar"),
        ("12.06.26", "date `12.06.26` needs a year of four digits"),
        ("ju 1 2026", "date `ju 1 2026` cannot be read"),
        ("soon", "date `soon` cannot be read"),
    ] {
        assert_eq!(read::<Day>(text), expected);
    }
    assert_eq!("soon".parse::<Day>().unwrap_err().help(), "write it as 2026-06-12");
}

#[test]
fn time_spellings() {
    assert_eq!(read::<Timestamp>("2026-06-12"), "2026-06-12T00:00:00Z");
    assert_eq!(read::<Timestamp>("2026-06-12 09:30"), "2026-06-12T09:30:00Z");
    assert_eq!(read::<Timestamp>("2026-06-12T09:30:05.250+02:00"), "2026-06-12T07:30:05Z");
    assert_eq!(read::<Timestamp>("9:30"), "time `9:30` cannot be read");
    assert_eq!("1970-01-02".parse::<Timestamp>().unwrap().unix(), 86_400);
}

#[test]
fn words_ignore_case_and_separators() {
    assert_eq!("bug-root-cause".parse(), Ok(DiscoveryKind::BugRootCause));
    assert_eq!("front_matter".parse(), Ok(Format::Frontmatter));
    assert_eq!("thing".parse::<Scope>().unwrap_err().help(), "use one of: project, global");
    let names = ["C#", "C++", "c", "our way", "Our-Way"].map(Category::new);
    assert_eq!(names.iter().collect::<HashSet<_>>().len(), 4);
    assert!(Category::new("api") < Category::new("Build"));
    assert_eq!(Category::general().to_string(), "General");
    assert_eq!(Category::from(DiscoveryKind::Gotcha).as_str(), "Gotcha");
}

#[test]
fn ids_follow_from_the_words() {
    let mut entry = Entry::new(Format::Pipe, "Use  pnpm over NPM");
    assert_eq!(entry.id().as_str(), "b0f3af05");
    entry.trigger = Some("Cafe\u{301}".into());
    assert_eq!(entry.id(), Id::derive(Kind::Instinct, "café", "use pnpm over npm"));
    entry.details_mut().id = Some(Id::named("use-pnpm"));
    assert_eq!(entry.id().to_string(), "use-pnpm");

    let mut discovery = Entry::new(Format::Log, "Slow");
    discovery.last = Day::new(2026, 6, 12);
    assert_eq!(discovery.id().as_str(), "003bc9dd");
}

#[test]
fn entries_are_equal_when_all_their_parts_are() {
    let plain = Entry::new(Format::Pipe, "Use pnpm");
    let changed = |change: fn(&mut Entry)| {
        let mut entry = plain.clone();
        change(&mut entry);
        entry
    };
    assert_eq!(plain, changed(|entry| entry.details_mut().repeats = 0));
    assert_ne!(plain, changed(|entry| entry.details_mut().repeats = 1));
    assert_ne!(plain, changed(|entry| entry.text.clear()));
    assert_ne!(plain, changed(|entry| entry.score = Some(Track::NEW.into())));
}

#[test]
fn categories_of_other_names_differ_and_hash_apart() {
    use std::hash::{BuildHasher, RandomState};
    let (state, [one, other]) = (RandomState::new(), ["Naming", "Testing"].map(Category::new));
    assert_ne!(one, other);
    assert_ne!(state.hash_one(one), state.hash_one(other));
}

#[test]
fn any_spacing_gives_one_id() {
    let id = |text| Id::derive(Kind::Rule, "", text);
    for text in ["a  b  c", "a  b c", " a b c", "a b c ", "a\tb c", "A\u{a0}b c"] {
        assert_eq!(id(text), id("a b c"), "{text:?}");
    }
}

#[test]
fn an_entry_has_its_scores_confidence_or_else_the_stated_one() {
    let (mut entry, today) =
        (Entry::new(Format::Pipe, "Lint first"), Day::new(2026, 6, 12).unwrap());
    assert_eq!(entry.confidence(today), None);
    entry.details_mut().stated = Some(Confidence::STRONG);
    assert_eq!(entry.confidence(today), Some(Confidence::STRONG));
    entry.score = Some(Track::NEW.into());
    assert_eq!(entry.confidence(today), Some(Confidence::TENTATIVE));
}

#[cfg(feature = "schemars")]
#[test]
fn a_confidence_is_a_bounded_number_in_a_schema() {
    let schema = schemars::schema_for!(Confidence).to_value();
    assert_eq!((&schema["title"], &schema["maximum"]), (&"Confidence".into(), &1.into()));
}
