//! What a call starts from: the project, the moment and the session.

use std::{
    env,
    hash::{BuildHasher, RandomState},
    process,
};

use instinct_lifecycle::MAX_REQUEST;
use rmcp::model::{CallToolResult, JsonObject};
use serde_json::json;

use super::{
    calls::read,
    input::OVERSIZED,
    tools::{Envelope, TOOLS},
};
use crate::{
    app::{App, variable},
    args::Common,
    failure::Failure,
    output::Output,
};

pub(super) struct Connection {
    common: Common,
    output: Output,
}

impl Connection {
    pub(super) fn new(mut common: Common, output: Output) -> Self {
        let named_by_host = || env::var_os("CLAUDE_PROJECT_DIR").filter(|path| !path.is_empty());
        common.folder = common.folder.or_else(|| named_by_host().map(Into::into));
        // Not the host's own variable: a server outlives the session in which it was started.
        let fresh = || format!("mcp-{:016x}", RandomState::new().hash_one(process::id()));
        let explicit = named(common.session).or_else(|| variable("INSTINCT_SESSION"));
        common.session = Some(explicit.unwrap_or_else(fresh));
        Self { common, output }
    }

    /// A failure is a result too, so that the model reads its cause and its cure.
    pub(super) fn call(&self, tool: &str, arguments: JsonObject) -> CallToolResult {
        self.attempt(tool, arguments)
            .unwrap_or_else(|failure| CallToolResult::structured_error(json!({ "error": failure })))
    }

    fn attempt(&self, name: &str, mut arguments: JsonObject) -> Result<CallToolResult, Failure> {
        if name == OVERSIZED {
            let message = format!("the call is past the limit of {} MiB", MAX_REQUEST >> 20);
            return Err(Failure::new("limit", message, "send less at a time"));
        }
        let tool = TOOLS.iter().find(|tool| tool.name == name).ok_or_else(|| {
            let help = format!("use one of: {}", TOOLS.map(|tool| tool.name).join(", "));
            Failure::usage(format!("there is no tool \"{name:.40}\""), help)
        })?;
        // Some clients send every argument, with null for those that are not given.
        arguments.retain(|_, value| !value.is_null());
        let Envelope { session } = read(arguments.remove_entry("session").into_iter().collect())?;
        let mut common = self.common.clone();
        common.session = named(session).or(common.session);
        // Anew for each call: days pass, and a folder becomes a repository.
        (tool.call)(&App::new(&common, self.output)?, arguments)
    }
}

fn named(session: Option<String>) -> Option<String> {
    session.filter(|id| !id.trim().is_empty())
}
