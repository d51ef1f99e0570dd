//! The part of the Model Context Protocol that a server of tools needs: one reply for each request.
//!
//! Up to 2025-11-25 a client starts with `initialize`. From 2026-07-28 there is no handshake, and
//! each request names its version in `_meta`.

use instinct_lifecycle::MAX_REQUEST;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    INSTRUCTIONS, JsonObject,
    connection::Connection,
    input::Message,
    stringified,
    tools::{TOOLS, Tool},
};
use crate::failure::Failure;

const LAST_WITH_HANDSHAKE: &str = "2025-11-25";
/// Versions are dates, so they compare as text.
const VERSIONS: [&str; 5] =
    ["2024-11-05", "2025-03-26", "2025-06-18", LAST_WITH_HANDSHAKE, "2026-07-28"];

const VERSION_KEY: &str = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES_KEY: &str = "io.modelcontextprotocol/clientCapabilities";
const SERVER_KEY: &str = "io.modelcontextprotocol/serverInfo";

const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const UNSUPPORTED_VERSION: i32 = -32022;

/// The `result` of a reply, or its `error`.
type Response = Result<Value, Value>;

/// What a tool answers: JSON for programs, and text for the model.
pub(super) struct ToolResult {
    pub(super) json: Value,
    pub(super) text: String,
}

impl From<Value> for ToolResult {
    fn from(mut json: Value) -> Self {
        keep_visible(&mut json);
        Self { text: json.to_string(), json }
    }
}

/// Any string of an answer may quote a file.
fn keep_visible(json: &mut Value) {
    match json {
        Value::String(text) => *text = instinct_lifecycle::visible(text).into_owned(),
        Value::Array(items) => items.iter_mut().for_each(keep_visible),
        Value::Object(fields) => fields.values_mut().for_each(keep_visible),
        _ => {}
    }
}

#[derive(Deserialize)]
struct Call {
    name: String,
    #[serde(default, deserialize_with = "stringified::arguments")]
    arguments: Option<JsonObject>,
}

pub(super) struct Server {
    connection: Connection,
    is_initialized: bool,
}

impl Server {
    pub(super) fn new(connection: Connection) -> Self {
        Self { connection, is_initialized: false }
    }

    /// Returns `None` for a notification, and for a reply, since we ask the client nothing.
    pub(super) fn reply(&mut self, message: &Message) -> Option<Value> {
        let json = &message.json;
        let has = |key| json.get(key).is_some();
        let is_notification = has("method") && !has("id");
        let is_reply = !has("method") && (has("result") || has("error"));
        if is_notification || is_reply {
            return None;
        }
        let mut reply = json!({"jsonrpc": "2.0"});
        let id = &json["id"];
        let response = match json["method"].as_str() {
            Some(method) if id.is_string() || id.is_number() => {
                reply["id"] = id.clone();
                self.respond(method, message)
            }
            _ => Err(error(INVALID_REQUEST, "Invalid request")),
        };
        match response {
            Ok(result) => reply["result"] = result,
            Err(error) => reply["error"] = error,
        }
        Some(reply)
    }

    fn respond(&mut self, method: &str, message: &Message) -> Response {
        if message.json["jsonrpc"] != "2.0" {
            return Err(error(INVALID_REQUEST, "`jsonrpc` must be \"2.0\""));
        }
        if message.is_oversized && method != "tools/call" {
            return Err(error(INVALID_REQUEST, &past_the_limit("request")));
        }
        let params = &message.json["params"];
        match method {
            "initialize" => self.initialize(params),
            "ping" => Ok(json!({})),
            "server/discover" => {
                stated_version(params)?;
                let mut result = introduction();
                result["supportedVersions"] = json!(VERSIONS);
                result["_meta"] = json!({SERVER_KEY: server_info()});
                Ok(complete(uncached(result)))
            }
            "tools/list" => {
                let result = json!({"tools": TOOLS.each_ref().map(Tool::definition)});
                Ok(if self.is_stateless(params)? { complete(uncached(result)) } else { result })
            }
            "tools/call" => {
                let is_stateless = self.is_stateless(params)?;
                let result = self.call(message)?;
                Ok(if is_stateless { complete(result) } else { result })
            }
            _ => Err(error(METHOD_NOT_FOUND, method)),
        }
    }

