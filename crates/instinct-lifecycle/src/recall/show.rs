//! One entry, and how its score came about.

use instinct_core::{Day, Score};
use instinct_md::{Diagnostic, Document};
use serde::{Serialize, Serializer};

use crate::{
    model::{
        at::At,
        command::Ref,
        error::Error,
        view::{EntryView, GuardDay, GuardOutcomes},
    },
    project::{
        Project,
        guard_log::GuardLog,
        ledger::{Happening, Record},
        lesson::Lesson,
        recall_log::RecallLog,
        select::{self, Wanted},
    },
};

/// One entry in full.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The entry. In JSON it is a list, `entries`, so that every query has one shape.
    #[serde(rename = "entries", serialize_with = "as_list")]
    pub entry: EntryView,
    /// Its text in its file.
    pub markdown: String,
    /// The day on which it came, if that is known.
    pub since: Option<Day>,
    /// How often a prompt, a failure or a file called it up, as far back as the log goes.
    pub recalled: usize,
    /// The last day on which one did.
    pub last_recalled: Option<Day>,
    /// What happened to it in this checkout, oldest first.
    pub history: Vec<HistoryEvent>,
    /// What else bears on its score: decay, idle sessions, events elsewhere.
    pub remarks: Vec<String>,
    /// What came of the calls that its guards met. `None` if it has no guard, and none was met.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcomes: Option<GuardOutcomes>,
    /// The same for each day that had any, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outcomes_by_day: Vec<GuardDay>,
    /// What is wrong in its file.
    pub diagnostics: Vec<Diagnostic>,
}

fn as_list<S: Serializer>(entry: &EntryView, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq([entry])
}

/// One step of a lesson's history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HistoryEvent {
    /// When.
    pub date: Day,
    /// What, such as `captured` or `confirmed`.
    pub event: String,
    /// The score afterwards, such as `0.7` or `✓2 ✗0`.
    pub score: Option<String>,
    /// Why the score became that.
    pub reason: Option<String>,
    /// The file that the evidence cited.
    pub file: Option<String>,
    /// The remark that came with it.
    pub note: Option<String>,
    /// The session that it came from.
    pub session: Option<String>,
}

impl From<Record> for HistoryEvent {
    fn from(Record { what, day, session, file, note, reason, score, .. }: Record) -> Self {
        Self {
            date: day,
            event: name(what),
            score,
            reason: reason.map(|why| why.to_string()),
            file,
            note,
            session,
        }
    }
}

/// These names appear in the JSON, so they must not change.
fn name(what: Happening) -> String {
    let name = match what {
        Happening::Event(event) => return event.to_string(),
        Happening::Captured => "captured",
        Happening::Arrived | Happening::Imported => "imported",
        Happening::Forgotten => "forgotten",
        Happening::Merged => "merged",
        Happening::Converted => "converted",
        Happening::Promoted => "promoted",
        Happening::Repeated => "repeated",
        Happening::Restored => "restored",
        Happening::Started => "started",
        Happening::Swept => "swept",
        Happening::Dismissed => "dismissed",
    };
    name.into()
}

/// The entry that `reference` selects, with its history.
pub(crate) fn show(project: &Project, reference: &Ref, at: &At) -> Result<Explanation, Error> {
    let found = select::matching(project.reachable(), reference, Wanted::ANY);
    if found.is_empty()
        && let Some(problem) = select::unreadable(project.documents(), reference)
    {
        return Err(problem.clone().into());
    }
    let lesson = select::only(&found, reference, Wanted::ANY, |lesson| project.view(lesson, at))?;
    let history = project.ledger.history(&lesson.entry.id());
    let document = project.documents().find(|document| document.path() == lesson.path);
    let original = |document: &Document| {
        let item = document.items().iter().find(|item| item.line == lesson.line)?;
        Some(document.original(item))
    };
    let problems = document.into_iter().flat_map(Document::diagnostics).cloned();
    let (outcomes, outcomes_by_day) = GuardLog::read(project).outcomes(project, &lesson.entry.id());
    let has_guarded = !lesson.entry.details().guards.is_empty() || !outcomes_by_day.is_empty();
    let log = RecallLog::read(project);
    let recalls = log.of(project, &lesson.entry.id());
    Ok(Explanation {
        since: lesson.came_on(&history),
        recalled: recalls.len(),
        last_recalled: recalls.iter().map(|recall| recall.day).max(),
        outcomes: has_guarded.then_some(outcomes),
        outcomes_by_day,
        entry: project.view(lesson, at),
        markdown: document.and_then(original).unwrap_or_default(),
        remarks: remarks(project, lesson, &history, at),
        history: history.into_iter().map(Into::into).collect(),
        diagnostics: problems.map(|problem| project.layout.wording.diagnostic(problem)).collect(),
    })
}

fn remarks(project: &Project, lesson: Lesson<'_>, history: &[Record], at: &At) -> Vec<String> {
    let Some(standing) = lesson.entry.standing() else { return Vec::new() };
    let (written, now) = (standing.score, standing.score_on(project.as_of(at)));
    let mut remarks = Vec::new();
    match history.iter().rev().find_map(|record| record.score.as_ref()) {
        None => remarks
            .push("No event happened in this checkout: the score is as the file has it".into()),
        Some(last) if *last != written.to_string() && *last != now.to_string() => {
            remarks.push(format!(
                "Since then it went from {last} to {written}, by hand or in another checkout"
            ));
        }
        Some(_) => {}
    }
    if let Some(last) = standing.last
        && now != written
    {
        remarks.push(format!(
            "Idle for {} days, it has decayed from {written} to {now}",
            at.today().days_since(last)
        ));
    }
    let idle = project.ledger.activity(&lesson.entry.id(), lesson.entry).idle_sessions;
    if idle > 0 && matches!(written, Score::Track(_)) {
        remarks.push(format!("Sessions since its last event: {idle}"));
    }
    remarks
}
