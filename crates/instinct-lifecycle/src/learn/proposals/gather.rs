//! Signals become proposals.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use instinct_md::internal::one_line;
use instinct_text::{Index, Statement, Verdict, digest, secrets};

use super::{
    queue::{Queue, label, session_digest},
    retention,
    review::check_skill,
};
use crate::{
    learn::config::Config,
    model::{
        at::At,
        code::Code,
        error::Error,
        kinds::Kinds,
        proposal::{Certainty, Proposal, ProposalAction, ProposalStatus, ProposalType},
        signal::{Signal, SignalKind},
    },
    project::{Project, draft::Draft, plan::Plan},
};

/// So many from one session are more likely noise than lessons.
const TOO_MANY: usize = 10;
const QUOTES_KEPT: usize = 20;
const FILES_KEPT: usize = 20;

/// Works out what `signals` add to the proposals, and gives the pending ones that they bear on.
/// A signal that has been counted before adds nothing. `files` are attached to new proposals.
///
/// # Errors
/// If the proposals or the settings cannot be read, or the rules were not loaded.
pub(crate) fn plan_proposals(
    project: &Project,
    signals: &[Signal],
    skill: Option<&str>,
    files: &[String],
    at: &At,
) -> Result<(Plan, Vec<Proposal>), Error> {
    check_skill(skill)?;
    let config = Config::read(project)?;
    let mut draft = Draft::open(project, Kinds::RULES, at)?;
    if let Some((code, why)) = reason_to_wait(&config, signals) {
        draft.notice(code, why);
        return Ok((draft.finish()?, Vec::new()));
    }
    let mut gathering = Gathering::new(Queue::read(project, at)?, config.learning_threshold);
    let mut by_session = BTreeMap::<&str, BTreeSet<usize>>::new();
    let mut held_back = 0;
    for signal in signals {
        if !signal.reach.lasts() || signal.advice.is_empty() {
            held_back += 1;
            continue;
        }
        let index = gathering.count(&draft, signal, skill, files);
        by_session.entry(session(signal)).or_default().insert(index);
    }
    let Gathering { mut queue, tallies, opened, .. } = gathering;
    for (index, tally) in &tallies {
        let seen = if at.is_unasked { retention::latest_seen(&tally.seen) } else { &tally.seen };
        queue.section(*index).set(label::SEEN, &seen.join(" "));
    }
    if at.is_unasked && !tallies.is_empty() {
        retention::trim(&mut queue, |index| tallies.contains_key(&index));
    }
    if opened > 0 {
        draft.did(Code::Proposed, format!("New proposals: {opened}"));
    }
    if tallies.len() > opened {
        draft.did(Code::Supported, format!("Proposals seen again: {}", tallies.len() - opened));
    }
    if held_back > 0 {
        draft.notice(Code::HeldBack, format!("Held back as one-off or generic: {held_back}"));
    }
    let is_pending = |index: &usize| queue.record(*index).status() == Some(ProposalStatus::Pending);
    for indices in by_session.values_mut() {
        indices.retain(is_pending);
    }
    let most = by_session.values().map(BTreeSet::len).max().unwrap_or(0);
    if most >= TOO_MANY {
        let warning = format!(
            "{most} proposals from one session are a lot: keep those that will matter again"
        );
        draft.notice(Code::ManyProposals, warning);
    }
    let indices: BTreeSet<_> = by_session.into_values().flatten().collect();
    let proposals: Vec<_> = indices.into_iter().map(|i| queue.view(i, &mut draft)).collect();
    for Proposal { number, action, rule, .. } in &proposals {
        if let (ProposalAction::Repeat, Some(rule)) = (action, rule) {
            let message =
                format!("Proposal {number} repeats the rule \"{rule}\", which is not working");
            draft.notice(Code::RuleNotWorking, message);
        }
    }
    queue.write(&mut draft)?;
    Ok((draft.finish()?, proposals))
}

fn reason_to_wait(config: &Config, signals: &[Signal]) -> Option<(Code, String)> {
    if !config.reflection_enabled {
        return Some((Code::Disabled, "Reflection is off in learning-config.json".into()));
    }
    let corrected = signals.iter().any(|signal| signal.kind == SignalKind::Correction);
    let least = config.min_signals_to_report;
    if corrected || signals.len() >= least {
        return None;
    }
    let why = format!("Nothing is proposed from fewer than {least} signals with no correction");
    Some((Code::TooFewSignals, why))
}

