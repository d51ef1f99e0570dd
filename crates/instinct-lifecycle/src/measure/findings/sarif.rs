//! The part of SARIF 2.1 that says what was found, and where.

use foldhash::HashMap;
use serde_json::Value;

use crate::model::request::MAX_REQUEST;

/// The text and the file of each finding, or why the log cannot be read.
pub(super) fn read(log: &Value) -> Result<Vec<(String, String)>, String> {
    if let Some(version) = log["version"].as_str().filter(|version| !version.starts_with("2.1")) {
        return Err(format!("this is SARIF {version:.20}"));
    }
    let runs = log["runs"].as_array().ok_or("`runs` is no list")?;
    let mut findings = Vec::new();
    for run in runs {
        let rules = &run["tool"]["driver"]["rules"];
        let by_id: HashMap<_, _> =
            items(rules).filter_map(|rule| Some((rule["id"].as_str()?, rule))).collect();
        for result in items(&run["results"]).filter(|result| is_open_fault(result)) {
            let named = result["ruleId"].as_str().and_then(|id| by_id.get(id).copied());
            let rule = named.or_else(|| nth(rules, &result["ruleIndex"])).unwrap_or(&Value::Null);
            let Some(text) = message(&result["message"], rule) else { continue };
            let files = items(&result["locations"]).filter_map(|location| file(location, run));
            findings.extend(files.map(|file| (text.clone(), file)));
        }
    }
    Ok(findings)
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn nth<'a>(list: &'a Value, index: &Value) -> Option<&'a Value> {
    list.get(usize::try_from(index.as_u64()?).ok()?)
}

/// A log also lists checks that passed, and faults that were mended or waived.
fn is_open_fault(result: &Value) -> bool {
    let is_waived = |waiver: &Value| waiver["status"].as_str().is_none_or(|s| s == "accepted");
    !matches!(result["kind"].as_str(), Some("pass" | "notApplicable" | "informational"))
        && result["baselineState"] != "absent"
        && !items(&result["suppressions"]).any(is_waived)
}

fn message(message: &Value, rule: &Value) -> Option<String> {
    let template = (message["text"].as_str())
        .or_else(|| rule["messageStrings"][message["id"].as_str()?]["text"].as_str())
        .or_else(|| rule["shortDescription"]["text"].as_str())?;
    let mut parts = template.split('{');
    let mut text = parts.next()?.to_owned();
    for part in parts {
        let filled = part.split_once('}').and_then(|(index, rest)| {
            Some([message["arguments"].get(index.parse::<usize>().ok()?)?.as_str()?, rest])
        });
        text.extend(filled.unwrap_or(["{", part]));
        if text.len() > MAX_REQUEST {
            return None;
        }
    }
    Some(text)
}

fn file(location: &Value, run: &Value) -> Option<String> {
    let artifact = &location["physicalLocation"]["artifactLocation"];
    let listed = || nth(&run["artifacts"], &artifact["index"])?["location"]["uri"].as_str();
    let uri = artifact["uri"].as_str().or_else(listed)?;
    let path = uri.strip_prefix("file://").or(uri.strip_prefix("file:")).unwrap_or(uri);
    Some(percent_encoding::percent_decode_str(path).decode_utf8_lossy().into())
}
