//! The only code that opens a socket.

use std::{
    io::{self, ErrorKind, Read},
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread,
    time::Duration,
};

use ureq::{
    Agent,
    tls::{Certificate, RootCerts, TlsConfig},
};

/// How long a server may say nothing. A slow line may take as long as it needs.
const PATIENCE: Duration = Duration::from_secs(30);
const CHUNK_BYTES: u64 = 1 << 15;

enum Event {
    Chunk(Vec<u8>),
    NotFound,
    Failed(io::Error),
}

/// Up to `limit` bytes of what is at `url`, or `None` if the server has no such file.
pub(crate) fn get(
    url: String,
    limit: u64,
    progress: &mut dyn FnMut(u64),
) -> io::Result<Option<Vec<u8>>> {
    // The client can limit the whole time but not a silence, so we watch it from outside.
    let (sender, events) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        _ = match receive(&url, limit, &sender) {
            Ok(()) => Ok(()),
            Err(ureq::Error::StatusCode(404)) => sender.send(Event::NotFound),
            Err(cause) => sender.send(Event::Failed(cause.into_io())),
        };
    })?;
    let mut content = Vec::new();
    loop {
        match events.recv_timeout(PATIENCE) {
            Ok(Event::Chunk(chunk)) => content.extend(chunk),
            Ok(Event::NotFound) => return Ok(None),
            Ok(Event::Failed(cause)) => return Err(cause),
            Err(RecvTimeoutError::Timeout) => return Err(ErrorKind::TimedOut.into()),
            Err(RecvTimeoutError::Disconnected) => return Ok(Some(content)),
        }
        progress(content.len() as u64);
    }
}

fn receive(url: &str, limit: u64, sender: &Sender<Event>) -> Result<(), ureq::Error> {
    let mut body = agent().get(url).call()?.into_body().into_reader().take(limit);
    loop {
        let mut chunk = Vec::new();
        let ended = body.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk)? == 0;
        if ended || sender.send(Event::Chunk(chunk)).is_err() {
            return Ok(());
        }
    }
}

/// A client that follows the proxy variables, and trusts the system's certificates or
/// `SSL_CERT_FILE`. On a system with none, it trusts Mozilla's.
fn agent() -> Agent {
    let system = rustls_native_certs::load_native_certs().certs;
    let system: Vec<_> = system.iter().map(|der| Certificate::from_der(der).to_owned()).collect();
    let roots =
        if system.is_empty() { RootCerts::WebPki } else { RootCerts::new_with_certs(&system) };
    #[allow(
        deprecated,
        reason = "it lacks post-quantum secrecy, which a public file does not need"
    )]
    let crypto = rustls::crypto::ring::default_provider().into();
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(crypto).root_certs(roots);
    Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("instinct/", env!("CARGO_PKG_VERSION")))
        .build()
        .into()
}

/// An address as it may be shown: a mirror's can hold a user and a password.
pub(crate) fn without_password(address: &str) -> String {
    match (address.split_once("://"), address.rsplit_once('@')) {
        (Some((scheme, _)), Some((_, host))) => format!("{scheme}://{host}"),
        _ => address.to_owned(),
    }
}
