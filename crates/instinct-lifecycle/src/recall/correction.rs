//! The line that asks the agent to judge a prompt that may be a correction.

use instinct_md::internal::one_line;

use super::shelf::{Among, Shelf};
use crate::{learn::overhear::overhear, model::at::At, store::Checkout};

/// Overhears a prompt, and gives the line if it earns one.
pub(super) fn ask(store: &Checkout, prompt: &str, shelf: &dyn Shelf, at: &At) -> Option<String> {
    let proposal = overhear(store, prompt, shelf.project(), at)?.proposals.into_iter().next();
    let how = store.wording.pick(
        "record it as a rule, with a guard if one fits",
        "record it: `instinct correct RULE --because REASON`, with `--command` or `--path` if a guard fits",
    );
    let pending =
        proposal.as_ref().map(|found| format!(" It is pending proposal {}.", found.number));
    let nearest = proposal.and_then(|found| found.rule).or_else(|| nearest_rule(shelf, prompt, at));
    let nearest = nearest.map(|rule| {
        format!(
            " Nearest rule: \"{:.200}\"; if this repeats it, record those words so that it counts.",
            one_line(&rule)
        )
    });
    Some(format!(
        "This prompt may be a correction. If it should outlast this task, {how}.{}{}\n",
        pending.unwrap_or_default(),
        nearest.unwrap_or_default()
    ))
}

fn nearest_rule(shelf: &dyn Shelf, prompt: &str, at: &At) -> Option<String> {
    let hits = shelf.relevant(prompt, Among::OpenAdvice, at);
    let clear = hits.iter().find(|hit| hit.is_clear);
    let best = clear.or_else(|| hits.iter().find(|hit| hit.shares_a_word))?;
    Some(best.lesson.entry.text.clone())
}
