//! Merges the scores that one lesson has on two branches.

use std::cmp::Ordering;

use super::{Linear, Mark, Score, Standing, Tally, Track};
use crate::{Confidence, Event};

/// Five sightings open the top rung and five rungs reach it, so more confirmations change nothing.
const REPLAYS: u32 = 10;

impl Standing {
    /// Joins two standings that grew apart from `base`, in either order: each count gains both
    /// increases and the later date stands. If either side lowered the confidence, the lower stands.
    ///
    /// With no base the sides may share their events, so the higher of each count stands. `None`
    /// if they are scored by different machines.
    #[must_use]
    pub fn merge(self, other: Self, base: Option<Self>) -> Option<Self> {
        if base == Some(self) {
            return Some(other);
        }
        if base == Some(other) {
            return Some(self);
        }
        let base = base.map(|base| base.score);
        let score = match (self.score, other.score) {
            (Score::Track(ours), Score::Track(theirs)) => {
                let base = if let Some(Score::Track(base)) = base { Some(base) } else { None };
                track(base, ours, theirs).into()
            }
            (Score::Tally(ours), Score::Tally(theirs)) => {
                let base = if let Some(Score::Tally(base)) = base { Some(base) } else { None };
                tally(base, ours, theirs).into()
            }
            (Score::Linear(ours), Score::Linear(theirs)) => {
                let base = if let Some(Score::Linear(base)) = base { Some(base) } else { None };
                let setback = match self.last.cmp(&other.last) {
                    Ordering::Less => theirs.setback,
                    Ordering::Equal => ours.setback || theirs.setback,
                    Ordering::Greater => ours.setback,
                };
                linear(base, ours, theirs, setback).into()
            }
            _ => return None,
        };
        Some(Self { score, last: self.last.max(other.last) })
    }
}

fn count(base: Option<u32>, ours: u32, theirs: u32) -> u32 {
    let (low, high) = (ours.min(theirs), ours.max(theirs));
    match base.map(|base| high.checked_sub(base)) {
        None => high,
        Some(Some(increase)) => low.saturating_add(increase),
        // Both sides lowered the count. Subtracting both drops would count one reset twice.
        Some(None) => low,
    }
}

fn track(base: Option<Track>, ours: Track, theirs: Track) -> Track {
    let merged = |of: fn(Track) -> u32| count(base.map(of), of(ours), of(theirs));
    let seen = merged(|t| t.seen);
    let against = merged(|t| t.against);
    let streak = merged(|t| t.streak);
    let lower = ours.confidence.min(theirs.confidence);
    let replayed = |onto: Track| {
        let missing = seen.saturating_sub(onto.seen).min(REPLAYS);
        (0..missing).fold(onto, |track, _| track.step(Event::Confirmed).0).confidence
    };
    let confidence = match base {
        Some(base) if lower < base.confidence => lower,
        Some(_) => replayed(ours).max(replayed(theirs)),
        None if against > 0 => lower,
        None => ours.confidence.max(theirs.confidence),
    };
    let cap = changed(base.and_then(|base| base.cap), ours.cap, theirs.cap).min();
    let capped = [ours, theirs].into_iter().filter(|side| side.cap == cap);
    let ceiling = capped.filter_map(Track::ceiling).max();
    let confidence = ceiling.map_or(confidence, |ceiling| confidence.min(ceiling));
    Track { confidence, seen, against, streak, cap }
}

fn tally(base: Option<Tally>, ours: Tally, theirs: Tally) -> Tally {
    let merged = |of: fn(Tally) -> u32| count(base.map(of), of(ours), of(theirs));
    let marks = changed(base.and_then(|base| base.mark), ours.mark, theirs.mark);
    let mark = marks.max_by_key(|mark| match *mark {
        Mark::Violated(day) => (day, false),
        Mark::Rewritten(day) => (day, true),
    });
    Tally { confirmed: merged(|t| t.confirmed), violated: merged(|t| t.violated), mark }
}

fn linear(base: Option<Linear>, ours: Linear, theirs: Linear, setback: bool) -> Linear {
    let merged = |of: fn(Linear) -> u32| count(base.map(of), of(ours), of(theirs));
    let (confirmed, contradicted) = (merged(|l| l.confirmed), merged(|l| l.contradicted));
    let lower = ours.confidence.min(theirs.confidence);
    let higher = ours.confidence.max(theirs.confidence);
    let confidence = match base.map(|base| lower.0.checked_sub(base.confidence.0)) {
        Some(Some(rise)) => higher.more(rise).min(Confidence::PROMOTABLE).max(higher),
        None if contradicted == 0 => higher,
        _ => lower,
    };
    Linear { confidence, confirmed, contradicted, setback }
}

