//! `instinct mcp`: the library's commands as Model Context Protocol tools, over stdio.

mod calls;
mod connection;
mod input;
mod protocol;
mod schema;
mod short;
mod stringified;
mod tools;

use std::{io, process::ExitCode};

use self::{connection::Connection, protocol::Server};
use crate::{args::Common, failure::Failure, output::Output};

type JsonObject = serde_json::Map<String, serde_json::Value>;

const INSTRUCTIONS: &str = "\
instinct keeps what you learn about this project, so that later sessions start with it. You supply \
the judgement; it does the scoring and edits the Markdown. Do not edit its files by hand.

- Starting a task: call `context`, unless its text is already in the conversation. Stuck on an \
error: call `memory` with mode `search`.
- The user corrects you: call `correct` at once, with the general rule behind the correction.
- A rule forbids a command, a path or a piece of text: give it a `guard`.
- You notice a convention: `observe` it, and check it against other files.
- A known instinct holds or fails: give `evidence`, with its id and the files.
- You verified something surprising, or solved a hard problem: `record` it.
- The work is done: `debrief` whatever you have not recorded yet.

Keep only what will matter again, and never a credential.";

/// Serves one client, until it closes standard input.
pub(crate) fn serve(common: Common) -> ExitCode {
    // Standard output is the protocol's, whatever `--json` says.
    let output = Output::new(false, common.color);
    match run(Server::new(Connection::new(common, output)), output) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            let message = format!("the server stopped: {cause}");
            Failure::new("mcp", message, "start it from an MCP client").report(output)
        }
    }
}

/// Answers one request at a time, so that each call sees the one before it.
fn run(mut server: Server, output: Output) -> io::Result<()> {
    let mut stdin = io::stdin().lock();
    while let Some(message) = input::next_message(&mut stdin)? {
        if let Some(reply) = server.reply(&message) {
            output.json(&reply)?;
        }
    }
    Ok(())
}
