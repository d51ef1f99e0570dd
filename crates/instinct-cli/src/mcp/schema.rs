//! Input schemas, put together from those of the library's commands.
//!
//! Hosts hand a schema on to model APIs, each of which takes its own subset of JSON Schema. All of
//! them take one object of typed properties, so ours have no references, unions or nulls.

use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::{Value, json};

use super::JsonObject;

/// The arguments of a tool.
#[derive(Default)]
pub(super) struct Input {
    properties: JsonObject,
    required: &'static [&'static str],
}

impl Input {
    pub(super) fn requiring(required: &'static [&'static str]) -> Self {
        Self { properties: JsonObject::new(), required }
    }

    /// Adds the fields of `T` that are not there yet.
    pub(super) fn with<T: JsonSchema>(mut self) -> Self {
        let settings = SchemaSettings::draft2020_12()
            .with(|settings| settings.inline_subschemas = true)
            .with_transform(RecursiveTransform(simplify));
        let mut schema = settings.into_generator().into_root_schema_for::<T>();
        if let Some(Value::Object(fields)) = schema.remove("properties") {
            for (name, field) in fields {
                self.properties.entry(name).or_insert(field);
            }
        }
        self
    }

    /// Sets one keyword of an argument's schema.
    pub(super) fn set(mut self, name: &str, keyword: &str, value: impl Into<Value>) -> Self {
        if let Value::Object(property) = self.properties.entry(name).or_insert(json!({})) {
            property.insert(keyword.into(), value.into());
        }
        self
    }

    /// Makes an argument one of these words.
    pub(super) fn choice<'a>(self, name: &str, words: impl IntoIterator<Item = &'a str>) -> Self {
        self.set(name, "type", "string").set(name, "enum", Value::from_iter(words))
    }

    pub(super) fn describe(self, name: &str, description: &str) -> Self {
        self.set(name, "description", description)
    }

    /// Adds an argument that is a string.
    pub(super) fn text(self, name: &str, description: &str) -> Self {
        self.set(name, "type", "string").describe(name, description)
    }

    pub(super) fn without(mut self, name: &str) -> Self {
        self.properties.remove(name);
        self
    }

    /// Keeps only the types, for arguments that another tool explains.
    pub(super) fn terse(mut self) -> Self {
        for property in self.properties.values_mut().filter_map(Value::as_object_mut) {
            property.retain(|keyword, _| matches!(keyword.as_str(), "type" | "items"));
        }
        self
    }
}

impl From<Input> for JsonObject {
    fn from(Input { properties, required }: Input) -> Self {
        let mut schema = Self::new();
        schema.insert("type".into(), "object".into());
        schema.insert("properties".into(), properties.into());
        if !required.is_empty() {
            schema.insert("required".into(), required.into());
        }
        schema
    }
}

fn simplify(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    // An optional argument is left out, and so need not be nullable.
    if let Some(Value::Array(options)) = schema.remove("anyOf")
        && let Some(Value::Object(some)) = options.into_iter().next()
    {
        for (keyword, value) in some {
            schema.entry(keyword).or_insert(value);
        }
    }
    if let Some(kind) = schema.get("type").and_then(|kinds| kinds.get(0)).cloned() {
        schema.insert("type".into(), kind);
    }
    if let Some(Value::Array(words)) = schema.get_mut("enum") {
        words.retain(|word| !word.is_null());
    }
    // An enum whose variants are documented comes as a union of constants.
    if let Some(Value::Array(variants)) = schema.remove("oneOf") {
        let words = variants.iter().filter_map(|variant| variant.get("const").cloned());
        schema.extend([("type".into(), "string".into()), ("enum".into(), words.collect())]);
    }
    schema.retain(|keyword, _| {
        !matches!(keyword.as_str(), "default" | "format" | "additionalProperties")
    });
}
