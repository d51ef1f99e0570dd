//! When each lesson was needed in this checkout: the times that the work at hand called it up.

use foldhash::HashMap;
use instinct_core::{Day, Id};
use serde::{Deserialize, Serialize};

use super::{Project, files::Log};

/// What called a lesson up. The start of a session tells of no need, and is not among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Occasion {
    Prompt,
    /// A prompt, when the agent had the lesson already: from its host, or from the session's start.
    Known,
    Failure,
    File,
}

/// One line of the log.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Recall {
    pub(crate) day: Day,
    pub(crate) lesson: Id,
    #[serde(rename = "for")]
    pub(crate) occasion: Occasion,
}

/// The recalls that are kept, by the id that their lesson had then.
pub(crate) struct RecallLog(HashMap<Id, Vec<Recall>>);

impl RecallLog {
    pub(crate) fn read(project: &Project) -> Self {
        let mut by_lesson: HashMap<_, Vec<_>> = HashMap::default();
        for recall in Log::Recalls.read::<Recall>(&*project.source.stored) {
            by_lesson.entry(recall.lesson.clone()).or_default().push(recall);
        }
        Self(by_lesson)
    }

    /// In no order.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Recall> {
        self.0.values().flatten()
    }

    /// A lesson's recalls, under its earlier ids too.
    pub(crate) fn of(&self, project: &Project, lesson: &Id) -> Vec<&Recall> {
        if self.0.is_empty() {
            return Vec::new();
        }
        if !project.ledger.knows(lesson) {
            return self.0.get(lesson).into_iter().flatten().collect();
        }
        project.ledger.ids(lesson).iter().filter_map(|id| self.0.get(id)).flatten().collect()
    }
}
