//! What has happened in this checkout, in order: sessions, and each lesson's events.

mod discarded;
mod stored;

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use instinct_core::{Activity, Day, Entry, Event, Id, Reason};
use serde::{Deserialize, Serialize};

pub(crate) use self::discarded::total;
use crate::model::at::At;

/// Subjects that no id can be, as an id is never blank at either end.
const SESSIONS: &str = " session";
const SWEEPS: &str = " sweep";
const DISMISSED_GUARDS: &str = " dismissed guard";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Happening {
    Captured,
    /// An import added it.
    Arrived,
    /// An import matched it.
    Imported,
    Forgotten,
    Merged,
    Converted,
    Promoted,
    /// A rule was given again as a correction.
    Repeated,
    Restored,
    Started,
    Swept,
    /// A suggested guard was turned down.
    Dismissed,
    #[serde(untagged)]
    Event(Event),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) what: Happening,
    pub(crate) day: Day,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) session: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reason: Option<Reason>,
    /// The score afterwards, as it is shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) score: Option<String>,
    /// An id whose history up to here is also this lesson's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) was: Option<Id>,
    /// How many sightings are captures from here on, where a merge has added them up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) captures: Option<u32>,
    /// The lesson's counts for and against, added up, where this event raised them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) total: Option<u32>,
}

impl Record {
    pub(crate) fn new(what: Happening, day: Day, session: Option<String>) -> Self {
        Self {
            what,
            day,
            session,
            file: None,
            note: None,
            reason: None,
            score: None,
            was: None,
            captures: None,
            total: None,
        }
    }

    /// Whether it is from this session or, with no session, from this day.
    pub(crate) fn is_from(&self, at: &At) -> bool {
        self.session == at.session && (at.session.is_some() || self.day == at.today())
    }

    /// Whether it restarts the lesson's idle time.
    fn is_evidence(&self) -> bool {
        match self.what {
            Happening::Captured
            | Happening::Arrived
            | Happening::Imported
            | Happening::Restored => true,
            Happening::Event(_) => self.reason != Some(Reason::Reworded),
            _ => false,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    text: String,
    /// The JSON of each subject's records, in order.
    records: HashMap<Box<str>, Vec<Range<usize>>>,
    /// The position and id of each session.
    sessions: Vec<(usize, Option<String>)>,
    /// Their days, in order of time even if a clock was set back.
    session_days: Vec<Day>,
    /// The number of the last transaction; `None` if that is not known.
    pub(crate) last_op: Option<u64>,
    /// Whether a later release wrote it.
    pub(crate) too_new: bool,
}

/// How far a ledger has come. Every plan that changes anything moves it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    last_op: Option<u64>,
    len: usize,
}

impl Ledger {
    pub(crate) fn extent(&self) -> Extent {
        Extent { last_op: self.last_op, len: self.len() }
    }

    /// Adds a line, given with its last two parts.
    fn append(&mut self, line: &str, subject: &str, json: &str) {
        self.text.extend([line, "\n"]);
        let span = self.text.len() - json.len() - 1..self.text.len() - 1;
        if subject == SESSIONS {
            let Ok(Record { day, session, .. }) = serde_json::from_str(json) else { return };
            self.sessions.push((span.start, session));
            self.session_days.insert(self.session_days.partition_point(|known| *known <= day), day);
        } else if let Some(spans) = self.records.get_mut(subject) {
            spans.push(span);
        } else {
            self.records.insert(subject.into(), vec![span]);
        }
    }

    fn push_as(&mut self, op: u64, subject: &str, record: &Record) {
        let json = serde_json::to_string(record).unwrap_or_default();
        self.append(&format!("{op}\t{subject}\t{json}"), subject, &json);
    }

    pub(crate) fn next_op(&self) -> u64 {
        self.last_op.unwrap_or(0).saturating_add(1)
    }

    /// Adds to a lesson's history, as a part of the next transaction.
    pub(crate) fn push(&mut self, lesson: &Id, record: &Record) {
        self.push_as(self.next_op(), lesson.as_str(), record);
    }

    /// Counts a session, unless it is known. It belongs to no transaction, so nothing undoes it.
    pub(crate) fn start_session(&mut self, day: Day, id: Option<&String>) -> bool {
        let new = id.is_none() || !self.sessions.iter().any(|(.., known)| known.as_ref() == id);
        if new {
            self.push_as(0, SESSIONS, &Record::new(Happening::Started, day, id.cloned()));
        }
        new
    }

    /// The day on which each session began.
    pub(crate) fn session_days(&self) -> impl Iterator<Item = Day> {
        self.session_days.iter().copied()
    }

    pub(crate) fn note_sweep(&mut self, day: Day) {
        self.push_as(0, SWEEPS, &Record::new(Happening::Swept, day, None));
    }

