//! Tells a failed tool call from a good one, for hosts that report both as one event.
//!
//! A call's output may be any file's text, so an exit code counts only where a host puts it.

use serde_json::Value;

use super::Cue;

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

/// What a host sent after a tool call.
pub(crate) struct ToolResult {
    /// All the text in it.
    pub(crate) output: String,
    is_marked_as_error: bool,
    exit_code: Option<i64>,
    /// Whether the output is a program's own, and not the text of a file or of another tool.
    is_from_program: bool,
}

impl ToolResult {
    /// Reads the result from the `field` in which this host sends it.
    pub(crate) fn read(event: &Value, field: &str) -> Self {
        let tool = event["tool_name"].as_str().map(str::to_lowercase);
        let is_shell = tool.is_none_or(|tool| SHELLS.iter().any(|shell| tool.contains(shell)));
        let unpacked = unpack(&event[field], is_shell);
        let result = unpacked.as_ref().unwrap_or(&event[field]);

        let mut output = String::new();
        collect_text(result, &mut output);
        let mut exit_code = exit_code_field(result);
        if exit_code.is_none() && is_shell {
            exit_code = printed_exit_code(result);
        }
        let has_error =
            !matches!(&result["error"], Value::Null | Value::Bool(false)) && result["error"] != "";
        Self {
            output,
            is_marked_as_error: has_error || result["isError"] == true,
            exit_code,
            is_from_program: is_shell && !only_prints_files(event),
        }
    }

    /// Whether the host says that the call failed.
    pub(crate) fn is_reported_failure(&self) -> bool {
        self.is_marked_as_error || self.exit_code.is_some_and(|code| code != 0)
    }

    /// Whether a command that has no exit code printed a line that reads as an error.
    pub(crate) fn reads_as_failure(&self) -> bool {
        self.exit_code.is_none() && self.is_from_program && self.output.lines().any(reads_as_error)
    }

    /// A cue, if the host says that the call failed.
    pub(crate) fn into_cue(self) -> Option<Cue> {
        if self.is_reported_failure() { Some(Cue::Failure(self.output)) } else { None }
    }
}

/// Whether output ends in an error. A pipe may have hidden the exit code that went with it.
pub(crate) fn ends_in_error(output: &str) -> bool {
    // Of pip's refusal to install, `tail` may leave only the last line.
    const SIGNS: [&str; 2] = ["No module named", "hint: See PEP 668"];
    const LAST_LINES: usize = 40;
    output.lines().rev().take(LAST_LINES).any(|line| {
        reads_as_error(line)
            || line.ends_with(": not found")
            || SIGNS.iter().any(|sign| line.contains(sign))
    })
}

/// The host's own result object, if it was sent as JSON text. Any other JSON is the call's output.
fn unpack(result: &Value, is_shell: bool) -> Option<Value> {
    let inner: Value = serde_json::from_str(result.as_str()?).ok()?;
    let is_from_host = inner["isError"] == true || is_shell && exit_code_field(&inner).is_some();
    if is_from_host { Some(inner) } else { None }
}

fn exit_code_field(result: &Value) -> Option<i64> {
    [result, &result["metadata"]]
        .iter()
        .find_map(|fields| EXIT_CODE_FIELDS.iter().find_map(|name| fields[name].as_i64()))
}

fn printed_exit_code(result: &Value) -> Option<i64> {
    match result.as_str() {
        Some(text) => exit_code_in_frame(text.lines()),
        None => match result["text_result_for_llm"].as_str() {
            Some(text) => exit_code_in_tag(text.lines().next_back()?),
            None => exit_code_in_frame(result["llmContent"].as_str()?.lines().rev()),
        },
    }
}

/// Copilot ends a command's output with a line such as `<exited with exit code 1>`.
fn exit_code_in_tag(line: &str) -> Option<i64> {
    line.strip_prefix('<')?.strip_suffix('>')?.rsplit_once(" with exit code ")?.1.parse().ok()
}

/// The exit code, if it comes before the command's own output does.
fn exit_code_in_frame<'a>(lines: impl Iterator<Item = &'a str>) -> Option<i64> {
    let mut lines = lines.map(|line| line.trim().to_lowercase()).filter(|line| !line.is_empty());
    let line = lines.find(|line| !FRAME_LINES.iter().any(|start| line.starts_with(start)))?;
    EXIT_CODE_LINES
        .iter()
        .find_map(|start| line.strip_prefix(start)?.trim_matches([':', ' ']).parse().ok())
}

fn only_prints_files(event: &Value) -> bool {
    event["tool_input"]["command"].as_str().is_some_and(|line| {
        let mut programs =
            line.split(['|', '&', ';', '\n']).filter_map(|part| part.split_whitespace().next());
        programs.all(|program| READERS.contains(&program))
    })
}

fn reads_as_error(line: &str) -> bool {
    let line = line.trim().to_lowercase();
    let mut rests = ERROR_STARTS.iter().filter_map(|start| line.strip_prefix(start));
    let starts_as_error = rests.any(|rest| !rest.starts_with(char::is_alphabetic));
    // JSON is data, whatever it says.
    let is_json = line.starts_with(['{', '"']);
    starts_as_error || !is_json && ERROR_SIGNS.iter().any(|sign| line.contains(sign))
}

fn collect_text(value: &Value, output: &mut String) {
    match value {
        Value::String(text) => output.extend([text, "\n"]),
        Value::Array(values) => {
            for value in values {
                collect_text(value, output);
            }
        }
        Value::Object(fields) => {
            for value in fields.values() {
                collect_text(value, output);
            }
        }
        _ => {}
    }
}
