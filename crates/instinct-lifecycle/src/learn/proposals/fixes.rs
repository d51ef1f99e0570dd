//! Fixes that recur become proposals of instincts, each with a guard.

use instinct_core::{Guard, Kind};
use instinct_text::Statement;

use super::queue::{Queue, Record, label};
use crate::{
    learn::fixes::{Fix, Known},
    model::{
        at::At,
        code::Code,
        command::Destination,
        error::Error,
        kinds::Kinds,
        proposal::{Certainty, Proposal, ProposalStatus, ProposalType},
    },
    project::{Project, draft::Draft, plan::Plan},
    rules::guarded,
};

/// How many fixes wait for review at once.
const MAX_PENDING: usize = 5;
const GUARD: &str = "Guard";
const EXCEPT: &str = "Except";
const LEVEL: &str = "Level";

/// The guard that a proposal would give its lesson.
pub(super) fn guard_of(record: Record<'_>) -> Option<Guard> {
    let value = |label| record.0.values(label).next();
    let mut guard = Guard::default().command(unquoted(value(GUARD)?));
    guard.level = value(LEVEL).and_then(|level| level.parse().ok());
    Some(record.0.values(EXCEPT).map(unquoted).fold(guard, Guard::except))
}

fn unquoted(code: &str) -> &str {
    code.trim_matches('`')
}

/// The proposal about the same failing command, whatever became of it.
fn find(queue: &Queue, fix: &Fix) -> Option<usize> {
    let guard = fix.guard();
    let is_it = |record| guard_of(record).is_some_and(|own| own.has_same_target(&guard));
    queue.records().find(|(_, record)| is_it(*record)).map(|(index, _)| index)
}

pub(crate) fn is_dismissed(project: &Project, fix: &Fix, at: &At) -> bool {
    let Ok(queue) = Queue::read(project, at) else { return false };
    find(&queue, fix).is_some_and(|i| queue.record(i).status() == Some(ProposalStatus::Dismissed))
}

fn pending(queue: &Queue) -> Vec<usize> {
    let waits = |record: Record<'_>| {
        record.status() == Some(ProposalStatus::Pending) && guard_of(record).is_some()
    };
    queue.records().filter(|(_, record)| waits(*record)).map(|(index, _)| index).collect()
}

/// Proposes the fixes that are new, brings the counts of the others up to date, and gives all
/// that are pending.
pub(crate) fn plan_fixes(
    project: &Project,
    due: &[Known],
    at: &At,
) -> Result<(Plan, Vec<Proposal>), Error> {
    let mut draft = Draft::open(project, Kinds::RULES, at)?;
    let mut queue = Queue::read(project, at)?;
    for known in due {
        let waiting = pending(&queue);
        let index = match find(&queue, &known.fix) {
            Some(i) if waiting.contains(&i) && queue.record(i).pattern() == known.fix.advice => i,
            None if waiting.len() < MAX_PENDING => open(&mut draft, &mut queue, &known.fix),
            _ => continue,
        };
        let (failed, sessions) = (known.failed(), known.sessions_fixed());
        let evidence = format!(
            "`{}` failed in {failed} of {} calls, and this fixed it in {sessions} sessions",
            known.fix.command,
            failed + known.worked(),
        );
        queue.section(index).set(label::REASON, &evidence);
    }
    let proposals = pending(&queue).into_iter().map(|i| queue.view(i, &mut draft)).collect();
    queue.write(&mut draft)?;
    Ok((draft.finish()?, proposals))
}

fn open(draft: &mut Draft<'_>, queue: &mut Queue, fix: &Fix) -> usize {
    let index = queue.open(draft, &fix.advice, ProposalType::Workaround, None);
    let section = queue.section(index);
    section.set(label::CONFIDENCE, &Certainty::High.to_string());
    section.push(label::DESTINATION, &Destination::Instinct.to_string());
    for (part, value) in fix.guard().parts() {
        match part {
            "level" => section.push(LEVEL, value),
            "except" => section.push(EXCEPT, &format!("`{value}`")),
            _ => section.push(GUARD, &format!("`{value}`")),
        }
    }
    draft.did(Code::Proposed, format!("Added proposal {}: {}", queue.number(index), fix.advice));
    index
}

/// Gives an accepted proposal's guard to the instinct or rule that now holds its `lesson`.
pub(super) fn give_guard(draft: &mut Draft<'_>, lesson: &str, guard: &Guard) {
    let statement = Statement::new(lesson, None);
    let instinct = draft.same(&statement, Kind::Instinct).first().copied();
    let Some(key) = super::recorded::holder(draft, lesson).or(instinct) else { return };
    let new = guarded::lacking(draft.lesson(key).entry, std::slice::from_ref(guard));
    // Only the command line's `guard add` may block, and only on a rule.
    if !new.is_empty() && !guard.blocks() {
        let message = format!("Guarded {}: {}", draft.lesson(key), guarded::describe_all(&new));
        draft.did(Code::GuardAdded, message);
        draft.update(key, |entry| entry.details_mut().guards.extend(new));
    }
}
