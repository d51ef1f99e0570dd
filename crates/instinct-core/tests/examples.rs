//! Worked examples of the three machines, text in and text out.
#![allow(clippy::unwrap_used, clippy::panic)]

use instinct_core::*;

fn day(text: &str) -> Day {
    text.parse().unwrap()
}

fn at(text: &str) -> Confidence {
    text.parse().unwrap()
}

fn today() -> Day {
    day("2026-06-12")
}

fn days_ago(days: i64) -> Option<Day> {
    Timestamp::from_unix(Timestamp::from(today()).unix() - days * 86_400, 0).map(Timestamp::day)
}

fn event(word: &str) -> Event {
    match word.split_once('=') {
        Some(("pass", score)) => Event::Passed(at(score)),
        Some(("fail", score)) => Event::Failed(at(score)),
        _ => serde_json::from_value(word.into()).unwrap(),
    }
}

fn track(confidence: &str, seen: u32) -> Track {
    Track::NEW.confidence(at(confidence)).seen(seen)
}

fn linear(confidence: &str) -> Linear {
    Linear::NEW.confidence(at(confidence))
}

fn tally(confirmed: u32, violated: u32) -> Tally {
    Tally::NEW.confirmed(confirmed).violated(violated)
}

#[track_caller]
fn check(start: impl Into<Score>, events: &str, expected: &str) -> Score {
    let mut standing = Standing::new(start, Some(today()));
    let scores: Vec<_> = events
        .split(' ')
        .map(|word| {
            standing = standing.step(event(word), today(), None).after;
            standing.score.to_string()
        })
        .collect();
    assert_eq!(scores.join(" "), expected);
    standing.score
}

#[test]
fn track_climbs_and_falls() {
    let four = "confirmed confirmed confirmed confirmed";
    check(Track::NEW, four, "0.5 0.7 0.8 0.9");
    check(track("0.7", 3), "contradicted contradicted confirmed", "0.35 0.1 0.3");
    check(track("0.7", 3), &format!("contradicted {four}"), "0.35 0.5 0.7 0.8 0.8");
    check(track("0.7", 3), "contradicted mixed contradicted", "0.35 0.35 0.1");
    check(track("0.8", 4), "sometimes confirmed endorsed", "0.5 0.5 0.8");
    check(track("0.7", 0), &format!("{four} confirmed"), "0.8 0.8 0.8 0.8 0.9");
    check(track("0.35", 2), "contradicted", "0.17");
    check(track("0.95", 9), "confirmed endorsed rewritten", "0.95 0.95 0.95");
    check(Track::NEW.cap(Some(at("0.6"))), "confirmed confirmed", "0.5 0.6");
}

#[test]
fn track_keeps_its_counts() {
    let after = check(track("0.8", 4), "sometimes contradicted contradicted", "0.5 0.25 0.1");
    let fallen = track("0.1", 4).against(2).streak(2).cap(Some(at("0.5")));
    assert_eq!(after, fallen.into());
    assert_eq!(check(fallen, "narrowed", "0.5"), track("0.5", 4).into());
    assert_eq!(check(fallen, "endorsed", "0.8"), track("0.8", 4).against(2).into());
    let confirmed = fallen.confidence(at("0.3")).seen(5).streak(0);
    assert_eq!(check(fallen, "confirmed", "0.3"), confirmed.into());
}

#[test]
fn each_step_gives_its_reason() {
    let reason =
        |score: Score, word| Standing::new(score, None).step(event(word), today(), None).reason;
    let capped = Track::NEW.cap(Some(at("0.5")));
    assert_eq!(reason(capped.into(), "confirmed"), Reason::Climbed);
    assert_eq!(reason(capped.confidence(at("0.5")).into(), "confirmed"), Reason::Capped);
    assert_eq!(reason(track("0.8", 2).into(), "confirmed"), Reason::Unproven);
    assert_eq!(reason(track("0.9", 5).into(), "confirmed"), Reason::AtCeiling);
    assert_eq!(reason(Track::NEW.into(), "corrected").effect(), Effect::Retires);
    assert_eq!(reason(Tally::NEW.into(), "sometimes").effect(), Effect::Refused);
    assert_eq!(reason(Tally::NEW.into(), "mixed").effect(), Effect::Ignored);
    assert_eq!(Reason::Halved.to_string(), "a contradiction halves it");
    assert_eq!(Event::Passed(at("0.5")).to_string(), "passed");
}

