//! What every command must pass before any rule sees it.

use instinct_md::one_line;
use serde_json::Value;

use crate::{command::Command, draft::Draft, error::Error, request, secrets};

/// Arguments that point at what is stored, and are not stored themselves.
const POINTERS: [&str; 4] = ["ref", "with", "against", "replace"];

pub(super) fn admit(draft: &Draft<'_>, command: &Command) -> Result<(), Error> {
    if !draft.snapshot.kinds.contains(command.kinds()) {
        let help = "read it with `Kinds::ALL | Kinds::ARCHIVE`";
        return Err(Error::invalid("the snapshot lacks files that this command needs", help));
    }
    // Going through the serialised form means that no new argument can be overlooked.
    let arguments = serde_json::to_value(command).unwrap_or_default();
    let mut texts = Vec::new();
    collect(&arguments, &mut texts);
    if texts.iter().map(|text| text.len()).sum::<usize>() > request::MAX_REQUEST {
        return Err(request::too_large());
    }
    texts.into_iter().try_for_each(|text| no_secret(draft, text))
}

pub(super) fn no_secret(draft: &Draft<'_>, text: &str) -> Result<(), Error> {
    if draft.at.allow_secret {
        return Ok(());
    }
    match secrets::find(text).first() {
        Some(secret) => Err(Error::Secret { kind: secret.kind }),
        None => Ok(()),
    }
}

fn collect<'a>(value: &'a Value, texts: &mut Vec<&'a str>) {
    match value {
        Value::String(text) => texts.push(text),
        Value::Array(values) => values.iter().for_each(|value| collect(value, texts)),
        Value::Object(fields) => {
            let stored = fields.iter().filter(|(name, _)| !POINTERS.contains(&name.as_str()));
            stored.for_each(|(_, value)| collect(value, texts));
        }
        _ => {}
    }
}

/// A text that must say something, as one line.
pub(super) fn required(name: &str, text: &str) -> Result<String, Error> {
    optional(Some(text))
        .ok_or_else(|| Error::invalid(format!("the {name} is empty"), "say it in a sentence"))
}

pub(super) fn optional(text: Option<&str>) -> Option<String> {
    text.map(one_line).filter(|text| !text.is_empty())
}
