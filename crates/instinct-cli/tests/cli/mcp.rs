use serde_json::{Value, json};

use crate::terminal::Terminal;

fn request(id: usize, method: &str, params: Value) -> String {
    format!("{}\n", json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}))
}

fn handshake(version: &str) -> String {
    let client = json!({"name": "test", "version": "1"});
    let params = json!({"protocolVersion": version, "capabilities": {}, "clientInfo": client});
    request(0, "initialize", params)
        + "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}\n"
}

/// The responses, in the order of their ids. Anything else on stdout fails the test.
fn exchange(terminal: &Terminal, command: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    let run = terminal.run_with_input(command, input);
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    let mut responses: Vec<Value> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(responses.iter().all(|response| response["jsonrpc"] == "2.0"));
    responses.sort_by_key(|response| response["id"].as_u64());
    responses
}

/// The result of each call, all made on one connection.
fn connect(terminal: &Terminal, command: &str, calls: &[(&str, Value)]) -> Vec<Value> {
    let mut input = handshake("2025-11-25");
    for (id, (name, arguments)) in (1..).zip(calls) {
        input += &request(id, "tools/call", json!({"name": name, "arguments": arguments}));
    }
    let responses = exchange(terminal, command, input);
    assert_eq!(responses.len(), calls.len() + 1);
    responses[1..].iter().map(|response| response["result"].clone()).collect()
}

#[track_caller]
pub(crate) fn answers(terminal: &Terminal, command: &str, calls: &[(&str, Value)]) -> Vec<Value> {
    let results = connect(terminal, command, calls);
    assert!(results.iter().all(|result| result["isError"] == false), "{results:#?}");
    results.iter().map(|result| result["structuredContent"].clone()).collect()
}

#[test]
fn the_tools_have_plain_schemas_and_hints() {
    let input = handshake("2024-11-05") + &request(1, "tools/list", json!({}));
    let responses = exchange(&Terminal::new(), "mcp", input);
    assert_eq!(responses[0]["result"]["protocolVersion"], "2024-11-05");
    assert!(responses[0]["result"]["instructions"].as_str().unwrap().len() < 2000);
    let tools = responses[1]["result"]["tools"].as_array().unwrap();
    let names: Vec<_> = tools.iter().map(|tool| tool["name"].as_str().unwrap()).collect();
    assert_eq!(
        names.join(" "),
        "memory context observe evidence correct record debrief status guard"
    );
    for (name, tool) in names.into_iter().zip(tools) {
        let schema = &tool["inputSchema"];
        assert_eq!(schema["type"], "object");
        for keyword in ["$ref", "oneOf", "anyOf", "allOf", "null"] {
            assert!(!schema.to_string().contains(keyword), "{name} has {keyword}: {schema}");
        }
        for (key, property) in schema["properties"].as_object().unwrap() {
            assert!(property["type"].is_string() && property["description"].is_string(), "{key}");
        }
        let required = schema["required"].as_array().into_iter().flatten();
        for key in required.map(|key| key.as_str().unwrap()).chain(["session"]) {
            assert!(schema["properties"][key].is_object(), "{name} lacks {key}");
        }
        assert!(tool["description"].as_str().unwrap().len() < 2000);
        assert_eq!(tool["annotations"]["readOnlyHint"], matches!(name, "context" | "status"));
        assert_eq!(tool["annotations"]["openWorldHint"], false);
    }
    let types = &tools[0]["inputSchema"]["properties"]["type"]["enum"];
    assert_eq!(*types, json!(["learned-pattern", "decision", "preference"]));
}

#[test]
fn the_newer_era_needs_no_handshake() {
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientInfo": {"name": "test", "version": "1"},
        "io.modelcontextprotocol/clientCapabilities": {},
    });
    let input = request(0, "server/discover", json!({"_meta": meta}))
        + &request(1, "tools/call", json!({"_meta": meta, "name": "status"}));
    let responses = exchange(&Terminal::new(), "mcp", input);
    let versions = responses[0]["result"]["supportedVersions"].as_array().unwrap();
    assert!(versions.contains(&json!("2026-07-28")));
    assert_eq!(responses[1]["result"]["structuredContent"]["entries"], json!([]));
}

#[test]
fn answers_are_those_of_the_command_line() {
    let terminal = Terminal::new();
    let calls = [
        ("observe", json!({"text": "Seal handler classes", "endorsed": true, "files": null})),
        ("correct", json!({"rule": "Use pnpm over npm"})),
        ("status", json!({})),
        ("memory", json!({"mode": "search", "query": "pnpm"})),
        ("context", json!({"for": "add a package"})),
    ];
    let results = connect(&terminal, "mcp", &calls);
    for (result, command) in
        results[2..].iter().zip(["status", "search pnpm", "context --for 'add a package'"])
    {
        assert_eq!(result["structuredContent"], terminal.json(command), "{command}");
    }
    let text = |index: usize| results[index]["content"][0]["text"].as_str().unwrap();
    assert_eq!(serde_json::from_str::<Value>(text(2)).unwrap(), results[2]["structuredContent"]);
    assert_eq!(text(4), results[4]["structuredContent"]["text"]);
    assert!(text(4).contains("Use pnpm over npm"));
}

