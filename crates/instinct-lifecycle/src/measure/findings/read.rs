//! Reads a review: a SARIF log, a JSON list of findings, or one finding a line.

use instinct_text::json;
use serde::Deserialize;
use serde_json::Value;

use super::sarif;
use crate::{measure::redacted_line, model::error::Error};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(expecting = "an object with `text` and `file`")]
pub(super) struct Finding {
    pub(super) text: String,
    pub(super) file: String,
    /// The absolute folder that `file` starts from, with a final slash. It may be another machine's.
    #[serde(skip)]
    pub(super) base: Option<String>,
}

pub(super) fn review(text: &str) -> Result<Vec<Finding>, Error> {
    any_format(&json::plain(text)).map_err(|why| {
        let help = r#"give SARIF 2.1, or one {"text": "...", "file": "..."} a line"#;
        Error::invalid(format!("the findings cannot be read: {}", redacted_line(&why)), help)
    })
}

fn any_format(json: &str) -> Result<Vec<Finding>, String> {
    let first_line = json.lines().find(|line| !line.trim().is_empty());
    let is_json_lines = first_line.is_none_or(|line| serde_json::from_str::<Value>(line).is_ok());
    match serde_json::from_str::<Value>(json) {
        Ok(log) if log.get("runs").is_some() => sarif::read(&log),
        Ok(Value::Array(list)) => {
            list.into_iter().map(|item| finding(item).map_err(|cause| cause.to_string())).collect()
        }
        Err(cause) if !is_json_lines => Err(cause.to_string()),
        _ => json_lines(json),
    }
}

fn json_lines(json: &str) -> Result<Vec<Finding>, String> {
    let lines = json.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let read = |(line, number): (&str, usize)| {
        serde_json::from_str(line).and_then(finding).map_err(|cause| {
            // The parser saw only this line, so its own position would always be line 1.
            let cause = cause.to_string();
            format!("line {number}: {}", cause.split(" at line ").next().unwrap_or_default())
        })
    };
    lines.map(read).collect()
}

fn finding(value: Value) -> serde_json::Result<Finding> {
    Finding::deserialize(json::lower_keys(value, 1))
}
