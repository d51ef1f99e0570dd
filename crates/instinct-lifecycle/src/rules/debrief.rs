//! The end of a session: its commands, then the upkeep of the coach file.

use instinct_core::{Entry, Event, Format, Reason, Score, Tally};

use super::{
    admit,
    evidence::{self, Sighting},
    grounding, promote, sweep,
};
use crate::{
    model::{
        code::Code,
        command::{Command, Debrief, DebriefPart, DebriefStep, Hold, Promote},
        error::Error,
        kinds::Kinds,
        outcome::{Notice, Outcome},
    },
    project::{
        Project, draft::Draft, guard_log::GuardLog, ledger::Record, plan::Plan, select::Wanted,
    },
};

/// What the user said or does needs no test run behind it.
const TRUSTED_ORIGINS: [&str; 2] = ["correction", "workflow"];

/// Whether the coach file, if there is one, has no stamp or enough commits since it.
pub(crate) fn sweep_is_due(project: &Project, commits: u32) -> bool {
    let coach = project.documents().find(|file| file.dialect() == Format::Coach.into());
    let Some(coach) = coach else { return false };
    let is_in_use = coach.obstacle().is_none() && !coach.items().is_empty();
    is_in_use && (coach.swept_at().is_none() || commits >= project.policy().sweep_after_commits)
}

pub(crate) fn kinds(debrief: &Debrief) -> Kinds {
    let upkeep = Kinds::INSTINCTS | Kinds::RULES | Kinds::ARCHIVE;
    debrief.steps.iter().fold(upkeep, |all, step| all | step.command.kinds())
}

