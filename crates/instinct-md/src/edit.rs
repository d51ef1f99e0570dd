//! Replacing spans of a text, in the text's own line ends.

use std::ops::Range;

use memchr::{memchr2, memrchr2};

pub(crate) type Span = Range<usize>;

/// New text for a span. Its lines end in `\n` until it is applied.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub(crate) span: Span,
    pub(crate) text: String,
}

impl Edit {
    pub(crate) fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub(crate) fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub(crate) fn delete(span: Span) -> Self {
        Self::replace(span, "")
    }

    pub(crate) fn shifted(self, by: usize) -> Self {
        Self { span: self.span.start + by..self.span.end + by, ..self }
    }
}

/// Applies edits in order of position. Where two overlap, the later covers only what is left.
pub(crate) fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    let added: usize = edits.iter().map(|edit| edit.text.len()).sum();
    let mut out = String::with_capacity(text.len() + added);
    let mut copied = 0;
    for edit in edits {
        out.push_str(text.get(copied..edit.span.start).unwrap_or_default());
        if edit.text.contains('\n') {
            out.push_str(&edit.text.replace('\n', line_end_near(text, edit.span.start)));
        } else {
            out.push_str(&edit.text);
        }
        copied = copied.max(edit.span.end);
    }
    out.push_str(text.get(copied..).unwrap_or_default());
    out
}

/// The line end before `at`, else the one after it.
pub(crate) fn line_end_near(text: &str, at: usize) -> &'static str {
    let bytes = text.as_bytes();
    let before = memrchr2(b'\n', b'\r', bytes.get(..at).unwrap_or(bytes));
    match before.or_else(|| memchr2(b'\n', b'\r', bytes)) {
        Some(i) if bytes[i..].starts_with(b"\r\n") || bytes[..=i].ends_with(b"\r\n") => "\r\n",
        Some(i) if bytes[i] == b'\r' => "\r",
        _ => "\n",
    }
}

pub(crate) fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Where `part`, which must be a slice of `text`, lies in it.
pub(crate) fn span_of(text: &str, part: &str) -> Span {
    let start = (part.as_ptr().addr()).saturating_sub(text.as_ptr().addr());
    start..start + part.len()
}
