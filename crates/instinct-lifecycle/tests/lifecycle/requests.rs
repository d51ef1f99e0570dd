//! One request and one answer, on disk and in an embedder's own storage.

use std::collections::BTreeMap;

use instinct_lifecycle::{At, Debrief, Error, Request, Snapshot, Store, Wording};
use serde_json::{Value, json};

type Files = BTreeMap<String, Vec<u8>>;

fn at(session: &str) -> At {
    At::new("2026-06-12".parse().unwrap()).session(session)
}

fn read(request: &Value) -> Request {
    serde_json::from_value(request.clone()).unwrap()
}

fn run(command: Value) -> Value {
    json!({"op": "run", "commands": [command]})
}

/// Loads the project afresh, answers, and keeps what changed.
fn reloading(files: &mut Files, request: &Value, at: &At) -> Result<Value, Error> {
    let mut project = Snapshot::from_files(files.clone());
    let answer = project.answer(&read(request), at)?;
    for (path, bytes) in project.changes() {
        match bytes {
            Some(bytes) => files.insert(path, bytes),
            None => files.remove(&path),
        };
    }
    Ok(serde_json::to_value(answer).unwrap())
}

fn conversation() -> Vec<(&'static str, Value)> {
    let confirm = run(json!({"op": "confirm", "ref": "pnpm"}));
    vec![
        ("a", run(json!({"op": "session-start"}))),
        ("a", run(json!({"op": "observe", "text": "Use pnpm over npm"}))),
        ("a", confirm.clone()),
        ("b", confirm.clone()),
        ("b", confirm),
        (
            "b",
            json!({"op": "debrief", "commands": [{"op": "correct", "rule": "Pin the toolchain"}]}),
        ),
        ("b", json!({"op": "context", "for": "add a package", "budget": 900})),
        ("b", json!({"op": "search", "query": "toolchain", "kind": "rule", "limit": 1})),
        ("b", json!({"op": "list", "kind": "instinct"})),
        ("b", json!({"op": "show", "ref": "pnpm"})),
        ("b", json!({"op": "status"})),
        ("b", json!({"op": "check"})),
        ("c", run(json!({"op": "promote", "ref": "pnpm", "force": true}))),
        ("c", json!({"op": "list", "archived": true})),
        ("c", json!({"op": "search", "query": "pnpm", "archived": true})),
    ]
}

#[test]
fn own_storage_answers_as_the_disk_does() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    let mut files = Files::new();
    for (session, request) in conversation() {
        let on_disk = store.answer(&read(&request), &at(session)).unwrap();
        let in_memory = reloading(&mut files, &request, &at(session)).unwrap();
        assert_eq!(in_memory, serde_json::to_value(on_disk).unwrap(), "{request}");
    }
    assert_eq!(files.len(), 4);
    for (path, bytes) in files {
        assert_eq!(std::fs::read(folder.path().join(&path)).unwrap(), bytes, "{path}");
    }
}

#[test]
fn one_session_cannot_make_a_rule_by_reloading() {
    let mut files = Files::new();
    let observe = run(json!({"op": "observe", "text": "Use pnpm"}));
    for _ in 0..6 {
        let answer = reloading(&mut files, &observe, &at("a")).unwrap();
        assert_eq!(answer["entries"][0]["confidence"], 0.3);
    }
    let promote = run(json!({"op": "promote", "ref": "pnpm"}));
    assert_eq!(reloading(&mut files, &promote, &at("a")).unwrap_err().code(), "not-ready");
}

#[test]
fn a_question_leaves_nothing_to_save() {
    let mut files = Files::new();
    reloading(&mut files, &run(json!({"op": "observe", "text": "Use pnpm"})), &at("a")).unwrap();
    let mut project = Snapshot::from_files(files);
    project.answer(&Request::Status, &at("a")).unwrap();
    assert_eq!(project.changes(), []);
}

#[test]
fn the_history_of_a_later_release_is_not_overwritten() {
    let mut files =
        Files::from([(".claude/.instinct/ledger".into(), "instinct-ledger 9 4\n".into())]);
    let observe = run(json!({"op": "observe", "text": "Use pnpm"}));
    assert_eq!(reloading(&mut files, &observe, &at("a")).unwrap_err().code(), "too-new");
}

#[test]
fn a_request_reads_back_as_it_was_written() {
    for (_, json) in conversation() {
        let request = read(&json);
        assert_eq!(read(&serde_json::to_value(&request).unwrap()), request);
    }
}

#[test]
fn json_cannot_set_up_run_programs_or_accept_proposals() {
    let is_refused = |json: Value| serde_json::from_value::<Request>(json).is_err();
    for op in ["init", "validate", "seek", "accept", "triage", "export", "undo", "resolve", "hook"]
    {
        assert!(is_refused(json!({"op": op})) && is_refused(run(json!({"op": op}))), "{op}");
    }
    for flag in ["commit", "push"] {
        assert!(is_refused(json!({"op": "debrief", "commands": [], flag: true})), "{flag}");
    }
    assert!(is_refused(json!({"op": "check", "paths": ["../outside.md"]})));
    let pushing = serde_json::to_value(Request::Debrief(Debrief::default().push(true))).unwrap();
    assert_eq!(read(&pushing), Request::Debrief(Debrief::default()));
}

/// All that a caller could show of the answers to a round of requests, good and bad.
fn messages(wording: Wording) -> String {
    let instincts = "## Style [0.1]\n\
        - Use tabs in scripts | confidence: 0.9 | seen: 5\n\
        - Never use tabs in scripts | confidence: 0.5 | seen: 2\n\
        - Pin the toolchain | confidence: 0.2 | seen: 1 | against: 3\n";
    let files =
        [(".claude/instincts.md", instincts), ("MEMORY.md", "- Sort imports\n- Sort imports\n")];
    let mut requests: Vec<_> = conversation().into_iter().map(|(_, request)| request).collect();
    requests.extend(
        [
            json!({"op": "confirm", "ref": "tabs"}),
            json!({"op": "promote"}),
            json!({"op": "promote", "ref": "toolchain"}),
            json!({"op": "observe", "text": "Pin it", "format": "coach"}),
            json!({"op": "observe", "text": format!("Log in with ghp_{}", "a1B2".repeat(9))}),
            json!({"op": "convert", "to": "coach"}),
            json!({"op": "evolve"}),
            json!({"op": "sweep"}),
        ]
        .map(run),
    );
    let message = |request: &Value| match Snapshot::from_files(files)
        .wording(wording)
        .answer(&read(request), &at("a"))
    {
        Ok(answer) => serde_json::to_string(&answer).unwrap(),
        Err(error) => format!("{error}: {}", error.help()),
    };
    requests.iter().map(message).collect::<Vec<_>>().join("\n")
}

#[test]
fn only_the_command_line_wording_names_commands_and_flags() {
    for sign in ["`instinct ", " --"] {
        let plain = messages(Wording::Plain);
        assert_eq!(plain.lines().find(|line| line.contains(sign)), None);
        assert!(messages(Wording::CommandLine).contains(sign));
    }
}
