//! What the prompt hook does about a correction.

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

/// Proposes the corrections in a prompt, and gives a line for the agent if they are news.
pub(crate) fn overhear(
    store: &Checkout,
    prompt: &str,
    project: &Project,
    at: &At,
) -> Option<String> {
    let mut heard = signals(prompt);
    heard.retain(|signal| signal.kind == SignalKind::Correction);
    if heard.is_empty() {
        return None;
    }
    let config = Config::read(project).ok().filter(|config| config.enabled)?;
    let session = at.session.clone().unwrap_or_else(|| at.today().to_string());
    for signal in &mut heard {
        signal.session = Some(session.clone());
    }
    let unasked = At { is_unasked: true, ..at.clone() };
    let (outcome, proposals) = propose(store, &heard, None, &[], &unasked).ok()?;
    if !config.auto_suggest || outcome.changed.is_empty() {
        return None;
    }
    let Proposal { number, rule, .. } = proposals.first()?;
    let repeats = rule.as_ref().map(|rule| format!(" It repeats the rule \"{rule:.200}\"."));
    let how = store.wording.pick(
        "it can be recorded as a rule",
        "`instinct correct RULE --because REASON` records it",
    );
    Some(format!(
        "This prompt reads as a correction, and is pending proposal {number}.{} If it holds beyond this task, {how}.\n",
        repeats.unwrap_or_default()
    ))
}
