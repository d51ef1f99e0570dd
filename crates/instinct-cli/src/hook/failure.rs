//! Tells a failed tool call from a good one, for hosts that report both as one event. What the
//! host says of a call counts; what the call gave back may be any file's text.

use serde_json::Value;

const EXIT_CODE_FIELDS: [&str; 3] = ["exit_code", "exitCode", "returncode"];
const EXIT_CODE_LINES: [&str; 2] = ["exit code", "process exited with code"];
/// The other lines that Codex puts above a command's output, and Gemini below it.
const FRAME_LINES: [&str; 7] =
    ["chunk id:", "command:", "wall time", "signal:", "background pids:", "process group", "</"];
/// What the first line of an error starts with, or has anywhere.
const ERROR_STARTS: [&str; 8] =
    ["error", "fatal", "traceback", "panic", "npm err", "npm error", "fail", "failed"];
const ERROR_SIGNS: [&str; 8] = [
    "error:",
    "exception:",
    ": error ",
    ": fatal:",
    "panicked at",
    "exception in thread",
    "command not found",
    ": no such file",
];
/// The name of a tool that runs commands holds one of these.
const SHELLS: [&str; 5] = ["bash", "shell", "terminal", "exec", "write_stdin"];
/// Programs whose output is a file's text.
const READERS: [&str; 9] = ["cat", "head", "tail", "sed", "nl", "grep", "rg", "less", "cd"];

/// The output of a call that failed. With `by_wording`, a command that has no exit code is judged
/// by whether a line of it reads as errors do.
pub(super) fn of_call(event: &Value, result: &Value, by_wording: bool) -> Option<String> {
    let tool = event["tool_name"].as_str().map(str::to_lowercase);
    let is_shell = tool.is_none_or(|tool| SHELLS.iter().any(|shell| tool.contains(shell)));
    // Some hosts send their own object as text. Other JSON is the call's output.
    let is_hosts = |inner: &Value| inner["isError"] == true || is_shell && stated(inner).is_some();
    let inner = result.as_str().and_then(|text| serde_json::from_str(text).ok()).filter(is_hosts);
    let result = inner.as_ref().unwrap_or(result);
    let mut output = String::new();
    collect(result, &mut output);
    let has_error =
        !matches!(&result["error"], Value::Null | Value::Bool(false)) && result["error"] != "";
    let failed = match stated(result).or_else(|| printed(result).filter(|_| is_shell)) {
        _ if has_error || result["isError"] == true => true,
        Some(code) => code != 0,
        None => by_wording && is_shell && !only_reads(event) && output.lines().any(reads_as_error),
    };
    failed.then_some(output)
}

fn stated(result: &Value) -> Option<i64> {
    [result, &result["metadata"]]
        .iter()
        .find_map(|fields| EXIT_CODE_FIELDS.iter().find_map(|name| fields[name].as_i64()))
}

fn printed(result: &Value) -> Option<i64> {
    match result.as_str() {
        Some(text) => in_frame(text.lines()),
        None => in_frame(result["llmContent"].as_str()?.lines().rev()),
    }
}

/// The exit code, if it comes before the command's own output does.
fn in_frame<'a>(lines: impl Iterator<Item = &'a str>) -> Option<i64> {
    let mut lines = lines.map(|line| line.trim().to_lowercase()).filter(|line| !line.is_empty());
    let line = lines.find(|line| !FRAME_LINES.iter().any(|start| line.starts_with(start)))?;
    EXIT_CODE_LINES
        .iter()
        .find_map(|start| line.strip_prefix(start)?.trim_matches([':', ' ']).parse().ok())
}

fn only_reads(event: &Value) -> bool {
    event["tool_input"]["command"].as_str().is_some_and(|line| {
        let mut programs =
            line.split(['|', '&', ';', '\n']).filter_map(|part| part.split_whitespace().next());
        programs.all(|program| READERS.contains(&program))
    })
}

fn reads_as_error(line: &str) -> bool {
    let line = line.trim().to_lowercase();
    let mut rests = ERROR_STARTS.iter().filter_map(|start| line.strip_prefix(start));
    rests.any(|rest| !rest.starts_with(char::is_alphabetic))
        // JSON is data, whatever it says.
 || !line.starts_with(['{', '"']) && ERROR_SIGNS.iter().any(|sign| line.contains(sign))
}

fn collect(value: &Value, output: &mut String) {
    match value {
        Value::String(text) => output.extend([text, "\n"]),
        Value::Array(values) => values.iter().for_each(|value| collect(value, output)),
        Value::Object(fields) => fields.values().for_each(|value| collect(value, output)),
        _ => {}
    }
}
