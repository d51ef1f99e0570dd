//! Reads a [`Doc`] from JSON that a model wrote, and so in any likely spelling.

use instinct_core::{Format, ParseError};
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::{Map, Value};

use super::{Doc, DocSection};

impl<'de> Deserialize<'de> for Doc {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let keys = Map::deserialize(input)?;
        // Unless a key names the format, these show it.
        let is_learning = keys.keys().any(|key| matches!(&*letters(key), "pattern" | "rationale"));
        let blank = if is_learning { Self::learning("") } else { Self::solution("") };
        keys.into_iter().try_fold(blank, with_key).map_err(D::Error::custom)
    }
}

fn with_key(doc: Doc, (key, value): (String, Value)) -> Result<Doc, String> {
    let wrong = |expected: &str| format!("`{key:.40}` must be {expected}");
    let text = || scalar(&value).ok_or_else(|| wrong("a string"));
    let flag = || value.as_bool().ok_or_else(|| wrong("true or false"));
    let unread = |error: ParseError| format!("{error}; {}", error.help());
    let list = |items: &[Value]| {
        let texts: Option<Vec<_>> = items.iter().map(scalar).collect();
        texts.ok_or_else(|| wrong("a string or a list of strings"))
    };
    Ok(match (letters(&key).as_str(), &value) {
        (_, Value::Null) => doc,
        ("op", Value::String(op)) if letters(op).starts_with("doc") => doc,
        ("format" | "kind" | "type", _) => match text()?.parse::<Format>() {
            Ok(format) => doc.format(format),
            Err(_) if key == "type" && doc.problem_type.is_none() => doc.problem_type(text()?),
            Err(_) => return Err(wrong("the format of a doc, such as `solution`")),
        },
        ("title" | "text", _) => doc.title(text()?),
        ("category", _) => doc.category(text()?),
        ("module", _) => doc.module(text()?),
        ("problemtype", _) => doc.problem_type(text()?),
        ("confidence", _) => Doc { confidence: Some(text()?.parse().map_err(unread)?), ..doc },
        ("scope", _) => doc.scope_named(&text()?).map_err(unread)?,
        ("global", _) if flag()? => doc.scope_named("global").map_err(unread)?,
        ("global", _) => doc,
        ("body", _) => doc.body(text()?),
        ("tags" | "tag", Value::Array(items)) => doc.tags(list(items)?),
        ("tags" | "tag", _) => {
            doc.tags(text()?.split(',').map(|tag| tag.trim().into()).collect::<Vec<_>>())
        }
        ("update", _) => doc.update(flag()?),
        ("force", _) => doc.force(flag()?),
        ("sections", Value::Object(sections)) => {
            sections.clone().into_iter().try_fold(doc, with_key)?
        }
        (name, _) => match (section(name).ok_or_else(|| unknown(&key))?, &value) {
            (section, Value::Array(items)) => doc.list(section, &list(items)?),
            (section, _) => doc.section(section, text()?),
        },
    })
}

pub(super) fn letters(key: &str) -> String {
    key.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

pub(super) fn section(name: &str) -> Option<DocSection> {
    match name {
        "symptom" => Some(DocSection::Symptoms),
        "alternative" | "alternatives" => Some(DocSection::AlternativesConsidered),
        "tradeoff" => Some(DocSection::TradeOffs),
        "example" => Some(DocSection::CodeExample),
        "reference" => Some(DocSection::References),
        "whatdidnotwork" => Some(DocSection::WhatDidntWork),
        _ => DocSection::ALL.iter().copied().find(|section| letters(section.heading()) == name),
    }
}

fn unknown(key: &str) -> String {
    let key_of =
        |s: &DocSection| s.heading().to_lowercase().replace('\'', "").replace([' ', '-'], "_");
    format!(
        "unknown field `{key:.40}`, expected format, title, category, module, tags, problem_type, \
         confidence, scope, body, update, force or a section: {}",
        DocSection::ALL.iter().map(key_of).collect::<Vec<_>>().join(", ")
    )
}