#[test]
fn linear_moves_by_tenths() {
    check(Linear::NEW, "confirmed contradicted corrected corrected", "0.6 0.5 0.3 0.3");
    check(linear("0.85"), "confirmed confirmed corrected mixed sometimes", "0.9 0.9 0.7 0.7 0.5");
    check(linear("0.2"), "contradicted endorsed narrowed", "0.2 0.8 0.5");
    let counted = |confirmed, contradicted, setback, c| {
        linear(c).confirmed(confirmed).contradicted(contradicted).setback(setback)
    };
    assert_eq!(
        check(Linear::NEW, "endorsed corrected", "0.8 0.6"),
        counted(1, 1, true, "0.6").into()
    );
    assert_eq!(
        check(counted(0, 1, true, "0.4"), "confirmed", "0.5"),
        counted(1, 1, false, "0.5").into()
    );
    assert_eq!(
        check(counted(0, 1, true, "0.4"), "narrowed", "0.5"),
        counted(0, 1, false, "0.5").into()
    );
    assert_eq!(Linear::starting_at(at("0.9")), Some(linear("0.9")));
    assert_eq!(Linear::starting_at(at("0.91")).or(Linear::starting_at(at("0.29"))), None);
}

#[test]
fn an_evaluator_replaces_the_confidence() {
    check(Track::NEW, "pass=0.64 pass=1 fail=0.8 fail=0.1 fail=0.8", "0.64 0.9 0.3 0.1 0.1");
    check(Track::NEW.cap(Some(at("0.5"))), "pass=0.8", "0.5");
    check(Linear::NEW, "pass=0.95 fail=0.2", "0.9 0.2");
    check(Tally::NEW, "pass=0.1 fail=0.9", "✓1 ✗0 ✓1 ✗1");
}

#[test]
fn linear_decays_when_idle() {
    let idle = |days| Standing::new(linear("0.8"), days_ago(days));
    for (days, expected) in
        [(34, "0.8"), (35, "0.78"), (70, "0.68"), (400, "0.3"), (9000, "0.3"), (-90, "0.8")]
    {
        assert_eq!(idle(days).confidence(today()), at(expected), "{days} days");
    }
    assert_eq!(idle(70).confidence(AsOf::with_decay(today(), at("0"))), at("0.8"));
    let after = |event| idle(70).step(event, today(), None).after;
    assert_eq!(after(Event::Confirmed).confidence(today()), at("0.78"));
    assert_eq!(after(Event::Mixed), Standing::new(linear("0.68"), Some(today())));
    assert_eq!(after(Event::Rewritten), idle(70), "rewording must not write the decay");
    assert_eq!(Standing::new(linear("0.8"), None).confidence(today()), at("0.8"));
    assert_eq!(Standing::new(linear("0.2"), days_ago(400)).confidence(today()), at("0.2"));
}

#[test]
fn last_never_moves_back_and_only_evidence_moves_it() {
    let last = |score: Score, ago, event| {
        Standing::new(score, days_ago(ago)).step(event, today(), None).after.last
    };
    assert_eq!(last(Track::NEW.into(), -3, Event::Confirmed), days_ago(-3));
    assert_eq!(last(Track::NEW.into(), 3, Event::Mixed), days_ago(0));
    assert_eq!(last(Track::NEW.into(), 3, Event::Rewritten), days_ago(3));
    assert_eq!(last(Tally::NEW.into(), 3, Event::Mixed), days_ago(3));
}

