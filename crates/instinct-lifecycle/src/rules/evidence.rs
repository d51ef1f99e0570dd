//! Events, and the guards that keep an agent from talking itself into a rule.

use foldhash::HashSet;
use instinct_core::{
    Counted, Effect, Entry, Event, Kind, Reason, Score, Stance, Standing, Step,
    spec::{Machine, Notes},
};
use instinct_text::citation;

use super::{adherence, admit::optional};
use crate::{
    model::{at::At, code::Code, command::Evidence, error::Error},
    project::{
        draft::Draft,
        ledger::{Happening, Record, total},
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
        let file = citation::without_line(&file);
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
    let key = adherence::instinct_or_rule(draft, &evidence.lesson)?;
    let sighting =
        Sighting { note: optional(evidence.note.as_deref()), files: &cited(&evidence.files) };
    if draft.lesson(key).is(Kind::Rule) {
        adherence::count(draft, key, event, &sighting);
        return Ok(());
    }
    apply(draft, key, event, &sighting)
}

/// The standing of an instinct. One that was written without a score starts afresh.
pub(crate) fn standing(entry: &Entry) -> Standing {
    let machine = entry.format.spec().machine.unwrap_or(Machine::Linear);
    entry.standing().unwrap_or(Standing::new(machine.first_score(), entry.last))
}

/// What a lesson's history has already counted.
struct AlreadyCounted {
    /// The files cited for this outcome.
    files: HashSet<String>,
    /// Whether this session has captured it, or confirmed it without citing anything.
    vouched: bool,
    tallied: Option<Counted>,
}

impl AlreadyCounted {
    fn new(history: &[Record], entry: &Entry, event: Event, at: &At) -> Self {
        let same_outcome = history.iter().filter(|record| match record.what {
            Happening::Captured => event == Event::Confirmed,
            what => what == Happening::Event(event),
        });
        let files = same_outcome.clone().filter_map(|record| record.file.clone()).collect();
        let vouches = |record: &Record| record.file.is_none() || record.what == Happening::Captured;
        let vouched =
            at.session.is_some() && same_outcome.filter(|record| record.is_from(at)).any(vouches);
        let mut tallied =
            history.iter().rev().filter(|record| record.is_from(at)).find_map(tallied);
        if tallied.is_none() && was_tallied_elsewhere_today(history, entry, event, at) {
            tallied = Some(Counted::Capture);
        }
        Self { files, vouched, tallied }
    }
}

/// With no session a tally counts one event a day, and its badge may show one from another checkout.
fn was_tallied_elsewhere_today(history: &[Record], entry: &Entry, event: Event, at: &At) -> bool {
    let Some(Score::Tally(tally)) = entry.score else { return false };
    let today = at.today();
    // A violation still counts on the day of a confirmation.
    let is_new_violation = code(event) == Code::Contradicted && !tally.was_last_violated();
    at.session.is_none()
        && entry.last == Some(today)
        && !is_new_violation
        && !history.iter().any(|record| record.day == today && tallied(record).is_some())
}

fn tallied(record: &Record) -> Option<Counted> {
    match record.what {
        Happening::Captured => Some(Counted::Capture),
        _ => counted(record.reason?),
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
    let mut counts =
        AlreadyCounted::new(&draft.ledger.history_in_force(entry), entry, event, draft.at);
    let start = standing(entry);
    let was_ready = is_ready(draft, key);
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
            let file = draft.wording().pick("file", "--file");
            let message =
                format!("Not counted: this session has already vouched for it; cite a new {file}");
            draft.notice(Code::Repeat, message);
            return Ok(());
        }
        files.push(None);
    }
    let mut now = start;
    let mut steps = Vec::new();
    for file in files {
        let step = now.step(event, draft.as_of(), counts.tallied);
        match step.reason.effect() {
            Effect::Counts => {
                now = step.after;
                counts.tallied = counted(step.reason).or(counts.tallied);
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
                let how = draft.wording().pick(
                    "rewrite it with a trigger",
                    "`instinct rewrite REF TEXT --when TRIGGER`",
                );
                let help = format!("say when it holds: {how}");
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
    save_steps(draft, key, event, &steps, sighting.note.as_ref());
    let lesson = draft.lesson(key);
    let id = lesson.entry.id();
    let before = start.score_on(draft.as_of());
    let why = match steps.len() {
        1 => last.reason.to_string(),
        events => format!("{events} events counted; the last: {}", last.reason),
    };
    draft.did(code(event), format!("{lesson} {event}: {before} → {} ({why})", now.score));
    if code(event) == Code::Contradicted {
        flag_if_failing(draft, key);
    }
    let is_promoted_by_debrief = draft.promotes_tallies && matches!(now.score, Score::Tally(_));
    if !was_ready && !is_promoted_by_debrief && is_ready(draft, key) {
        let how = draft.wording().pick("promote it".into(), format!("`instinct promote {id}`"));
        draft.notice(Code::PromotionCandidate, format!("It is ready to become a rule: {how}"));
    }
    Ok(())
}

/// Writes the steps that counted, each with the file that it cites, to the lesson and its history.
fn save_steps(
    draft: &mut Draft<'_>,
    key: usize,
    event: Event,
    steps: &[(Step, Option<&String>)],
    note: Option<&String>,
) {
    let Some((last, _)) = steps.last() else { return };
    let mut records = Vec::new();
    // Only the first record carries the note.
    let mut unused_note = note.cloned();
    let mut before = total(standing(draft.lesson(key).entry).score);
    for (step, file) in steps {
        let after = total(step.after.score);
        let is_raised = after > before;
        before = after;
        records.push(Record {
            total: is_raised.then_some(after),
            file: file.cloned(),
            reason: Some(step.reason),
            score: Some(step.after.score.to_string()),
            note: unused_note.take(),
            ..draft.happening(Happening::Event(event))
        });
    }
    draft.update(key, |entry| {
        entry.set_standing(last.after);
        match entry.format.spec().notes {
            Notes::DatedLines => entry.details_mut().notes.extend(records.iter().filter_map(line)),
            Notes::OneField | Notes::InReason => entry.details_mut().notes.extend(note.cloned()),
            Notes::None => {}
        }
    });
    for record in records {
        draft.record(key, record);
    }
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
        let command = format!("`instinct rewrite {} TEXT`", lesson.entry.id());
        let rewrite = draft.wording().pick("rewrite it", &command);
        let message = format!(
            "{lesson} is broken more often than followed: a sweep archives it, unless you {rewrite}"
        );
        draft.notice(Code::NeedsRewriting, message);
    }
}

pub(super) fn code(event: Event) -> Code {
    match event {
        Event::Confirmed | Event::Endorsed | Event::Passed(_) => Code::Confirmed,
        Event::Contradicted | Event::Corrected | Event::Failed(_) => Code::Contradicted,
        _ => Code::Weighed,
    }
}

pub(crate) fn is_ready(draft: &Draft<'_>, key: usize) -> bool {
    draft.lesson(key).entry.stance(draft.as_of(), &draft.activity(key)) == Some(Stance::Promote)
}
