//! Finds credentials in text, so that they stay out of files that get committed.
//!
//! Lessons often talk about secrets, so a credential is known by its shape or by where it
//! stands, never by a nearby word alone. One that is encoded or split is missed.
//!
//! Every scanner takes linear time: none starts again inside a long stretch that it rejected.

mod assignment;
mod command_line;
mod cookie;
mod key_block;
mod scan;
#[cfg(test)]
mod tests;
mod token;
mod url;
mod value;

use std::borrow::Cow;
use std::ops::Range;

const REDACTED: &str = "[REDACTED]";

/// A credential and where it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Secret {
    /// Reads after "holds": "a GitHub token".
    pub kind: &'static str,
    /// In bytes, on character boundaries.
    pub span: Range<usize>,
}

/// Whether `text` holds a private key or a vendor's token. Other credentials are known only by
/// where they stand, so a made-up one looks the same as a real one.
pub fn has_known_shape(text: &str) -> bool {
    !key_block::find(text).is_empty() || !token::find(text).is_empty()
}

/// The credentials in `text`, in order. Those that overlap become one, named after the first.
pub fn find(text: &str) -> Vec<Secret> {
    // Most specific first: the sort is stable, so `token=ghp_…` is named for its vendor.
    let scanners = [
        key_block::find,
        token::find,
        url::find,
        assignment::find,
        command_line::find,
        cookie::find,
    ];
    let mut found: Vec<Secret> = scanners.iter().flat_map(|scan| scan(text)).collect();
    found.sort_by_key(|secret| secret.span.start);
    found.dedup_by(|next, kept| {
        let overlaps = next.span.start < kept.span.end;
        if overlaps {
            kept.span.end = kept.span.end.max(next.span.end);
        }
        overlaps
    });
    found
}

/// Replaces each credential with `[REDACTED]`. [`find`] finds nothing in the result.
pub fn redact(text: &str) -> Cow<'_, str> {
    // Removing a secret can expose one that was glued to it. The limit keeps the time linear;
    // text contrived to outlast it is withheld whole.
    const MAX_PASSES: usize = 8;

    let mut text = Cow::Borrowed(text);
    for _ in 0..MAX_PASSES {
        let secrets = find(&text);
        if secrets.is_empty() {
            return text;
        }
        text = Cow::Owned(blank_out(&text, &secrets));
    }
    Cow::Borrowed(REDACTED)
}

fn blank_out(text: &str, secrets: &[Secret]) -> String {
    let mut out = String::with_capacity(text.len());
    let mut copied = 0;
    for Secret { span, .. } in secrets {
        out.push_str(&text[copied..span.start]);
        out.push_str(REDACTED);
        copied = span.end;
    }
    out.push_str(&text[copied..]);
    out
}
