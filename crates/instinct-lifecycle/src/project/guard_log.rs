//! What has come of the calls that guards met in this checkout.

use std::collections::BTreeMap;

use foldhash::HashMap;
use instinct_core::{Day, Id};
use serde::{Deserialize, Serialize};

use super::{Project, files::Log};
use crate::model::{
    at::At,
    view::{GuardDay, GuardOutcomes},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Reminded,
    Paused,
    Overridden,
    Blocked,
}

/// One line of the log.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Encounter {
    pub(crate) day: Day,
    pub(crate) lesson: Id,
    pub(crate) verdict: Verdict,
    pub(crate) session: Option<String>,
    /// A hash of what the call would do, which ties an override to its pause.
    pub(crate) call: String,
    /// Whether it is a pause that no override has followed. Leaving a call undone is no event, so
    /// this is worked out on reading.
    #[serde(skip)]
    is_heeded: bool,
}

impl Encounter {
    #[cfg(feature = "guards")]
    pub(crate) fn new(lesson: Id, verdict: Verdict, call: String, at: &At) -> Self {
        let session = at.session.clone();
        Self { day: at.today(), lesson, verdict, session, call, is_heeded: false }
    }

    pub(crate) fn count_in(&self, outcomes: &mut GuardOutcomes) {
        match self.verdict {
            Verdict::Reminded => outcomes.reminded += 1,
            Verdict::Paused => outcomes.paused += 1,
            Verdict::Overridden => outcomes.overridden += 1,
            Verdict::Blocked => outcomes.blocked += 1,
        }
        outcomes.heeded += usize::from(self.is_heeded);
    }

    /// Whether it is from this session or one of its subagents or, with no session, from this day.
    fn is_from(&self, at: &At) -> bool {
        match (&at.session, &self.session) {
            (None, _) => self.day == at.today(),
            (Some(ours), Some(its)) => its == ours || super::files::is_below(its, ours),
            (Some(_), None) => false,
        }
    }
}

/// The encounters that are kept, oldest first.
pub(crate) struct GuardLog(pub(crate) Vec<Encounter>);

impl GuardLog {
    pub(crate) fn read(project: &Project) -> Self {
        let mut all: Vec<Encounter> = Log::Guards.read(&*project.source.stored);
        let mut standing_pauses = HashMap::default();
        for (index, encounter) in all.iter().enumerate() {
            let key = (&encounter.lesson, &encounter.session, &encounter.call);
            match encounter.verdict {
                Verdict::Paused => _ = standing_pauses.insert(key, index),
                Verdict::Overridden => _ = standing_pauses.remove(&key),
                Verdict::Reminded | Verdict::Blocked => {}
            }
        }
        let heeded: Vec<usize> = standing_pauses.into_values().collect();
        for index in heeded {
            all[index].is_heeded = true;
        }
        Self(all)
    }

    /// A lesson's encounters, under its earlier ids too.
    fn of(&self, project: &Project, lesson: &Id) -> impl Iterator<Item = &Encounter> {
        let ids = project.ledger.ids(lesson);
        self.0.iter().filter(move |encounter| ids.contains(&encounter.lesson))
    }

    /// A lesson's outcomes in all, and for each day that had any.
    pub(crate) fn outcomes(
        &self,
        project: &Project,
        lesson: &Id,
    ) -> (GuardOutcomes, Vec<GuardDay>) {
        let mut total = GuardOutcomes::default();
        let mut days = BTreeMap::new();
        for encounter in self.of(project, lesson) {
            encounter.count_in(&mut total);
            encounter.count_in(days.entry(encounter.day).or_default());
        }
        (total, days.into_iter().map(|(date, outcomes)| GuardDay { date, outcomes }).collect())
    }

    /// Whether the lesson paused this session, and was never overridden in it.
    pub(crate) fn was_heeded(&self, project: &Project, lesson: &Id, at: &At) -> bool {
        let ours: Vec<_> = self.of(project, lesson).filter(|seen| seen.is_from(at)).collect();
        ours.iter().any(|seen| seen.is_heeded)
            && !ours.iter().any(|seen| seen.verdict == Verdict::Overridden)
    }
}
