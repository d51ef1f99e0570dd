//! `instinct model`, against folders and a hub of our own.

use std::{
    env, fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    path::{Path, PathBuf},
    thread,
};

use crate::terminal::Terminal;

const WEIGHTS: &str = "../data/models/all-MiniLM-L6-v2/model_quantized.onnx";

fn terminal() -> Terminal {
    let terminal = Terminal::new();
    terminal.write("MEMORY.md", "- Never mock in end-to-end tests\n- Write dates in UTC\n");
    let home = terminal.path("").with_file_name("data");
    terminal.with("INSTINCT_HOME", home.to_str().unwrap())
}

/// The address of a server that answers each request line as `reply` says.
fn hub(reply: impl Fn(&str) -> Vec<u8> + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            _ = stream.write_all(&reply(&head[0]));
        }
    });
    address
}

fn real_files() -> PathBuf {
    Path::new(&env::var_os("INSTINCT_TEST_HOME").unwrap()).join("models/all-MiniLM-L6-v2")
}

#[test]
fn a_failed_download_leaves_nothing() {
    for (reply, code) in [
        ("404 Not Found\r\nContent-Length: 0\r\n\r\n", "not_found"),
        ("503 Busy\r\nContent-Length: 0\r\n\r\n", "download"),
        ("200 OK\r\nContent-Length: 22972370\r\n\r\ncut short", "download"),
        ("200 OK\r\nContent-Length: 6\r\n\r\nLog in", "checksum"),
    ] {
        let hub = hub(move |_| format!("HTTP/1.1 {reply}").into());
        let terminal = terminal().with("HF_ENDPOINT", &hub);
        assert_eq!(terminal.json("model install")["error"]["code"], code, "{reply}");
        assert!(!terminal.path("../data").exists());
    }
}

#[test]
fn without_a_model_status_offers_it_once() {
    let terminal = terminal();
    assert_eq!(terminal.run("status").stdout.matches("model install").count(), 1);
    assert_eq!(terminal.json("model status")["state"], "absent");
    assert_eq!(terminal.json("model remove")["changed"], false);
    assert_eq!(terminal.json("model install --from .")["error"]["code"], "not_found");
}

#[test]
fn a_damaged_model_leaves_words_and_can_be_removed() {
    let terminal = terminal();
    terminal.write(WEIGHTS, "not a model");
    assert_eq!(terminal.json("model status")["state"], "damaged");
    assert!(terminal.run("search mock").stdout.contains("Never mock"));
    assert_eq!(terminal.json("model remove --dry-run")["state"], "damaged");
    assert_eq!(terminal.json("model remove")["state"], "absent");
}

#[test]
fn whatever_ranks_tells_of_a_damaged_model() {
    let terminal = terminal();
    terminal.write(WEIGHTS, "not a model");
    for command in ["search mock", "context --for mock"] {
        assert_eq!(terminal.run(command).stderr.matches("model-failed").count(), 1, "{command}");
        assert_eq!(terminal.json(command)["diagnostics"][0]["code"], "model-failed", "{command}");
    }
    assert_eq!(terminal.run("context").stderr, "");
}

#[test]
#[ignore = "needs the model in INSTINCT_TEST_HOME"]
fn the_real_model_is_downloaded_and_mended() {
    let hub = hub(|request| {
        let name = request.split(' ').nth(1).unwrap().rsplit('/').next().unwrap();
        let body = fs::read(real_files().join(name)).unwrap();
        let length = body.len();
        let head = format!("HTTP/1.1 200 OK\r\nContent-Length: {length}\r\n\r\n");
        [head.into_bytes(), body].concat()
    });
    let terminal = terminal().with("HF_ENDPOINT", &hub);
    assert_eq!(terminal.json("model install")["installed"], true);
    assert!(!terminal.run("status").stdout.contains("model install"));

    let mut weights = fs::read(terminal.path(WEIGHTS)).unwrap();
    weights[15_000_000] ^= 1;
    terminal.write(WEIGHTS, weights);
    assert_eq!(terminal.json("model status")["state"], "damaged");
    let mended = terminal.json(&format!("model install --from '{}'", real_files().display()));
    assert_eq!(mended["state"], "ready");
}

#[test]
#[ignore = "needs the model in INSTINCT_TEST_HOME"]
fn the_real_model_names_no_nearest_rule_for_a_bare_objection() {
    let terminal = terminal();
    terminal.write("MEMORY.md", "- List removed features in the changelog\n");
    terminal.run(&format!("model install --from '{}'", real_files().display()));
    assert_eq!(terminal.json("search undo")["total"], 1);
    let prompt = |text: &str| {
        let event = serde_json::json!({
            "hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": text,
        });
        terminal.run_with_input("hook", event.to_string()).stdout
    };
    prompt("Tidy the parser");
    let told = prompt("undo that");
    assert!(told.contains("may be a correction") && !told.contains("Nearest rule"), "{told}");
}
