//! What each choice does.

use super::{Choice, Question};
use crate::{
    learn::proposals::{Accept, Triage},
    model::{
        command::{AddGuard, BothHold, Command, Evidence, Hold, Merge, Promote, Ref},
        error::Error,
        view::EntryView,
    },
    project::{
        Project,
        select::{self, Wanted},
    },
};

/// One transaction.
pub(crate) enum Effect {
    Triage(Triage),
    Run(Vec<Command>),
    ArchiveStale(Ref),
    DismissGuards,
}

/// `question` must be one of `project` as it stands, since it may name a lesson by its line.
pub(crate) fn of(project: &Project, question: &Question, choice: Choice) -> Result<Effect, Error> {
    if !question.choices.contains(&choice) {
        return Err(not_offered());
    }
    if let Some(proposal) = &question.proposal {
        return Ok(Effect::Triage(match choice {
            Choice::Accept => Triage::Accept(Accept::new(proposal.number)),
            _ => Triage::Dismiss(proposal.number),
        }));
    }
    let names: Vec<_> = question.lessons.iter().map(|lesson| name(project, lesson)).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let command = match (choice, &names[..]) {
        (Choice::Accept, &[lesson]) => {
            let guards = question.guards.iter();
            let add = guards.map(|guard| AddGuard::new(lesson, guard.clone()).into());
            return Ok(Effect::Run(add.collect()));
        }
        (Choice::Dismiss, _) => return Ok(Effect::DismissGuards),
        (Choice::Archive, &[lesson]) => return Ok(Effect::ArchiveStale(lesson.into())),
        (Choice::Promote, &[lesson]) => Command::Promote(Promote::new(lesson)),
        (Choice::Hold, &[lesson]) => Command::Hold(Hold::new(lesson, "held back in a review")),
        (Choice::Confirm, &[lesson]) => Command::Confirm(Evidence::new(lesson)),
        (Choice::KeepFirst, &[_, other]) | (Choice::KeepSecond, &[other, _]) => {
            Command::Forget(other.into())
        }
        (Choice::MergeIntoFirst, &[kept, other]) | (Choice::MergeIntoSecond, &[other, kept]) => {
            Command::Merge(Merge::new(kept, other))
        }
        (Choice::BothHold, &[first, second]) => Command::BothHold(BothHold::new(first, second)),
        _ => return Err(not_offered()),
    };
    Ok(Effect::Run(vec![command]))
}

pub(crate) fn not_offered() -> Error {
    Error::invalid("that is no answer to this question", "give one of its choices")
}

/// A reference to just this lesson: its id, else its text, else its place.
fn name(project: &Project, lesson: &EntryView) -> String {
    let is_unique = |name: &String| {
        let found = select::matching(project.lessons(), &name.as_str().into(), Wanted::ANY);
        matches!(found[..], [one] if one.path == lesson.path && one.line == lesson.line)
    };
    let lasting = [lesson.id.to_string(), lesson.text.clone()].into_iter().find(is_unique);
    lasting.unwrap_or_else(|| format!("{}:{}", lesson.path, lesson.line))
}
