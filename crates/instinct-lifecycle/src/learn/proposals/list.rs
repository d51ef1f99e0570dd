//! What waits, and what has been applied.

use instinct_md::{Dialect, internal::one_line};
use serde::Serialize;

use super::queue::Queue;
use crate::{
    learn::config::Config,
    model::{
        at::At,
        error::Error,
        kinds::Kinds,
        proposal::{Proposal, ProposalStatus},
    },
    project::{
        Project,
        daily_note::{EXTRACTED, day_of},
        draft::Draft,
        layout::DAILY_NOTES,
    },
};

/// Proposals, in the order of their file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Proposals {
    /// Those asked for.
    pub proposals: Vec<Proposal>,
    /// With the applied ones, what the daily notes tell of.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub extracted: Vec<Extracted>,
}

/// A daily note's line about a lesson that was put somewhere for good.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Extracted {
    /// The note.
    pub path: String,
    /// The lesson, an arrow and its destination.
    pub text: String,
}

/// The proposals that wait for review.
pub(crate) fn pending_proposals(project: &Project, at: &At) -> Result<Proposals, Error> {
    Ok(Proposals { proposals: proposals(project, ProposalStatus::Pending, at)?, extracted: vec![] })
}

/// The proposals that were accepted, and the daily notes' lines about extracted patterns.
pub(crate) fn applied_proposals(project: &Project, at: &At) -> Result<Proposals, Error> {
    let mut extracted = Vec::new();
    for note in project.source.read_tree(DAILY_NOTES, Dialect::Prose, &|p| day_of(p).is_some()) {
        let lines = note.text().lines().filter_map(|line| line.split_once(EXTRACTED));
        extracted.extend(
            lines.map(|(_, text)| Extracted { path: note.path().into(), text: one_line(text) }),
        );
    }
    Ok(Proposals { proposals: proposals(project, ProposalStatus::Applied, at)?, extracted })
}

fn proposals(project: &Project, status: ProposalStatus, at: &At) -> Result<Vec<Proposal>, Error> {
    let queue = Queue::read(project, at)?;
    let mut draft = Draft::open(project, Kinds::RULES, at)?;
    let wanted = queue.records().filter(|(_, record)| record.status() == Some(status));
    Ok(wanted.map(|(index, _)| queue.view(index, &mut draft)).collect())
}

/// How many wait for review: none, if their file cannot be read.
pub(crate) fn count_pending(project: &Project, at: &At) -> usize {
    Queue::read(project, at).map_or(0, |queue| queue.waiting().count())
}

/// A line for the context.
pub(crate) fn remark(project: &Project, at: &At) -> Option<String> {
    let count = count_pending(project, at);
    if count == 0 || !Config::read(project).ok()?.auto_suggest {
        return None;
    }
    let how = project.layout.wording.pick("", " with `instinct proposals`");
    Some(format!("Pending proposals, for the user to review{how}: {count}"))
}