#[test]
fn tally_counts_one_event_a_session() {
    use {Counted::*, Event::*};
    let mut standing = Standing::new(Tally::NEW, Some(today()));
    for (event, earlier, expected) in [
        (Confirmed, Some(Capture), "✓0 ✗0"),
        (Contradicted, Some(Capture), "✓0 ✗0"),
        (Confirmed, None, "✓1 ✗0"),
        (Confirmed, Some(Confirmation), "✓1 ✗0"),
        (Confirmed, None, "✓2 ✗0"),
        (Contradicted, Some(Confirmation), "✓1 ✗1"),
        (Confirmed, Some(Violation), "✓1 ✗1"),
        (Contradicted, Some(Violation), "✓1 ✗1"),
    ] {
        standing = standing.step(event, today(), earlier).after;
        assert_eq!(standing.score.to_string(), expected);
    }
}

#[test]
fn tally_marks_tell_what_needs_rewriting() {
    let (violated, rewritten) = (Some(Mark::Violated(today())), Some(Mark::Rewritten(today())));
    assert_eq!(check(tally(1, 1), "corrected", "✓1 ✗2"), tally(1, 2).mark(violated).into());
    assert_eq!(check(tally(0, 1), "narrowed", "✓0 ✗1"), tally(0, 1).mark(rewritten).into());
    assert_eq!(check(tally(0, 1).mark(violated), "endorsed", "✓1 ✗1"), tally(1, 1).into());
    assert!(tally(0, 1).needs_rewriting());
    assert!(tally(1, 2).mark(violated).needs_rewriting());
    assert!(!tally(2, 2).mark(violated).needs_rewriting());
    assert!(!tally(0, 1).mark(rewritten).needs_rewriting());
    assert!(!tally(1, 2).needs_rewriting(), "its last event is unknown");
    let stands_for = [(0, 1), (1, 1), (1, 0), (3, 1), (3, 0)]
        .map(|(v, x)| tally(v, x).confidence().hundredths());
    assert_eq!(stands_for, [30, 50, 70, 80, 90]);
}

#[test]
fn dormancy_goes_by_calendar_months() {
    let dormant = |tally: Tally, last, today| tally.is_dormant(Some(day(last)), day(today));
    assert!(dormant(Tally::NEW, "2025-08-31", "2026-02-28"));
    assert!(!dormant(Tally::NEW, "2025-08-31", "2026-02-27"));
    assert!(!dormant(tally(1, 0), "2020-01-01", "2026-02-28"));
}

#[test]
fn copies_join_without_losing_a_count() {
    let join = |a: Score, a_ago, b: Score, b_ago| {
        let mut kept = instinct(a, a_ago);
        kept.absorb(&instinct(b, b_ago), &Activity::default(), today());
        kept.standing().unwrap()
    };
    let fallen = track("0.25", 2).against(1).streak(1).cap(Some(at("0.5")));
    let both = fallen.confidence(at("0.5")).seen(5);
    assert_eq!(join(track("0.7", 3).into(), 9, fallen.into(), 2), Standing::new(both, days_ago(2)));
    assert_eq!(join(track("0.7", 3).into(), 2, fallen.into(), 2).score, both.streak(0).into());
    assert_eq!(join(tally(2, 1).into(), 1, fallen.into(), 2).score, tally(3, 2).into());
    assert_eq!(join(linear("0.5").into(), 1, Track::NEW.into(), 1).score, linear("0.5").into());
    let set_back = linear("0.5").contradicted(1).setback(true);
    let joined = join(linear("0.8").into(), 70, set_back.into(), 60);
    assert_eq!(joined.confidence(today()), at("0.68"), "decay is not charged twice");
    assert_eq!(joined.score, set_back.confidence(at("0.76")).into());
    assert_eq!(
        join(linear("0.4").into(), 900, linear("0.4").into(), 900).score,
        linear("0.3").into()
    );
}

