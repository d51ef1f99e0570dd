//! `instinct mcp`: the library's commands as Model Context Protocol tools, over stdio.

mod calls;
mod connection;
mod input;
mod schema;
mod tools;
mod transport;

use std::{fmt::Display, process::ExitCode};

use rmcp::{
    ErrorData, RoleServer, ServerHandler, ServiceExt,
    model::{
        CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult,
        PaginatedRequestParams, ServerCapabilities, ServerConfig,
    },
    service::{RequestContext, ServerInitializeError},
};

use self::{connection::Connection, tools::TOOLS, transport::Stdio};
use crate::{args::Common, failure::Failure, output::Output};

const INSTRUCTIONS: &str = "\
instinct keeps what you learn about this project, so that later sessions start with it. You supply \
the judgement; it does the scoring and edits the Markdown. Do not edit its files by hand.

- Starting a task: call `context`, unless its text is already in the conversation. Stuck on an \
error: call `memory` with mode `search`.
- The user corrects you: call `correct` at once, with the general rule behind the correction.
- You notice a convention: `observe` it, and check it against other files.
- A known instinct holds or fails: give `evidence`, with its id and the files.
- You verified something surprising, or solved a hard problem: `record` it.
- The work is done: `debrief` whatever you have not recorded yet.

Keep only what will matter again, and never a credential.";

/// Serves one client, until it closes standard input.
pub(crate) fn serve(common: Common) -> ExitCode {
    // Standard output is the protocol's, whatever `--json` says.
    let output = Output::new(false, common.color);
    match run(Connection::new(common, output)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(output),
    }
}

fn run(connection: Connection) -> Result<(), Failure> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
    let runtime = runtime.map_err(stopped)?;
    let ended = runtime.block_on(async {
        match connection.serve(Stdio::new()).await {
            Ok(service) => service.waiting().await.map(drop).map_err(stopped),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(cause) => Err(stopped(cause)),
        }
    });
    // A read of standard input cannot be cancelled, so waiting for it could last for ever.
    runtime.shutdown_background();
    ended
}

fn stopped(cause: impl Display) -> Failure {
    Failure::new("mcp", format!("the server stopped: {cause}"), "start it from an MCP client")
}

impl ServerHandler for Connection {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("instinct", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(TOOLS.iter().map(Into::into).collect()))
    }

    /// This blocks the runtime's one thread, so that each call sees the one before it.
    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        Ok(self.call(&request.name, request.arguments.unwrap_or_default()).into())
    }
}
