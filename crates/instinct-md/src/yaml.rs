//! The only module that knows serde_yaml, which is archived and can be made to exhaust memory:
//! size, depth and aliases are checked before it sees a byte.

use foldhash::HashMap;
use serde::de::DeserializeOwned;

use crate::{Diagnostic, encoding, scan};

pub(crate) const MAX_BYTES: usize = 64 << 10;
const MAX_DEPTH: usize = 32;
/// An alias can at most double what a document expands to, and a few of them are harmless.
const MAX_EXPANSION: usize = 1 << 20;

/// Reads a small YAML file, such as settings, in any encoding that a [`Document`](crate::Document)
/// may have. An empty file reads as an empty mapping, and top-level keys ignore case.
///
/// # Errors
/// If it is not valid, is not a `T`, or is past a limit: 64 KiB, 32 levels, or aliases that could
/// expand it to more than 1 MiB.
pub fn read_yaml<T: DeserializeOwned>(path: &str, bytes: Vec<u8>) -> Result<T, Diagnostic> {
    let text = encoding::decode(bytes).text.replace('\u{a0}', " ");
    let entries = parse(&text).map_err(|problem| Diagnostic { path: path.into(), ..problem })?;
    let lowered = entries.into_iter().map(|(key, value)| match key.as_str() {
        Some(key) => (key.to_lowercase().into(), value),
        None => (key, value),
    });
    serde_yaml::from_value(serde_yaml::Value::Mapping(lowered.collect()))
        .map_err(|error| invalid(&error.to_string()).at(path, 1))
}

/// A value, in terms that do not tie its reader to the parser.
pub(crate) enum Node {
    Scalar(String),
    List(Vec<String>),
    /// Anything deeper, as YAML.
    Nested(String),
}

/// The top-level keys of `text`. The diagnostic's line counts from its start.
pub(crate) fn read_mapping(text: &str) -> Result<HashMap<String, Node>, Diagnostic> {
    let node = |value: &serde_yaml::Value| {
        let list = || value.as_sequence()?.iter().map(scalar).collect::<Option<_>>();
        let flat = scalar(value).map(Node::Scalar).or_else(|| list().map(Node::List));
        flat.unwrap_or_else(|| Node::Nested(serde_yaml::to_string(value).unwrap_or_default()))
    };
    Ok(parse(text)?.iter().filter_map(|(key, value)| Some((scalar(key)?, node(value)))).collect())
}

fn scalar(value: &serde_yaml::Value) -> Option<String> {
    match value {
        serde_yaml::Value::Null => Some(String::new()),
        serde_yaml::Value::Bool(flag) => Some(flag.to_string()),
        serde_yaml::Value::Number(number) => Some(number.to_string()),
        serde_yaml::Value::String(text) => Some(text.clone()),
        _ => None,
    }
}

fn invalid(cause: &str) -> Diagnostic {
    let help = "mend it; a value that holds `: ` or starts with punctuation needs quotes";
    Diagnostic::error("bad-yaml", format!("this YAML cannot be read: {cause}"), help)
}

/// The diagnostic's line counts from the start of `text`.
fn parse(text: &str) -> Result<serde_yaml::Mapping, Diagnostic> {
    within_limits(text)?;
    match serde_yaml::from_str(text) {
        Ok(serde_yaml::Value::Null) => Ok(serde_yaml::Mapping::new()),
        Ok(serde_yaml::Value::Mapping(entries)) => Ok(entries),
        Ok(_) => Err(invalid("expected `key: value` lines")),
        Err(error) => {
            let cause = error.to_string();
            let line = error.location().map_or(1, |location| location.line());
            Err(invalid(cause.split(" at line ").next().unwrap_or_default()).at("", line))
        }
    }
}

/// Errs on the side of refusing: it counts brackets and aliases even inside quotes.
pub(crate) fn within_limits(text: &str) -> Result<(), Diagnostic> {
    let past = |limit: &str| {
        let message = format!("this YAML is past the limit of {limit}");
        Err(Diagnostic::error("limit", message, "keep long or nested material out of it"))
    };
    if text.len() > MAX_BYTES {
        return past("64 KiB");
    }
    if depth(text) > MAX_DEPTH {
        return past("32 levels");
    }
    if expansion(text) > MAX_EXPANSION {
        return past("1 MiB once its aliases are expanded");
    }
    Ok(())
}

fn depth(text: &str) -> usize {
    let mut indents = Vec::new();
    let mut brackets = 0_usize;
    let mut deepest = 0;
    for line in scan::lines(text).filter(|line| !line.content.is_empty()) {
        indents.retain(|indent| *indent < line.indent);
        indents.push(line.indent);
        let nested = line.content.split(' ').take_while(|word| matches!(*word, "-" | "?" | ""));
        let blocks = indents.len() + nested.filter(|word| !word.is_empty()).count();
        for byte in line.content.bytes() {
            match byte {
                b'[' | b'{' => brackets += 1,
                b']' | b'}' => brackets = brackets.saturating_sub(1),
                _ => {}
            }
            deepest = deepest.max(blocks + brackets);
        }
    }
    deepest
}

/// An upper bound on the expanded size: each alias of a known anchor may repeat all before it.
fn expansion(text: &str) -> usize {
    let name = |at: usize| {
        let rest = &text[at + 1..];
        &rest[..rest.bytes().take_while(|b| b.is_ascii_alphanumeric() || b"_-".contains(b)).count()]
    };
    let mut anchors = foldhash::HashSet::default();
    let mut size = text.len();
    for (at, sign) in text.match_indices(['&', '*']).filter(|(at, _)| !name(*at).is_empty()) {
        if sign == "&" {
            anchors.insert(name(at));
        } else if anchors.contains(name(at)) {
            size = size.saturating_mul(2);
        }
    }
    size
}