fn instinct(score: impl Into<Score>, ago: i64) -> Entry {
    let mut entry = Entry::new(Format::Pipe, "Use pnpm");
    entry.set_standing(Standing::new(score, days_ago(ago)));
    entry
}

#[test]
fn stance_follows_the_score() {
    let stance = |entry: &Entry| entry.stance(today(), &Activity::default()).unwrap().as_str();
    let edges = ["0.29", "0.3", "0.49", "0.5", "0.69", "0.7", "0.89", "0.9"];
    let of = |score: fn(&str) -> Score| edges.map(|c| stance(&instinct(score(c), 0))).join(" ");
    assert_eq!(
        of(|c| track(c, 1).into()),
        "ignore note note mention mention follow follow promote"
    );
    assert_eq!(
        of(|c| linear(c).into()),
        "ignore mention mention mention mention follow follow follow"
    );
    assert_eq!(stance(&instinct(linear("0.9").confirmed(1), 0)), "promote");
    assert_eq!(stance(&instinct(linear("0.9").confirmed(1), 35)), "follow");
    let tallies = [(0, 0), (2, 0), (3, 3), (3, 4)].map(|(v, x)| stance(&instinct(tally(v, x), 0)));
    assert_eq!(tallies, ["follow", "follow", "promote", "mention"]);
    let mut held = instinct(tally(5, 0), 0);
    held.details_mut().decision = Some("too obvious".into());
    assert_eq!(stance(&held), "follow");
}

#[test]
fn status_is_the_first_that_fits() {
    let with = |entry: Entry, change: fn(&mut Activity)| {
        let mut activity = Activity::default();
        change(&mut activity);
        entry.status(today(), &activity).unwrap().as_str()
    };
    let status = |entry| with(entry, |_| ());
    assert_eq!(status(instinct(track("0.9", 5), 0)), "promotion-candidate");
    assert_eq!(status(instinct(track("0.35", 3).streak(1), 0)), "decaying");
    assert_eq!(status(instinct(track("0.5", 2), 7)), "reinforced");
    assert_eq!(status(instinct(track("0.5", 2), 8)), "stable");
    assert_eq!(status(instinct(Track::NEW, 0)), "new");
    assert_eq!(status(instinct(Tally::NEW, 0)), "new");
    assert_eq!(status(instinct(Tally::NEW, 200)), "decaying");
    assert_eq!(status(instinct(tally(0, 1), 0)), "decaying");
    assert_eq!(status(instinct(tally(1, 0), 0)), "reinforced");
    assert_eq!(status(instinct(Linear::NEW, 34)), "new");
    assert_eq!(status(instinct(Linear::NEW, 35)), "decaying");
    assert_eq!(status(instinct(Linear::NEW.setback(true), 0)), "decaying");
    assert_eq!(with(instinct(Linear::NEW, 0), |a| a.latest = Some(Event::Corrected)), "decaying");
    assert_eq!(with(instinct(Track::NEW, 0), |a| a.idle_sessions = 9), "new");
    assert_eq!(with(instinct(Track::NEW, 0), |a| a.idle_sessions = 10), "decaying");
    assert_eq!(with(instinct(Linear::NEW, 0), |a| a.idle_sessions = 10), "new");
    assert_eq!(with(instinct(track("0.5", 2), 0), |a| a.latest = Some(Event::Mixed)), "stable");
    assert_eq!(with(instinct(Linear::NEW, 20), |a| a.confirmed = days_ago(20)), "stable");

    let mut imported = instinct(track("0.7", 1), 30);
    imported.note_import("widgets");
    assert_eq!(status(imported.clone()), "stable", "it arrived with no sighting");
    imported.note_import("gadgets");
    assert_eq!(imported.imported_from().collect::<Vec<_>>(), ["widgets", "gadgets"]);
    imported.details_mut().reinforced = days_ago(1);
    assert_eq!(status(imported.clone()), "reinforced");
    imported.details_mut().reinforced = days_ago(20);
    assert_eq!(status(imported), "new", "it was captured here, and only matched since");
}
