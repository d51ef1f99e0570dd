//! Each machine's laws, over every state that seven events reach from any written confidence.
#![allow(clippy::unwrap_used)]

use std::collections::HashSet;

use instinct_core::{Event::*, *};

const EVENTS: [Event; 8] =
    [Confirmed, Contradicted, Mixed, Endorsed, Sometimes, Narrowed, Rewritten, Corrected];
const EARLIER: [Option<Counted>; 4] =
    [None, Some(Counted::Capture), Some(Counted::Confirmation), Some(Counted::Violation)];

fn every_confidence() -> impl Iterator<Item = Confidence> {
    (0..=100).filter_map(Confidence::from_hundredths)
}

/// Calls `law` with each distinct step of every sequence of up to seven events.
fn explore(starts: impl IntoIterator<Item = Score>, mut law: impl FnMut(Score, Event, Score)) {
    let today = Day::new(2026, 6, 12).unwrap();
    let mut seen: HashSet<_> = starts.into_iter().collect();
    let mut frontier: Vec<_> = seen.iter().copied().collect();
    for _ in 0..7 {
        for before in std::mem::take(&mut frontier) {
            for (event, earlier) in EVENTS.into_iter().flat_map(|e| EARLIER.map(|c| (e, c))) {
                let after = Standing::new(before, Some(today)).step(event, today, earlier).after;
                law(before, event, after.score);
                if seen.insert(after.score) {
                    frontier.push(after.score);
                }
            }
        }
    }
}

#[test]
fn evidence_never_moves_a_score_the_wrong_way() {
    let tracks = every_confidence().map(|confidence| Track::NEW.confidence(confidence).into());
    let linears = every_confidence().map(|confidence| Linear::NEW.confidence(confidence).into());
    explore(tracks.chain(linears).chain([Tally::NEW.into()]), |before, event, after| {
        let (was, is) = (before.written(), after.written());
        assert!(is <= was.max(Confidence::PROMOTABLE), "{before:?} {event} {after:?}");
        match event {
            Confirmed | Endorsed => assert!(is >= was, "{before:?} {event} {after:?}"),
            Contradicted | Corrected | Sometimes => assert!(is <= was, "{before:?} {event}"),
            Mixed | Rewritten => assert_eq!(is, was),
            _ => {}
        }
    });
}

#[test]
fn linear_stays_in_its_range() {
    explore(every_confidence().filter_map(Linear::starting_at).map(Score::from), |_, _, after| {
        assert!((30..=90).contains(&after.written().hundredths()), "{after:?}");
    });
}

#[test]
fn track_reaches_the_top_only_by_five_clean_sightings() {
    let mut arrivals = 0;
    let below = every_confidence().filter(|c| *c < Confidence::PROMOTABLE);
    explore(
        below.map(|confidence| Track::NEW.confidence(confidence).into()),
        |before, event, after| {
            if before.written() < Confidence::PROMOTABLE
                && after.written() >= Confidence::PROMOTABLE
            {
                let (seen, against) = after.counts();
                assert!(event == Confirmed && seen >= 5 && against == 0, "{before:?} {event}");
                arrivals += 1;
            }
        },
    );
    assert!(arrivals > 0);
}

#[test]
fn a_tally_gains_at_most_one_event_a_step() {
    explore([Tally::NEW.into()], |before, _, after| {
        let total = |score: Score| score.counts().0 + score.counts().1;
        assert!((total(before)..=total(before) + 1).contains(&total(after)));
    });
}
