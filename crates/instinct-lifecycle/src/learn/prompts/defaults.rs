//! The choices that the user makes so often that they need not be asked again.

use std::fmt;

use foldhash::HashSet;
use serde::Serialize;

use super::{
    record,
    stats::{self, Preference},
};
use crate::{
    learn::{config::Config, file},
    model::{command::PromptRecord, error::Error},
    project::Project,
};

/// Words that prompts share whatever they are about.
const GENERIC: &str = "add create make build implement write fix update change use set new need want \
    please help support feature page app code file project method type style choice";
/// The shortest start of a topic's word that stands for it, as "auth" does.
const SHORTEST_STUB: usize = 4;

/// A choice to offer. It displays as `authentication: JWT (8/10 times)`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SmartDefault {
    /// What the choice is about.
    pub topic: String,
    /// The usual choice.
    pub choice: String,
    /// How often it was made.
    pub count: usize,
    /// How often the topic came up.
    pub of: usize,
}

impl SmartDefault {
    /// The record of what the user chose when defaults were offered for `prompt`, so that those
    /// choices count next time. A default that was declined is left out; with none, there is no record.
    pub fn record<'a>(
        prompt: Option<&str>,
        choices: impl IntoIterator<Item = (&'a Self, String)>,
    ) -> Option<PromptRecord> {
        let mut record = PromptRecord::new("Smart Defaults", prompt.unwrap_or("(no prompt)"));
        for (offer, choice) in choices {
            record = record.choice(&offer.topic, choice);
        }
        if record.choices.is_empty() { None } else { Some(record) }
    }
}

impl fmt::Display for SmartDefault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} ({}/{} times)", self.topic, self.choice, self.count, self.of)
    }
}

/// The choices made often and steadily enough to offer; given a prompt, those that it bears on.
pub(crate) fn smart_defaults(
    project: &Project,
    prompt: Option<&str>,
) -> Result<Vec<SmartDefault>, Error> {
    defaults(project, &Config::read(project)?, prompt)
}

/// What the hook may offer for a prompt.
pub(crate) fn unasked(project: &Project, prompt: &str) -> Vec<SmartDefault> {
    match Config::read(project) {
        Ok(config) if config.enabled && config.auto_suggest && config.smart_defaults_enabled => {
            defaults(project, &config, Some(prompt)).unwrap_or_default()
        }
        _ => Vec::new(),
    }
}

fn defaults(
    project: &Project,
    config: &Config,
    prompt: Option<&str>,
) -> Result<Vec<SmartDefault>, Error> {
    let records = record::read_all(&file::text(project, &config.pattern_storage)?);
    let mut usual = stats::preferences(&records);
    usual.retain(|(usual, _)| {
        usual.count >= config.smart_defaults_threshold
            && usual.confidence >= config.confidence_threshold
    });
    if let Some(prompt) = prompt
        && !usual.is_empty()
    {
        let said = terms(prompt);
        let specific = &said - &terms(GENERIC);
        usual.retain(|(usual, records)| bears_on(&said, &specific, &usual.topic, records));
    }
    let offer =
        |Preference { topic, choice, count, of, .. }| SmartDefault { topic, choice, count, of };
    Ok(usual.into_iter().map(|(usual, _)| offer(usual)).collect())
}

/// Whether a prompt names the topic, or is like at least half of those in which it came up: it
/// names their type, or has a specific word of theirs.
fn bears_on(
    said: &HashSet<String>,
    specific: &HashSet<String>,
    topic: &str,
    records: &[&PromptRecord],
) -> bool {
    let names = |name: &str| {
        let terms = terms(name);
        !terms.is_empty() && terms.is_subset(said)
    };
    let starts = |term: &String| {
        let mut stubs = (SHORTEST_STUB..term.len()).filter_map(|end| term.get(..end));
        specific.contains(term) || stubs.any(|stub| specific.contains(stub))
    };
    let is_like = |record: &&&PromptRecord| {
        names(&record.kind) || !terms(&record.original).is_disjoint(specific)
    };
    names(topic)
        || terms(topic).iter().any(starts)
        || records.iter().filter(is_like).count() * 2 >= records.len()
}

fn terms(words: &str) -> HashSet<String> {
    let mut terms = HashSet::default();
    instinct_text::terms(&words.replace(['_', '-'], " "), |term| _ = terms.insert(term.to_owned()));
    terms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_answer_makes_a_record() {
        let offer = SmartDefault { topic: "auth".into(), choice: "JWT".into(), count: 8, of: 10 };
        let expected = PromptRecord::new("Smart Defaults", "Add login").choice("auth", "OAuth");
        assert_eq!(
            SmartDefault::record(Some("Add login"), [(&offer, "OAuth".into())]),
            Some(expected)
        );
        assert_eq!(SmartDefault::record(Some("Add login"), []), None);
    }
}
