//! Review results, and the faults that recur in them.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

use super::{
    captured,
    finding::{Finding, unreadable},
    sarif,
};
use crate::model::{code::Code, error::Error, outcome::Notice};
use instinct_text::{Index, Statement, citation::without_line, json};

/// In how many files a finding must be made to become an instinct.
const RECURS_IN: usize = 3;

/// What a reviewer or a linter found. [`Store::findings`](crate::Store::findings) learns from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Findings(Vec<Finding>);

/// A finding that recurs, worded as advice.
pub(crate) struct Fault {
    pub(crate) advice: String,
    pub(crate) files: BTreeSet<String>,
}

impl Findings {
    /// Reads SARIF 2.1, or JSON lines of `text` and `file`.
    ///
    /// # Errors
    /// If it is neither. The error names the line.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let json = json::plain(json);
        let whole = serde_json::from_str::<Value>(&json);
        let finding = |value| Finding::deserialize(json::lower_keys(value, 1));
        let lines = || json.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
        let is_lines = lines().next().is_none_or(|(_, l)| serde_json::from_str::<Value>(l).is_ok());
        let read = |(index, line): (usize, &str)| {
            serde_json::from_str(line).and_then(finding).map_err(|cause| {
                let cause = cause.to_string();
                let cause = cause.split(" at line ").next().unwrap_or_default();
                unreadable(&format!("line {}: {cause}", index + 1))
            })
        };
        match whole {
            Ok(log) if log.get("runs").is_some() => sarif::read(&log),
            Ok(Value::Array(list)) => (list.into_iter().map(finding))
                .map(|read| read.map_err(|cause| unreadable(&cause.to_string())))
                .collect(),
            Err(cause) if !is_lines => Err(unreadable(&cause.to_string())),
            _ => lines().map(read).collect(),
        }
        .map(Self)
    }

    /// The findings that say the same in enough files, or why there is none. `cite` gives a path
    /// its one spelling.
    pub(crate) fn recurring(&self, cite: impl Fn(&str) -> String) -> Result<Vec<Fault>, Notice> {
        let (mut index, mut faults) = (Index::default(), Vec::new());
        for Finding { text, file } in &self.0 {
            let (text, file) = (captured(text), captured(&cite(without_line(file.trim()))));
            let fault = match text.split_once([' ', ':']) {
                Some((first, rest)) if first.eq_ignore_ascii_case("avoid") => rest.trim_start(),
                _ => &text,
            };
            if fault.is_empty() || file.is_empty() {
                continue;
            }
            let advice = format!("Avoid: {fault}");
            let statement = Statement::new(&advice, None);
            let key = index.same(&statement).first().copied().unwrap_or(faults.len());
            if key == faults.len() {
                index.insert(key, statement);
                faults.push(Fault { advice, files: BTreeSet::new() });
            }
            faults[key].files.insert(file);
        }
        let most = faults.iter().map(|fault| fault.files.len()).max();
        faults.retain(|fault| fault.files.len() >= RECURS_IN);
        let found = match most {
            Some(RECURS_IN..) => return Ok(faults),
            Some(most) => format!("none is in more than {most}"),
            None if self.0.is_empty() => "the review has none".into(),
            None => "none has both a text and a file".into(),
        };
        let message =
            format!("A finding becomes an instinct when it is in {RECURS_IN} files, and {found}");
        Err(Notice::new(Code::NotRecurring, message))
    }
}
