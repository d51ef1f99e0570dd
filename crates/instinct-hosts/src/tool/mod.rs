//! What a tool call does, in the same terms for every host.
//!
//! Hosts spell the same few fields in many ways, and no spelling means two things. So a tool's name
//! tells only its kind, and each field is sought under all of its names.

mod patch;

use std::path::PathBuf;

use serde_json::Value;

const SHELL_TOOLS: &[&str] = &[
    "bash",
    "powershell",
    "shell",
    "shell_command",
    "local_shell",
    "exec_command",
    "run_shell_command",
    "run_in_terminal",
];
const WRITE_TOOLS: &[&str] = &[
    "write",
    "write_file",
    "create",
    "create_file",
    "edit",
    "replace",
    "strreplace",
    "replace_string_in_file",
    "insert_edit_into_file",
    "multiedit",
    "multi_replace_string_in_file",
    "notebookedit",
    "apply_patch",
    "patch",
];
const DELETE_TOOLS: &[&str] = &["delete", "delete_file"];

const COMMAND: &[&str] = &["command", "cmd"];
const FOLDER: &[&str] = &["cwd", "workdir", "working_directory", "dir_path"];
const PATH: &[&str] = &["file_path", "filePath", "path", "notebook_path"];
const WHOLE_TEXT: &[&str] = &["content", "contents", "file_text", "code"];
const OLD_TEXT: &[&str] = &["old_string", "oldString", "old_str"];
const NEW_TEXT: &[&str] = &["new_string", "newString", "new_str", "new_source"];
const EDITS: &[&str] = &["edits", "replacements"];
const PATCH: &[&str] = &["command", "input", "patch", "patchText"];

/// One thing that a tool call does. A relative path starts from the folder in which the agent works.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Runs a command line.
    Shell {
        /// The line, as the shell gets it.
        command: String,
        /// Where it runs, if the call names a folder.
        folder: Option<PathBuf>,
    },
    /// Writes a file, or a part of one.
    Write {
        /// The file.
        path: PathBuf,
        /// The text that an edit replaces. `None` if the whole file is written.
        before: Option<String>,
        /// The text that is written.
        after: String,
    },
    /// Deletes a file.
    Delete {
        /// The file.
        path: PathBuf,
    },
}

/// An agent's call of a tool.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ToolCall {
    /// The host's name for the tool.
    pub tool: String,
    /// What it does. A tool that only reads, or that we do not know, has none.
    pub actions: Vec<Action>,
    /// The host's name for this one call. A call that the agent repeats gets a new one, while two
    /// copies of a hook get the same.
    pub id: Option<String>,
}

impl ToolCall {
    /// A call with no id.
    pub fn new(tool: impl Into<String>, actions: Vec<Action>) -> Self {
        Self { tool: tool.into(), actions, id: None }
    }

    /// Reads the arguments of any host's tool. They may be an object, JSON text, or a bare patch.
    pub(crate) fn read(tool: &str, input: &Value) -> Self {
        let unpacked: Option<Value> = input.as_str().and_then(|text| text.parse().ok());
        let input = unpacked.as_ref().unwrap_or(input);
        let is_among = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(tool));
        let actions = if is_among(SHELL_TOOLS) {
            Vec::from_iter(shell(input))
        } else if is_among(WRITE_TOOLS) {
            writes(input)
        } else if is_among(DELETE_TOOLS) {
            Vec::from_iter(path(input, PATH).map(|path| Action::Delete { path }))
        } else {
            Vec::new()
        };
        Self::new(tool, actions)
    }
}

fn shell(input: &Value) -> Option<Action> {
    let command = match input["command"].as_array() {
        Some(words) => {
            let words: Vec<_> = words.iter().filter_map(Value::as_str).map(quoted).collect();
            words.join(" ")
        }
        None => text(input, COMMAND)?.into(),
    };
    Some(Action::Shell { command, folder: path(input, FOLDER) })
}

/// A word as a shell would need it, to read it back as one word.
fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

fn writes(input: &Value) -> Vec<Action> {
    if let Some(edits) = EDITS.iter().find_map(|name| input[name].as_array()) {
        return edits.iter().filter_map(|edit| write(edit, input)).collect();
    }
    match write(input, input) {
        Some(action) => vec![action],
        None => input.as_str().or(text(input, PATCH)).map(patch::actions).unwrap_or_default(),
    }
}

/// An edit in a list may leave its path to the `call`.
fn write(edit: &Value, call: &Value) -> Option<Action> {
    let path = path(edit, PATH).or_else(|| path(call, PATH))?;
    if let Some(whole) = text(edit, WHOLE_TEXT) {
        return Some(Action::Write { path, before: None, after: whole.into() });
    }
    let before = text(edit, OLD_TEXT).unwrap_or_default();
    let after = text(edit, NEW_TEXT).unwrap_or_default();
    Some(Action::Write { path, before: Some(before.into()), after: after.into() })
}

fn text<'a>(input: &'a Value, names: &[&str]) -> Option<&'a str> {
    names.iter().find_map(|name| input[name].as_str())
}

fn path(input: &Value, names: &[&str]) -> Option<PathBuf> {
    let mut found = names.iter().filter_map(|name| input[name].as_str());
    found.find(|path| !path.is_empty()).map(PathBuf::from)
}
