//! Tokens that give themselves away by their shape.

mod vendors;

use self::vendors::VENDORS;
use super::{
    Secret,
    scan::{is_base64_url, leading},
    value::{is_masked, looks_generated},
};

/// Text in the shape of a token, which may yet be a placeholder.
struct Candidate<'a> {
    kind: &'static str,
    /// The whole token, in bytes.
    len: usize,
    /// The part that should be random.
    body: &'a str,
}

pub(super) fn find(text: &str) -> Vec<Secret> {
    let mut found = Vec::new();
    let mut resume = 0;
    for start in 0..text.len() {
        if start < resume || !starts_word(text.as_bytes(), start) {
            continue;
        }
        let rest = &text[start..];
        let candidate = prefixed(rest).or_else(|| telegram(rest)).or_else(|| jwt(rest));
        if let Some(Candidate { kind, len, body }) = candidate {
            resume = start + len;
            if looks_generated(body) && !is_masked(body) {
                found.push(Secret { kind, span: start..resume });
            }
        }
    }
    found
}

fn starts_word(bytes: &[u8], at: usize) -> bool {
    bytes[at].is_ascii_alphanumeric()
        && match &bytes[..at] {
            // Escapes end in a letter or digit, and Telegram's URLs glue `bot` to the token.
            [] | [.., b'\\', b'n' | b'r' | b't'] | [.., b'%', _, _] => true,
            [.., b'/', b'b', b'o', b't'] => true,
            [.., before] => !before.is_ascii_alphanumeric(),
        }
}

fn prefixed(text: &str) -> Option<Candidate<'_>> {
    let initial = text.as_bytes().first();
    VENDORS.iter().find_map(|vendor| {
        // Comparing one byte first spares nearly every word a call to compare strings.
        let mut prefixes = vendor.prefixes.iter().filter(|p| p.as_bytes().first() == initial);
        let rest = prefixes.find_map(|prefix| text.strip_prefix(prefix))?;
        let body = leading(rest, vendor.alphabet).trim_end_matches('.');
        let len = text.len() - rest.len() + body.len();
        (body.len() >= vendor.min_body).then_some(Candidate { kind: vendor.kind, len, body })
    })
}

/// The bot's number, a colon, and a key that starts with `AA`.
fn telegram(text: &str) -> Option<Candidate<'_>> {
    let bot = leading(text, |c| c.is_ascii_digit());
    if bot.len() < 6 {
        return None;
    }
    let key = text[bot.len()..].strip_prefix(":AA")?;
    let body = leading(key, is_base64_url);
    let len = text.len() - key.len() + body.len();
    (body.len() >= 30).then_some(Candidate { kind: "a Telegram bot token", len, body })
}

/// Three or more parts joined by dots, the first of which is the base64 of a JSON object.
fn jwt(text: &str) -> Option<Candidate<'_>> {
    let rest = text.strip_prefix("eyJ")?;
    let parts = leading(rest, |c| is_base64_url(c) || c == '.').trim_end_matches('.');
    // A lone header is still a candidate, with nothing in it, so that it is not read again.
    let body = parts.splitn(3, '.').nth(2).unwrap_or_default();
    Some(Candidate { kind: "a JSON Web Token", len: text.len() - rest.len() + parts.len(), body })
}
