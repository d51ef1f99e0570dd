//! What each release stored and answered, which every later version must still read and produce.
//! `tests/releases/README.md` describes the fixtures.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use crate::terminal::Terminal;

/// Fields that hold our wording. They must stay, with their type, but may say something else.
const WORDING: &[&str] = &["message", "help", "diff", "markdown", "passage"];
/// Stands in a stored file for the folder that the release was frozen in.
const HOME: &str = "{{home}}";
/// Stands for the dot that starts a name, so that neither git nor an agent obeys a fixture.
const DOT: &str = "dot-";

struct Release(PathBuf);

impl Release {
    fn named(version: &str) -> Self {
        Self(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/releases").join(version))
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.join(file)).unwrap()
    }

    /// A scratch home that holds one of the release's folders.
    fn open(&self, folder: &str) -> Terminal {
        let terminal = Terminal::in_git();
        let home = home(&terminal);
        copy(&self.0.join(folder), Path::new(&home), (DOT, "."), (HOME, &home));
        terminal.with("INSTINCT_HOME", &format!("{home}/global")).with("AUTORESEARCH_PROTOCOL", "1")
    }

    fn answers(&self, script: &str, terminal: &Terminal) -> Vec<Value> {
        let answer = |line: &str| {
            let run = terminal.run(&format!("--json {line}"));
            let answer: Value = serde_json::from_str(&run.stdout).unwrap_or_default();
            json!({"command": line, "exit": run.code, "answer": answer})
        };
        self.read(&format!("{script}.txt")).lines().map(answer).collect()
    }

    fn assert_kept(&self, script: &str, folder: &str) {
        let frozen = self.read(&format!("{script}.jsonl"));
        let today = self.answers(script, &self.open(folder));
        assert_eq!(frozen.lines().count(), today.len());
        let mut losses = Vec::new();
        for (frozen, today) in frozen.lines().zip(&today) {
            let command = today["command"].as_str().unwrap();
            losses.extend(lost(command, "", &serde_json::from_str(frozen).unwrap(), today));
        }
        assert!(losses.is_empty(), "{}", losses.join("\n"));
    }
}

fn home(terminal: &Terminal) -> String {
    terminal.path("..").canonicalize().unwrap().to_str().unwrap().into()
}

/// Copies a tree without git's own files, replacing a prefix in names and a text in contents.
/// A file that is no text is a cache, and is left out.
fn copy(from: &Path, to: &Path, prefix: (&str, &str), text: (&str, &str)) {
    fs::create_dir_all(to).unwrap();
    for file in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        if name == ".git" || name == ".gitconfig" {
            continue;
        }
        let renamed = name.strip_prefix(prefix.0).map(|rest| format!("{}{rest}", prefix.1));
        let (from, to) = (file.path(), to.join(renamed.unwrap_or(name)));
        if from.is_dir() {
            copy(&from, &to, prefix, text);
        } else if let Ok(content) = String::from_utf8(fs::read(from).unwrap()) {
            fs::write(to, content.replace(text.0, text.1)).unwrap();
        }
    }
}

/// Each frozen field that is gone, or has another value, in what `command` answers today.
fn lost(command: &str, at: &str, frozen: &Value, today: &Value) -> Vec<String> {
    let is_wording = ["/answer/text", "/answer/ops/summary"].contains(&at)
        || WORDING.contains(&at.rsplit('/').next().unwrap());
    let is_ranking = at == "/answer/entries"
        && command.split(' ').next().is_some_and(|name| ["search", "context"].contains(&name));
    match (frozen, today) {
        (Value::Object(frozen), Value::Object(today)) => {
            // A global doc's id is made from its path, which each scratch home changes.
            let has = |key: &str, value: &str| frozen.get(key).is_some_and(|found| found == value);
            let is_moved = has("scope", "global") && has("kind", "doc");
            let field = |(key, frozen): (&String, &Value)| match today.get(key) {
                Some(Value::String(_)) if is_moved && key == "id" => Vec::new(),
                Some(today) => lost(command, &format!("{at}/{key}"), frozen, today),
                None => vec![format!("{command}: {at}/{key} is gone")],
            };
            frozen.iter().flat_map(field).collect()
        }
        (Value::Array(frozen), Value::Array(today)) if is_ranking => {
            let entry = |frozen: &Value| {
                let today = today.iter().find(|today| today["id"] == frozen["id"]);
                lost(command, at, frozen, today.unwrap_or(&Value::Null))
            };
            frozen.iter().flat_map(entry).collect()
        }
        (Value::Array(frozen), Value::Array(today)) if frozen.len() == today.len() => {
            let item = |(frozen, today)| lost(command, at, frozen, today);
            frozen.iter().zip(today).flat_map(item).collect()
        }
        (Value::String(_), Value::String(_)) if is_wording => Vec::new(),
        _ if frozen == today => Vec::new(),
        _ => vec![format!("{command}: {at} was {frozen}, and is {today}")],
    }
}

#[test]
fn every_command_still_answers_as_in_0_1() {
    Release::named("0.1").assert_kept("build", "inputs");
}

#[test]
fn the_store_of_0_1_opens_with_its_history_sessions_and_undo() {
    Release::named("0.1").assert_kept("reopen", "store");
}

#[test]
fn every_command_still_answers_as_in_0_2() {
    Release::named("0.2").assert_kept("build", "inputs");
}

#[test]
fn the_store_of_0_2_opens_with_its_guards_counts_and_pending_changes() {
    Release::named("0.2").assert_kept("reopen", "store");
}

#[test]
fn only_additions_rewording_and_reranking_are_allowed() {
    let losses = |command, frozen: Value, today: Value| {
        lost(command, "", &json!({"answer": frozen}), &json!({"answer": today})).len()
    };
    assert_eq!(losses("list", json!({"help": "a"}), json!({"help": "b", "new": 1})), 0);
    assert_eq!(losses("list", json!({"help": "a", "op": null}), json!({"help": 1})), 2);
    let entries = |ids: [&str; 2]| json!({"entries": ids.map(|id| json!({"id": id}))});
    assert_eq!(losses("search a", entries(["a", "b"]), entries(["b", "a"])), 0);
    assert_eq!(losses("search a", entries(["a", "b"]), entries(["b", "c"])), 1);
    assert_eq!(losses("list", entries(["a", "b"]), entries(["b", "a"])), 2);
}

#[test]
#[ignore = "writes the fixtures of a new release"]
fn freeze() {
    let release = Release::named(env!("CARGO_PKG_VERSION").rsplit_once('.').unwrap().0);
    let store = release.0.join("store");
    assert!(!store.exists(), "this release is frozen already");
    let record = |script: &str, terminal: &Terminal| {
        let answers = release.answers(script, terminal);
        let lines: String = answers.iter().map(|answer| format!("{answer}\n")).collect();
        fs::write(release.0.join(format!("{script}.jsonl")), lines).unwrap();
    };
    let terminal = release.open("inputs");
    record("build", &terminal);
    let home = home(&terminal);
    copy(Path::new(&home), &store, (".", DOT), (&home, HOME));
    record("reopen", &release.open("store"));
}
