//! Whether the lesson in a user's words has been recorded, though in other words.

use std::collections::BTreeSet;

use instinct_core::{Entry, Kind};
use instinct_text::{Statement, Verdict, terms};

use super::queue::{Queue, Record, label};
use crate::{
    model::{at::At, code::Code, proposal::ProposalStatus},
    project::draft::Draft,
};

/// A lesson that comes so soon after an instruction is likely to be the answer to it.
const SOON_SECONDS: i64 = 15 * 60;
/// Words that mark an instruction, and say nothing of its subject.
const FRAMING: &str = "again already always avoid dont ever forward future going instead never \
    now please prefer remember said stop told use using";
/// Words that lessons on quite different things have in common.
const EVERYDAY: &str = "add after before change check code codebase file first keep make new \
    project put repo repository run test work write";

/// The terms that tell what a text is about.
fn subject(text: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    terms(text, |term| _ = found.insert(term.to_owned()));
    terms(FRAMING, |term| _ = found.remove(term));
    found
}

/// The rule, in whichever file, that says all that `words` do. One that is merely like them may
/// differ in just the word that matters.
pub(super) fn holder(draft: &mut Draft<'_>, words: &str) -> Option<usize> {
    let entry = Entry::new(Kind::Rule.default_format(), words.to_owned());
    draft.covering_rule(&entry).or_else(|| draft.covering_found(&entry)).or_else(|| {
        let alike = draft.like(&Statement::new(words, None));
        let holds = |(key, verdict): &(usize, Verdict)| {
            let rule = draft.lesson(*key);
            *verdict != Verdict::Conflict
                && rule.is(Kind::Rule)
                && subject(&rule.entry.text) == subject(words)
        };
        alike.into_iter().find(holds).map(|(key, _)| key)
    })
}

/// Closes the proposals in the user's words that the lesson at `key` records. Trouble with their
/// file leaves them open, and is no reason to refuse the lesson.
pub(crate) fn close(draft: &mut Draft<'_>, key: usize) {
    let lesson = draft.lesson(key);
    if !lesson.is_advice() || !draft.is_live(key) {
        return;
    }
    let mut queue = Queue::in_draft(draft);
    let closed = answered(&queue, lesson.entry, draft.at);
    if closed.is_empty() {
        return;
    }
    let id = lesson.entry.id();
    let mut numbers = Vec::new();
    for index in closed {
        numbers.push(queue.number(index));
        let section = queue.section(index);
        section.set(label::STATUS, &ProposalStatus::Applied.to_string());
        section.set(label::RECORDED, id.as_str());
    }
    if queue.write(draft).is_ok() {
        for number in numbers {
            draft.did(Code::Applied, format!("Closed proposal {number}, which this records"));
        }
    }
}

/// Every proposal that shares most of its subject with the lesson. Failing that, the likeliest
/// of those that were only just heard and share a telling word with it.
fn answered(queue: &Queue, lesson: &Entry, at: &At) -> Vec<usize> {
    let statement = Statement::new(&lesson.text, None);
    let ours = subject(&format!("{} {}", lesson.trigger.as_deref().unwrap_or(""), lesson.text));
    let everyday = subject(EVERYDAY);
    let (mut clear, mut likely) = (Vec::new(), Vec::new());
    for (index, record) in queue.waiting().filter(|(_, record)| record.said().is_some()) {
        let verdict = Statement::new(record.pattern(), None).compare(&statement);
        if verdict == Some(Verdict::Conflict) {
            continue;
        }
        let theirs = subject(record.pattern());
        let shared = ours.intersection(&theirs).count();
        // Two thirds of the shorter, or more, since a rewording drops some words and adds others.
        let is_most = shared >= 2 && 3 * shared >= 2 * ours.len().min(theirs.len());
        let is_own = at.session.as_deref().is_some_and(|session| record.is_from(session));
        // Many hosts give an agent's commands no session.
        let may_be_own = is_own || at.session.is_none() && record.is_overheard();
        let is_telling = ours.intersection(&theirs).any(|term| !everyday.contains(term));
        let is_answer =
            is_telling && (may_be_own && is_recent(record, at) || is_own && shared >= 2);
        if is_most || verdict == Some(Verdict::Same) {
            clear.push(index);
        } else if is_answer {
            likely.push((shared, record.said(), index));
        }
    }
    if clear.is_empty() {
        clear.extend(likely.into_iter().max().map(|(.., index)| index));
    }
    clear
}

fn is_recent(record: Record<'_>, at: &At) -> bool {
    record.said().is_some_and(|said| at.now.unix() - said.unix() <= SOON_SECONDS)
}
