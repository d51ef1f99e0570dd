//! What callers send as a file or on a stream.

use instinct_md::Diagnostic;

use super::error::Error;

/// The size in bytes past which a request is refused.
pub const MAX_REQUEST: usize = 16 << 20;

pub(crate) fn too_large() -> Error {
    Error::refused("limit", "the request is past the limit of 16 MiB", "send less at a time")
}

/// The text of a request as an editor or a shell saved it: UTF-8, or UTF-16 with a byte-order mark.
///
/// # Errors
/// If it is not text, or is past [`MAX_REQUEST`].
pub fn decode_request(bytes: Vec<u8>) -> Result<String, Error> {
    if bytes.len() > MAX_REQUEST {
        return Err(too_large());
    }
    instinct_md::internal::decode(bytes).map_err(|Diagnostic { code, line, help, .. }| {
        Error::refused(code, format!("line {line} of the request is not valid text"), help)
    })
}
