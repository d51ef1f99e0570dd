//! Events, and the guards that keep an agent from talking itself into a rule.

use foldhash::HashSet;
use instinct_core::{
    Counted, Effect, Entry, Event, Format, Linear, Reason, Score, Stance, Standing, Tally, Track,
};

use super::admit::optional;
use crate::{
    model::{at::At, code::Code, command::Evidence, error::Error},
    project::{
        draft::Draft,
        ledger::{Happening, Record},
        select::Wanted,
        settings::inside_project,
    },
};

/// What comes with an event.
#[derive(Default)]
pub(crate) struct Sighting<'a> {
    pub(crate) note: Option<String>,
    pub(crate) files: &'a [String],
}

/// The distinct files that evidence cites, however each was spelled.
pub(crate) fn cited(files: &[String]) -> Vec<String> {
    let mut seen = HashSet::default();
    let plain = |file: String| {
        let file = instinct_text::citation::without_line(&file);
        inside_project(file).unwrap_or_else(|| file.into())
    };
    files
        .iter()
        .filter_map(|file| optional(Some(file)))
        .map(plain)
        .filter(|file| seen.insert(file.clone()))
        .collect()
}

pub(crate) fn give(draft: &mut Draft<'_>, event: Event, evidence: &Evidence) -> Result<(), Error> {
    let key = draft.select(&evidence.lesson, Wanted::INSTINCT)?;
    let sighting =
        Sighting { note: optional(evidence.note.as_deref()), files: &cited(&evidence.files) };
    apply(draft, key, event, &sighting)
}

/// The standing of an instinct. One that was written without a score starts afresh.
pub(crate) fn standing(entry: &Entry) -> Standing {
    let fresh: Score = match entry.format {
        Format::Pipe => Track::NEW.into(),
        Format::Coach => Tally::NEW.into(),
        _ => Linear::NEW.into(),
    };
    entry.standing().unwrap_or(Standing::new(fresh, entry.last))
}

/// What a lesson's history has already counted.
struct Counts {
    /// The files cited for this outcome.
    files: HashSet<String>,
    /// Whether this session has captured it, or confirmed it without citing anything.
    vouched: bool,
    tallied: Option<Counted>,
}

impl Counts {
    fn new(history: &[Record], entry: &Entry, event: Event, at: &At) -> Self {
        let outcome = |record: &&Record| match record.what {
            Happening::Captured => event == Event::Confirmed,
            what => what == Happening::Event(event),
        };
        let today = |record: &&Record| record.day == at.today();
        let ours = || history.iter().filter(|record| record.is_from(at));
        let tally = |record: &Record| match record.what {
            Happening::Captured => Some(Counted::Capture),
            _ => counted(record.reason?),
        };
        let tallied = ours().rev().find_map(tally);
        let violates = matches!(event, Event::Contradicted | Event::Corrected | Event::Failed(_));
        // With no session the unit is the day, and the badge may show an event made elsewhere.
        let elsewhere = at.session.is_none()
            && entry.last == Some(at.today())
            && !history.iter().filter(today).any(|record| tally(record).is_some())
            && matches!(entry.score, Some(Score::Tally(tally)) if tally.was_last_violated() || !violates);
        Self {
            files: history
                .iter()
                .filter(outcome)
                .filter_map(|record| record.file.clone())
                .collect(),
            vouched: at.session.is_some()
                && ours()
                    .filter(outcome)
                    .any(|r| r.file.is_none() || r.what == Happening::Captured),
            tallied: tallied.or(elsewhere.then_some(Counted::Capture)),
        }
    }
}

fn counted(reason: Reason) -> Option<Counted> {
    match reason {
        Reason::Followed => Some(Counted::Confirmation),
        Reason::Violated | Reason::Replaced => Some(Counted::Violation),
        _ => None,
    }
}