/// The hook and a transcript name a session alike, so what both saw counts once.
fn session(signal: &Signal) -> &str {
    signal.session.as_deref().unwrap_or(&signal.path)
}

/// The digests and the number of quotes of a proposal that has gained a signal.
struct Tally {
    seen: Vec<String>,
    quotes: usize,
}

struct Gathering {
    queue: Queue,
    threshold: usize,
    patterns: Index,
    /// The proposal that each digest was counted for.
    counted: HashMap<String, usize>,
    /// How often each session has said each thing so far.
    said: HashMap<String, usize>,
    tallies: BTreeMap<usize, Tally>,
    opened: usize,
}

impl Gathering {
    fn new(queue: Queue, threshold: usize) -> Self {
        let mut patterns = Index::default();
        let mut counted = HashMap::default();
        for (index, record) in queue.records().filter(|(_, record)| record.status().is_some()) {
            patterns.insert(index, Statement::new(record.pattern(), None));
            counted.extend(record.seen().map(|digest| (digest.to_owned(), index)));
        }
        Self {
            queue,
            threshold,
            patterns,
            counted,
            said: HashMap::default(),
            tallies: BTreeMap::new(),
            opened: 0,
        }
    }

    fn digest(&mut self, signal: &Signal) -> String {
        let words = format!("{}\n{}", session(signal), one_line(&signal.quote));
        let times = self.said.entry(words.clone()).or_default();
        *times += 1;
        digest::hex(format!("{times}\n{words}"), 6)
    }

    /// Counts a signal for the proposal that says the same, or for a new one, and gives its index.
    fn count(
        &mut self,
        draft: &Draft<'_>,
        signal: &Signal,
        skill: Option<&str>,
        files: &[String],
    ) -> usize {
        let digest = self.digest(signal);
        if let Some(index) = self.counted.get(&digest) {
            return *index;
        }
        let (kind, is_confirmed) = match signal.kind {
            SignalKind::Correction => (ProposalType::Correction, true),
            SignalKind::Success => (ProposalType::Technique, true),
            SignalKind::EdgeCase => (ProposalType::Workaround, false),
            _ => (ProposalType::Preference, false),
        };
        let statement = Statement::new(&signal.advice, None);
        let index = self.alike(&statement, kind).unwrap_or_else(|| {
            let index = self.queue.open(draft, &signal.advice, kind, skill);
            let section = self.queue.section(index);
            for file in files.iter().take(FILES_KEPT) {
                section.push(label::FILE, &secrets::redact(file));
            }
            self.patterns.insert(index, statement);
            self.opened += 1;
            index
        });
        let record = self.queue.record(index);
        let tally = self.tallies.entry(index).or_insert_with(|| Tally {
            seen: record.seen().map(Into::into).collect(),
            quotes: record.0.values(label::QUOTE).count(),
        });
        tally.seen.push(digest);
        let earned = match tally.seen.len() {
            times if is_confirmed || times >= self.threshold => Certainty::High,
            1 => Certainty::Low,
            _ => Certainty::Med,
        };
        let confidence = earned.max(record.confidence());
        let has_lapsed = record.status() == Some(ProposalStatus::Lapsed);
        let section = self.queue.section(index);
        section.set(label::CONFIDENCE, &confidence.to_string());
        if has_lapsed {
            section.set(label::STATUS, &ProposalStatus::Pending.to_string());
        }
        // A daily note has no session, and is not in the user's words.
        if let Some(session) = &signal.session {
            section.set(label::SAID, &draft.at.now.to_string());
            if draft.at.is_unasked {
                section.set(label::SESSION, &session_digest(session));
            }
        }
        if kind == ProposalType::Correction {
            section.set(label::TYPE, &kind.to_string());
        }
        if tally.quotes < QUOTES_KEPT {
            tally.quotes += 1;
            section.push(label::QUOTE, &signal.quote);
        }
        index
    }

    /// A correction of what has been applied starts afresh, since the rule is not working.
    fn alike(&self, statement: &Statement, kind: ProposalType) -> Option<usize> {
        let status = |index: usize| self.queue.record(index).status();
        let is_spent = |index| {
            kind == ProposalType::Correction && status(index) == Some(ProposalStatus::Applied)
        };
        let found = self.patterns.matches(statement).into_iter();
        found
            .filter(|(index, verdict)| *verdict != Verdict::Conflict && !is_spent(*index))
            .min_by_key(|(index, verdict)| (*verdict != Verdict::Same, status(*index)))
            .map(|(index, _)| index)
    }
}
