//! Private keys in PEM or PGP armour: whole, cut short, or folded onto one line.

use memchr::memmem;

use super::{
    Secret,
    scan::{is_base64, leading},
};

const BEGIN: &str = "-----BEGIN ";
const END: &str = "-----END ";
const DASHES: &str = "-----";
const HEADERS: [&str; 5] = ["Proc-Type:", "DEK-Info:", "Version:", "Comment:", "Charset:"];

/// Base64 this long is key material rather than a word.
const MIN_MATERIAL: usize = 16;

pub(super) fn find(text: &str) -> Vec<Secret> {
    let mut found = Vec::new();
    let mut starts = memmem::find_iter(text.as_bytes(), BEGIN).peekable();
    while let Some(start) = starts.next() {
        // A block never reaches into the next, so each byte is read for one block only.
        let limit = starts.peek().copied().unwrap_or(text.len());
        if let Some((kind, len)) = block(&text[start..limit]) {
            found.push(Secret { kind, span: start..start + len });
        }
    }
    found
}

/// The kind and length of the key that starts `text`. A marker without material is only talk.
fn block(text: &str) -> Option<(&'static str, usize)> {
    let (label, body) = marker(text, BEGIN)?;
    let kind = if label.starts_with("PGP") { "a PGP private key" } else { "a private key" };
    let after_material = skip_material(body)?;
    let after_end = after_material.find(END).and_then(|at| marker(&after_material[at..], END));
    let rest = after_end.map_or(after_material, |(_, rest)| rest);
    Some((kind, text.len() - rest.len()))
}

/// Splits a private key's marker into its label and what follows.
fn marker<'a>(text: &'a str, opening: &str) -> Option<(&'a str, &'a str)> {
    let text = text.strip_prefix(opening)?;
    let label = leading(text, |c| c.is_ascii_alphanumeric() || c == ' ');
    let rest = text[label.len()..].strip_prefix(DASHES)?;
    label.contains("PRIVATE KEY").then_some((label, rest))
}

/// What follows the lines of base64 that open `body`, if there are any.
fn skip_material(body: &str) -> Option<&str> {
    let mut rest = skip_gap(body);
    while HEADERS.iter().any(|header| rest.starts_with(header)) {
        rest = skip_gap(skip_header(rest));
    }
    let mut after = None;
    loop {
        let line = leading(rest, is_base64);
        rest = &rest[line.len()..];
        if line.len() < MIN_MATERIAL {
            // A short last line belongs to the key; the first word of a sentence does not.
            let is_last_line = !line.is_empty() && !rest.starts_with(' ');
            return after.map(|after| if is_last_line { rest } else { after });
        }
        after = Some(rest);
        rest = skip_gap(rest);
    }
}

/// Skips to the end of the line or, where lines were joined, to the material.
fn skip_header(mut text: &str) -> &str {
    const MIN_FULL_LINE: usize = 40;
    loop {
        text = text.trim_start_matches(|c| !matches!(c, ' ' | '\n' | '\\'));
        match text.strip_prefix(' ') {
            Some(rest) if leading(rest, is_base64).len() < MIN_FULL_LINE => text = rest,
            _ => return text,
        }
    }
}

/// Skips line breaks, real or escaped, and the quoting that code and Markdown put around them.
fn skip_gap(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || "\"'>#,".contains(c));
        match text.strip_prefix('\\') {
            Some(rest) => text = rest.strip_prefix(['n', 'r']).unwrap_or(rest),
            None => return text,
        }
    }
}