    pub(crate) fn last_sweep(&self) -> Option<Day> {
        self.read(self.records.get(SWEEPS)?.last()?).map(|record| record.day)
    }

    /// Notes the command pattern of a suggested guard, as a part of the next transaction.
    #[cfg(all(feature = "learn", feature = "guards"))]
    pub(crate) fn dismiss_guard(&mut self, pattern: &str, day: Day) {
        let note = Some(pattern.into());
        let record = Record { note, ..Record::new(Happening::Dismissed, day, None) };
        self.push_as(self.next_op(), DISMISSED_GUARDS, &record);
    }

    /// The command patterns that the user wants no guard for.
    #[cfg(feature = "guards")]
    pub(crate) fn dismissed_guards(&self) -> HashSet<String> {
        let spans = self.records.get(DISMISSED_GUARDS).into_iter().flatten();
        spans.filter_map(|span| self.read(span)?.note).collect()
    }

    fn read(&self, span: &Range<usize>) -> Option<Record> {
        serde_json::from_str(self.text.get(span.clone())?).ok()
    }

    /// A lesson's records since it came to be, under its earlier ids too, each with its position.
    fn trace(&self, lesson: &Id) -> Vec<(usize, Record)> {
        if !self.knows(lesson) {
            return Vec::new();
        }
        let (mut found, mut seen) = (Vec::new(), HashSet::default());
        let mut pending = vec![(lesson.clone(), usize::MAX)];
        while let Some((id, before)) = pending.pop() {
            let spans = self.records.get(id.as_str()).into_iter().flatten().rev();
            for span in spans.filter(|span| span.start < before) {
                let Some(record) = self.read(span) else { continue };
                if record.what == Happening::Forgotten || !seen.insert(span.start) {
                    break;
                }
                pending.extend(record.was.clone().map(|was| (was, span.start)));
                let is_first = matches!(record.what, Happening::Captured | Happening::Arrived);
                found.push((span.start, record));
                if is_first {
                    break;
                }
            }
        }
        found.sort_by_key(|(position, _)| *position);
        found
    }

    pub(crate) fn history(&self, lesson: &Id) -> Vec<Record> {
        self.trace(lesson).into_iter().map(|(_, record)| record).collect()
    }

    /// Whether anything has happened here under this id.
    pub(crate) fn knows(&self, lesson: &Id) -> bool {
        self.records.contains_key(lesson.as_str())
    }

    /// A lesson's id, and those that it had before.
    pub(crate) fn ids(&self, lesson: &Id) -> HashSet<Id> {
        let earlier = self.history(lesson).into_iter().filter_map(|record| record.was);
        earlier.chain([lesson.clone()]).collect()
    }

    /// The day on which it became the lesson that it is, if that happened here.
    pub(crate) fn learned_on(&self, lesson: &Id) -> Option<Day> {
        let begins =
            |record: &Record| matches!(record.what, Happening::Captured | Happening::Promoted);
        self.history(lesson).into_iter().rfind(begins).map(|record| record.day)
    }

    pub(crate) fn activity(&self, id: &Id, entry: &Entry) -> Activity {
        let trace = self.trace(id);
        let mut activity = Activity::default();
        let upheld = |record: &&Record| {
            matches!(
                record.what,
                Happening::Event(Event::Confirmed | Event::Endorsed | Event::Passed(_))
            )
        };
        activity.confirmed =
            trace.iter().map(|(_, record)| record).filter(upheld).map(|r| r.day).max();
        activity.merged_captures =
            trace.iter().rev().find_map(|(_, record)| record.captures).unwrap_or(0);
        // A later date in the file means that the last event happened in another checkout.
        let latest = trace.iter().rfind(|(_, record)| record.is_evidence());
        let idle = match latest.filter(|(_, record)| Some(record.day) >= entry.last) {
            Some((position, record)) => {
                activity.latest =
                    if let Happening::Event(event) = record.what { Some(event) } else { None };
                self.sessions.len() - self.sessions.partition_point(|(start, ..)| start < position)
            }
            None => {
                self.sessions.len()
                    - self.session_days.partition_point(|day| Some(*day) <= entry.last)
            }
        };
        activity.idle_sessions = u32::try_from(idle).unwrap_or(u32::MAX);
        activity
    }

    /// The records that it has gained since it was `earlier`, each with its lesson.
    pub(crate) fn since(&self, earlier: &Self) -> Vec<(Id, Record)> {
        let mut found = Vec::new();
        for (subject, spans) in &self.records {
            for span in spans.iter().rev().take_while(|span| span.start >= earlier.len()) {
                found
                    .extend(self.read(span).map(|record| (span.start, Id::named(subject), record)));
            }
        }
        found.sort_by_key(|(position, ..)| *position);
        found.into_iter().map(|(_, id, record)| (id, record)).collect()
    }

    /// The size of its records, which grows with each one.
    pub(crate) fn len(&self) -> usize {
        self.text.len()
    }
}
