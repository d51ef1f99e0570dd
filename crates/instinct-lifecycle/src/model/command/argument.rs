//! The texts that a command brings, whichever command it is.

use serde_json::Value;

use super::Command;
use instinct_text::secrets;

/// Arguments that are not stored themselves: examples, and what points at something stored.
const POINTERS: [&str; 6] = ["ref", "with", "against", "replace", "path", "catches"];

pub(crate) enum Argument {
    Text(String),
    File(String),
}

impl Argument {
    pub(crate) fn as_str(&self) -> &str {
        let (Self::Text(text) | Self::File(text)) = self;
        text
    }
}

impl Command {
    /// Going through the serialised form means that no new argument can be overlooked.
    pub(crate) fn arguments(&self) -> Vec<Argument> {
        let mut found = Vec::new();
        collect("", serde_json::to_value(self).unwrap_or_default(), &mut found);
        found
    }

    /// Names it in a message, as in `observe "Pin the toolchain"`.
    pub(crate) fn describe(&self) -> String {
        let fields = serde_json::to_value(self).unwrap_or_default();
        let text = |key: &str| fields.get(key)?.as_str();
        let subject = ["ref", "text", "rule", "title", "content"]
            .into_iter()
            .find_map(text)
            .unwrap_or_default();
        format!("{} \"{:.72}\"", text("op").unwrap_or_default(), secrets::redact(subject))
    }
}

fn collect(name: &str, value: Value, found: &mut Vec<Argument>) {
    match value {
        _ if POINTERS.contains(&name) => {}
        Value::String(file) if name == "files" => found.push(Argument::File(file)),
        Value::String(text) => found.push(Argument::Text(text)),
        Value::Array(values) => {
            for value in values {
                collect(name, value, found);
            }
        }
        Value::Object(fields) => {
            for (name, value) in fields {
                collect(&name, value, found);
            }
        }
        _ => {}
    }
}
