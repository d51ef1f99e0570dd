//! Holds the scores that a change states to what its evidence could have given.
//!
//! Most evidence is replayed event by event, and needs no check. A new, merged, converted or
//! restored lesson states its score, so this sets a bound on it.

use instinct_core::{AsOf, Confidence, Event, Format, Kind, Linear, Score, Standing, Track};

use super::{
    change::{ChangeFile, Step},
    saved::Saved,
};
use crate::{
    model::{at::At, error::Error},
    project::Project,
    rules::evidence,
};

/// A conversion turns a confidence into at most this many ✓.
const MOST_TICKS: u32 = 3;

/// All in a change from which a score can come.
struct Grounds<'a> {
    change: &'a ChangeFile,
    today: AsOf,
    import_cap: Confidence,
    archive: String,
    events: Vec<Event>,
    /// The instincts that go, whose evidence another may inherit.
    sources: Vec<Score>,
    /// The instincts that came and went within the change.
    passing: Vec<Score>,
}

/// The instincts that a change removes or converts, each with its file.
pub(super) fn sources(change: &ChangeFile) -> impl Iterator<Item = (&str, &Saved)> {
    change.steps.iter().filter_map(|step| match step {
        Step::Remove { file, was, .. } | Step::Convert { file, was, .. } => {
            (was.format.kind() == Kind::Instinct).then_some((file.as_str(), &**was))
        }
        _ => None,
    })
}

pub(super) fn score(lesson: &Saved) -> Score {
    lesson.standing().unwrap_or_else(|| evidence::standing(&lesson.entry())).score
}

/// Whether a score in the change rests on what it says of the lessons that go.
pub(super) fn inherits(project: &Project, change: &ChangeFile) -> bool {
    sources(change).next().is_some() && check(project, change, Vec::new()).is_err()
}

/// Refuses a score or a count that neither the change's events nor its `sources` account for.
pub(super) fn check(
    project: &Project,
    change: &ChangeFile,
    sources: Vec<Score>,
) -> Result<(), Error> {
    let mut grounds = Grounds {
        change,
        today: project.as_of(&At::new(change.day.into())),
        import_cap: project.policy().import_cap,
        archive: project.layout.archive().path,
        events: Vec::new(),
        sources,
        passing: Vec::new(),
    };
    for step in &change.steps {
        match step {
            Step::Given { events } => grounds.events.extend(events),
            Step::Add { file, lesson, .. } if *file == grounds.archive => {
                grounds.passing.extend(lesson.standing().map(|standing| standing.score));
            }
            _ => {}
        }
    }
    if change.steps.iter().all(|step| grounds.allow(step)) && ticks_once(change) {
        return Ok(());
    }
    let message = "it states a score, a count or a date that its evidence does not give";
    Err(Error::refused("unearned", message, "give the evidence by commands"))
}

/// How many more times a step says that its rule was given.
pub(super) fn repeats(step: &Step) -> u32 {
    match step {
        Step::Add { lesson, .. } | Step::Convert { now: lesson, .. } => lesson.repeats,
        Step::Edit { was, now, .. } => now.repeats.saturating_sub(was.repeats),
        _ => 0,
    }
}

/// A transaction is of one session, which gives a coach lesson one ✓ and one ✗ at most.
fn ticks_once(change: &ChangeFile) -> bool {
    let mut seen = foldhash::HashSet::default();
    change.steps.iter().all(|step| match step {
        Step::Edit { was, events, .. } if was.format == Format::Coach => events
            .iter()
            .filter(|counted| matches!(counted.event, Event::Confirmed | Event::Contradicted))
            .all(|counted| seen.insert((&was.id, counted.event))),
        _ => true,
    })
}

impl Grounds<'_> {
    fn allow(&self, step: &Step) -> bool {
        repeats(step) as usize <= self.events.len()
            && match step {
                Step::Add { file, .. } if *file == self.archive => true,
                Step::Add { lesson, .. } | Step::Convert { now: lesson, .. } => {
                    self.explain(None, lesson)
                }
                Step::Edit { was, now, events, .. } if events.is_empty() => {
                    was.standing() == now.standing() || self.explain(Some(was), now)
                }
                _ => true,
            }
    }

    fn explain(&self, was: Option<&Saved>, now: &Saved) -> bool {
        let Some(machine) = now.format.spec().machine else { return now.score.is_none() };
        let (first, end) = (machine.first_score(), score(now));
        let start = was.map_or(first, score);
        let is_dated = now.last <= was.and_then(|was| was.last).max(Some(self.change.day));
        let fits_format = std::mem::discriminant(&first) == std::mem::discriminant(&end);
        (is_dated || !self.sources.is_empty())
            && (fits_format || was.is_some() || !self.sources.is_empty())
            && self.explain_counts(start, end)
            // A tally's confidence follows from its counts.
            && (matches!(end, Score::Tally(_)) || end.written() <= self.highest(was, now, start))
    }

    fn explain_counts(&self, start: Score, end: Score) -> bool {
        let is_tally = |score: Score| matches!(score, Score::Tally(_));
        let others = self.sources.len() + self.passing.len();
        let events = if is_tally(end) && others == 0 { 1 } else { usize::MAX };
        let mut gain = [self.events.len().min(events) as u64; 2];
        let passing = self.passing.iter().map(|score| (*score, (1, 0)));
        for (score, (held, failed)) in self.sources.iter().map(|s| (*s, s.counts())).chain(passing)
        {
            // Some machines count the capture, and others do not.
            let least = if is_tally(end) && !is_tally(score) { MOST_TICKS } else { 0 };
            gain[0] += u64::from(held.saturating_add(1).max(least));
            gain[1] += u64::from(failed);
        }
        let (start, end) = (start.counts(), end.counts());
        u64::from(end.0) <= u64::from(start.0) + gain[0]
            && u64::from(end.1) <= u64::from(start.1) + gain[1]
            && (end.1 >= start.1 || !self.events.is_empty())
    }

    /// The confidence that the best start reaches, if only the events that raise it count.
    fn highest(&self, was: Option<&Saved>, now: &Saved, start: Score) -> Confidence {
        let end = score(now);
        let may_be_imported = was.is_some() || now.source.is_some() || now.reinforced.is_some();
        let is_chosen = was.is_none() && now.format.spec().takes_confidence;
        let best = (self.sources.iter().map(|score| score.written()))
            .chain(self.passing.iter().map(|score| score.written().min(Confidence::PROMOTABLE)))
            .chain(may_be_imported.then_some(self.import_cap))
            .chain(is_chosen.then_some(Confidence::PROMOTABLE))
            .fold(start.written(), Ord::max);
        self.events.iter().fold(best, |best, event| {
            let score: Score = match end {
                Score::Track(track) => Track::NEW.confidence(best).seen(track.seen).into(),
                _ => Linear::NEW.confidence(best).into(),
            };
            let step = Standing::new(score, Some(self.change.day)).step(*event, self.today, None);
            best.max(step.after.score.written())
        })
    }
}
