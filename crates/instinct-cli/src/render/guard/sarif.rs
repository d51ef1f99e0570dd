//! A SARIF 2.1 log, in which each lesson that was broken is a rule.

use std::collections::BTreeMap;

use instinct_lifecycle::{Diagnostic, GuardHit, GuardReport};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{message, severity};

const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub(crate) fn sarif(report: &GuardReport) -> Value {
    let lessons: BTreeMap<_, _> =
        report.hits.iter().map(|hit| (hit.guard.id.as_str(), &hit.guard.text)).collect();
    let rules = lessons.iter().map(|(id, text)| json!({"id": id, "shortDescription": plain(text)}));
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "instinct",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": Vec::from_iter(rules),
            }},
            "invocations": [{
                "executionSuccessful": true,
                "toolExecutionNotifications": Vec::from_iter(report.diagnostics.iter().map(notification)),
            }],
            "results": Vec::from_iter(report.hits.iter().map(result)),
        }],
    })
}

fn result(hit: &GuardHit) -> Value {
    json!({
        "ruleId": hit.guard.id,
        "level": severity(&hit.guard),
        "message": plain(&message(&hit.guard)),
        // GitHub's code scanning wants a line even for a whole file.
        "locations": [location(&hit.path, hit.line.unwrap_or(1))],
    })
}

fn notification(fault: &Diagnostic) -> Value {
    json!({
        "level": "warning",
        "message": plain(&fault.message),
        "locations": [location(&fault.path, fault.line.max(1))],
    })
}

fn location(path: &str, line: usize) -> Value {
    let uri = utf8_percent_encode(path, ESCAPED_IN_PATHS).to_string();
    json!({"physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": line}}})
}

/// In a message, `{0}` would be a placeholder and `[a](b)` a link.
fn plain(text: &str) -> Value {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text.replace('[', "\\[").replace(']', "\\]");
    }
    json!({"text": text})
}
