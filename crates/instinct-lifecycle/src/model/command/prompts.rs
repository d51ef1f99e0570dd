//! The commands that keep and wipe records of how prompts were refined.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};

use crate::model::error::Error;
use instinct_text::json;

/// How one prompt was refined.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PromptRecord {
    #[serde(rename = "type")]
    pub(crate) kind: String,
    pub(crate) original: String,
    pub(crate) perfected: Option<String>,
    pub(crate) score: Option<Number>,
    pub(crate) complexity: Option<u32>,
    pub(crate) proved: Option<String>,
    pub(crate) triggers: Vec<String>,
    pub(crate) missing: Vec<String>,
    pub(crate) questions: Vec<String>,
    pub(crate) choices: BTreeMap<String, String>,
    pub(crate) agent: Option<AgentRun>,
    pub(crate) modifications: Vec<String>,
    pub(crate) approval: Option<String>,
    pub(crate) outcome: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct AgentRun {
    #[serde(rename = "type")]
    pub(crate) kind: String,
    pub(crate) template: Option<String>,
    pub(crate) seconds: Option<Number>,
    pub(crate) relevant: Option<bool>,
    pub(crate) satisfied: Option<bool>,
    pub(crate) cached: Option<bool>,
    pub(crate) findings: Vec<String>,
}

impl PromptRecord {
    /// A prompt of some type, such as "Bug Fix", as the user typed it.
    pub fn new(kind: impl Into<String>, original: impl Into<String>) -> Self {
        Self { kind: kind.into(), original: original.into(), ..Self::default() }
    }

    /// Adds what the user chose on a topic.
    #[must_use]
    pub fn choice(mut self, topic: impl Into<String>, choice: impl Into<String>) -> Self {
        self.choices.insert(topic.into(), choice.into());
        self
    }

    /// Reads one JSON object, in which `null` is as good as no value.
    ///
    /// # Errors
    /// If it is no such object.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let help = r#"send one object, such as {"type": "Bug Fix", "original": "Fix the login"}"#;
        let wrong = |cause: String| {
            let cause = instinct_text::secrets::redact(&cause);
            Error::invalid(format!("the record cannot be read: {cause:.400}"), help)
        };
        let record =
            serde_json::from_str(&json::plain(json)).map_err(|cause| wrong(cause.to_string()))?;
        let Value::Object(mut fields) = json::lower_keys(record, 1) else {
            return Err(wrong("it is no JSON object".into()));
        };
        fields.retain(|_, value| !value.is_null());
        // Each field is tried alone, so that the error can name it.
        for (name, value) in &fields {
            Self::deserialize(serde_json::json!({ name: value }))
                .map_err(|cause| wrong(format!("`{name}`: {cause}")))?;
        }
        Self::deserialize(Value::Object(fields)).map_err(|cause| wrong(cause.to_string()))
    }
}

arguments! {
    /// Wipes what is known about prompts.
    #[derive(Default)]
    pub struct ClearPrompts {
        /// One section, by its number or a word of its title. By default, all.
        pub section: Option<String>,
    }
}

setters!(ClearPrompts {
    section: impl Into<String> => Some,
});