/// Gives each step to `run`, does the upkeep, and sums it all up in one line.
pub(crate) fn apply(
    draft: &mut Draft<'_>,
    debrief: &Debrief,
    commits: u32,
    run: fn(&mut Draft<'_>, &Command) -> Result<(), Error>,
) -> Result<String, Error> {
    draft.promotes_tallies = true;
    // This comes first, so that a violation among the steps replaces it.
    if debrief.only != Some(DebriefPart::Docs) {
        confirm_heeded(draft)?;
    }
    for (index, step) in debrief.steps.iter().enumerate() {
        if !is_asked_for(debrief, step) {
            continue;
        }
        if is_trusted(step) {
            run(draft, &step.command).map_err(|error| error.in_batch(index))?;
        } else {
            let what = step.command.describe();
            let message = format!("Skipped command {}, which is unverified: {what}", index + 1);
            draft.notice(Code::Unverified, message);
        }
    }
    let taken_back = confirmations_taken_back(draft);
    let mut swept_from = None;
    if debrief.only != Some(DebriefPart::Docs) {
        let spared = upkeep(draft)?;
        if !debrief.no_sweep && sweep_is_due(draft.project, commits) {
            swept_from = Some(draft.outcome.actions.len());
            sweep::coach(draft, &spared)?;
            grounding::touched_sections(draft);
            draft.did(Code::Swept, "Swept the coach file".into());
        }
    }
    Ok(summary(&draft.outcome, taken_back, swept_from))
}

/// A pause that the session heeded is its ✓ for a coach lesson. Other scores ask whether a guess
/// is true, which obeying it does not show.
fn confirm_heeded(draft: &mut Draft<'_>) -> Result<(), Error> {
    let log = GuardLog::read(draft.project);
    for key in draft.keys(|lesson| {
        tally(lesson.entry).is_some()
            && draft.is_writable(lesson.key)
            && log.was_heeded(draft.project, &lesson.entry.id(), draft.at)
    }) {
        evidence::apply(draft, key, Event::Confirmed, &Sighting::default())?;
    }
    Ok(())
}

/// The plan, whose summary ends with the files that it changes.
pub(crate) fn finish(draft: Draft<'_>, summary: &str) -> Result<Plan, Error> {
    let mut plan = draft.finish()?;
    let changed = &plan.outcome.changed;
    let files = if changed.is_empty() { "no change".into() } else { changed.join(", ") };
    plan.outcome.summary = Some(format!("{summary} → {files}"));
    Ok(plan)
}

/// The commands that a debrief does not skip.
#[cfg(feature = "learn")]
pub(crate) fn applied(debrief: &Debrief) -> impl Iterator<Item = &Command> {
    let steps = debrief.steps.iter().filter(|step| is_asked_for(debrief, step) && is_trusted(step));
    steps.map(|step| &step.command)
}

/// The commands of the steps that are not skipped, to be adjusted before they run.
#[cfg(feature = "store")]
pub(crate) fn applied_mut(debrief: &mut Debrief) -> Vec<&mut Command> {
    let runs = |step| is_asked_for(debrief, step) && is_trusted(step);
    let runs: Vec<_> = debrief.steps.iter().map(runs).collect();
    let steps = debrief.steps.iter_mut().zip(runs);
    steps.filter_map(|(step, runs)| runs.then_some(&mut step.command)).collect()
}

fn is_asked_for(debrief: &Debrief, step: &DebriefStep) -> bool {
    let is_doc = matches!(step.command, Command::DocAdd(_) | Command::DocIndex(_));
    debrief.only.is_none_or(|only| is_doc == (only == DebriefPart::Docs))
}

fn is_trusted(step: &DebriefStep) -> bool {
    let vouches = |origin: &String| {
        TRUSTED_ORIGINS.iter().any(|known| known.eq_ignore_ascii_case(origin.trim()))
    };
    step.verified || step.origin.as_ref().is_some_and(vouches)
}

/// Vetoes the promotion and the pruning of a lesson, with a `NOTE:` that says why.
pub(crate) fn hold(draft: &mut Draft<'_>, hold: &Hold) -> Result<(), Error> {
    let key = draft.select(&hold.lesson, Wanted::INSTINCT)?;
    let note = hold.note.trim_start();
    let note = admit::required("note", note.strip_prefix("NOTE:").unwrap_or(note))?;
    draft.update(key, |entry| entry.details_mut().decision = Some(note));
    draft.did(Code::Held, format!("Held {} back from promotion and pruning", draft.lesson(key)));
    draft.report(key);
    Ok(())
}

fn tally(entry: &Entry) -> Option<Tally> {
    if let Some(Score::Tally(tally)) = entry.score { Some(tally) } else { None }
}

/// Promotes the proven and flags the failing. It returns those that this session was first to flag.
fn upkeep(draft: &mut Draft<'_>) -> Result<Vec<usize>, Error> {
    // Each violation has raised its own flag, which a later command may have answered.
    draft.outcome.notices.retain(|notice| !notice.is(Code::NeedsRewriting));
    let mut spared = Vec::new();
    for key in draft.keys(|lesson| {
        tally(lesson.entry).is_some() && !lesson.is_held() && draft.is_writable(lesson.key)
    }) {
        let lesson = draft.lesson(key);
        if evidence::is_ready(draft, key) {
            promote::instinct(draft, key, &Promote::default())?;
        } else if let Some(now) = tally(lesson.entry)
            && now.needs_rewriting()
        {
            let command = format!(" with `instinct rewrite {} TEXT`", lesson.entry.id());
            let how = draft.wording().pick("", &command);
            let score = Score::Tally(now);
            let message =
                format!("{lesson} stands at {score}: reword it{how}, or a sweep archives it");
            draft.notice(Code::NeedsRewriting, message);
            if is_newly_failing(draft, key, now) {
                spared.push(key);
            }
        }
    }
    Ok(spared)
}

fn is_newly_failing(draft: &Draft<'_>, key: usize, now: Tally) -> bool {
    if !draft.stored(key).and_then(tally).is_some_and(Tally::needs_rewriting) {
        return true;
    }
    // The session may have recorded the violation before its debrief.
    let history = draft.project.ledger.history(&draft.lesson(key).entry.id());
    let mut events = history.iter().rev().filter(|record| record.reason.is_some());
    let Some(ours) = events.next() else { return false };
    if !ours.is_from(draft.at) {
        return false;
    }
    let was_last_violated = match events.next() {
        Some(earlier) => matches!(earlier.reason, Some(Reason::Violated | Reason::Replaced)),
        None => now.confirmed == 0,
    };
    let was_losing = now.violated(now.violated.saturating_sub(1)).is_losing();
    ours.reason == Some(Reason::Replaced) || !(was_losing && was_last_violated)
}

/// How many of this debrief's own confirmations a later violation in it has replaced.
fn confirmations_taken_back(draft: &Draft<'_>) -> usize {
    let has = |history: &[Record], reason| {
        history.iter().any(|record| record.reason == Some(reason) && record.is_from(draft.at))
    };
    let taken_back = draft.lessons().filter(|lesson| {
        let was_confirmed =
            |was: &Entry| has(&draft.project.ledger.history(&was.id()), Reason::Followed);
        tally(lesson.entry).is_some()
            && has(&draft.ledger.history(&lesson.entry.id()), Reason::Replaced)
            && !draft.stored(lesson.key).is_some_and(was_confirmed)
    });
    taken_back.count()
}

fn summary(outcome: &Outcome, taken_back: usize, swept_from: Option<usize>) -> String {
    let count = |notices: &[Notice], codes: &[Code]| {
        notices.iter().filter(|n| codes.iter().any(|code| n.is(*code))).count()
    };
    let did = |codes: &[Code]| count(&outcome.actions, codes);
    let confirmed = did(&[Code::Confirmed]).saturating_sub(taken_back);
    let mut parts = vec![format!("Coach: ✓+{confirmed} ✗+{}", did(&[Code::Contradicted]))];
    let counts = [
        (did(&[Code::Added]), "new", "new"),
        (did(&[Code::Reworded]), "rewritten", "rewritten"),
        (did(&[Code::RuleAdded, Code::RuleRepeated, Code::Replaced]), "rule", "rules"),
        (did(&[Code::Logged]), "discovery", "discoveries"),
        (did(&[Code::Promoted]), "promotion", "promotions"),
        (did(&[Code::DocAdded, Code::DocUpdated]), "solution doc", "solution docs"),
        (did(&[Code::LearningAdded, Code::LearningUpdated]), "learning doc", "learning docs"),
    ];
    for (count, one, many) in counts {
        if count > 0 {
            parts.push(format!("{count} {}", if count == 1 { one } else { many }));
        }
    }
    let skipped = count(&outcome.notices, &[Code::Unverified]);
    if skipped > 0 {
        parts.push(format!("skipped (unverified): {skipped}"));
    }
    if let Some(sweep) = swept_from.and_then(|first| outcome.actions.get(first..)) {
        parts.push(format!(
            "mini-3S: {} pruned, {} merged by the periodic sweep",
            count(sweep, &[Code::Pruned]),
            count(sweep, &[Code::Merged])
        ));
    }
    parts.join(" · ")
}

#[cfg(feature = "store")]
pub(crate) fn commit_message(branch: &str, outcome: &Outcome) -> String {
    let swept = outcome.actions.iter().any(|action| action.is(Code::Swept));
    format!("coach: capture lessons from {branch} session{}", if swept { " (+sweep)" } else { "" })
}
