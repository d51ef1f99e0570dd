//! Offers each smart default once a session.

use super::{
    Context,
    shown::{Label, Shown},
};
use crate::{learn::prompts::defaults, project::Project, store::fs};

const AT_ONCE: usize = 5;

/// Adds to `told` the defaults that the prompt bears on, and that the session has not had.
pub(crate) fn offer(
    project: &Project,
    prompt: &str,
    shown: &mut Shown,
    mut told: Context,
) -> Context {
    let key = |topic: &str| fs::hash(topic.to_lowercase().as_bytes());
    let mut fresh = defaults::unasked(project, prompt);
    fresh.retain(|default| {
        let key = key(&default.topic);
        shown.under(Label::Offered).all(|old| old != key)
    });
    if fresh.is_empty() {
        return told;
    }
    if !told.text.is_empty() {
        told.text.push('\n');
    }
    told.text.push_str("The user's usual choices. Offer them to accept, decline or change:\n");
    for default in fresh.iter().take(AT_ONCE) {
        told.text.push_str(&format!("- {:.200}\n", instinct_md::printable(&default.to_string())));
        shown.remember(Label::Offered, [key(&default.topic).as_str()]);
    }
    told
}
