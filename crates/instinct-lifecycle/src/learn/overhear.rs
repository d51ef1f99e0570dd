//! What the prompt hook does about a correction.

use instinct_text::signal::{Reach, may_correct};

use super::{config::Config, reflect::propose};
use crate::{
    model::{
        at::At,
        proposal::Proposal,
        signal::{SignalKind, signals},
    },
    project::Project,
    store::Checkout,
};

/// A prompt that may be a correction, which the agent is to judge.
pub(crate) struct Overheard {
    /// The pending proposals that its explicit instructions made or supported.
    pub(crate) proposals: Vec<Proposal>,
}

/// Proposes the lasting instructions in a prompt, where there is a store. It gives nothing if the
/// agent need not be asked about the prompt.
pub(crate) fn overhear(
    store: &Checkout,
    prompt: &str,
    project: &Project,
    at: &At,
) -> Option<Overheard> {
    if !may_correct(prompt) {
        return None;
    }
    let config = Config::read(project).ok().filter(|config| config.enabled)?;
    let proposals =
        if store.has_store() { propose_instructions(store, prompt, at) } else { Vec::new() };
    config.auto_suggest.then_some(Overheard { proposals })
}

fn propose_instructions(store: &Checkout, prompt: &str, at: &At) -> Vec<Proposal> {
    let mut heard = signals(prompt);
    heard.retain(|signal| match signal.kind {
        SignalKind::Correction => signal.reach.lasts(),
        kind => kind == SignalKind::Preference && signal.reach == Reach::Standing,
    });
    if heard.is_empty() {
        return Vec::new();
    }
    let session = at.session.clone().unwrap_or_else(|| at.today().to_string());
    for signal in &mut heard {
        // "From now on" binds as a correction does.
        signal.kind = SignalKind::Correction;
        signal.session = Some(session.clone());
    }
    let unasked = At { is_unasked: true, ..at.clone() };
    propose(store, &heard, None, &[], &unasked).map(|(_, proposals)| proposals).unwrap_or_default()
}