    /// Agrees to the client's version if we know it, and otherwise offers our newest.
    fn initialize(&mut self, params: &Value) -> Response {
        let Some(wanted) = params["protocolVersion"].as_str() else {
            return Err(error(INVALID_PARAMS, "`initialize` needs a `protocolVersion`"));
        };
        let is_served = VERSIONS.contains(&wanted) && wanted <= LAST_WITH_HANDSHAKE;
        self.is_initialized = true;
        let mut result = introduction();
        result["protocolVersion"] = json!(if is_served { wanted } else { LAST_WITH_HANDSHAKE });
        result["serverInfo"] = server_info();
        Ok(result)
    }

    /// Whether a request is of a version that has no handshake.
    fn is_stateless(&self, params: &Value) -> Result<bool, Value> {
        if self.is_initialized && params["_meta"][VERSION_KEY].is_null() {
            return Ok(false);
        }
        Ok(stated_version(params)? > LAST_WITH_HANDSHAKE)
    }

    /// A tool's failure is a result too, so that the model reads what went wrong and what to do.
    fn call(&self, message: &Message) -> Response {
        let answer = if message.is_oversized {
            Err(Failure::new("limit", past_the_limit("call"), "send less at a time"))
        } else {
            let call = Call::deserialize(&message.json["params"]).map_err(|cause| {
                let mut error = error(INVALID_PARAMS, "invalid parameters for tools/call");
                error["data"] = json!({"detail": cause.to_string()});
                error
            })?;
            self.connection.call(&call.name, call.arguments.unwrap_or_default())
        };
        let is_error = answer.is_err();
        let result = answer.unwrap_or_else(|failure| json!({"error": failure}).into());
        let mut reply = json!({"content": [{"type": "text", "text": result.text}]});
        reply["structuredContent"] = result.json;
        reply["isError"] = is_error.into();
        Ok(reply)
    }
}

/// The version in a request's `_meta`, which must be one that we serve.
fn stated_version(params: &Value) -> Result<&str, Value> {
    let meta = &params["_meta"];
    let missing = |key| error(INVALID_PARAMS, &format!("the request's `_meta` needs `{key}`"));
    let version = meta[VERSION_KEY].as_str().ok_or_else(|| missing(VERSION_KEY))?;
    if !VERSIONS.contains(&version) {
        let mut error = error(UNSUPPORTED_VERSION, "Unsupported protocol version");
        error["data"] = json!({"requested": version, "supported": VERSIONS});
        return Err(error);
    }
    if version > LAST_WITH_HANDSHAKE && !meta[CAPABILITIES_KEY].is_object() {
        return Err(missing(CAPABILITIES_KEY));
    }
    Ok(version)
}

fn introduction() -> Value {
    json!({"capabilities": {"tools": {}}, "instructions": INSTRUCTIONS})
}

fn server_info() -> Value {
    json!({"name": "instinct", "version": env!("CARGO_PKG_VERSION")})
}

/// Says that a result needs no more input from the client.
fn complete(mut result: Value) -> Value {
    result["resultType"] = "complete".into();
    result
}

/// Tells the client not to keep a result.
fn uncached(mut result: Value) -> Value {
    result["ttlMs"] = 0.into();
    result["cacheScope"] = "private".into();
    result
}

fn past_the_limit(what: &str) -> String {
    format!("the {what} is past the limit of {} MiB", MAX_REQUEST >> 20)
}

fn error(code: i32, message: &str) -> Value {
    json!({"code": code, "message": message})
}
