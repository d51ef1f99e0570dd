//! Finds all that needs a person's decision.

pub(crate) mod effect;
mod question;

use camino::Utf8Path;
use foldhash::HashMap;
use instinct_core::{Guard, Kind, Scope};
use instinct_text::Verdict;

pub use self::question::{Choice, Question, Topic};
use super::conflicts;
use crate::{
    guard::suggest::suggest,
    learn::proposals::list::pending_proposals,
    model::{at::At, error::Error, kinds::Kinds},
    project::{Project, draft::Draft, layout::BORROWED, lesson::Lesson},
    rules::{promote, sweep},
};

/// The questions in the order of their topics, or `only` those of one.
pub(crate) fn questions(
    project: &Project,
    only: Option<Topic>,
    at: &At,
) -> Result<Vec<Question>, Error> {
    let wants = |topic| only.is_none_or(|only| only == topic);
    let draft = Draft::open(project, Kinds::ALL, at)?;
    let about = |topic, key, choices: &[Choice]| {
        Question::new(topic, vec![draft.view(draft.lesson(key))], choices)
    };
    let mut questions = Vec::new();
    if wants(Topic::Proposal) {
        for proposal in pending_proposals(project, at)?.proposals {
            let bare = Question::new(Topic::Proposal, vec![], &[Choice::Accept, Choice::Dismiss]);
            questions.push(Question { proposal: Some(proposal), ..bare });
        }
    }
    if wants(Topic::Guard) {
        questions.extend(guards(project, at));
    }
    if wants(Topic::Conflict) || wants(Topic::Copy) {
        let pairs = conflicts::pairs(project).into_iter();
        let pairs = pairs.filter_map(|(lessons, verdict)| pair(project, lessons, verdict, at));
        let (conflicts, copies): (Vec<_>, Vec<_>) =
            pairs.partition(|question| question.topic == Topic::Conflict);
        questions.extend(conflicts.into_iter().chain(copies));
    }
    for key in promote::ready(&draft) {
        let mut question = about(Topic::Promotion, key, &[Choice::Promote]);
        question.choices.extend(draft.lesson(key).is(Kind::Instinct).then_some(Choice::Hold));
        questions.push(question);
    }
    for key in draft.keys(|lesson| sweep::is_stale(&draft, lesson)) {
        questions.push(about(Topic::Stale, key, &[Choice::Confirm, Choice::Archive]));
    }
    questions.retain(|question| wants(question.topic));
    Ok(questions)
}

/// A lesson's guards are one question, since one that has any is suggested no more.
fn guards(project: &Project, at: &At) -> Vec<Question> {
    let suggestions = suggest(project).suggestions;
    let mut by_place: HashMap<_, Vec<Guard>> = HashMap::default();
    for found in &suggestions {
        by_place.entry((found.path.as_str(), found.line)).or_default().push(found.guard.clone());
    }
    let mut questions = Vec::new();
    for lesson in project.lessons() {
        if let Some(guards) = by_place.remove(&(lesson.path, lesson.line)) {
            let lessons = vec![project.view(lesson, at)];
            let bare = Question::new(Topic::Guard, lessons, &[Choice::Accept, Choice::Dismiss]);
            questions.push(Question { guards, ..bare });
        }
    }
    questions
}

fn pair(project: &Project, pair: [Lesson<'_>; 2], verdict: Verdict, at: &At) -> Option<Question> {
    let [first, second] = pair;
    let lessons = pair.map(|lesson| project.view(lesson, at)).into();
    if verdict == Verdict::Conflict {
        let choices = [Choice::KeepFirst, Choice::KeepSecond, Choice::BothHold];
        return Some(Question::new(Topic::Conflict, lessons, &choices));
    }
    // Each host reads a file of its own, so such files repeat each other on purpose.
    if first.is_found() && second.is_found() && first.path != second.path {
        return None;
    }
    // The team needs the project's rule, and the user's other projects need the global one.
    if first.across_scopes(&second).is_some_and(|(own, _)| own.is(Kind::Rule)) {
        return None;
    }
    let choices = [
        way_to_keep(&first, &second, Choice::MergeIntoFirst, Choice::KeepFirst),
        way_to_keep(&second, &first, Choice::MergeIntoSecond, Choice::KeepSecond),
        (verdict == Verdict::Similar).then_some(Choice::BothHold),
    ];
    let choices: Vec<_> = choices.into_iter().flatten().collect();
    Some(Question::new(Topic::Copy, lessons, &choices))
}

/// How `kept` can take the place of its `copy`: by a merge if one is possible, else by a deletion.
fn way_to_keep(
    kept: &Lesson<'_>,
    copy: &Lesson<'_>,
    merge: Choice,
    delete: Choice,
) -> Option<Choice> {
    // A rule never becomes a guess again.
    if kept.is(Kind::Instinct) && copy.is(Kind::Rule) {
        return None;
    }
    // Other projects still need a global lesson.
    if kept.scope != copy.scope {
        return (copy.scope == Scope::Project).then_some(delete);
    }
    let is_private = copy.is_found() && Utf8Path::new(copy.path).is_absolute();
    let is_borrowed = kept.path == BORROWED || copy.path == BORROWED;
    Some(if is_private || is_borrowed { delete } else { merge })
}
