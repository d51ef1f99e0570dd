//! Short hashes of content.

use sha2::{Digest, Sha256};

/// The first `bytes` of the SHA-256 of `content`, in hex.
pub fn hex(content: impl AsRef<[u8]>, bytes: usize) -> String {
    Sha256::digest(content).iter().take(bytes).map(|byte| format!("{byte:02x}")).collect()
}