#[test]
fn every_type_of_memory_is_found_in_its_scope_alone() {
    for (scope, other) in [("project", "user"), ("user", "project")] {
        for sort in ["learned-pattern", "decision", "preference"] {
            let content = "Cache in SQLite";
            let calls = [
                (
                    "memory",
                    json!({"mode": "add", "content": content, "type": sort, "scope": scope}),
                ),
                ("memory", json!({"mode": "search", "query": "sqlite", "scope": scope})),
                ("memory", json!({"mode": "search", "query": "sqlite", "scope": other})),
            ];
            let answers = answers(&Terminal::in_git(), "mcp", &calls);
            assert_eq!(answers[1]["entries"][0]["text"], content, "{scope} {sort}");
            assert_eq!(answers[2]["entries"], json!([]), "{scope} {sort}");
        }
    }
}

#[test]
fn the_connection_is_the_session_unless_one_is_named() {
    let confirm = || ("evidence", json!({"op": "confirm", "ref": "handler"}));
    let in_s1 = || ("evidence", json!({"op": "confirm", "ref": "handler", "session": "s1"}));
    let terminal = Terminal::new().with("CLAUDE_CODE_SESSION_ID", "stale");
    terminal.run("observe 'Seal handler classes'");
    let seen = |command, calls: &[_]| -> Vec<_> {
        let seen = |answer: &Value| answer["entries"][0]["seen"].as_u64().unwrap();
        answers(&terminal, command, calls).iter().map(seen).collect()
    };
    assert_eq!(seen("mcp", &[confirm(), confirm()]), [2, 2]);
    assert_eq!(seen("mcp", &[confirm(), in_s1(), in_s1()]), [3, 4, 4]);
    assert_eq!(seen("mcp --session s1", &[confirm()]), [4]);
}

#[test]
fn the_project_is_the_flag_else_the_hosts_variable() {
    let terminal = Terminal::new().with("CLAUDE_PROJECT_DIR", "host");
    terminal.write("host/README.md", "");
    terminal.write("flag/README.md", "");
    for (command, folder) in [("mcp", "host"), ("mcp -C flag", "flag")] {
        answers(&terminal, command, &[("correct", json!({"rule": "Use pnpm"}))]);
        assert!(terminal.read(&format!("{folder}/MEMORY.md")).contains("Use pnpm"));
    }
    assert!(!terminal.path("MEMORY.md").exists());
}

#[test]
fn a_bad_call_is_a_tool_error_that_changes_nothing() {
    let observe = json!({"op": "observe", "text": "Pin the toolchain"});
    let bad = [
        ("forget", json!({}), "no tool \"forget\""),
        ("memory", json!({"mode": "list"}), "\"list\" is no `mode`"),
        ("memory", json!({"mode": "add"}), "missing field `content`"),
        ("memory", json!({"mode": "add", "content": " "}), "content"),
        ("memory", json!({"mode": "search"}), "missing field `query`"),
        ("context", json!({"budget": -1}), "budget: "),
        ("observe", json!({"text": 7}), "text: "),
        ("observe", json!({"text": "Pin it", "session": []}), "session: "),
        ("evidence", json!({"op": "forget", "ref": "a"}), "\"forget\" is no `op`"),
        ("evidence", json!({"op": "confirm", "ref": "nothing"}), "no instinct matches"),
        ("record", json!({"kind": "poem", "title": "Ode"}), "poem"),
        ("debrief", json!({"commands": [observe], "push": true}), "unknown field `push`"),
        ("debrief", json!({"commands": [observe], "commit": true}), "unknown field `commit`"),
        ("debrief", json!({"commands": [observe, {"op": "confirm"}]}), "command 2"),
    ];
    let terminal = Terminal::new();
    let calls: Vec<_> = bad.iter().map(|(name, arguments, _)| (*name, arguments.clone())).collect();
    for (result, (_, _, cause)) in connect(&terminal, "mcp", &calls).iter().zip(bad) {
        let error = &result["structuredContent"]["error"];
        assert_eq!(result["isError"], true, "{cause}");
        assert!(error["message"].as_str().unwrap().contains(cause), "{error}");
        assert_ne!(error["help"].as_str().unwrap(), "");
    }
    assert_eq!(terminal.json("list")["entries"], json!([]));
}

#[test]
fn the_server_outlives_malformed_and_oversized_lines() {
    let junk =
        b"not json\n\xff\xfe\n\n[]\n{\"jsonrpc\":\"2.0\",\"id\":9,\"result\":{}}\n{\"id\":\n";
    let huge = format!(
        "{{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\",\"params\":{{\"a\":\"{}\"}}}}\n",
        "a".repeat(16 << 20)
    );
    let (hello, last) =
        (handshake("2025-11-25"), request(2, "tools/call", json!({"name": "status"})));
    let input = [junk, hello.as_bytes(), junk, huge.as_bytes(), last.trim_end().as_bytes()];
    let responses = exchange(&Terminal::new(), "mcp", input.concat());
    let [.., refused, answered] = &responses[..] else { unreachable!("{responses:?}") };
    assert_eq!((&refused["id"], &refused["error"]["code"]), (&json!(1), &json!(-32600)));
    assert_eq!(answered["result"]["isError"], false);
}

