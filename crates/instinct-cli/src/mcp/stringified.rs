//! Lists, objects, numbers and booleans that a client has sent as JSON inside a string.

use instinct_lifecycle::mend_surrogates;
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

use super::JsonObject;
use crate::failure::Failure;

/// All the arguments of a call, which may themselves be one string.
pub(super) fn arguments<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<JsonObject>, D::Error> {
    let given = Value::deserialize(from)?;
    let decoded = given.as_str().and_then(parse).unwrap_or(given);
    serde_json::from_value(decoded).map_err(D::Error::custom)
}

/// Gives each field the type that an object's schema names for it. Text is never touched.
pub(super) fn decode(fields: &mut JsonObject, schema: &JsonObject) -> Result<(), Failure> {
    for (name, value) in fields {
        if let Some(Value::Object(schema)) = schema.get("properties").and_then(|all| all.get(name))
        {
            decode_value(name, value, schema)?;
        }
    }
    Ok(())
}

fn decode_value(name: &str, value: &mut Value, schema: &JsonObject) -> Result<(), Failure> {
    let wanted = schema.get("type").and_then(Value::as_str).unwrap_or("string");
    if wanted == "string" {
        return Ok(());
    }
    if let Value::String(text) = value {
        match parse(text) {
            Some(parsed) if has_type(&parsed, wanted) => *value = parsed,
            _ if wanted == "array" && is_meant_as_json(text) => {
                let message = format!("{name}: this string is not a JSON list");
                return Err(Failure::usage(message, r#"send a list, such as ["a", "b"]"#));
            }
            // The command reads other spellings, such as `a, b` for tags, or refuses them.
            _ => {}
        }
    }
    match (value, schema.get("items")) {
        (Value::Object(fields), _) => decode(fields, schema),
        (Value::Array(items), Some(Value::Object(schema))) => {
            items.iter_mut().try_for_each(|item| decode_value(name, item, schema))
        }
        _ => Ok(()),
    }
}

/// The JSON in a string, however often it was encoded.
fn parse(text: &str) -> Option<Value> {
    match serde_json::from_str(&mend_surrogates(text.trim())).ok()? {
        Value::String(inner) => parse(&inner),
        value => Some(value),
    }
}

/// Null stands for an argument that is not given, whatever its type.
fn has_type(value: &Value, wanted: &str) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(_) => wanted == "boolean",
        Value::Number(_) => wanted == "number" || wanted == "integer",
        Value::String(_) => wanted == "string",
        Value::Array(_) => wanted == "array",
        Value::Object(_) => wanted == "object",
    }
}

/// True of `['a']`, `["a",` and `[a, b]`, but not of `[id]/page.tsx` or `[ERROR] in [main]`.
fn is_meant_as_json(text: &str) -> bool {
    let Some(inside) = text.trim().strip_prefix(['[', '{']) else { return false };
    inside.trim_start().starts_with(['"', '\'', '\\', '{'])
        || inside.find(']').is_some_and(|close| close + 1 == inside.len())
}
