//! The choices that the user makes so often that they need not be asked again.

use std::fmt;

use foldhash::HashSet;
use serde::Serialize;

use super::{
    record,
    stats::{
        self, Preference,
        written::{Written, is_same},
    },
};
use crate::{
    learn::{config::Config, file},
    model::{command::PromptRecord, error::Error},
    project::Project,
};

/// Words that prompts share whatever they are about.
const GENERIC: &str = "add create make build implement write fix update change use set new need want \
    please help support feature page app code file project method type style choice";
/// Words in the name of a type that do not tell it from others.
const IN_ANY_TYPE: &str =
    "add new change update code task request work general other smart default";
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
    let text = file::text(project, &config.pattern_storage)?;
    if text.is_empty() {
        return Ok(Vec::new());
    }
    let (records, written) = (record::read_all(&text), Written::read(&text));
    let mut usual = written.preferences(stats::preferences(&records));
    usual.retain(|usual| {
        usual.count >= config.smart_defaults_threshold
            && usual.confidence >= config.confidence_threshold
    });
    let mut suggestions: Vec<_> = written.suggestions().collect();
    suggestions.retain(|(.., count)| *count >= config.smart_defaults_threshold);
    if let Some(prompt) = prompt
        && !(usual.is_empty() && suggestions.is_empty())
    {
        let prompt = Prompt::new(prompt);
        usual.retain(|usual| prompt.bears_on(usual, &records));
        suggestions.retain(|(kind, ..)| prompt.is_of_type(kind));
    }
    let offer =
        |Preference { topic, choice, count, of, .. }| SmartDefault { topic, choice, count, of };
    let suggest = |(kind, words, count): (&str, &str, usize)| SmartDefault {
        topic: kind.into(),
        choice: words.into(),
        count,
        of: count,
    };
    let mut offers: Vec<_> = usual.into_iter().map(offer).collect();
    // A suggestion that was answered is a choice from then on.
    suggestions.retain(|(kind, ..)| !offers.iter().any(|offer| is_same(&offer.topic, kind)));
    offers.extend(suggestions.into_iter().map(suggest));
    Ok(offers)
}

/// The terms of a prompt.
struct Prompt {
    said: HashSet<String>,
    specific: HashSet<String>,
    /// Those that may name a type of prompt.
    typical: HashSet<String>,
}

impl Prompt {
    fn new(text: &str) -> Self {
        let said = terms(text);
        Self { specific: &said - &terms(GENERIC), typical: &said - &terms(IN_ANY_TYPE), said }
    }

    fn names(&self, name: &str) -> bool {
        let terms = terms(name);
        !terms.is_empty() && terms.is_subset(&self.said)
    }

    /// "Add feature X" is of the type "Feature Implementation".
    fn is_of_type(&self, kind: &str) -> bool {
        self.names(kind) || !terms(kind).is_disjoint(&self.typical)
    }

    fn shares_a_word(&self, text: &str) -> bool {
        !terms(text).is_disjoint(&self.specific)
    }

    /// Whether it names the topic, or is like at least half of the prompts in which that came up: it
    /// is of their type, or has a specific word of theirs. Without records, the wording decides.
    fn bears_on(&self, usual: &Preference, records: &[PromptRecord]) -> bool {
        let starts = |term: &String| {
            let mut stubs = (SHORTEST_STUB..term.len()).filter_map(|end| term.get(..end));
            self.specific.contains(term) || stubs.any(|stub| self.specific.contains(stub))
        };
        if self.names(&usual.topic) || terms(&usual.topic).iter().any(starts) {
            return true;
        }
        let came_up = |record: &&PromptRecord| {
            record.choices.iter().any(|(topic, _)| is_same(topic, &usual.topic))
        };
        let records: Vec<_> = records.iter().filter(came_up).collect();
        let like =
            records.iter().filter(|r| self.is_of_type(&r.kind) || self.shares_a_word(&r.original));
        let is_written = usual.of > records.len();
        (!records.is_empty() && like.count() * 2 >= records.len())
            || (is_written
                && usual
                    .evidence
                    .iter()
                    .chain([&usual.choice])
                    .any(|text| self.shares_a_word(text)))
    }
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