#[test]
fn an_early_end_is_no_failure() {
    assert!(exchange(&Terminal::new(), "mcp", "").is_empty());
}

#[test]
#[ignore = "needs the Python package mcp; .ci/run installs it"]
fn the_official_client_calls_every_tool_in_both_eras() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/mcp_client.py");
    for (mode, version) in [("legacy", "2025-11-25"), ("auto", "2026-07-28")] {
        let terminal = Terminal::new();
        let arguments = [script, env!("CARGO_BIN_EXE_instinct"), mode, version];
        let run = terminal.program("python3").args(arguments).output().unwrap();
        assert!(run.status.success(), "{version}: {}", String::from_utf8_lossy(&run.stderr));
        assert!(terminal.read("MEMORY.md").contains("Use pnpm over npm"));
    }
}

#[test]
fn a_blank_query_is_a_tool_error() {
    let call = ("memory", json!({"mode": "search", "query": " "}));
    let result = &connect(&Terminal::new(), "mcp", &[call])[0];
    assert_eq!(result["isError"], true);
    assert_eq!(result["structuredContent"]["error"]["message"], "the query is empty");
}

#[test]
fn an_oversized_call_is_a_tool_error_wherever_its_id_stands() {
    let params =
        format!(r#"{{"name":"observe","arguments":{{"text":"{}"}}}}"#, "a".repeat(17 << 20));
    let call = format!(r#"{{"method":"tools/call","params":{params},"jsonrpc":"2.0","id":1}}"#);
    let status = request(2, "tools/call", json!({"name": "status"}));
    let input = format!("{}{call}\n{status}", handshake("2025-11-25"));
    let responses = exchange(&Terminal::new(), "mcp", input);
    let [_, refused, answered] = &responses[..] else { unreachable!("{responses:?}") };
    assert_eq!((&refused["id"], &refused["result"]["isError"]), (&json!(1), &json!(true)));
    assert_eq!(refused["result"]["structuredContent"]["error"]["code"], "limit");
    assert_eq!(answered["result"]["isError"], false);
}

#[test]
fn a_text_that_was_cut_inside_an_emoji_is_still_answered() {
    let call = json!({"name": "observe", "arguments": {"text": "Ship it HALF"}});
    let call = request(1, "tools/call", call).replace("HALF", r"\ud83d");
    let responses = exchange(&Terminal::new(), "mcp", handshake("2025-11-25") + &call);
    assert_eq!(
        responses[1]["result"]["structuredContent"]["entries"][0]["text"],
        "Ship it \u{fffd}"
    );
}

#[test]
fn arguments_sent_as_json_strings_give_what_plain_ones_do() {
    let calls = |encode: &dyn Fn(Value) -> Value| {
        let step = json!({"op": "observe", "text": "[1]", "files": encode(json!(["b.rs"]))});
        let unverified =
            json!({"op": "observe", "text": "Guess", "verified": encode(json!(false))});
        let doc = json!({"kind": "solution", "title": "Slow boot", "problem": "true",
            "solution": "[\"s\"]", "tags": encode(json!(["boot", "perf"]))});
        let gotcha = json!({"kind": "gotcha", "title": "Odd clock", "body": "12",
            "files": encode(json!(["src/a.rs"]))});
        let terminal = Terminal::in_git();
        terminal.git("remote add origin https://example.com/widgets");
        let calls = [
            ("record", doc),
            ("record", gotcha),
            (
                "observe",
                json!({"text": "Trim logs", "format": "frontmatter",
                "confidence": encode(json!(0.6))}),
            ),
            ("debrief", json!({"commands": encode(json!([encode(step), unverified]))})),
            ("context", encode(json!({"budget": encode(json!(2000))}))),
        ];
        let answers = answers(&terminal, "mcp", &calls);
        terminal.git("add .");
        (answers[4].clone(), terminal.git("diff --cached"))
    };
    let plain = calls(&|value| value);
    assert!(plain.1.contains("perf") && plain.1.contains("src/a.rs"), "{}", plain.1);
    assert_eq!(calls(&|value| value.to_string().into()), plain);
}

#[test]
fn a_broken_list_in_a_string_is_refused() {
    let terminal = Terminal::in_git();
    for tags in ["['a', 'b']", "[\"a\", \"b\"", "[a, b]", "{\"a\": 1}"] {
        let doc = json!({"kind": "solution", "title": "T", "problem": "p", "solution": "s", "tags": tags});
        let result = &connect(&terminal, "mcp", &[("record", doc)])[0];
        let message = &result["structuredContent"]["error"]["message"];
        assert_eq!(message, "tags: this string is not a JSON list");
    }
    assert!(!terminal.path("docs").exists());
}
