//! The page's content security policy: a second fence, behind the escaping of text.

use sha2::{Digest, Sha256};

use super::html::Html;

/// Lets the browser apply this style and run this script, and nothing else.
pub(super) fn policy(html: &mut Html, style: &str, script: &str) {
    html.add("<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; ");
    html.fill("style-src 'sha256-{}'; script-src 'sha256-{}'; ", &[&hash(style), &hash(script)]);
    html.add("base-uri 'none'; form-action 'none'\">\n");
}

/// The SHA-256 of a text as a browser reads it, in Base64.
fn hash(source: &str) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut encoded = String::new();
    for bytes in Sha256::digest(source.replace('\r', "")).chunks(3) {
        let bits = bytes.iter().zip([16, 8, 0]).map(|(byte, shift)| usize::from(*byte) << shift);
        let bits: usize = bits.sum();
        for shift in [18, 12, 6, 0].into_iter().take(bytes.len() + 1) {
            encoded.push(DIGITS[(bits >> shift) & 63].into());
        }
    }
    // 32 bytes leave the last group one short.
    encoded + "="
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_hash_is_that_of_openssl() {
        assert_eq!(super::hash("abc"), "ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=");
    }
}
