//! The part of SARIF 2.1 that says what was found, and where.

mod message;

use foldhash::HashMap;
use serde_json::Value;

use super::read::Finding;

/// How many `uriBaseId`s are followed in a row. A longer chain is taken for a loop.
const MAX_BASES: usize = 16;
/// No system has longer paths. Without a limit, one huge base would be copied for each result.
const MAX_BASE_LENGTH: usize = 4096;

/// The findings, or why the log cannot be read.
pub(super) fn read(log: &Value) -> Result<Vec<Finding>, String> {
    if let Some(version) = log["version"].as_str().filter(|version| !version.starts_with("2.1")) {
        return Err(format!("this is SARIF {version:.20}"));
    }
    let runs = log["runs"].as_array().ok_or("`runs` is no list")?;
    let mut findings = Vec::new();
    for run in runs {
        let tool = Tool::new(&run["tool"]);
        for result in items(&run["results"]).filter(|result| is_open_fault(result)) {
            let Some(text) = tool.message(result) else { continue };
            for (base, file) in items(&result["locations"]).filter_map(|at| place(at, run)) {
                findings.push(Finding { text: text.clone(), file, base });
            }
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

/// A run's driver and extensions, which hold the rules and the messages that results share.
struct Tool<'a> {
    driver: &'a Value,
    extensions: &'a Value,
    /// Each rule by its id, after the component that has it.
    rules: HashMap<&'a str, (&'a Value, &'a Value)>,
}

impl<'a> Tool<'a> {
    fn new(tool: &'a Value) -> Self {
        let driver = &tool["driver"];
        let extensions = &tool["extensions"];
        let mut rules = HashMap::default();
        for component in [driver].into_iter().chain(items(extensions)) {
            for rule in items(&component["rules"]) {
                if let Some(id) = rule["id"].as_str() {
                    rules.entry(id).or_insert((component, rule));
                }
            }
        }
        Self { driver, extensions, rules }
    }

    fn message(&self, result: &Value) -> Option<String> {
        let message = &result["message"];
        let (component, rule) = self.rule_of(result);
        let shared = || {
            let id = message["id"].as_str()?;
            let tables = [
                &rule["messageStrings"],
                &component["globalMessageStrings"],
                &self.driver["globalMessageStrings"],
            ];
            tables.iter().find_map(|table| table[id]["text"].as_str())
        };
        let template = message["text"]
            .as_str()
            .or_else(shared)
            .or(rule["shortDescription"]["text"].as_str())?;
        message::plain(template, &message["arguments"])
    }

    /// A result's component and rule. The rule is null if the log does not describe it.
    fn rule_of(&self, result: &Value) -> (&'a Value, &'a Value) {
        let reference = &result["rule"];
        let index = result.get("ruleIndex").unwrap_or(&reference["index"]);
        let id = result["ruleId"].as_str().or(reference["id"].as_str());
        let extension = self.extension(&reference["toolComponent"]);
        if let Some(extension) = extension
            && let Some(rule) = nth(&extension["rules"], index)
        {
            return (extension, rule);
        }
        if let Some(&found) = id.and_then(|id| self.rules.get(id)) {
            return found;
        }
        let component = extension.unwrap_or(self.driver);
        (component, nth(&component["rules"], index).unwrap_or(&Value::Null))
    }

    fn extension(&self, reference: &Value) -> Option<&'a Value> {
        let with_same = |key: &str| {
            let wanted = reference.get(key)?;
            items(self.extensions).find(|extension| extension[key] == *wanted)
        };
        nth(self.extensions, &reference["index"])
            .or_else(|| with_same("guid"))
            .or_else(|| with_same("name"))
    }
}

/// The absolute folder that a location starts from, if the log gives one, and its path from there.
fn place(location: &Value, run: &Value) -> Option<(Option<String>, String)> {
    let mut artifact = &location["physicalLocation"]["artifactLocation"];
    if !artifact["uri"].is_string() {
        artifact = &nth(&run["artifacts"], &artifact["index"])?["location"];
    }
    let mut uri = artifact["uri"].as_str()?.to_owned();
    if is_absolute(&uri) {
        return Some((None, path(&uri)));
    }
    for _ in 0..MAX_BASES {
        let Some(id) = artifact["uriBaseId"].as_str() else { break };
        artifact = &run["originalUriBaseIds"][id];
        // A base with no `uri`, such as `%SRCROOT%`, is for the reader to know: our root.
        let folder = artifact["uri"].as_str().unwrap_or_default();
        if folder.is_empty() || folder.len() > MAX_BASE_LENGTH {
            continue;
        }
        let folder = if folder.ends_with('/') { folder.into() } else { format!("{folder}/") };
        if is_absolute(&folder) {
            return Some((Some(path(&folder)), path(&uri)));
        }
        uri.insert_str(0, &folder);
    }
    Some((None, path(&uri)))
}

fn is_absolute(uri: &str) -> bool {
    uri.starts_with('/') || uri.starts_with("file:") || uri.contains("://")
}

fn path(uri: &str) -> String {
    let schemes = ["file://localhost", "file://", "file:"];
    let path = schemes.iter().find_map(|scheme| uri.strip_prefix(scheme)).unwrap_or(uri);
    percent_encoding::percent_decode_str(path).decode_utf8_lossy().into()
}
