//! Claude Code's transcripts, and the folders that hold them. Cursor's turns have the same shape.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{
    Ending,
    calls::{Step, items},
    record::{Meaning, Record},
};

/// A folder's name is cut to this many characters, and then gains a hash.
const MAX_FOLDER_NAME: usize = 200;

/// What a line means, if Claude Code writes lines of that kind.
pub(super) fn meaning(kind: &str, record: &Record) -> Option<Meaning> {
    match kind {
        "user" => Some(record.as_turn(record.message.as_ref(), None)),
        // A prompt that was typed while the agent worked is an attachment.
        "attachment" => Some(match &record.attachment {
            Some(queued) if queued.is("queued_command") => {
                record.as_turn(queued.prompt.as_ref(), queued.origin.as_ref())
            }
            _ => Meaning::Machine,
        }),
        "assistant" | "system" | "summary" | "progress" | "result" => Some(Meaning::Machine),
        "tag" | "custom-title" | "ai-title" | "agent-name" | "pr-link" => Some(Meaning::Machine),
        "last-prompt" | "queue-operation" | "permission-mode" => Some(Meaning::Machine),
        _ if kind.starts_with("file-history-") || kind.ends_with("-snapshot") => {
            Some(Meaning::Machine)
        }
        _ => None,
    }
}

/// The calls that a line starts or ends.
pub(super) fn steps(line: &Value) -> Vec<Step> {
    // Other kinds of line hold copies of messages.
    let kind = line["type"].as_str().or(line["role"].as_str());
    if !matches!(kind, Some("assistant" | "user")) {
        return Vec::new();
    }
    let step = |block: &Value| match block["type"].as_str()? {
        "tool_use" => Some(Step::started(
            &block["id"],
            block["name"].as_str()?,
            &block["input"],
            line["cwd"].as_str(),
        )),
        "tool_result" => Step::ended(&block["tool_use_id"], ending(block)),
        _ => None,
    };
    items(&line["message"]["content"]).filter_map(step).collect()
}

/// Claude Code marks a call that it never ran as an error too, and says why in the first line.
fn ending(result: &Value) -> Ending {
    const REFUSALS: [&str; 12] = [
        "<tool_use_error>",
        "The user doesn't want",
        "[Request interrupted",
        "Interrupted by user",
        "Permission to use",
        "Permission for this",
        "requested permissions",
        "PreToolUse",
        " approval",
        "was blocked",
        "blocked by",
        "Cancelled: ",
    ];
    let content = &result["content"];
    let mut texts = items(content).filter_map(|block| block["text"].as_str());
    let text = content.as_str().or_else(|| texts.next()).unwrap_or_default();
    let first = text.lines().next().unwrap_or_default();
    if result["is_error"] != true {
        let goes_on = first.starts_with("Command running in background");
        if goes_on { Ending::Unknown } else { Ending::after(text) }
    } else if REFUSALS.iter().any(|refusal| first.contains(refusal)) {
        Ending::Refused
    } else {
        Ending::Failed { error: text.into() }
    }
}

/// Whether a host or a hook wrote this text in the person's name.
pub(super) fn is_machine_text(text: &str) -> bool {
    const OPENERS: [&str; 7] = [
        "<local-command-",
        "<session-start-hook>",
        "<tick>",
        "<goal>",
        "[Request interrupted by user",
        "This session is being continued from",
        "Stop hook feedback:",
    ];
    let text = text.trim_start();
    OPENERS.iter().any(|opener| text.starts_with(opener))
        || text.contains("<command-name>")
        || instinct_text::own_question::is_in(text)
}

/// The newest transcript of a session that was started in `folder`, or above it as far up as
/// `root`. `home` is Claude Code's own folder, such as `~/.claude`.
pub fn latest_transcript(home: &Path, root: &Path, folder: &Path) -> Option<PathBuf> {
    let mut transcripts = Vec::new();
    for start in folder.ancestors().take_while(|start| start.starts_with(root)) {
        let Ok(files) = home.join("projects").join(folder_name(start)).read_dir() else {
            continue;
        };
        for path in files.flatten().map(|file| file.path()) {
            if path.extension().is_some_and(|extension| extension == "jsonl") && path.is_file() {
                let modified = path.metadata().and_then(|file| file.modified()).ok();
                transcripts.push((modified, path));
            }
        }
    }
    transcripts.into_iter().max().map(|(_, path)| path)
}

/// Where it keeps its own memory of a project, below its own folder. All work trees share the
/// memory of `main_tree`.
pub fn memory_folder(main_tree: &Path) -> String {
    format!("projects/{}/memory", folder_name(main_tree))
}

/// The path, with a hyphen for each UTF-16 unit that is no ASCII letter or digit.
pub(super) fn folder_name(start: &Path) -> String {
    let path = start.to_string_lossy();
    let spell = |unit| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_alphanumeric() => char::from(byte),
        _ => '-',
    };
    let name: String = path.encode_utf16().map(spell).collect();
    if name.len() <= MAX_FOLDER_NAME {
        return name;
    }
    format!("{name:.MAX_FOLDER_NAME$}-{}", path_hash(&path))
}

/// The magnitude of the path's Java-style string hash, in base 36.
fn path_hash(path: &str) -> String {
    let mix = |hash: i32, unit: u16| hash.wrapping_mul(31).wrapping_add(unit.into());
    let mut rest = path.encode_utf16().fold(0, mix).unsigned_abs();
    let mut digits = Vec::new();
    loop {
        digits.extend(char::from_digit(rest % 36, 36));
        rest /= 36;
        if rest == 0 {
            return digits.iter().rev().collect();
        }
    }
}
