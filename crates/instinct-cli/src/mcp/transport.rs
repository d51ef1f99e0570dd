//! One message a line on standard input and output.

use std::io;

use instinct_lifecycle::MAX_REQUEST;
use rmcp::{
    RoleServer,
    model::{ClientJsonRpcMessage, JsonRpcMessage, ServerJsonRpcMessage},
    transport::{Transport, async_rw::AsyncRwTransport},
};
use tokio::io::{DuplexStream, Stdout, stdout};

use super::input;

pub(super) struct Stdio(AsyncRwTransport<RoleServer, DuplexStream, Stdout>);

impl Stdio {
    pub(super) fn new() -> Self {
        Self(AsyncRwTransport::new(input::lines(), stdout()).with_max_line_length(MAX_REQUEST))
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        self.0.send(message)
    }

    /// We ask the client nothing, so an answer is a stray. Before the handshake it would be fatal.
    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            let message = self.0.receive().await?;
            if matches!(message, JsonRpcMessage::Request(_) | JsonRpcMessage::Notification(_)) {
                return Some(message);
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        self.0.close().await
    }
}