/// The values that the sides set, or the base's if neither touched it.
fn changed<T: Copy + Eq>(
    base: Option<T>,
    ours: Option<T>,
    theirs: Option<T>,
) -> impl Iterator<Item = T> {
    let sides = [ours, theirs].into_iter();
    sides.filter(move |side| *side != base || ours == theirs).flatten()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Day;

    fn day(n: u8) -> Day {
        format!("2026-06-{n:02}").parse().unwrap()
    }

    fn on(n: u8, score: impl Into<Score>) -> Standing {
        Standing::new(score, Some(day(n)))
    }

    fn t(confidence: u8, seen: u32, against: u32, streak: u32) -> Track {
        Track { confidence: Confidence(confidence), seen, against, streak, cap: None }
    }

    fn l(confidence: u8, confirmed: u32, contradicted: u32) -> Linear {
        Linear { confidence: Confidence(confidence), confirmed, contradicted, setback: false }
    }

    #[track_caller]
    fn check<S: Into<Score>>(base: Option<S>, ours: S, theirs: S, merged: S) {
        let (base, ours, theirs) = (base.map(|base| on(1, base)), on(2, ours), on(3, theirs));
        let merged = Some(on(3, merged));
        assert_eq!((ours.merge(theirs, base), theirs.merge(ours, base)), (merged, merged));
    }

    #[test]
    fn a_change_on_one_side_stands_as_it_is() {
        let (base, changed) = (on(5, t(50, 2, 0, 0)), on(1, Tally::NEW));
        assert_eq!(base.merge(changed, Some(base)), Some(changed));
        assert_eq!(changed.merge(base, Some(base)), Some(changed));
        assert_eq!(changed.merge(base, None), None);
    }

    #[test]
    fn counts_gain_both_changes() {
        assert_eq!(count(Some(2), 3, 6), 7);
        assert_eq!(count(Some(2), 0, 3), 1);
        assert_eq!(count(Some(3), 1, 2), 1);
        assert_eq!(count(None, 3, 6), 6);
        assert_eq!(count(Some(0), u32::MAX, 6), u32::MAX);
    }

    #[test]
    fn track_replays_confirmations_unless_a_side_fell() {
        let base = Some(t(50, 2, 0, 0));
        check(base, t(70, 3, 0, 0), t(70, 3, 0, 0), t(80, 4, 0, 0));
        check(base, t(70, 3, 0, 0), t(80, 4, 0, 0), t(90, 5, 0, 0));
        check(base, t(50, 2, 0, 0), t(70, 3, 0, 0), t(70, 3, 0, 0));
        check(base, t(25, 2, 1, 1), t(80, 4, 0, 0), t(25, 4, 1, 1));
        check(base, t(25, 2, 1, 1), t(10, 2, 2, 2), t(10, 2, 3, 3));
        check(base, t(80, 2, 0, 0), t(90, u32::MAX, 0, 0), t(90, u32::MAX, 0, 0));
        check(Some(t(30, 1, 0, 0)), t(80, 1, 0, 0), t(50, 2, 0, 0), t(80, 2, 0, 0));
        check(None, t(30, 1, 0, 0), t(70, 3, 0, 0), t(70, 3, 0, 0));
        check(None, t(15, 1, 1, 1), t(70, 3, 0, 0), t(15, 3, 1, 1));
    }

    #[test]
    fn a_cap_is_set_kept_and_lifted() {
        let (free, cap) =
            (t(50, 2, 0, 0), |n| Track { cap: Some(Confidence(n)), ..t(50, 2, 0, 0) });
        check(Some(free), cap(50), free, cap(50));
        check(Some(free), cap(50), cap(60), cap(50));
        check(Some(cap(50)), cap(50), cap(50), cap(50));
        check(Some(cap(50)), free, cap(50), free);
    }

    #[test]
    fn a_cap_binds_what_the_other_side_confirmed() {
        let capped = |track| Track { cap: Some(Confidence(50)), ..track };
        let (base, confirmed) = (t(50, 2, 0, 0), t(70, 3, 0, 0));
        check(Some(base), capped(base), confirmed, capped(t(50, 3, 0, 0)));
        check(None, capped(base), confirmed, capped(t(50, 3, 0, 0)));
        // Lifted by an endorsement, or overruled by hand.
        check(Some(capped(base)), t(80, 2, 0, 0), capped(t(50, 3, 0, 0)), t(80, 3, 0, 0));
        check(Some(capped(base)), capped(base), capped(confirmed), capped(confirmed));
    }

    #[test]
    fn tally_adds_and_keeps_the_latest_mark() {
        let y = |confirmed, violated, mark| Tally { confirmed, violated, mark };
        let violated = |n| Some(Mark::Violated(day(n)));
        let rewritten = Some(Mark::Rewritten(day(2)));
        let base = Some(y(1, 1, None));
        check(base, y(2, 1, None), y(3, 2, violated(3)), y(4, 2, violated(3)));
        check(base, y(1, 1, rewritten), y(1, 2, violated(3)), y(1, 2, violated(3)));
        check(base, y(1, 1, rewritten), y(1, 2, violated(2)), y(1, 2, rewritten));
        check(None, y(2, 0, None), y(1, 1, None), y(2, 1, None));
    }

    #[test]
    fn linear_adds_rises_unless_a_side_fell() {
        let base = Some(l(50, 1, 0));
        check(base, l(60, 2, 0), l(70, 3, 0), l(80, 4, 0));
        check(base, l(80, 2, 0), l(70, 3, 0), l(90, 4, 0));
        check(base, l(95, 1, 0), l(60, 2, 0), l(95, 2, 0));
        check(base, l(40, 1, 1), l(70, 3, 0), l(40, 3, 1));
        check(base, l(40, 1, 0), l(70, 3, 0), l(40, 3, 0));
        check(None, l(50, 0, 0), l(70, 2, 0), l(70, 2, 0));
        check(None, l(40, 0, 1), l(70, 2, 0), l(40, 2, 1));
    }

    #[test]
    fn the_later_side_tells_of_a_setback() {
        let (fine, set_back) = (l(50, 0, 0), Linear { setback: true, ..l(50, 0, 0) });
        check(None, set_back, fine, fine);
        check(None, fine, set_back, set_back);
        for (ours, theirs, merged) in
            [(fine, set_back, set_back), (set_back, fine, set_back), (fine, fine, fine)]
        {
            assert_eq!(on(2, ours).merge(on(2, theirs), None), Some(on(2, merged)));
        }
    }
}
