//! Tells a failed tool call from a good one, for hosts that report both as one event.

use serde_json::Value;

const EXIT_CODE_FIELDS: [&str; 3] = ["exit_code", "exitCode", "returncode"];
const EXIT_CODE_LINES: [&str; 2] = ["exit code", "process exited with code"];
const ERROR_LINES: [&str; 5] = ["error", "fatal", "traceback", "panic", "npm err"];

/// The output of a call that failed. With `by_wording`, one that has no exit code is judged by
/// whether a line of it starts as errors do.
pub(super) fn in_result(result: &Value, by_wording: bool) -> Option<String> {
    if let Some(inner @ Value::Object(_)) =
        result.as_str().and_then(|text| serde_json::from_str(text).ok())
    {
        return in_result(&inner, by_wording);
    }
    let mut output = String::new();
    collect(result, &mut output);
    let lines = || output.lines().map(|line| line.trim().to_lowercase());
    let stated = [result, &result["metadata"]]
        .iter()
        .find_map(|fields| EXIT_CODE_FIELDS.iter().find_map(|name| fields[name].as_i64()));
    let printed = || {
        lines().find_map(|line| {
            EXIT_CODE_LINES
                .iter()
                .find_map(|start| line.strip_prefix(start)?.trim_matches([':', ' ']).parse().ok())
        })
    };
    let has_error =
        !matches!(&result["error"], Value::Null | Value::Bool(false)) && result["error"] != "";
    let failed = match stated.or_else(printed) {
        _ if has_error || result["isError"] == true => true,
        Some(code) => code != 0,
        None => {
            by_wording
                && lines().any(|line| ERROR_LINES.iter().any(|start| line.starts_with(start)))
        }
    };
    failed.then_some(output)
}

fn collect(value: &Value, output: &mut String) {
    match value {
        Value::String(text) => output.extend([text, "\n"]),
        Value::Array(values) => values.iter().for_each(|value| collect(value, output)),
        Value::Object(fields) => fields.values().for_each(|value| collect(value, output)),
        _ => {}
    }
}
