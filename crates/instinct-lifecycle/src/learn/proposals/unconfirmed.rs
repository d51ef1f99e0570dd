//! What the user has said and nobody has recorded yet, worded for an agent.

use std::{cmp::Reverse, fmt};

use instinct_text::own_question;

use super::{
    queue::{Queue, Record},
    recorded,
};
use crate::{
    learn::config::Config,
    model::{at::At, kinds::Kinds, proposal::ProposalType, wording::Wording},
    project::{Project, draft::Draft},
};

/// More would crowd out what has been confirmed.
const MOST_TOLD: usize = 5;

/// A pending proposal in the user's words.
pub(crate) struct Said {
    pub(crate) number: u32,
    words: String,
}

impl fmt::Display for Said {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\" (proposal {})", self.words, self.number)
    }
}

/// The lines for a session's context, the latest first.
pub(crate) fn lines(project: &Project, at: &At) -> Vec<String> {
    let is_instruction = |record: Record<'_>| {
        matches!(record.kind(), ProposalType::Correction | ProposalType::Preference)
    };
    latest(project, at, |_| true, is_instruction).iter().map(Said::to_string).collect()
}

/// What was heard in this session, unless the settings forbid asking for it.
pub(crate) fn to_ask_for(project: &Project, at: &At) -> Vec<Said> {
    let Some(session) = &at.session else { return Vec::new() };
    latest(project, at, |config| config.ask_at_turn_end, |record| record.is_from(session))
}

/// The question for the end of a turn.
pub(crate) fn question(unrecorded: &[Said], wording: Wording) -> String {
    let list: String = unrecorded.iter().map(|said| format!("- {said}\n")).collect();
    let how = wording.pick("as a rule", "with `instinct correct RULE --because REASON`");
    format!(
        "{} the user said this, and it is not recorded yet:\n{list}If it should hold in later \
         sessions, record it in your own words {how}, with a guard where one fits. If not, just \
         finish. This is asked only once.",
        own_question::OPENING
    )
}

/// It leaves out what a loaded rule already says, and what git brought: this user may never have
/// said that.
fn latest(
    project: &Project,
    at: &At,
    is_allowed: impl Fn(&Config) -> bool,
    is_wanted: impl Fn(Record<'_>) -> bool,
) -> Vec<Said> {
    let Ok(queue) = Queue::read(project, at) else { return Vec::new() };
    let mut found: Vec<_> = queue
        .waiting()
        .filter(|(_, record)| record.said().is_some() && is_wanted(*record))
        .collect();
    let is_on = |config: Config| config.enabled && config.auto_suggest && is_allowed(&config);
    if found.is_empty() || !Config::read(project).is_ok_and(is_on) {
        return Vec::new();
    }
    let tracked = Queue::tracked(project, at);
    let brought: foldhash::HashSet<_> =
        tracked.records().map(|(_, record)| (record.pattern(), record.said())).collect();
    found.retain(|(_, record)| !brought.contains(&(record.pattern(), record.said())));
    let Ok(mut draft) = Draft::open(project, Kinds::default(), at) else { return Vec::new() };
    found.sort_by_cached_key(|(index, record)| Reverse((record.said(), *index)));
    found
        .into_iter()
        .filter(|(_, record)| recorded::holder(&mut draft, record.pattern()).is_none())
        .take(MOST_TOLD)
        .map(|(index, record)| Said { number: queue.number(index), words: record.pattern().into() })
        .collect()
}
