//! The JSON-RPC layer of the MCP server: versions, errors and what gets no reply.

use serde_json::{Value, json};

use crate::terminal::Terminal;

fn request(method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": "r", "method": method, "params": params})
}

fn initialize(version: &str) -> Value {
    let client = json!({"name": "test", "version": "1"});
    let params = json!({"protocolVersion": version, "capabilities": {}, "clientInfo": client});
    request("initialize", params)
}

fn meta(version: &str) -> Value {
    json!({
        "io.modelcontextprotocol/protocolVersion": version,
        "io.modelcontextprotocol/clientCapabilities": {},
    })
}

fn replies(messages: &[Value]) -> Vec<Value> {
    let input: String = messages.iter().map(|message| format!("\u{feff}{message}\r\n")).collect();
    let run = Terminal::new().run_with_input("mcp", input);
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_handshake_ends_on_a_version_that_has_one() {
    let wanted = ["2025-03-26", "2026-07-28", "1999-01-01"];
    let replies = replies(&wanted.map(initialize));
    let agreed: Vec<_> = replies.iter().map(|reply| &reply["result"]["protocolVersion"]).collect();
    assert_eq!(agreed, ["2025-03-26", "2025-11-25", "2025-11-25"]);
}

#[test]
fn only_the_newer_era_gets_a_result_type_and_cache_hints() {
    let replies = replies(&[
        request("tools/list", json!({"_meta": meta("2026-07-28")})),
        initialize("2025-11-25"),
        request("tools/list", Value::Null),
    ]);
    let fields = |n: usize| Vec::from_iter(replies[n]["result"].as_object().unwrap().keys());
    assert_eq!(fields(0), ["cacheScope", "resultType", "tools", "ttlMs"]);
    assert_eq!(fields(2), ["tools"]);
}

#[test]
fn each_bad_request_gets_its_error_code() {
    let version_alone = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28"});
    let cases = [
        (json!([]), -32600),
        (json!({"id": 5}), -32600),
        (json!({"jsonrpc": "1.0", "id": 5, "method": "ping"}), -32600),
        (json!({"jsonrpc": "2.0", "id": null, "method": "ping"}), -32600),
        (request("resources/list", json!({"_meta": meta("2026-07-28")})), -32601),
        (request("initialize", json!(3)), -32602),
        (request("tools/list", json!({})), -32602),
        (request("tools/list", json!({"_meta": version_alone})), -32602),
        (request("tools/call", json!({"_meta": meta("2026-07-28")})), -32602),
        (request("server/discover", json!({"_meta": meta("2999-01-01")})), -32022),
    ];
    let replies = replies(&cases.clone().map(|(message, _)| message));
    assert_eq!(replies.len(), cases.len());
    for (reply, (message, code)) in replies.iter().zip(cases) {
        assert_eq!(reply["error"]["code"], code, "{message}");
    }
}

#[test]
fn notifications_and_stray_replies_get_no_reply() {
    let replies = replies(&[
        json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}}),
        json!({"jsonrpc": "2.0", "id": 1, "error": {"code": 1, "message": "stray"}}),
        request("ping", Value::Null),
    ]);
    assert_eq!(replies, [json!({"jsonrpc": "2.0", "id": "r", "result": {}})]);
}