/// Applies `event` once for each new file that it cites, or once if it cites none.
pub(crate) fn apply(
    draft: &mut Draft<'_>,
    key: usize,
    event: Event,
    sighting: &Sighting<'_>,
) -> Result<(), Error> {
    draft.report(key);
    let entry = draft.lesson(key).entry;
    let mut counts = Counts::new(&draft.ledger.history(&entry.id()), entry, event, draft.at);
    let (start, was_ready) = (standing(entry), is_ready(draft, key));
    let (repeated, new): (Vec<_>, Vec<_>) =
        sighting.files.iter().partition(|file| counts.files.contains(*file));
    if let [first, rest @ ..] = repeated.as_slice() {
        let others =
            if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        draft
            .notice(Code::Repeat, format!("Not counted again: already {event} in {first}{others}"));
    }
    let mut files: Vec<_> = new.into_iter().map(Some).collect();
    if sighting.files.is_empty() {
        if event == Event::Confirmed && counts.vouched && !matches!(start.score, Score::Tally(_)) {
            let message = "Not counted: this session has already vouched for it; cite a new --file";
            draft.notice(Code::Repeat, message.into());
            return Ok(());
        }
        files.push(None);
    }
    let (mut now, mut steps) = (start, Vec::new());
    for file in files {
        let step = now.step(event, draft.as_of(), counts.tallied);
        match step.reason.effect() {
            Effect::Counts => {
                (now, counts.tallied) = (step.after, counted(step.reason).or(counts.tallied));
                steps.push((step, file));
            }
            Effect::Retires => {
                draft.did(
                    Code::Archived,
                    format!("Archived {}: {}", draft.lesson(key), step.reason),
                );
                return draft.archive(key, &step.reason.to_string());
            }
            Effect::Refused => {
                let help = "say when it holds: `instinct rewrite REF TEXT --when TRIGGER`";
                return Err(Error::refused("reword", step.reason.to_string(), help));
            }
            _ => {
                let code = if step.reason == Reason::AlreadyCounted {
                    Code::Repeat
                } else {
                    Code::NotCounted
                };
                draft.notice(code, format!("Not counted: {}", step.reason));
                break;
            }
        }
    }
    let Some((last, _)) = steps.last() else { return Ok(()) };
    let mut records = Vec::new();
    for (step, file) in &steps {
        let mut record = draft.happening(Happening::Event(event));
        (record.file, record.reason) = (file.cloned(), Some(step.reason));
        record.score = Some(step.after.score.to_string());
        record.note = sighting.note.clone().filter(|_| records.is_empty());
        records.push(record);
    }
    draft.update(key, |entry| {
        entry.set_standing(now);
        match entry.format {
            Format::Frontmatter => {
                entry.details_mut().notes.extend(records.iter().filter_map(line))
            }
            _ => entry.details_mut().notes.extend(sighting.note.clone()),
        }
    });
    records.into_iter().for_each(|record| draft.record(key, record));
    let lesson = draft.lesson(key);
    let (id, before) = (lesson.entry.id(), start.score_on(draft.as_of()));
    let why = match steps.len() {
        1 => last.reason.to_string(),
        events => format!("{events} events counted; the last: {}", last.reason),
    };
    draft.did(code(event), format!("{lesson} {event}: {before} → {} ({why})", now.score));
    if code(event) == Code::Contradicted {
        flag_if_failing(draft, key);
    }
    let is_seen_to = draft.promotes_tallies && matches!(now.score, Score::Tally(_));
    if !was_ready && !is_seen_to && is_ready(draft, key) {
        draft.notice(
            Code::PromotionCandidate,
            format!("It is ready to become a rule: `instinct promote {id}`"),
        );
    }
    Ok(())
}

/// An event as a front-matter instinct lists it: ``2026-07-11: confirmed in `a.sql` — a note``.
pub(crate) fn line(record: &Record) -> Option<String> {
    let Happening::Event(event) = record.what else { return None };
    let file = record.file.as_ref().map(|file| format!(" in `{}`", file.replace('`', "'")));
    let note = record.note.as_ref().map(|note| format!(" — {note}"));
    Some(format!("{}: {event}{}{}", record.day, file.unwrap_or_default(), note.unwrap_or_default()))
}

/// Says so if a lesson needs rewriting, which is the last word before a sweep archives it.
fn flag_if_failing(draft: &mut Draft<'_>, key: usize) {
    let lesson = draft.lesson(key);
    if matches!(lesson.entry.score, Some(Score::Tally(tally)) if tally.needs_rewriting())
        && !lesson.is_held()
    {
        let id = lesson.entry.id();
        let message = format!(
            "{lesson} is broken more often than followed: a sweep archives it, unless you `instinct rewrite {id} TEXT`"
        );
        draft.notice(Code::NeedsRewriting, message);
    }
}

fn code(event: Event) -> Code {
    match event {
        Event::Confirmed | Event::Endorsed | Event::Passed(_) => Code::Confirmed,
        Event::Contradicted | Event::Corrected | Event::Failed(_) => Code::Contradicted,
        _ => Code::Weighed,
    }
}

pub(crate) fn is_ready(draft: &Draft<'_>, key: usize) -> bool {
    draft.lesson(key).entry.stance(draft.as_of(), &draft.activity(key)) == Some(Stance::Promote)
}
